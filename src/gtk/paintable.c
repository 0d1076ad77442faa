#include "actor.h"
#include "describe.h"
#include "figure.h"

/**
 * MienGtkPaintable:
 *
 * A living character for whatever shows a [iface@Gdk.Paintable], such as `GtkImage`, `GtkPicture`,
 * `AdwAvatar` or a status page. Most of its properties are those of [iface@Wearer] and
 * [iface@Actor].
 *
 * ```python
 * image = Gtk.Image(pixel_size=32)
 * image.set_from_paintable(MienGtk.Paintable(widget=image, key="agent-42"))
 * ```
 *
 * It is drawn for whatever size it is given. A paintable is not accessible by itself. Set
 * [property@Paintable:display-name], and it labels its widget.
 */
struct _MienGtkPaintable {
  GObject parent_instance;
  MienGtkDriver driver;
  int size;
  gboolean circle;
  char *display_name;
  gulong destroy_handler;
};

enum {
  PROP_WIDGET = 1,
  PROP_SIZE,
  PROP_CIRCLE,
  PROP_DISPLAY_NAME,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];
static const gsize FIELDS[PROP_COUNT] = {
  [PROP_SIZE] = offsetof(MienGtkPaintable, size),
  [PROP_CIRCLE] = offsetof(MienGtkPaintable, circle),
  [PROP_DISPLAY_NAME] = offsetof(MienGtkPaintable, display_name),
};

/* Without a name, the widget's label is the app's own business. */
static void
update_label(MienGtkPaintable *self)
{
  if (!self->display_name || !self->driver.widget)
    return;

  g_autofree char *label = mien_gtk_describe_actor(MIEN_GTK_ACTOR(self), self->display_name);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->driver.widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 label, -1);
}

static void
remove_label(MienGtkPaintable *self)
{
  if (self->driver.widget)
    gtk_accessible_reset_property(GTK_ACCESSIBLE(self->driver.widget),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL);
}

static void
snapshot(GdkPaintable *paintable, GdkSnapshot *target, double width, double height)
{
  MienGtkPaintable *self = MIEN_GTK_PAINTABLE(paintable);
  graphene_size_t area = { (float)width, (float)height };

  if (self->circle)
    mien_gtk_figure_snapshot_round(&self->driver, target, area, MIN(width, height));
  else
    mien_gtk_figure_snapshot(&self->driver, target, area, MIN(width, height));
}

static int
get_side(GdkPaintable *paintable)
{
  return MIEN_GTK_PAINTABLE(paintable)->size;
}

static GdkPaintable *
get_current_image(GdkPaintable *paintable)
{
  GtkSnapshot *still = gtk_snapshot_new();
  float side = (float)get_side(paintable);

  snapshot(paintable, still, side, side);
  return gtk_snapshot_free_to_paintable(still, &GRAPHENE_SIZE_INIT(side, side));
}

static void
init_paintable(GdkPaintableInterface *iface)
{
  iface->snapshot = snapshot;
  iface->get_current_image = get_current_image;
  iface->get_intrinsic_width = get_side;
  iface->get_intrinsic_height = get_side;
}

static void
init_actor(MienGtkActorInterface *iface)
{
  iface->driver_offset = offsetof(MienGtkPaintable, driver);
}

G_DEFINE_FINAL_TYPE_WITH_CODE(MienGtkPaintable, mien_gtk_paintable, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(GDK_TYPE_PAINTABLE, init_paintable)
                                  G_IMPLEMENT_INTERFACE(MIEN_GTK_TYPE_WEARER,
                                                        mien_gtk_actor_init_wearer)
                                      G_IMPLEMENT_INTERFACE(MIEN_GTK_TYPE_ACTOR, init_actor))

static void
mien_gtk_paintable_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_WIDGET)
    g_value_set_object(value, MIEN_GTK_PAINTABLE(object)->driver.widget);
  else if (id < PROP_COUNT)
    mien_gtk_field_get(G_STRUCT_MEMBER_P(object, FIELDS[id]), value);
  else
    mien_gtk_actor_get_property(object, id, value, spec);
}

static void
mien_gtk_paintable_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_WIDGET) {
    mien_gtk_paintable_set_widget(MIEN_GTK_PAINTABLE(object), g_value_get_object(value));
  } else if (id >= PROP_COUNT) {
    mien_gtk_actor_set_property(object, id, value, spec);
  } else if (mien_gtk_field_set(G_STRUCT_MEMBER_P(object, FIELDS[id]), value)) {
    if (id == PROP_SIZE)
      gdk_paintable_invalidate_size(GDK_PAINTABLE(object));
    else if (id == PROP_CIRCLE)
      gdk_paintable_invalidate_contents(GDK_PAINTABLE(object));
    else if (g_value_get_string(value))
      update_label(MIEN_GTK_PAINTABLE(object));
    else
      remove_label(MIEN_GTK_PAINTABLE(object));
    g_object_notify_by_pspec(object, spec);
  }
}

static void
mien_gtk_paintable_dispose(GObject *object)
{
  MienGtkPaintable *self = MIEN_GTK_PAINTABLE(object);

  g_clear_signal_handler(&self->destroy_handler, self->driver.widget);
  mien_gtk_driver_set_widget(&self->driver, NULL);
  G_OBJECT_CLASS(mien_gtk_paintable_parent_class)->dispose(object);
}

static void
mien_gtk_paintable_finalize(GObject *object)
{
  MienGtkPaintable *self = MIEN_GTK_PAINTABLE(object);

  g_free(self->display_name);
  mien_gtk_driver_clear(&self->driver);
  G_OBJECT_CLASS(mien_gtk_paintable_parent_class)->finalize(object);
}

static void
mien_gtk_paintable_class_init(MienGtkPaintableClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->get_property = mien_gtk_paintable_get_property;
  object_class->set_property = mien_gtk_paintable_set_property;
  object_class->dispose = mien_gtk_paintable_dispose;
  object_class->finalize = mien_gtk_paintable_finalize;

  /**
   * MienGtkPaintable:widget:
   *
   * The widget that shows the paintable, and lends it a clock, a scale and a style. It is held
   * weakly. Without one, the paintable is a still.
   */
  properties[PROP_WIDGET] =
      g_param_spec_object("widget", NULL, NULL, GTK_TYPE_WIDGET, MIEN_GTK_PROPERTY);

  /**
   * MienGtkPaintable:size:
   *
   * The intrinsic width and height, in logical pixels.
   */
  properties[PROP_SIZE] = g_param_spec_int("size", NULL, NULL, 1, MIEN_GTK_LARGEST_SIZE,
                                           MIEN_GTK_DEFAULT_SIZE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkPaintable:circle:
   *
   * Whether the character is drawn smaller, so that a round frame such as `AdwAvatar`'s cuts off
   * none of its badges. A Live2D portrait fills the frame.
   */
  properties[PROP_CIRCLE] = g_param_spec_boolean("circle", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkPaintable:display-name:
   *
   * What a screen reader calls the agent. While this is set, [property@Paintable:widget] has the
   * accessible label that a [class@Avatar] would have. A [class@AvatarStack] uses the name too.
   *
   * Since: 1.1
   */
  properties[PROP_DISPLAY_NAME] =
      g_param_spec_string("display-name", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);
  mien_gtk_actor_override_properties(object_class);
}

static void
mien_gtk_paintable_init(MienGtkPaintable *self)
{
  self->size = MIEN_GTK_DEFAULT_SIZE;
  mien_gtk_driver_init(&self->driver, self, (MienGtkOwnerFunc)gdk_paintable_invalidate_contents);
  mien_gtk_follow_description(self, G_CALLBACK(update_label), self);
}

/**
 * mien_gtk_paintable_new:
 * @widget: (nullable): the widget that will show it, or `NULL` for a still
 *
 * Makes an idle paintable with the default look.
 *
 * Returns: (transfer full): the paintable
 */
MienGtkPaintable *
mien_gtk_paintable_new(GtkWidget *widget)
{
  return g_object_new(MIEN_GTK_TYPE_PAINTABLE, "widget", widget, NULL);
}

static void
forget_widget(MienGtkPaintable *self)
{
  mien_gtk_paintable_set_widget(self, NULL);
}

/**
 * mien_gtk_paintable_set_widget: (set-property widget)
 * @self: a paintable
 * @widget: (nullable): the widget that shows it, or `NULL` for a still
 *
 * Sets [property@Paintable:widget]. Main thread only.
 */
void
mien_gtk_paintable_set_widget(MienGtkPaintable *self, GtkWidget *widget)
{
  g_return_if_fail(MIEN_GTK_IS_PAINTABLE(self));
  g_return_if_fail(!widget || GTK_IS_WIDGET(widget));

  if (self->driver.widget == widget)
    return;

  MIEN_GTK_HOLD_OWNER(&self->driver);
  g_clear_signal_handler(&self->destroy_handler, self->driver.widget);
  if (self->display_name)
    remove_label(self);
  if (widget)
    self->destroy_handler =
        g_signal_connect_swapped(widget, "destroy", G_CALLBACK(forget_widget), self);
  mien_gtk_driver_set_widget(&self->driver, widget);
  mien_gtk_driver_update(&self->driver);
  update_label(self);
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_WIDGET]);
}

/**
 * mien_gtk_paintable_get_widget: (get-property widget)
 * @self: a paintable
 *
 * Gets [property@Paintable:widget].
 *
 * Returns: (transfer none) (nullable): the widget, or `NULL` if there is none
 */
GtkWidget *
mien_gtk_paintable_get_widget(MienGtkPaintable *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_PAINTABLE(self), NULL);

  return self->driver.widget;
}

/**
 * mien_gtk_paintable_set_size: (set-property size)
 * @self: a paintable
 * @size: the side in logical pixels, from 1 to 8192
 *
 * Sets [property@Paintable:size]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_paintable_set_size(MienGtkPaintable *self, int size)
{
  g_return_if_fail(MIEN_GTK_IS_PAINTABLE(self));
  g_return_if_fail(size >= 1 && size <= MIEN_GTK_LARGEST_SIZE);

  g_object_set(self, "size", size, NULL);
}

/**
 * mien_gtk_paintable_get_size: (get-property size)
 * @self: a paintable
 *
 * Gets [property@Paintable:size].
 *
 * Returns: the side in logical pixels, from 1 to 8192
 *
 * Since: 1.1
 */
int
mien_gtk_paintable_get_size(MienGtkPaintable *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_PAINTABLE(self), 0);

  return self->size;
}

/**
 * mien_gtk_paintable_set_circle: (set-property circle)
 * @self: a paintable
 * @circle: whether it suits a round frame
 *
 * Sets [property@Paintable:circle]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_paintable_set_circle(MienGtkPaintable *self, gboolean circle)
{
  g_return_if_fail(MIEN_GTK_IS_PAINTABLE(self));

  g_object_set(self, "circle", circle != FALSE, NULL);
}

/**
 * mien_gtk_paintable_get_circle: (get-property circle)
 * @self: a paintable
 *
 * Gets [property@Paintable:circle].
 *
 * Returns: whether it suits a round frame
 *
 * Since: 1.1
 */
gboolean
mien_gtk_paintable_get_circle(MienGtkPaintable *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_PAINTABLE(self), FALSE);

  return self->circle;
}

/**
 * mien_gtk_paintable_set_display_name: (set-property display-name)
 * @self: a paintable
 * @display_name: (nullable): the agent's name, or `NULL` for none
 *
 * Sets [property@Paintable:display-name]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_paintable_set_display_name(MienGtkPaintable *self, const char *display_name)
{
  g_return_if_fail(MIEN_GTK_IS_PAINTABLE(self));

  g_object_set(self, "display-name", display_name, NULL);
}

/**
 * mien_gtk_paintable_get_display_name: (get-property display-name)
 * @self: a paintable
 *
 * Gets [property@Paintable:display-name].
 *
 * Returns: (nullable): the agent's name, or `NULL` for none
 *
 * Since: 1.1
 */
const char *
mien_gtk_paintable_get_display_name(MienGtkPaintable *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_PAINTABLE(self), NULL);

  return self->display_name;
}
