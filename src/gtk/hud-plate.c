#include <glib/gi18n-lib.h>

#include "describe.h"

#define DEFAULT_SIZE 64

/**
 * MienGtkHudPlate:
 *
 * A title and a value, beside a character inside the dial of a [struct@Mien.Hud].
 *
 * ```python
 * plate = MienGtk.HudPlate(title="Indexing", hud_json='{"kind": "progress", "value": 0.65}')
 * ```
 *
 * ## CSS nodes
 *
 * ```
 * mien-hud-plate
 * ├── mien-avatar
 * ╰── box
 *     ├── label.name
 *     ╰── label.value
 * ```
 *
 * ## Accessibility
 *
 * It has the role `GTK_ACCESSIBLE_ROLE_IMG`, a label such as “Indexing: 65%”, and its state as its
 * description. Its parts are not read again.
 */
struct _MienGtkHudPlate {
  GtkWidget parent_instance;
  GtkWidget *avatar, *lines, *title_label, *value_label;
  char *title, *value;
};

enum {
  PROP_TITLE = 1,
  PROP_VALUE,
  /* These are the avatar's. */
  PROP_HUD,
  PROP_HUD_JSON,
  PROP_STATE,
  PROP_SIZE,
  PROP_ANIMATION,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];

static const MienLook *
get_look(MienGtkWearer *wearer)
{
  return mien_gtk_wearer_get_look(MIEN_GTK_WEARER(MIEN_GTK_HUD_PLATE(wearer)->avatar));
}

static void
wear(MienGtkWearer *wearer, const MienLook *look)
{
  g_autoptr(MienLook) before = mien_look_copy(get_look(wearer));

  mien_gtk_wearer_wear(MIEN_GTK_HUD_PLATE(wearer)->avatar, look);
  mien_gtk_wearer_notify_changes(wearer, before);
}

static void
init_wearer(MienGtkWearerInterface *iface)
{
  iface->get_look = get_look;
  iface->wear = wear;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(MienGtkHudPlate, mien_gtk_hud_plate, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(MIEN_GTK_TYPE_WEARER, init_wearer))

static const MienHud *
hud_of(MienGtkHudPlate *self)
{
  return mien_character_get_hud(mien_gtk_actor_get_character(MIEN_GTK_ACTOR(self->avatar)));
}

static gboolean
has_text(const char *text)
{
  return text && *text;
}

static char *
dup_label(const char *title, const char *value)
{
  if (has_text(title) && has_text(value))
    /* Translators: a title and its value, such as “Indexing: 65%”. */
    return g_strdup_printf(C_("plate label", "%1$s: %2$s"), title, value);
  if (has_text(title) || has_text(value))
    return g_strdup(has_text(title) ? title : value);
  return g_strdup(_("Agent"));
}

static void
show_line(GtkWidget *label, const char *text)
{
  gtk_label_set_text(GTK_LABEL(label), text ? text : "");
  gtk_widget_set_visible(label, has_text(text));
}

static void
update_text(MienGtkHudPlate *self)
{
  g_autofree char *value =
      self->value ? g_strdup(self->value) : mien_gtk_describe_reading(hud_of(self));
  g_autofree char *label = dup_label(self->title, value);
  g_autofree char *state = mien_gtk_describe_state(MIEN_GTK_ACTOR(self->avatar));

  show_line(self->title_label, self->title);
  show_line(self->value_label, value);
  gtk_widget_set_visible(self->lines, has_text(self->title) || has_text(value));
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, state, -1);
}

static void
on_avatar_notify(MienGtkHudPlate *self, GParamSpec *spec)
{
  for (guint id = PROP_HUD; id < PROP_COUNT; id++) {
    if (g_str_equal(spec->name, properties[id]->name)) {
      update_text(self);
      g_object_notify_by_pspec(G_OBJECT(self), properties[id]);
    }
  }
}

static void
mien_gtk_hud_plate_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  MienGtkHudPlate *self = MIEN_GTK_HUD_PLATE(object);

  if (id == PROP_TITLE || id == PROP_VALUE)
    g_value_set_string(value, id == PROP_TITLE ? self->title : self->value);
  else if (id < PROP_COUNT)
    g_object_get_property(G_OBJECT(self->avatar), spec->name, value);
  else
    mien_gtk_wearer_get_property(object, id, value, spec);
}

static void
mien_gtk_hud_plate_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MienGtkHudPlate *self = MIEN_GTK_HUD_PLATE(object);

  if (id >= PROP_COUNT) {
    mien_gtk_wearer_set_property(object, id, value, spec);
  } else if (id >= PROP_HUD) {
    g_object_set_property(G_OBJECT(self->avatar), spec->name, value);
  } else if (mien_gtk_field_set(id == PROP_TITLE ? &self->title : &self->value, value)) {
    update_text(self);
    g_object_notify_by_pspec(object, spec);
  }
}

static void
mien_gtk_hud_plate_dispose(GObject *object)
{
  MienGtkHudPlate *self = MIEN_GTK_HUD_PLATE(object);

  if (self->lines) {
    g_signal_handlers_disconnect_by_data(self->avatar, self);
    gtk_widget_unparent(self->avatar);
    g_clear_pointer(&self->lines, gtk_widget_unparent);
  }
  G_OBJECT_CLASS(mien_gtk_hud_plate_parent_class)->dispose(object);
}

static void
mien_gtk_hud_plate_finalize(GObject *object)
{
  MienGtkHudPlate *self = MIEN_GTK_HUD_PLATE(object);

  g_object_unref(self->avatar);
  g_free(self->title);
  g_free(self->value);
  G_OBJECT_CLASS(mien_gtk_hud_plate_parent_class)->finalize(object);
}

static void
mien_gtk_hud_plate_class_init(MienGtkHudPlateClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  mien_gtk_bind_text_domain();
  object_class->get_property = mien_gtk_hud_plate_get_property;
  object_class->set_property = mien_gtk_hud_plate_set_property;
  object_class->dispose = mien_gtk_hud_plate_dispose;
  object_class->finalize = mien_gtk_hud_plate_finalize;

  /**
   * MienGtkHudPlate:title:
   *
   * What is being measured, as plain text.
   */
  properties[PROP_TITLE] = g_param_spec_string("title", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  /**
   * MienGtkHudPlate:value:
   *
   * The reading, as plain text. With `NULL` it is the HUD's caption, such as `65%`.
   */
  properties[PROP_VALUE] = g_param_spec_string("value", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  /**
   * MienGtkHudPlate:hud:
   *
   * What the dial shows, or `NULL` for no dial.
   */
  properties[PROP_HUD] = g_param_spec_boxed("hud", NULL, NULL, MIEN_TYPE_HUD, MIEN_GTK_PROPERTY);

  /**
   * MienGtkHudPlate:hud-json:
   *
   * As [property@Actor:hud-json].
   */
  properties[PROP_HUD_JSON] = g_param_spec_string("hud-json", NULL, NULL, NULL, MIEN_GTK_PROPERTY);

  /**
   * MienGtkHudPlate:state:
   *
   * What the agent is doing, such as `working`.
   */
  properties[PROP_STATE] = g_param_spec_string("state", NULL, NULL, "idle", MIEN_GTK_PROPERTY);

  /**
   * MienGtkHudPlate:size:
   *
   * The side of the dial, in logical pixels. From 90, the dial has a caption of its own too.
   */
  properties[PROP_SIZE] = g_param_spec_int("size", NULL, NULL, 1, MIEN_GTK_LARGEST_SIZE,
                                           DEFAULT_SIZE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkHudPlate:animation:
   *
   * When the character and the dial move.
   */
  properties[PROP_ANIMATION] =
      g_param_spec_enum("animation", NULL, NULL, MIEN_GTK_TYPE_ANIMATION_MODE,
                        MIEN_GTK_ANIMATION_MODE_WHILE_BUSY, MIEN_GTK_PROPERTY);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);
  mien_gtk_wearer_override_properties(object_class);

  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_set_css_name(widget_class, "mien-hud-plate");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static GtkWidget *
add_line(MienGtkHudPlate *self, const char *css_class)
{
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "xalign",
                   0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class(label, css_class);
  gtk_box_append(GTK_BOX(self->lines), label);
  return label;
}

static void
mien_gtk_hud_plate_init(MienGtkHudPlate *self)
{
  mien_gtk_use_stylesheet(GTK_WIDGET(self));
  /* It holds the plate's properties, so it lasts until finalization. */
  self->avatar =
      g_object_ref_sink(g_object_new(MIEN_GTK_TYPE_AVATAR, "accessible-role",
                                     GTK_ACCESSIBLE_ROLE_PRESENTATION, "size", DEFAULT_SIZE, NULL));
  self->lines =
      g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "orientation",
                   GTK_ORIENTATION_VERTICAL, "valign", GTK_ALIGN_CENTER, NULL);
  self->title_label = add_line(self, "name");
  self->value_label = add_line(self, "value");
  gtk_widget_set_parent(self->avatar, GTK_WIDGET(self));
  gtk_widget_set_parent(self->lines, GTK_WIDGET(self));
  g_signal_connect_swapped(self->avatar, "notify", G_CALLBACK(on_avatar_notify), self);
  update_text(self);
}

/**
 * mien_gtk_hud_plate_new:
 *
 * Makes a plate with no title and no dial. Main thread only.
 *
 * Returns: the plate
 */
GtkWidget *
mien_gtk_hud_plate_new(void)
{
  return g_object_new(MIEN_GTK_TYPE_HUD_PLATE, NULL);
}

/**
 * mien_gtk_hud_plate_set_title: (set-property title)
 * @self: a plate
 * @title: (nullable): the title, or `NULL` for none
 *
 * Sets [property@HudPlate:title]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_hud_plate_set_title(MienGtkHudPlate *self, const char *title)
{
  g_return_if_fail(MIEN_GTK_IS_HUD_PLATE(self));

  g_object_set(self, "title", title, NULL);
}

/**
 * mien_gtk_hud_plate_get_title: (get-property title)
 * @self: a plate
 *
 * Gets [property@HudPlate:title].
 *
 * Returns: (nullable): the title, or `NULL` for none
 *
 * Since: 1.1
 */
const char *
mien_gtk_hud_plate_get_title(MienGtkHudPlate *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_HUD_PLATE(self), NULL);

  return self->title;
}

/**
 * mien_gtk_hud_plate_set_value: (set-property value)
 * @self: a plate
 * @value: (nullable): the reading, or `NULL` for the HUD's caption
 *
 * Sets [property@HudPlate:value]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_hud_plate_set_value(MienGtkHudPlate *self, const char *value)
{
  g_return_if_fail(MIEN_GTK_IS_HUD_PLATE(self));

  g_object_set(self, "value", value, NULL);
}

/**
 * mien_gtk_hud_plate_get_value: (get-property value)
 * @self: a plate
 *
 * Gets [property@HudPlate:value].
 *
 * Returns: (nullable): the reading, or `NULL` for the HUD's caption
 *
 * Since: 1.1
 */
const char *
mien_gtk_hud_plate_get_value(MienGtkHudPlate *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_HUD_PLATE(self), NULL);

  return self->value;
}

/**
 * mien_gtk_hud_plate_set_hud: (set-property hud)
 * @self: a plate
 * @hud: (nullable): the HUD, or `NULL` for none
 *
 * Sets [property@HudPlate:hud]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_hud_plate_set_hud(MienGtkHudPlate *self, const MienHud *hud)
{
  g_return_if_fail(MIEN_GTK_IS_HUD_PLATE(self));

  g_object_set(self, "hud", hud, NULL);
}

/**
 * mien_gtk_hud_plate_get_hud: (get-property hud)
 * @self: a plate
 *
 * Gets [property@HudPlate:hud].
 *
 * Returns: (transfer none) (nullable): the HUD, or `NULL` for none
 *
 * Since: 1.1
 */
const MienHud *
mien_gtk_hud_plate_get_hud(MienGtkHudPlate *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_HUD_PLATE(self), NULL);

  return hud_of(self);
}

/**
 * mien_gtk_hud_plate_set_size: (set-property size)
 * @self: a plate
 * @size: the dial's side in logical pixels, from 1 to 8192
 *
 * Sets [property@HudPlate:size]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_hud_plate_set_size(MienGtkHudPlate *self, int size)
{
  g_return_if_fail(MIEN_GTK_IS_HUD_PLATE(self));
  g_return_if_fail(size >= 1 && size <= MIEN_GTK_LARGEST_SIZE);

  g_object_set(self, "size", size, NULL);
}

/**
 * mien_gtk_hud_plate_get_size: (get-property size)
 * @self: a plate
 *
 * Gets [property@HudPlate:size].
 *
 * Returns: the dial's side in logical pixels, from 1 to 8192
 *
 * Since: 1.1
 */
int
mien_gtk_hud_plate_get_size(MienGtkHudPlate *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_HUD_PLATE(self), 0);

  return mien_gtk_avatar_get_size(MIEN_GTK_AVATAR(self->avatar));
}
