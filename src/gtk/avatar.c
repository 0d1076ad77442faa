#include "actor.h"
#include "describe.h"
#include "figure.h"

/* Of the text color, as libadwaita has for a button, and for its outline in high contrast. */
#define BACKDROP_OPACITY 0.1F
#define RIM_OPACITY 0.5F

/**
 * MienGtkAvatar:
 *
 * A widget that shows a living character. Most of its properties are those of [iface@Wearer] and
 * [iface@Actor].
 *
 * ```python
 * avatar = MienGtk.Avatar(key="agent-42", size=48)
 * avatar.props.state = "thinking"
 * ```
 *
 * ## CSS nodes
 *
 * It has one node, `mien-avatar`. Where its `color` is light, it takes the page to be dark.
 *
 * ## Accessibility
 *
 * It has the role `GTK_ACCESSIBLE_ROLE_IMG`, and a label with its name, state, unread count and
 * HUD. Beside the agent's name, construct it with the role
 * `GTK_ACCESSIBLE_ROLE_PRESENTATION`.
 */
struct _MienGtkAvatar {
  GtkWidget parent_instance;
  MienGtkDriver driver;
  int size;
  gboolean backdrop;
  char *display_name, *alternative_text;
};

static void
init_actor(MienGtkActorInterface *iface)
{
  iface->driver_offset = offsetof(MienGtkAvatar, driver);
}

G_DEFINE_FINAL_TYPE_WITH_CODE(MienGtkAvatar, mien_gtk_avatar, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(MIEN_GTK_TYPE_WEARER,
                                                    mien_gtk_actor_init_wearer)
                                  G_IMPLEMENT_INTERFACE(MIEN_GTK_TYPE_ACTOR, init_actor))

enum {
  PROP_SIZE = 1,
  PROP_BACKDROP,
  PROP_DISPLAY_NAME,
  PROP_ALTERNATIVE_TEXT,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];
static const gsize FIELDS[PROP_COUNT] = {
  [PROP_SIZE] = offsetof(MienGtkAvatar, size),
  [PROP_BACKDROP] = offsetof(MienGtkAvatar, backdrop),
  [PROP_DISPLAY_NAME] = offsetof(MienGtkAvatar, display_name),
  [PROP_ALTERNATIVE_TEXT] = offsetof(MienGtkAvatar, alternative_text),
};

/* A row or a button is named after the labels in it, so the count and the HUD are in the label. */
static void
update_label(MienGtkAvatar *self)
{
  MienGtkActor *actor = MIEN_GTK_ACTOR(self);
  g_autofree char *label = self->alternative_text
                               ? g_strdup(self->alternative_text)
                               : mien_gtk_describe_actor(actor, self->display_name);

  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

/* A hidden avatar is redrawn when it comes into view. */
static void
redraw(gpointer data)
{
  MienGtkAvatar *self = data;

  if (self->driver.is_visible)
    gtk_widget_queue_draw(data);
}

static void
mien_gtk_avatar_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = MIEN_GTK_AVATAR(widget)->size;
}

static GdkRGBA
with_opacity(GdkRGBA color, float opacity)
{
  color.alpha *= opacity;
  return color;
}

/* A CSS background would stretch with the allocation. */
static void
snapshot_backdrop(MienGtkAvatar *self, GtkSnapshot *snapshot, graphene_size_t area)
{
  GdkRGBA text = mien_gtk_text_color_of(GTK_WIDGET(self));
  GdkRGBA fill = with_opacity(text, BACKDROP_OPACITY);
  GdkRGBA rim = with_opacity(text, RIM_OPACITY);
  float side = (float)self->size;
  graphene_point_t origin =
      mien_gtk_snap_to_pixels(GTK_WIDGET(self), (area.width - side) / 2, (area.height - side) / 2);
  graphene_rect_t square = { origin, { side, side } };
  GskRoundedRect disc;

  gsk_rounded_rect_init_from_rect(&disc, &square, side / 2);
  gtk_snapshot_push_rounded_clip(snapshot, &disc);
  gtk_snapshot_append_color(snapshot, &fill, &square);
  gtk_snapshot_pop(snapshot);
  if (mien_character_get_high_contrast(self->driver.character))
    gtk_snapshot_append_border(snapshot, &disc, (float[]){ 1, 1, 1, 1 },
                               (GdkRGBA[]){ rim, rim, rim, rim });
}

static void
mien_gtk_avatar_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  MienGtkAvatar *self = MIEN_GTK_AVATAR(widget);
  graphene_size_t area = { (float)gtk_widget_get_width(widget),
                           (float)gtk_widget_get_height(widget) };

  /* GTK snapshots every row of a list box, and its Cairo renderer paints them all too. */
  if (self->driver.is_scrolled_out)
    return;
  if (self->backdrop) {
    snapshot_backdrop(self, snapshot, area);
    mien_gtk_figure_snapshot_round(&self->driver, snapshot, area, self->size);
  } else {
    mien_gtk_figure_snapshot(&self->driver, snapshot, area, self->size);
  }
}

static void
mien_gtk_avatar_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id < PROP_COUNT)
    mien_gtk_field_get(G_STRUCT_MEMBER_P(object, FIELDS[id]), value);
  else
    mien_gtk_actor_get_property(object, id, value, spec);
}

static void
mien_gtk_avatar_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id >= PROP_COUNT) {
    mien_gtk_actor_set_property(object, id, value, spec);
  } else if (mien_gtk_field_set(G_STRUCT_MEMBER_P(object, FIELDS[id]), value)) {
    if (id == PROP_SIZE)
      gtk_widget_queue_resize(GTK_WIDGET(object));
    else if (id == PROP_BACKDROP)
      gtk_widget_queue_draw(GTK_WIDGET(object));
    else
      update_label(MIEN_GTK_AVATAR(object));
    g_object_notify_by_pspec(object, spec);
  }
}

static void
mien_gtk_avatar_dispose(GObject *object)
{
  mien_gtk_driver_set_widget(&MIEN_GTK_AVATAR(object)->driver, NULL);
  G_OBJECT_CLASS(mien_gtk_avatar_parent_class)->dispose(object);
}

static void
mien_gtk_avatar_finalize(GObject *object)
{
  MienGtkAvatar *self = MIEN_GTK_AVATAR(object);

  mien_gtk_driver_clear(&self->driver);
  g_free(self->display_name);
  g_free(self->alternative_text);
  G_OBJECT_CLASS(mien_gtk_avatar_parent_class)->finalize(object);
}

static void
mien_gtk_avatar_class_init(MienGtkAvatarClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->get_property = mien_gtk_avatar_get_property;
  object_class->set_property = mien_gtk_avatar_set_property;
  object_class->dispose = mien_gtk_avatar_dispose;
  object_class->finalize = mien_gtk_avatar_finalize;

  /**
   * MienGtkAvatar:size:
   *
   * The side of the avatar, in logical pixels. Given more room, it stays this size, in the middle.
   */
  properties[PROP_SIZE] = g_param_spec_int("size", NULL, NULL, 1, MIEN_GTK_LARGEST_SIZE,
                                           MIEN_GTK_DEFAULT_SIZE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkAvatar:backdrop:
   *
   * Whether the character is on a disc, as people are in an `AdwAvatar`. It is drawn smaller, so
   * that none of it is cut off. A Live2D portrait fills the disc.
   *
   * Since: 1.1
   */
  properties[PROP_BACKDROP] =
      g_param_spec_boolean("backdrop", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkAvatar:display-name:
   *
   * What a screen reader calls the agent. With `NULL` that is its package's name, or “Agent”.
   */
  properties[PROP_DISPLAY_NAME] =
      g_param_spec_string("display-name", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  /**
   * MienGtkAvatar:alternative-text:
   *
   * What a screen reader says in place of the whole label.
   */
  properties[PROP_ALTERNATIVE_TEXT] =
      g_param_spec_string("alternative-text", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);
  mien_gtk_actor_override_properties(object_class);

  widget_class->measure = mien_gtk_avatar_measure;
  widget_class->snapshot = mien_gtk_avatar_snapshot;
  gtk_widget_class_set_css_name(widget_class, "mien-avatar");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
mien_gtk_avatar_init(MienGtkAvatar *self)
{
  self->size = MIEN_GTK_DEFAULT_SIZE;
  mien_gtk_driver_init(&self->driver, self, redraw);
  mien_gtk_driver_set_widget(&self->driver, GTK_WIDGET(self));
  mien_gtk_follow_description(self, G_CALLBACK(update_label), self);
  update_label(self);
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
 * mien_gtk_avatar_new_for_key:
 * @key: (nullable): the agent's key
 * @size: the side in logical pixels, from 1 to 8192
 *
 * Makes an idle avatar with a [property@Wearer:key] and a [property@Avatar:size].
 *
 * Returns: the avatar
 *
 * Since: 1.1
 */
GtkWidget *
mien_gtk_avatar_new_for_key(const char *key, int size)
{
  g_return_val_if_fail(size >= 1 && size <= MIEN_GTK_LARGEST_SIZE, NULL);

  return g_object_new(MIEN_GTK_TYPE_AVATAR, "key", key, "size", size, NULL);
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
  g_return_if_fail(size >= 1 && size <= MIEN_GTK_LARGEST_SIZE);

  g_object_set(self, "size", size, NULL);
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

/**
 * mien_gtk_avatar_set_backdrop: (set-property backdrop)
 * @self: an avatar
 * @backdrop: whether it is on a disc
 *
 * Sets [property@Avatar:backdrop]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_avatar_set_backdrop(MienGtkAvatar *self, gboolean backdrop)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR(self));

  g_object_set(self, "backdrop", backdrop != FALSE, NULL);
}

/**
 * mien_gtk_avatar_get_backdrop: (get-property backdrop)
 * @self: an avatar
 *
 * Gets [property@Avatar:backdrop].
 *
 * Returns: whether it is on a disc
 *
 * Since: 1.1
 */
gboolean
mien_gtk_avatar_get_backdrop(MienGtkAvatar *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR(self), FALSE);

  return self->backdrop;
}

/**
 * mien_gtk_avatar_set_display_name: (set-property display-name)
 * @self: an avatar
 * @display_name: (nullable): the agent's name, or `NULL` for none
 *
 * Sets [property@Avatar:display-name]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_avatar_set_display_name(MienGtkAvatar *self, const char *display_name)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR(self));

  g_object_set(self, "display-name", display_name, NULL);
}

/**
 * mien_gtk_avatar_get_display_name: (get-property display-name)
 * @self: an avatar
 *
 * Gets [property@Avatar:display-name].
 *
 * Returns: (nullable): the agent's name, or `NULL` for none
 *
 * Since: 1.1
 */
const char *
mien_gtk_avatar_get_display_name(MienGtkAvatar *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR(self), NULL);

  return self->display_name;
}

/**
 * mien_gtk_avatar_set_alternative_text: (set-property alternative-text)
 * @self: an avatar
 * @alternative_text: (nullable): the label, or `NULL` for the usual one
 *
 * Sets [property@Avatar:alternative-text]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_avatar_set_alternative_text(MienGtkAvatar *self, const char *alternative_text)
{
  g_return_if_fail(MIEN_GTK_IS_AVATAR(self));

  g_object_set(self, "alternative-text", alternative_text, NULL);
}

/**
 * mien_gtk_avatar_get_alternative_text: (get-property alternative-text)
 * @self: an avatar
 *
 * Gets [property@Avatar:alternative-text].
 *
 * Returns: (nullable): the label, or `NULL` for the usual one
 *
 * Since: 1.1
 */
const char *
mien_gtk_avatar_get_alternative_text(MienGtkAvatar *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_AVATAR(self), NULL);

  return self->alternative_text;
}
