#include "stack-member.h"

#include "actor.h"
#include "describe.h"

static const char *const COPIED[] = { "package", "state", "emotion", "hud", "count" };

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
    g_warning("MienGtkAvatarStack:model: a %s is no MienGtkWearer, GdkPaintable or GtkStringObject",
              G_OBJECT_TYPE_NAME(item));
  else if (!mien_look_set_key(look, gtk_string_object_get_string(GTK_STRING_OBJECT(item)), &error))
    g_warning("MienGtkAvatarStack: %s", error->message);
  return look;
}

static void
share_character(MienGtkStackMember *member)
{
  g_binding_group_set_source(member->copies, NULL);
  mien_gtk_actor_set_character(MIEN_GTK_ACTOR(member->actor),
                               mien_gtk_actor_get_character(MIEN_GTK_ACTOR(member->item)));
}

static void
copy_character(MienGtkStackMember *member)
{
  g_autoptr(GObject) source = g_binding_group_dup_source(member->copies);

  if (source)
    return;
  mien_gtk_actor_set_character(MIEN_GTK_ACTOR(member->actor), NULL);
  g_binding_group_set_source(member->copies, member->item);
}

/* A character has one look, so a member that the stack dresses differently needs its own. */
void
mien_gtk_stack_member_update_look(MienGtkStackMember *member)
{
  if (!member->actor)
    return;

  g_autoptr(MienLook) look =
      choose_look(member->item, mien_gtk_wearer_get_look(MIEN_GTK_WEARER(member->stack)));

  if (MIEN_GTK_IS_ACTOR(member->item)) {
    if (mien_look_equal(look, mien_gtk_wearer_get_look(MIEN_GTK_WEARER(member->item)))) {
      share_character(member);
      return;
    }
    copy_character(member);
  }
  mien_gtk_wearer_set_look(MIEN_GTK_WEARER(member->actor), look);
}

static void
tell_stack(MienGtkStackMember *member)
{
  member->changed(member->stack);
}

static void
forget_photo(MienGtkStackMember *member)
{
  g_clear_pointer(&member->photo, mien_image_unref);
  tell_stack(member);
}

static void
follow_actor(MienGtkStackMember *member)
{
  member->copies = g_binding_group_new();
  for (gsize i = 0; i < G_N_ELEMENTS(COPIED); i++)
    g_binding_group_bind(member->copies, COPIED[i], member->actor, COPIED[i], G_BINDING_DEFAULT);
  g_signal_connect_swapped(member->item, "notify::character",
                           G_CALLBACK(mien_gtk_stack_member_update_look), member);
  g_signal_connect_swapped(member->item, "notify::display-name", G_CALLBACK(tell_stack), member);
}

/* It has its own actor, because the item may have another widget. */
static void
add_actor(MienGtkStackMember *member)
{
  GObject *item = member->item;

  member->actor = mien_gtk_paintable_new(NULL);
  if (MIEN_GTK_IS_ACTOR(item))
    follow_actor(member);
  if (MIEN_GTK_IS_WEARER(item))
    g_signal_connect_swapped(item, "notify::look", G_CALLBACK(mien_gtk_stack_member_update_look),
                             member);
  mien_gtk_stack_member_update_look(member);
  g_object_bind_property(member->stack, "animation", member->actor, "animation",
                         G_BINDING_SYNC_CREATE);
  mien_gtk_paintable_set_widget(member->actor, member->stack);
  g_signal_connect_swapped(member->actor, "invalidate-contents", G_CALLBACK(gtk_widget_queue_draw),
                           member->stack);
  g_signal_connect_swapped(member->actor, "notify::look", G_CALLBACK(tell_stack), member);
  mien_gtk_follow_description(member->actor, G_CALLBACK(tell_stack), member);
}

MienGtkStackMember *
mien_gtk_stack_member_new(GtkWidget *stack, GObject *item, void (*changed)(GtkWidget *stack))
{
  MienGtkStackMember *member = g_new(MienGtkStackMember, 1);

  *member = (MienGtkStackMember){ .stack = stack, .changed = changed, .item = g_object_ref(item) };
  if (GDK_IS_PAINTABLE(item) && !MIEN_GTK_IS_WEARER(item)) {
    g_signal_connect_swapped(item, "invalidate-contents", G_CALLBACK(forget_photo), member);
    g_signal_connect_swapped(item, "invalidate-size", G_CALLBACK(forget_photo), member);
  } else {
    add_actor(member);
  }
  return member;
}

void
mien_gtk_stack_member_free(MienGtkStackMember *member)
{
  g_signal_handlers_disconnect_by_data(member->item, member);
  g_clear_object(&member->copies);
  if (member->actor) {
    g_signal_handlers_disconnect_by_data(member->actor, member);
    g_signal_handlers_disconnect_by_data(member->actor, member->stack);
    g_object_unref(member->actor);
  }
  g_clear_pointer(&member->photo, mien_image_unref);
  g_object_unref(member->item);
  g_free(member);
}

/* All of a paintable, with a shorter side of `side` pixels. */
static MienImage *
take_photo(GdkPaintable *paintable, int side)
{
  double ratio = gdk_paintable_get_intrinsic_aspect_ratio(paintable);
  double width = ratio > 1 ? MIN(side * ratio, MIEN_GTK_LARGEST_SIZE) : side;
  double height = ratio > 0 && ratio < 1 ? MIN(side / ratio, MIEN_GTK_LARGEST_SIZE) : side;
  graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, (float)(int)width, (float)(int)height);
  GtkSnapshot *snapshot = gtk_snapshot_new();

  /* An empty paintable still gives a node, and so keeps its place. */
  gtk_snapshot_append_color(snapshot, &(GdkRGBA){ 0 }, &bounds);
  gdk_paintable_snapshot(paintable, snapshot, width, height);

  g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
  g_autoptr(GskRenderer) renderer = gsk_cairo_renderer_new();
  gsk_renderer_realize(renderer, NULL, NULL);

  g_autoptr(GdkTexture) texture = gsk_renderer_render_texture(renderer, node, &bounds);
  gsk_renderer_unrealize(renderer);
  return mien_gtk_texture_to_image(texture, NULL);
}

void
mien_gtk_stack_member_join(MienGtkStackMember *member, MienStack *row, int size)
{
  if (member->actor) {
    mien_gtk_view_set_size(&mien_gtk_driver_of(member->actor)->view, size);
    mien_stack_add(row, mien_gtk_actor_get_character(MIEN_GTK_ACTOR(member->actor)));
    return;
  }

  int side = MIN(size * gtk_widget_get_scale_factor(member->stack), MIEN_GTK_LARGEST_SIZE);

  if (!member->photo ||
      MIN(mien_image_get_width(member->photo), mien_image_get_height(member->photo)) != side) {
    g_clear_pointer(&member->photo, mien_image_unref);
    member->photo = take_photo(GDK_PAINTABLE(member->item), side);
  }
  if (member->photo)
    mien_stack_add_photo(row, member->photo, NULL);
}

char *
mien_gtk_stack_member_describe(const MienGtkStackMember *member)
{
  g_autofree char *name = NULL;

  if (!member->actor || !mien_gtk_actor_has_news(MIEN_GTK_ACTOR(member->actor)))
    return NULL;
  if (MIEN_GTK_IS_ACTOR(member->item))
    g_object_get(member->item, "display-name", &name, NULL);
  return mien_gtk_describe_actor(MIEN_GTK_ACTOR(member->actor), name);
}
