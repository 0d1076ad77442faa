#include <glib/gi18n-lib.h>
#include <math.h>

#include "actor.h"

#define DEFAULT_SIZE 32

/* A member has its own actor, because the model's item may be shown elsewhere too. */
typedef struct {
  GtkWidget *stack; /* not owned */
  MienGtkPaintable *actor;
  GObject *item;
} Member;

/**
 * MienGtkAvatarStack:
 *
 * A row of overlapping, living characters, with a “+N” for those that are left out.
 *
 * ```python
 * stack = MienGtk.AvatarStack(keys=["ada", "bo", "cy", "di"], max=3, face="line")
 * ```
 *
 * Its look is a template: each member wears it with a key of its own. Its width follows from the
 * members' looks, and stays the same whatever they do.
 *
 * ## CSS nodes
 *
 * It has one node, `mien-avatar-stack`.
 *
 * ## Accessibility
 *
 * It has the role `GTK_ACCESSIBLE_ROLE_IMG`. Its label counts all members, and its description
 * gives the states of those that are shown and not idle.
 */
struct _MienGtkAvatarStack {
  GtkWidget parent_instance;
  MienLook *look;
  GStrv keys;
  GListModel *key_list, *model;
  int size;
  guint max, total;
  MienGtkAnimationMode animation;

  GPtrArray *members; /* those that are shown */
  MienStack *row;     /* of their characters, once it has been needed */
};

enum {
  PROP_KEYS = 1,
  PROP_MODEL,
  PROP_SIZE,
  PROP_MAX,
  PROP_TOTAL,
  PROP_ANIMATION,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];
static const gsize FIELDS[PROP_COUNT] = {
  [PROP_SIZE] = offsetof(MienGtkAvatarStack, size),
  [PROP_MAX] = offsetof(MienGtkAvatarStack, max),
  [PROP_TOTAL] = offsetof(MienGtkAvatarStack, total),
  [PROP_ANIMATION] = offsetof(MienGtkAvatarStack, animation),
};

static void init_wearer(MienGtkWearerInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE(MienGtkAvatarStack, mien_gtk_avatar_stack, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(MIEN_GTK_TYPE_WEARER, init_wearer))

static GListModel *
items_of(MienGtkAvatarStack *self)
{
  return self->model ? self->model : self->key_list;
}

static guint
count_all(MienGtkAvatarStack *self)
{
  return MAX(self->total, g_list_model_get_n_items(items_of(self)));
}

/* The row is one texture, which has a largest size. The badge may take the room of two. */
static guint
count_shown(MienGtkAvatarStack *self)
{
  int side = self->size * gtk_widget_get_scale_factor(GTK_WIDGET(self));
  guint fitting = (guint)MAX(MIEN_GTK_LARGEST_SIZE / side - 2, 1);
  guint most = self->max > 0 ? MIN(self->max, fitting) : fitting;

  return MIN(g_list_model_get_n_items(items_of(self)), most);
}

static MienGtkActor *
actor_at(MienGtkAvatarStack *self, guint index)
{
  const Member *member = self->members->pdata[index];

  return MIEN_GTK_ACTOR(member->actor);
}

static void
describe(MienGtkAvatarStack *self)
{
  guint count = count_all(self);
  g_autofree char *label =
      /* Translators: what a screen reader says for a row of AI agents’ avatars. */
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u agent", "%u agents", count), count);
  g_autoptr(GString) states = g_string_new(NULL);

  for (guint i = 0; i < self->members->len; i++) {
    const char *state = mien_gtk_actor_get_state(actor_at(self, i));

    if (g_str_equal(state, "idle"))
      continue;
    if (states->len > 0)
      /* Translators: this goes between the items of a list, as in “Thinking, Working”. */
      g_string_append(states, C_("list separator", ", "));
    g_string_append(states, mien_gtk_get_label(MIEN_KIND_STATE, state));
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, states->str, -1);
}

static void
forget_row(MienGtkAvatarStack *self)
{
  g_clear_object(&self->row);
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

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
    g_warning("MienGtkAvatarStack:model: a %s is neither a MienGtkWearer nor a GtkStringObject",
              G_OBJECT_TYPE_NAME(item));
  else if (!mien_look_set_key(look, gtk_string_object_get_string(GTK_STRING_OBJECT(item)), &error))
    g_warning("MienGtkAvatarStack: %s", error->message);
  return look;
}

static void
update_look(Member *member)
{
  g_autoptr(MienLook) look =
      choose_look(member->item, mien_gtk_wearer_get_look(MIEN_GTK_WEARER(member->stack)));

  mien_gtk_wearer_set_look(MIEN_GTK_WEARER(member->actor), look);
}

static Member *
new_member(GtkWidget *stack, GObject *item)
{
  Member *member = g_new(Member, 1);

  *member =
      (Member){ .stack = stack, .actor = mien_gtk_paintable_new(NULL), .item = g_object_ref(item) };
  for (gsize i = 0; MIEN_GTK_IS_ACTOR(item) && i < G_N_ELEMENTS(COPIED); i++)
    g_object_bind_property(item, COPIED[i], member->actor, COPIED[i], G_BINDING_SYNC_CREATE);
  if (MIEN_GTK_IS_WEARER(item))
    g_signal_connect_swapped(item, "notify::look", G_CALLBACK(update_look), member);
  update_look(member);
  g_object_bind_property(stack, "animation", member->actor, "animation", G_BINDING_SYNC_CREATE);
  mien_gtk_paintable_set_widget(member->actor, stack);
  g_signal_connect_swapped(member->actor, "invalidate-contents", G_CALLBACK(gtk_widget_queue_draw),
                           stack);
  g_signal_connect_swapped(member->actor, "notify::look", G_CALLBACK(forget_row), stack);
  g_signal_connect_swapped(member->actor, "notify::state", G_CALLBACK(describe), stack);
  return member;
}

static void
free_member(Member *member)
{
  g_signal_handlers_disconnect_by_data(member->item, member);
  g_signal_handlers_disconnect_by_data(member->actor, member->stack);
  g_object_unref(member->actor);
  g_object_unref(member->item);
  g_free(member);
}

static gboolean
has_item(gconstpointer member, gconstpointer item)
{
  return ((const Member *)member)->item == item;
}

/* A member that stays keeps its character, so that its motion goes on. */
static void
update_members(MienGtkAvatarStack *self)
{
  GPtrArray *members = g_ptr_array_new_with_free_func((GDestroyNotify)free_member);
  guint count = count_shown(self);

  for (guint i = 0; i < count; i++) {
    g_autoptr(GObject) item = g_list_model_get_item(items_of(self), i);
    guint index;

    if (g_ptr_array_find_with_equal_func(self->members, item, has_item, &index))
      g_ptr_array_add(members, g_ptr_array_steal_index(self->members, index));
    else
      g_ptr_array_add(members, new_member(GTK_WIDGET(self), item));
  }
  g_ptr_array_unref(self->members);
  self->members = members;
  forget_row(self);
  describe(self);
}

static void
update_looks(MienGtkWearer *wearer)
{
  const GPtrArray *members = MIEN_GTK_AVATAR_STACK(wearer)->members;

  for (guint i = 0; i < members->len; i++)
    update_look(members->pdata[i]);
}

static const MienLook *
get_look(MienGtkWearer *wearer)
{
  return MIEN_GTK_AVATAR_STACK(wearer)->look;
}

static void
wear(MienGtkWearer *wearer, const MienLook *look)
{
  mien_gtk_wearer_keep_look(wearer, &MIEN_GTK_AVATAR_STACK(wearer)->look, look, update_looks);
}

static void
init_wearer(MienGtkWearerInterface *iface)
{
  iface->get_look = get_look;
  iface->wear = wear;
}

static MienStack *
new_row(MienGtkAvatarStack *self)
{
  MienStack *row = mien_stack_new();

  for (guint i = 0; i < self->members->len; i++)
    mien_stack_add(row, mien_gtk_actor_get_character(actor_at(self, i)));
  mien_stack_set_total(row, count_all(self));
  mien_stack_set_right_to_left(row, gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL);
  mien_stack_set_steady(row, TRUE);
  return row;
}

/* NULL if there are no members, or if even one is too large. */
static MienPicture *
take_picture(MienGtkAvatarStack *self, double scale)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  if (!self->row)
    self->row = new_row(self);
  if (!mien_canvas_set_size(canvas, self->size, NULL) ||
      !mien_canvas_set_scale(canvas, scale, NULL))
    return NULL;
  return mien_stack_snapshot(self->row, canvas, NULL);
}

static void
mien_gtk_avatar_stack_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                              int *minimum, int *natural, int *minimum_baseline,
                              int *natural_baseline)
{
  MienGtkAvatarStack *self = MIEN_GTK_AVATAR_STACK(widget);

  if (orientation == GTK_ORIENTATION_VERTICAL) {
    *minimum = *natural = self->size;
    return;
  }

  /* Places are rounded up to whole pixels, so the row is widest at this scale. */
  g_autoptr(MienPicture) picture = take_picture(self, 1);
  *minimum = *natural = picture ? mien_picture_get_width(picture) : 0;
}

static void
mien_gtk_avatar_stack_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  double scale = mien_gtk_scale_of(widget);
  g_autoptr(MienPicture) picture = take_picture(MIEN_GTK_AVATAR_STACK(widget), scale);
  g_autoptr(MienImage) image = picture ? mien_picture_render(picture, NULL) : NULL;

  if (!image)
    return;

  int width = mien_image_get_width(image);
  int height = mien_image_get_height(image);
  g_autoptr(GdkTexture) texture = gdk_memory_texture_new(
      width, height, GDK_MEMORY_R8G8B8A8, mien_image_get_pixels(image), 4 * (gsize)width);
  gboolean is_mirrored = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL;
  double x = is_mirrored ? floor(gtk_widget_get_width(widget) * scale - width) / scale : 0;
  double y = trunc((gtk_widget_get_height(widget) - height / scale) / 2);

  gtk_snapshot_append_texture(
      snapshot, texture,
      &GRAPHENE_RECT_INIT((float)x, (float)y, (float)(width / scale), (float)(height / scale)));
}

static void
mien_gtk_avatar_stack_css_changed(GtkWidget *widget, GtkCssStyleChange *change)
{
  MienGtkAvatarStack *self = MIEN_GTK_AVATAR_STACK(widget);

  GTK_WIDGET_CLASS(mien_gtk_avatar_stack_parent_class)->css_changed(widget, change);
  for (guint i = 0; gtk_widget_get_mapped(widget) && i < self->members->len; i++)
    mien_gtk_driver_update(mien_gtk_driver_of(actor_at(self, i)));
}

static void
mien_gtk_avatar_stack_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_KEYS)
    g_value_set_boxed(value, MIEN_GTK_AVATAR_STACK(object)->keys);
  else if (id == PROP_MODEL)
    g_value_set_object(value, MIEN_GTK_AVATAR_STACK(object)->model);
  else if (id < PROP_COUNT)
    mien_gtk_field_get(G_STRUCT_MEMBER_P(object, FIELDS[id]), value);
  else
    mien_gtk_wearer_get_property(object, id, value, spec);
}

static gboolean
set_keys(MienGtkAvatarStack *self, const char *const *keys)
{
  if (keys && self->keys ? g_strv_equal(keys, (const char *const *)self->keys)
                         : !keys && !self->keys)
    return FALSE;
  g_object_unref(self->key_list);
  self->key_list = G_LIST_MODEL(gtk_string_list_new(keys));
  g_strfreev(self->keys);
  self->keys = g_strdupv((GStrv)keys);
  return TRUE;
}

static gboolean
set_model(MienGtkAvatarStack *self, GListModel *model)
{
  if (self->model == model)
    return FALSE;
  if (self->model)
    g_signal_handlers_disconnect_by_func(self->model, update_members, self);
  g_set_object(&self->model, model);
  if (model)
    g_signal_connect_swapped(model, "items-changed", G_CALLBACK(update_members), self);
  return TRUE;
}

/* Returns whether that changed anything. */
static gboolean
store_property(MienGtkAvatarStack *self, guint id, const GValue *value)
{
  if (id == PROP_KEYS)
    return set_keys(self, g_value_get_boxed(value));
  if (id == PROP_MODEL)
    return set_model(self, g_value_get_object(value));
  return mien_gtk_field_set(G_STRUCT_MEMBER_P(self, FIELDS[id]), value);
}

static void
mien_gtk_avatar_stack_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MienGtkAvatarStack *self = MIEN_GTK_AVATAR_STACK(object);

  if (id >= PROP_COUNT) {
    mien_gtk_wearer_set_property(object, id, value, spec);
  } else if (store_property(self, id, value)) {
    update_members(self);
    g_object_notify_by_pspec(object, spec);
  }
}

static void
mien_gtk_avatar_stack_dispose(GObject *object)
{
  MienGtkAvatarStack *self = MIEN_GTK_AVATAR_STACK(object);

  set_model(self, NULL);
  g_ptr_array_set_size(self->members, 0);
  g_clear_object(&self->row);
  G_OBJECT_CLASS(mien_gtk_avatar_stack_parent_class)->dispose(object);
}

static void
mien_gtk_avatar_stack_finalize(GObject *object)
{
  MienGtkAvatarStack *self = MIEN_GTK_AVATAR_STACK(object);

  g_ptr_array_unref(self->members);
  g_object_unref(self->key_list);
  g_strfreev(self->keys);
  mien_look_free(self->look);
  G_OBJECT_CLASS(mien_gtk_avatar_stack_parent_class)->finalize(object);
}

static void
mien_gtk_avatar_stack_class_init(MienGtkAvatarStackClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  mien_gtk_bind_text_domain();
  object_class->get_property = mien_gtk_avatar_stack_get_property;
  object_class->set_property = mien_gtk_avatar_stack_set_property;
  object_class->dispose = mien_gtk_avatar_stack_dispose;
  object_class->finalize = mien_gtk_avatar_stack_finalize;

  /**
   * MienGtkAvatarStack:keys:
   *
   * The members' keys, from the front one back. They count only while there is no
   * [property@AvatarStack:model].
   */
  properties[PROP_KEYS] = g_param_spec_boxed("keys", NULL, NULL, G_TYPE_STRV, MIEN_GTK_PROPERTY);

  /**
   * MienGtkAvatarStack:model:
   *
   * The members, each a [class@Gtk.StringObject] with a key, or a [iface@Wearer]. A wearer's
   * traits, and those of its key, beat the stack's. Of an [iface@Actor], such as a
   * [class@Paintable], the stack also follows the state, emotion, HUD, count and package. It
   * changes no item.
   */
  properties[PROP_MODEL] =
      g_param_spec_object("model", NULL, NULL, G_TYPE_LIST_MODEL, MIEN_GTK_PROPERTY);

  /**
   * MienGtkAvatarStack:size:
   *
   * The side of each member, in logical pixels.
   */
  properties[PROP_SIZE] = g_param_spec_int("size", NULL, NULL, 1, MIEN_GTK_LARGEST_SIZE,
                                           DEFAULT_SIZE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkAvatarStack:max:
   *
   * The most members to show, or 0 for all that fit in 8192 device pixels. The rest cost nothing.
   */
  properties[PROP_MAX] = g_param_spec_uint("max", NULL, NULL, 0, G_MAXUINT, 0, MIEN_GTK_PROPERTY);

  /**
   * MienGtkAvatarStack:total:
   *
   * How many members there are, if that is more than were given.
   */
  properties[PROP_TOTAL] =
      g_param_spec_uint("total", NULL, NULL, 0, G_MAXUINT, 0, MIEN_GTK_PROPERTY);

  /**
   * MienGtkAvatarStack:animation:
   *
   * When the members move.
   */
  properties[PROP_ANIMATION] =
      g_param_spec_enum("animation", NULL, NULL, MIEN_GTK_TYPE_ANIMATION_MODE,
                        MIEN_GTK_ANIMATION_MODE_WHILE_BUSY, MIEN_GTK_PROPERTY);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);
  mien_gtk_wearer_override_properties(object_class);

  widget_class->css_changed = mien_gtk_avatar_stack_css_changed;
  widget_class->measure = mien_gtk_avatar_stack_measure;
  widget_class->snapshot = mien_gtk_avatar_stack_snapshot;
  gtk_widget_class_set_css_name(widget_class, "mien-avatar-stack");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
mien_gtk_avatar_stack_init(MienGtkAvatarStack *self)
{
  self->look = mien_look_new(NULL);
  self->key_list = G_LIST_MODEL(gtk_string_list_new(NULL));
  self->size = DEFAULT_SIZE;
  self->members = g_ptr_array_new();
  g_signal_connect(self, "direction-changed", G_CALLBACK(forget_row), NULL);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(update_members), NULL);
  describe(self);
}

/**
 * mien_gtk_avatar_stack_new:
 *
 * Makes an empty stack for members of 32 px. Main thread only.
 *
 * Returns: the stack
 */
GtkWidget *
mien_gtk_avatar_stack_new(void)
{
  return g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, NULL);
}
