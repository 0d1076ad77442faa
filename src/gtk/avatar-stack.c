#include <glib/gi18n-lib.h>
#include <math.h>

#include "describe.h"
#include "figure.h"
#include "stack-member.h"

#define DEFAULT_SIZE 32

/**
 * MienGtkAvatarStack:
 *
 * A row of overlapping, living characters and photos, with a “+N” for those that are left out.
 *
 * ```python
 * stack = MienGtk.AvatarStack(keys=["ada", "bo", "cy", "di"], max=3, face="line")
 * ```
 *
 * Its look is a template: each member wears it with a key of its own. Its width follows from the
 * members' looks, and grows only to make room for a badge or a count.
 *
 * ## CSS nodes
 *
 * It has one node, `mien-avatar-stack`.
 *
 * ## Accessibility
 *
 * It has the role `GTK_ACCESSIBLE_ROLE_IMG`. Its label counts all members and their unread
 * messages. Its description gives the state, count and HUD of those that are shown and have any.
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
  MienStack *row;     /* of those, once it has been needed */
  MienGtkStyleWatch watch;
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

static char *
describe_team(MienGtkAvatarStack *self)
{
  guint count = count_all(self);

  for (guint i = 0; i < self->members->len; i++) {
    const MienGtkStackMember *member = self->members->pdata[i];

    if (!member->actor)
      /* Translators: what a screen reader says for a row of people’s and AI agents’ avatars. */
      return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u member", "%u members", count), count);
  }
  /* Translators: what a screen reader says for a row of AI agents’ avatars. */
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u agent", "%u agents", count), count);
}

static guint
count_unread(MienGtkAvatarStack *self)
{
  guint64 sum = 0;

  for (guint i = 0; i < self->members->len; i++) {
    const MienGtkStackMember *member = self->members->pdata[i];

    if (member->actor)
      sum += mien_character_get_count(mien_gtk_actor_get_character(MIEN_GTK_ACTOR(member->actor)));
  }
  return (guint)MIN(sum, G_MAXUINT);
}

static void
describe(MienGtkAvatarStack *self)
{
  g_autofree char *team = describe_team(self);
  g_autofree char *unread = mien_gtk_describe_count(count_unread(self));
  g_autoptr(GString) label = g_string_new(team);
  g_autoptr(GString) description = g_string_new(NULL);

  mien_gtk_append_phrase(label, unread);
  for (guint i = 0; i < self->members->len; i++) {
    g_autofree char *news = mien_gtk_stack_member_describe(self->members->pdata[i]);

    mien_gtk_append_phrase(description, news);
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label->str,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description->str, -1);
}

static void
forget_row(gpointer data)
{
  MienGtkAvatarStack *self = data;

  g_clear_object(&self->row);
  gtk_widget_queue_resize(data);
}

static void
on_member_changed(GtkWidget *widget)
{
  forget_row(widget);
  describe(MIEN_GTK_AVATAR_STACK(widget));
}

static gboolean
has_item(gconstpointer member, gconstpointer item)
{
  return ((const MienGtkStackMember *)member)->item == item;
}

/* A member that stays keeps its character, so that its motion goes on. */
static void
update_members(MienGtkAvatarStack *self)
{
  GPtrArray *members = g_ptr_array_new_with_free_func((GDestroyNotify)mien_gtk_stack_member_free);
  guint count = count_shown(self);

  for (guint i = 0; i < count; i++) {
    g_autoptr(GObject) item = g_list_model_get_item(items_of(self), i);
    guint index;

    if (g_ptr_array_find_with_equal_func(self->members, item, has_item, &index))
      g_ptr_array_add(members, g_ptr_array_steal_index(self->members, index));
    else
      g_ptr_array_add(members,
                      mien_gtk_stack_member_new(GTK_WIDGET(self), item, on_member_changed));
  }
  g_ptr_array_unref(self->members);
  self->members = members;
  on_member_changed(GTK_WIDGET(self));
}

static void
update_looks(MienGtkWearer *wearer)
{
  const GPtrArray *members = MIEN_GTK_AVATAR_STACK(wearer)->members;

  for (guint i = 0; i < members->len; i++)
    mien_gtk_stack_member_update_look(members->pdata[i]);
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
    mien_gtk_stack_member_join(self->members->pdata[i], row, self->size);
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
  mien_stack_set_theme(self->row, self->watch.style.theme);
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
  MienGtkAvatarStack *self = MIEN_GTK_AVATAR_STACK(widget);
  double scale = mien_gtk_scale_of(widget);
  g_autoptr(MienPicture) picture = take_picture(self, scale);

  if (!picture)
    return;

  gboolean is_mirrored = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL;
  double spare = gtk_widget_get_width(widget) - mien_picture_get_width(picture);
  graphene_point_t origin = mien_gtk_snap_to_pixels(
      widget, is_mirrored ? spare : 0, (gtk_widget_get_height(widget) - self->size) / 2.0);

  mien_gtk_style_push_keyline(&self->watch.style, snapshot, self->size);
  mien_gtk_picture_snapshot(picture, scale, snapshot, origin);
  mien_gtk_style_pop_keyline(&self->watch.style, snapshot);
}

static void
mien_gtk_avatar_stack_map(GtkWidget *widget)
{
  MienGtkAvatarStack *self = MIEN_GTK_AVATAR_STACK(widget);

  GTK_WIDGET_CLASS(mien_gtk_avatar_stack_parent_class)->map(widget);
  mien_gtk_style_watch(&self->watch, widget);
  /* A shared character takes the stack's direction only now, and may change its badge's side. */
  forget_row(self);
}

static void
mien_gtk_avatar_stack_unmap(GtkWidget *widget)
{
  mien_gtk_style_watch(&MIEN_GTK_AVATAR_STACK(widget)->watch, NULL);
  GTK_WIDGET_CLASS(mien_gtk_avatar_stack_parent_class)->unmap(widget);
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
   * The members, each a [class@Gtk.StringObject] with a key, a [iface@Wearer], or a
   * [iface@Gdk.Paintable] such as a person's photo, which is cropped round. A wearer's traits, and
   * those of its key, beat the stack's. An [iface@Actor], such as a [class@Paintable], shares
   * its character with the stack. If the stack's look adds to its own, the stack follows only its
   * state, emotion, HUD, count and package.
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

  widget_class->map = mien_gtk_avatar_stack_map;
  widget_class->unmap = mien_gtk_avatar_stack_unmap;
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
  self->watch =
      (MienGtkStyleWatch){ .changed = (MienGtkOwnerFunc)gtk_widget_queue_draw, .data = self };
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

/**
 * mien_gtk_avatar_stack_set_keys: (set-property keys)
 * @self: a stack
 * @keys: (array zero-terminated=1) (nullable): the keys, or `NULL` for none
 *
 * Sets [property@AvatarStack:keys]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_avatar_stack_set_keys(MienGtkAvatarStack *self, const char *const *keys)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR_STACK(self));

  g_object_set(self, "keys", keys, NULL);
}

/**
 * mien_gtk_avatar_stack_get_keys: (get-property keys)
 * @self: a stack
 *
 * Gets [property@AvatarStack:keys].
 *
 * Returns: (transfer none) (array zero-terminated=1) (nullable): the keys, or `NULL` for none
 *
 * Since: 1.1
 */
const char *const *
mien_gtk_avatar_stack_get_keys(MienGtkAvatarStack *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR_STACK(self), NULL);

  return (const char *const *)self->keys;
}

/**
 * mien_gtk_avatar_stack_set_model: (set-property model)
 * @self: a stack
 * @model: (nullable): the members, or `NULL` for the keys
 *
 * Sets [property@AvatarStack:model]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_avatar_stack_set_model(MienGtkAvatarStack *self, GListModel *model)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR_STACK(self));
  g_return_if_fail(!model || G_IS_LIST_MODEL(model));

  g_object_set(self, "model", model, NULL);
}

/**
 * mien_gtk_avatar_stack_get_model: (get-property model)
 * @self: a stack
 *
 * Gets [property@AvatarStack:model].
 *
 * Returns: (transfer none) (nullable): the members, or `NULL` for the keys
 *
 * Since: 1.1
 */
GListModel *
mien_gtk_avatar_stack_get_model(MienGtkAvatarStack *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR_STACK(self), NULL);

  return self->model;
}

/**
 * mien_gtk_avatar_stack_set_size: (set-property size)
 * @self: a stack
 * @size: a member's side in logical pixels, from 1 to 8192
 *
 * Sets [property@AvatarStack:size]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_avatar_stack_set_size(MienGtkAvatarStack *self, int size)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR_STACK(self));
  g_return_if_fail(size >= 1 && size <= MIEN_GTK_LARGEST_SIZE);

  g_object_set(self, "size", size, NULL);
}

/**
 * mien_gtk_avatar_stack_get_size: (get-property size)
 * @self: a stack
 *
 * Gets [property@AvatarStack:size].
 *
 * Returns: a member's side in logical pixels, from 1 to 8192
 *
 * Since: 1.1
 */
int
mien_gtk_avatar_stack_get_size(MienGtkAvatarStack *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR_STACK(self), 0);

  return self->size;
}

/**
 * mien_gtk_avatar_stack_set_max: (set-property max)
 * @self: a stack
 * @max: the most members to show, or 0 for all
 *
 * Sets [property@AvatarStack:max]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_avatar_stack_set_max(MienGtkAvatarStack *self, guint max)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR_STACK(self));

  g_object_set(self, "max", max, NULL);
}

/**
 * mien_gtk_avatar_stack_get_max: (get-property max)
 * @self: a stack
 *
 * Gets [property@AvatarStack:max].
 *
 * Returns: the most members to show, or 0 for all
 *
 * Since: 1.1
 */
guint
mien_gtk_avatar_stack_get_max(MienGtkAvatarStack *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR_STACK(self), 0);

  return self->max;
}

/**
 * mien_gtk_avatar_stack_set_total: (set-property total)
 * @self: a stack
 * @total: how many members there are, given or not
 *
 * Sets [property@AvatarStack:total]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_avatar_stack_set_total(MienGtkAvatarStack *self, guint total)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR_STACK(self));

  g_object_set(self, "total", total, NULL);
}

/**
 * mien_gtk_avatar_stack_get_total: (get-property total)
 * @self: a stack
 *
 * Gets [property@AvatarStack:total].
 *
 * Returns: how many members there are, given or not
 *
 * Since: 1.1
 */
guint
mien_gtk_avatar_stack_get_total(MienGtkAvatarStack *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR_STACK(self), 0);

  return self->total;
}
