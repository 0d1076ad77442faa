#include <mien-gtk/mien-gtk.h>

#include "pacer.h"
#include "preferences.h"

#define DEFAULT_SIZE 48
#define LARGEST_SIZE 8192

/**
 * MienGtkAvatar:
 *
 * A widget that shows a living character.
 *
 * ```python
 * avatar = MienGtk.Avatar(key="agent-42", size=48)
 * avatar.props.state = "thinking"
 * ```
 *
 * Each trait of its [struct@Mien.Look] is a property. A trait that is set beats the preset's, which
 * beats the key's, in whatever order they are set. Reading one gives the winner, and `NULL` unsets
 * it. A property cannot fail, so a bad name is a warning and changes nothing; for names from
 * outside the program, use the setters here and those of the look.
 *
 * Changes blend, except that a new key, or a change while the avatar is unmapped, shows at once.
 * The avatar holds still while `gtk-enable-animations` is off. Like any widget, it is for the main
 * thread only.
 *
 * ## CSS nodes
 *
 * It has one node, `mien-avatar`. Where its `color` is light, it takes the page to be dark.
 *
 * ## Accessibility
 *
 * It has the role `GTK_ACCESSIBLE_ROLE_IMG`.
 */
struct _MienGtkAvatar {
  GtkWidget parent_instance;
  MienCharacter *character;
  MienGtkPacer pacer;
  GSignalGroup *settings; /* has a target while mapped */
  int size;
};

G_DEFINE_FINAL_TYPE(MienGtkAvatar, mien_gtk_avatar, GTK_TYPE_WIDGET)

enum {
  PROP_CATALOG = 1,
  PROP_LOOK,
  PROP_LINE_WEIGHT,
  PROP_STATE,
  PROP_SIZE,
  PROP_KEY,
  PROP_PRESET,
  PROP_SHAPE,
  PROP_COLOR,
  PROP_FACE,
  PROP_FACE_COLOR,
  PROP_NOSE,
  PROP_SERIES,
  PROP_VARIANT,
  PROP_COUNT,
};

/* The properties from here on are the look's strings. */
#define FIRST_TRAIT PROP_KEY

static const struct {
  const char *name;
  const char *(*get)(const MienLook *look);
  gboolean (*set)(MienLook *look, const char *value, GError **error);
} TRAITS[PROP_COUNT] = {
  /**
   * MienGtkAvatar:key:
   *
   * Any text that stands for the agent. It picks a shape, a color and a nose.
   */
  [PROP_KEY] = { "key", mien_look_get_key, mien_look_set_key },
  /**
   * MienGtkAvatar:preset:
   *
   * A named look, built in or from the catalog.
   */
  [PROP_PRESET] = { "preset", mien_look_get_preset, mien_look_set_preset },
  /**
   * MienGtkAvatar:shape:
   *
   * The shape of the body, built in or from the catalog.
   */
  [PROP_SHAPE] = { "shape", mien_look_get_shape, mien_look_set_shape },
  /**
   * MienGtkAvatar:color:
   *
   * The color of the body: a palette name, a CSS color, or a gradient of two.
   */
  [PROP_COLOR] = { "color", mien_look_get_color, mien_look_set_color },
  /**
   * MienGtkAvatar:face:
   *
   * The style of the face: `cute`, `eyes` or `line`.
   */
  [PROP_FACE] = { "face", mien_look_get_face, mien_look_set_face },
  /**
   * MienGtkAvatar:face-color:
   *
   * A CSS color for the face, or `NULL` for an automatic one.
   */
  [PROP_FACE_COLOR] = { "face-color", mien_look_get_face_color, mien_look_set_face_color },
  /**
   * MienGtkAvatar:nose:
   *
   * The nose of the `line` face.
   */
  [PROP_NOSE] = { "nose", mien_look_get_nose, mien_look_set_nose },
  /**
   * MienGtkAvatar:series:
   *
   * The way in which the character is drawn.
   */
  [PROP_SERIES] = { "series", mien_look_get_series, mien_look_set_series },
  /**
   * MienGtkAvatar:variant:
   *
   * The finish, such as `outline`, `sticker` or `dot`.
   */
  [PROP_VARIANT] = { "variant", mien_look_get_variant, mien_look_set_variant },
};

static GParamSpec *properties[PROP_COUNT];

static void
notify(MienGtkAvatar *self, guint property)
{
  g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
}

static gboolean
looks_differ_in(guint property, const MienLook *a, const MienLook *b)
{
  switch (property) {
  case PROP_CATALOG:
    return mien_look_get_catalog(a) != mien_look_get_catalog(b);
  case PROP_LOOK:
    return !mien_look_equal(a, b);
  case PROP_LINE_WEIGHT:
    return mien_look_get_line_weight(a) != mien_look_get_line_weight(b);
  default:
    return property >= FIRST_TRAIT &&
           g_strcmp0(TRAITS[property].get(a), TRAITS[property].get(b)) != 0;
  }
}

/* One setting can change many properties: a key picks three. */
static void
notify_differences(MienGtkAvatar *self, const MienLook *before, const MienLook *after)
{
  g_object_freeze_notify(G_OBJECT(self));
  for (guint property = 1; property < PROP_COUNT; property++) {
    if (looks_differ_in(property, before, after)) {
      notify(self, property);
      notify(self, PROP_LOOK);
    }
  }
  g_object_thaw_notify(G_OBJECT(self));
}

static MienLook *
copy_look(MienGtkAvatar *self)
{
  return mien_look_copy(mien_character_get_look(self->character));
}

static void
wear(MienGtkAvatar *self, const MienLook *look)
{
  g_autoptr(MienLook) before = copy_look(self);

  mien_gtk_pacer_begin_change(&self->pacer);
  mien_character_set_look(self->character, look);
  /* A recycled row must not morph from one agent into another. */
  if (looks_differ_in(PROP_KEY, before, look))
    mien_gtk_pacer_snap(&self->pacer);
  mien_gtk_pacer_end_change(&self->pacer);
  notify_differences(self, before, look);
}

static gboolean
set_trait(MienGtkAvatar *self, guint property, const char *value, GError **error)
{
  g_autoptr(MienLook) look = copy_look(self);

  if (!TRAITS[property].set(look, value, error))
    return FALSE;
  wear(self, look);
  return TRUE;
}

static void
set_line_weight(MienGtkAvatar *self, double weight, GError **error)
{
  g_autoptr(MienLook) look = copy_look(self);

  if (weight == 0)
    mien_look_unset_line_weight(look);
  else if (!mien_look_set_line_weight(look, weight, error))
    return;
  wear(self, look);
}

static void
set_catalog(MienGtkAvatar *self, MienCatalog *catalog)
{
  g_autoptr(MienLook) look = copy_look(self);

  mien_look_set_catalog(look, catalog);
  wear(self, look);
}

static void
follow_preferences(MienGtkAvatar *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  MienTheme theme = mien_gtk_preferred_theme(widget);
  gboolean reduced_motion = mien_gtk_prefers_reduced_motion(gtk_widget_get_settings(widget));

  mien_gtk_pacer_begin_change(&self->pacer);
  mien_character_set_theme(self->character, theme);
  mien_character_set_reduced_motion(self->character, reduced_motion);
  mien_gtk_pacer_end_change(&self->pacer);
}

static void
mien_gtk_avatar_map(GtkWidget *widget)
{
  MienGtkAvatar *self = MIEN_GTK_AVATAR(widget);

  GTK_WIDGET_CLASS(mien_gtk_avatar_parent_class)->map(widget);
  g_signal_group_set_target(self->settings, gtk_widget_get_settings(widget));
  follow_preferences(self);
  mien_gtk_pacer_start(&self->pacer);
}

static void
mien_gtk_avatar_unmap(GtkWidget *widget)
{
  MienGtkAvatar *self = MIEN_GTK_AVATAR(widget);

  mien_gtk_pacer_stop(&self->pacer);
  g_signal_group_set_target(self->settings, NULL);
  GTK_WIDGET_CLASS(mien_gtk_avatar_parent_class)->unmap(widget);
}

static void
mien_gtk_avatar_css_changed(GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS(mien_gtk_avatar_parent_class)->css_changed(widget, change);
  if (gtk_widget_get_mapped(widget))
    follow_preferences(MIEN_GTK_AVATAR(widget));
}

static void
mien_gtk_avatar_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = MIEN_GTK_AVATAR(widget)->size;
}

static GdkTexture *
draw_texture(MienGtkAvatar *self)
{
  int side = MIN(self->size * gtk_widget_get_scale_factor(GTK_WIDGET(self)), LARGEST_SIZE);
  gsize stride = (gsize)side * sizeof(guint32);
  guint32 *pixels = g_malloc_n((gsize)side, stride);

  mien_character_draw_pixels(self->character, pixels, side, stride, (double)side / self->size);

  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, (gsize)side * stride);
  return gdk_memory_texture_new(side, side, GDK_MEMORY_DEFAULT, bytes, stride);
}

static void
mien_gtk_avatar_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  MienGtkAvatar *self = MIEN_GTK_AVATAR(widget);
  /* Whole pixels, so that it is as sharp in any allocation. */
  int x = (gtk_widget_get_width(widget) - self->size) / 2;
  int y = (gtk_widget_get_height(widget) - self->size) / 2;
  float size = (float)self->size;
  g_autoptr(GdkTexture) texture = draw_texture(self);

  gtk_snapshot_append_texture(snapshot, texture,
                              &GRAPHENE_RECT_INIT((float)x, (float)y, size, size));
}

static void
mien_gtk_avatar_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  MienGtkAvatar *self = MIEN_GTK_AVATAR(object);
  const MienLook *look = mien_gtk_avatar_get_look(self);

  switch (id) {
  case PROP_CATALOG:
    g_value_set_object(value, mien_look_get_catalog(look));
    break;
  case PROP_LOOK:
    g_value_set_boxed(value, look);
    break;
  case PROP_LINE_WEIGHT:
    g_value_set_double(value, mien_look_get_line_weight(look));
    break;
  case PROP_STATE:
    g_value_set_string(value, mien_gtk_avatar_get_state(self));
    break;
  case PROP_SIZE:
    g_value_set_int(value, self->size);
    break;
  default:
    if (id >= FIRST_TRAIT && id < PROP_COUNT)
      g_value_set_string(value, TRAITS[id].get(look));
    else
      G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
  }
}

static void
mien_gtk_avatar_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MienGtkAvatar *self = MIEN_GTK_AVATAR(object);
  g_autoptr(GError) error = NULL;

  switch (id) {
  case PROP_CATALOG:
    set_catalog(self, g_value_get_object(value));
    break;
  case PROP_LOOK:
    mien_gtk_avatar_set_look(self, g_value_get_boxed(value));
    break;
  case PROP_LINE_WEIGHT:
    set_line_weight(self, g_value_get_double(value), &error);
    break;
  case PROP_STATE:
    mien_gtk_avatar_set_state(self, g_value_get_string(value), &error);
    break;
  case PROP_SIZE:
    mien_gtk_avatar_set_size(self, g_value_get_int(value));
    break;
  default:
    if (id >= FIRST_TRAIT && id < PROP_COUNT)
      set_trait(self, id, g_value_get_string(value), &error);
    else
      G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
  }
  if (error)
    g_warning("MienGtkAvatar:%s: %s", spec->name, error->message);
}

static void
mien_gtk_avatar_finalize(GObject *object)
{
  MienGtkAvatar *self = MIEN_GTK_AVATAR(object);

  g_object_unref(self->settings);
  g_object_unref(self->character);
  G_OBJECT_CLASS(mien_gtk_avatar_parent_class)->finalize(object);
}

static void
install_properties(GObjectClass *object_class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  /* A constructor sets these before the traits that build on them, whatever its caller's order. */
  const GParamFlags early = flags | G_PARAM_CONSTRUCT;

  /**
   * MienGtkAvatar:catalog:
   *
   * Where the app's own shapes and presets are found. After construction, set it before naming one.
   */
  properties[PROP_CATALOG] = g_param_spec_object("catalog", NULL, NULL, MIEN_TYPE_CATALOG, early);

  /**
   * MienGtkAvatar:look:
   *
   * The key, the preset and all the traits, as one value.
   */
  properties[PROP_LOOK] = g_param_spec_boxed("look", NULL, NULL, MIEN_TYPE_LOOK, early);

  /**
   * MienGtkAvatar:line-weight:
   *
   * How thick the pen of the `line` face is, clamped to 0.8–1.25. Setting 0 unsets it.
   */
  properties[PROP_LINE_WEIGHT] =
      g_param_spec_double("line-weight", NULL, NULL, 0, G_MAXDOUBLE, 1, flags);

  /**
   * MienGtkAvatar:state:
   *
   * What the agent is doing, such as `thinking`.
   */
  properties[PROP_STATE] = g_param_spec_string("state", NULL, NULL, "idle", flags);

  /**
   * MienGtkAvatar:size:
   *
   * The side of the avatar, in logical pixels. Given more room, it stays this size, in the middle.
   */
  properties[PROP_SIZE] =
      g_param_spec_int("size", NULL, NULL, 1, LARGEST_SIZE, DEFAULT_SIZE, flags);

  for (guint id = FIRST_TRAIT; id < PROP_COUNT; id++)
    properties[id] = g_param_spec_string(TRAITS[id].name, NULL, NULL, NULL, flags);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);
}

static void
mien_gtk_avatar_class_init(MienGtkAvatarClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->get_property = mien_gtk_avatar_get_property;
  object_class->set_property = mien_gtk_avatar_set_property;
  object_class->finalize = mien_gtk_avatar_finalize;
  install_properties(object_class);

  widget_class->map = mien_gtk_avatar_map;
  widget_class->unmap = mien_gtk_avatar_unmap;
  widget_class->css_changed = mien_gtk_avatar_css_changed;
  widget_class->measure = mien_gtk_avatar_measure;
  widget_class->snapshot = mien_gtk_avatar_snapshot;
  gtk_widget_class_set_css_name(widget_class, "mien-avatar");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
mien_gtk_avatar_init(MienGtkAvatar *self)
{
  self->character = mien_character_new(NULL);
  self->pacer = (MienGtkPacer){ .widget = GTK_WIDGET(self), .character = self->character };
  self->size = DEFAULT_SIZE;
  self->settings = g_signal_group_new(GTK_TYPE_SETTINGS);
  g_signal_group_connect_swapped(self->settings, "notify", G_CALLBACK(follow_preferences), self);
}

/**
 * mien_gtk_avatar_new:
 *
 * Makes an idle avatar of 48 px, with the default look.
 *
 * Returns: the avatar
 */
GtkWidget *
mien_gtk_avatar_new(void)
{
  return g_object_new(MIEN_GTK_TYPE_AVATAR, NULL);
}

/**
 * mien_gtk_avatar_set_look: (set-property look)
 * @self: an avatar
 * @look: (nullable): the look to copy, or `NULL` for the default
 *
 * Replaces the key, the preset and all the traits. If the look has no catalog, the avatar keeps
 * its own. Main thread only.
 */
void
mien_gtk_avatar_set_look(MienGtkAvatar *self, const MienLook *look)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR(self));

  g_autoptr(MienLook) copy = look ? mien_look_copy(look) : mien_look_new(NULL);

  if (!mien_look_get_catalog(copy))
    mien_look_set_catalog(copy, mien_look_get_catalog(mien_gtk_avatar_get_look(self)));
  wear(self, copy);
}

/**
 * mien_gtk_avatar_get_look: (get-property look)
 * @self: an avatar
 *
 * Gets the look. To change it, change a copy and set that.
 *
 * Returns: (transfer none): the look, until it or any part of it is next set
 */
const MienLook *
mien_gtk_avatar_get_look(MienGtkAvatar *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR(self), NULL);

  return mien_character_get_look(self->character);
}

/**
 * mien_gtk_avatar_set_key:
 * @self: an avatar
 * @key: (nullable): a key, as for [method@Mien.Look.set_key]
 * @error: return location for an error
 *
 * Shows another agent. Neither this nor any other change before the next frame blends. Main thread
 * only.
 *
 * Returns: whether the key was taken
 */
gboolean
mien_gtk_avatar_set_key(MienGtkAvatar *self, const char *key, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR(self), FALSE);

  return set_trait(self, PROP_KEY, key, error);
}

/**
 * mien_gtk_avatar_get_key: (get-property key)
 * @self: an avatar
 *
 * Gets [property@Avatar:key].
 *
 * Returns: (nullable): the key, or `NULL` if there is none
 */
const char *
mien_gtk_avatar_get_key(MienGtkAvatar *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR(self), NULL);

  return mien_look_get_key(mien_gtk_avatar_get_look(self));
}

/**
 * mien_gtk_avatar_set_state:
 * @self: an avatar
 * @name: (nullable): a state such as `thinking`, or `NULL` for `idle`
 * @error: return location for an error
 *
 * Says what the agent is doing, until the next call. Main thread only.
 *
 * Returns: whether there is such a state
 */
gboolean
mien_gtk_avatar_set_state(MienGtkAvatar *self, const char *name, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR(self), FALSE);

  const char *before = mien_character_get_state(self->character);

  mien_gtk_pacer_begin_change(&self->pacer);
  gboolean is_known = mien_character_set_state(self->character, name, error);
  mien_gtk_pacer_end_change(&self->pacer);

  if (!g_str_equal(before, mien_character_get_state(self->character)))
    notify(self, PROP_STATE);
  return is_known;
}

/**
 * mien_gtk_avatar_get_state: (get-property state)
 * @self: an avatar
 *
 * Gets [property@Avatar:state].
 *
 * Returns: its canonical name
 */
const char *
mien_gtk_avatar_get_state(MienGtkAvatar *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR(self), NULL);

  return mien_character_get_state(self->character);
}

/**
 * mien_gtk_avatar_set_size: (set-property size)
 * @self: an avatar
 * @size: the side in logical pixels, from 1 to 8192
 *
 * Sets [property@Avatar:size]. Main thread only.
 */
void
mien_gtk_avatar_set_size(MienGtkAvatar *self, int size)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR(self));
  g_return_if_fail(size >= 1 && size <= LARGEST_SIZE);

  if (self->size == size)
    return;
  self->size = size;
  gtk_widget_queue_resize(GTK_WIDGET(self));
  notify(self, PROP_SIZE);
}

/**
 * mien_gtk_avatar_get_size: (get-property size)
 * @self: an avatar
 *
 * Gets [property@Avatar:size].
 *
 * Returns: the side, in logical pixels
 */
int
mien_gtk_avatar_get_size(MienGtkAvatar *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR(self), 0);

  return self->size;
}
