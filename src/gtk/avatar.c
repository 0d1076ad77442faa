#include <glib/gi18n-lib.h>

#include "actor.h"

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
 * It has the role `GTK_ACCESSIBLE_ROLE_IMG`, and a label with its name and state. An unread count
 * is its description. Beside the agent's name, construct it with the role
 * `GTK_ACCESSIBLE_ROLE_PRESENTATION`.
 */
struct _MienGtkAvatar {
  GtkWidget parent_instance;
  MienGtkDriver driver;
  int size;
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
  PROP_DISPLAY_NAME,
  PROP_ALTERNATIVE_TEXT,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];
static const gsize FIELDS[PROP_COUNT] = {
  [PROP_SIZE] = offsetof(MienGtkAvatar, size),
  [PROP_DISPLAY_NAME] = offsetof(MienGtkAvatar, display_name),
  [PROP_ALTERNATIVE_TEXT] = offsetof(MienGtkAvatar, alternative_text),
};

static char *
describe(MienGtkAvatar *self)
{
  const char *state =
      mien_gtk_get_label(MIEN_KIND_STATE, mien_character_get_state(self->driver.character));
  const char *name = self->display_name;

  if (!name && self->driver.package)
    name = mien_package_get_name(self->driver.package);
  if (!name)
    /* Translators: %s is what an AI agent is doing, such as “Thinking”. */
    return g_strdup_printf(_("Agent: %s"), state);
  /* Translators: an AI agent’s name, and what it is doing, such as “Quill: Thinking”. */
  return g_strdup_printf(C_("avatar label", "%1$s: %2$s"), name, state);
}

static void
update_label(MienGtkAvatar *self)
{
  g_autofree char *label =
      self->alternative_text ? g_strdup(self->alternative_text) : describe(self);

  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static void
update_description(MienGtkAvatar *self)
{
  guint count = mien_character_get_count(self->driver.character);

  if (count == 0) {
    gtk_accessible_reset_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
    return;
  }

  g_autofree char *description =
      /* Translators: how many of an AI agent’s messages the user has not read. */
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u unread", "%u unread", count), count);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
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
mien_gtk_avatar_css_changed(GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS(mien_gtk_avatar_parent_class)->css_changed(widget, change);
  if (gtk_widget_get_mapped(widget))
    mien_gtk_driver_update(&MIEN_GTK_AVATAR(widget)->driver);
}

static void
mien_gtk_avatar_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = MIEN_GTK_AVATAR(widget)->size;
}

static void
mien_gtk_avatar_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  MienGtkAvatar *self = MIEN_GTK_AVATAR(widget);

  /* GTK snapshots every row of a list box, and its Cairo renderer paints them all too. */
  if (self->driver.is_scrolled_out)
    return;
  mien_gtk_texture_cache_snapshot(&self->driver.cache, widget, snapshot,
                                  gtk_widget_get_width(widget), gtk_widget_get_height(widget),
                                  self->size);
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
    else
      update_label(MIEN_GTK_AVATAR(object));
    g_object_notify_by_pspec(object, spec);
  }
}

static void
mien_gtk_avatar_dispose(GObject *object)
{
  mien_gtk_driver_dispose(&MIEN_GTK_AVATAR(object)->driver);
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
   * MienGtkAvatar:display-name:
   *
   * What a screen reader calls the agent. With `NULL` that is its package's name, or “Agent”.
   */
  properties[PROP_DISPLAY_NAME] =
      g_param_spec_string("display-name", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  /**
   * MienGtkAvatar:alternative-text:
   *
   * What a screen reader says in place of the name and the state.
   */
  properties[PROP_ALTERNATIVE_TEXT] =
      g_param_spec_string("alternative-text", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);
  mien_gtk_actor_override_properties(object_class);

  widget_class->css_changed = mien_gtk_avatar_css_changed;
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
  g_signal_connect(self, "notify::state", G_CALLBACK(update_label), NULL);
  g_signal_connect(self, "notify::package", G_CALLBACK(update_label), NULL);
  g_signal_connect(self, "notify::count", G_CALLBACK(update_description), NULL);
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
