#include "stack-member.h"

static const char *const COPIED[] = { "package", "state", "emotion", "hud" };

static MienLook *
choose_look(GObject *item, const MienLook *template)
{
  g_autoptr(GError) error = NULL;

  if (MIEN_GTK_IS_WEARER(item)) {
    MienLook *own = mien_look_copy(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(item)));

    mien_look_inherit(own, template);
    return own;
  }

  MienLook *look = mien_look_copy(template);

  if (!GTK_IS_STRING_OBJECT(item))
    g_warning("MienGtkAvatarStack:model: a %s is neither a MienGtkWearer nor a GtkStringObject",
              G_OBJECT_TYPE_NAME(item));
  else if (!mien_look_set_key(look, gtk_string_object_get_string(GTK_STRING_OBJECT(item)), &error))
    g_warning("MienGtkAvatarStack: %s", error->message);
  return look;
}

void
mien_gtk_stack_member_dress(MienGtkStackMember *member)
{
  g_autoptr(MienLook) look =
      choose_look(member->item, mien_gtk_wearer_get_look(MIEN_GTK_WEARER(member->stack)));

  mien_gtk_wearer_set_look(MIEN_GTK_WEARER(member->actor), look);
}

void
mien_gtk_stack_member_restyle(MienGtkStackMember *member)
{
  MienGtkActor *actor = MIEN_GTK_ACTOR(member->actor);

  mien_gtk_puppet_review(MIEN_GTK_ACTOR_GET_IFACE(actor)->get_puppet(actor));
}

MienGtkStackMember *
mien_gtk_stack_member_new(GtkWidget *stack, GObject *item)
{
  MienGtkStackMember *member = g_new(MienGtkStackMember, 1);

  *member = (MienGtkStackMember){ .stack = stack,
                                  .actor = mien_gtk_paintable_new(NULL),
                                  .item = g_object_ref(item) };
  for (gsize i = 0; MIEN_GTK_IS_ACTOR(item) && i < G_N_ELEMENTS(COPIED); i++)
    g_object_bind_property(item, COPIED[i], member->actor, COPIED[i], G_BINDING_SYNC_CREATE);
  if (MIEN_GTK_IS_WEARER(item))
    g_signal_connect_swapped(item, "notify::look", G_CALLBACK(mien_gtk_stack_member_dress), member);
  mien_gtk_stack_member_dress(member);
  g_object_bind_property(stack, "animation", member->actor, "animation", G_BINDING_SYNC_CREATE);
  mien_gtk_paintable_set_widget(member->actor, stack);
  return member;
}

void
mien_gtk_stack_member_free(MienGtkStackMember *member)
{
  g_signal_handlers_disconnect_by_data(member->item, member);
  g_signal_handlers_disconnect_by_data(member->actor, member->stack);
  g_object_unref(member->actor);
  g_object_unref(member->item);
  g_free(member);
}
