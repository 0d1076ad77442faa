#include <glib/gi18n-lib.h>

#include "private.h"

#define DEFAULT_SIZE 32

/**
 * MienGtkPickerButton:
 *
 * A button that shows a look, and opens a [class@Picker] for it in a popover.
 *
 * Each choice changes [property@Wearer:look] at once.
 *
 * ## CSS nodes
 *
 * ```
 * mien-picker-button
 * ├── button.toggle
 * ╰── popover
 * ```
 *
 * ## Accessibility
 *
 * It has the role `GTK_ACCESSIBLE_ROLE_GROUP`. Its button is labelled “Change Appearance”, and
 * described by the shape and the color.
 */
struct _MienGtkPickerButton {
  GtkWidget parent_instance;
  MienLook *look;
  int size;
  gboolean compact;
  GtkWidget *button, *avatar;
  GtkWidget *popover, *picker; /* once it has been opened */
};

enum {
  PROP_SIZE = 1,
  PROP_COMPACT,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];
static const gsize FIELDS[PROP_COUNT] = {
  [PROP_SIZE] = offsetof(MienGtkPickerButton, size),
  [PROP_COMPACT] = offsetof(MienGtkPickerButton, compact),
};

static void
describe(GtkWidget *button, const MienLook *look)
{
  const char *shape = mien_gtk_get_label(MIEN_KIND_SHAPE, mien_look_get_shape(look));
  const char *color = mien_gtk_get_label(MIEN_KIND_COLOR, mien_look_get_color(look));
  /* Translators: a character’s shape and color, such as “Cat, Blue”. */
  g_autofree char *description = g_strdup_printf(C_("look", "%1$s, %2$s"), shape, color);

  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _("Change Appearance"), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 description, -1);
}

static void
show_look(MienGtkWearer *wearer)
{
  MienGtkPickerButton *self = MIEN_GTK_PICKER_BUTTON(wearer);

  if (!self->button)
    return;
  mien_gtk_wearer_wear(self->avatar, self->look);
  describe(self->button, self->look);
}

static const MienLook *
get_look(MienGtkWearer *wearer)
{
  return MIEN_GTK_PICKER_BUTTON(wearer)->look;
}

static void
on_picked(MienGtkPickerButton *self)
{
  mien_gtk_wearer_keep_look(MIEN_GTK_WEARER(self), &self->look,
                            mien_gtk_wearer_get_look(MIEN_GTK_WEARER(self->picker)), show_look);
}

static void
wear(MienGtkWearer *wearer, const MienLook *look)
{
  MienGtkPickerButton *self = MIEN_GTK_PICKER_BUTTON(wearer);

  if (!self->picker) {
    mien_gtk_wearer_keep_look(wearer, &self->look, look, show_look);
    return;
  }
  mien_gtk_wearer_wear(self->picker, look);
  /* The picker may not have notified yet, or at all if the change does not show. */
  on_picked(self);
}

static void
init_wearer(MienGtkWearerInterface *iface)
{
  iface->get_look = get_look;
  iface->wear = wear;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(MienGtkPickerButton, mien_gtk_picker_button, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(MIEN_GTK_TYPE_WEARER, init_wearer))

static void
on_closed(MienGtkPickerButton *self)
{
  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->button), FALSE);
}

/* A picker has some sixty avatars, which a button in every row of a list should not cost. */
static void
add_popover(MienGtkPickerButton *self)
{
  self->picker = g_object_new(MIEN_GTK_TYPE_PICKER, "look", self->look, NULL);
  g_object_bind_property(self, "compact", self->picker, "compact", G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped(self->picker, "notify::look", G_CALLBACK(on_picked), self);

  GtkWidget *viewport =
      g_object_new(GTK_TYPE_VIEWPORT, "child", self->picker, "scroll-to-focus", TRUE, NULL);
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "focusable", FALSE,
                   "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE, NULL);

  self->popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
  gtk_widget_set_parent(self->popover, GTK_WIDGET(self));
  g_signal_connect_swapped(self->popover, "closed", G_CALLBACK(on_closed), self);
}

static void
on_toggled(MienGtkPickerButton *self)
{
  gboolean is_open = gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->button));

  if (!self->popover)
    add_popover(self);
  gtk_accessible_update_state(GTK_ACCESSIBLE(self->button), GTK_ACCESSIBLE_STATE_EXPANDED, is_open,
                              -1);
  if (is_open)
    gtk_popover_popup(GTK_POPOVER(self->popover));
  else
    gtk_popover_popdown(GTK_POPOVER(self->popover));
}

static gboolean
mien_gtk_picker_button_focus(GtkWidget *widget, GtkDirectionType direction)
{
  MienGtkPickerButton *self = MIEN_GTK_PICKER_BUTTON(widget);
  gboolean is_open = self->popover && gtk_widget_get_visible(self->popover);

  return gtk_widget_child_focus(is_open ? self->popover : self->button, direction);
}

static gboolean
mien_gtk_picker_button_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(MIEN_GTK_PICKER_BUTTON(widget)->button);
}

static gboolean
mien_gtk_picker_button_mnemonic_activate(GtkWidget *widget, gboolean group_cycling)
{
  gtk_widget_grab_focus(widget);
  if (!group_cycling)
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(MIEN_GTK_PICKER_BUTTON(widget)->button), TRUE);
  return TRUE;
}

static void
mien_gtk_picker_button_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id < PROP_COUNT)
    mien_gtk_field_get(G_STRUCT_MEMBER_P(object, FIELDS[id]), value);
  else
    mien_gtk_wearer_get_property(object, id, value, spec);
}

static void
mien_gtk_picker_button_set_property(GObject *object, guint id, const GValue *value,
                                    GParamSpec *spec)
{
  if (id >= PROP_COUNT)
    mien_gtk_wearer_set_property(object, id, value, spec);
  else if (mien_gtk_field_set(G_STRUCT_MEMBER_P(object, FIELDS[id]), value))
    g_object_notify_by_pspec(object, spec);
}

static void
mien_gtk_picker_button_dispose(GObject *object)
{
  MienGtkPickerButton *self = MIEN_GTK_PICKER_BUTTON(object);

  if (self->popover) {
    g_signal_handlers_disconnect_by_data(g_steal_pointer(&self->picker), self);
    g_signal_handlers_disconnect_by_data(self->popover, self);
    g_clear_pointer(&self->popover, gtk_widget_unparent);
  }
  g_clear_pointer(&self->button, gtk_widget_unparent);
  G_OBJECT_CLASS(mien_gtk_picker_button_parent_class)->dispose(object);
}

static void
mien_gtk_picker_button_finalize(GObject *object)
{
  mien_look_free(MIEN_GTK_PICKER_BUTTON(object)->look);
  G_OBJECT_CLASS(mien_gtk_picker_button_parent_class)->finalize(object);
}

static void
mien_gtk_picker_button_class_init(MienGtkPickerButtonClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  mien_gtk_bind_text_domain();
  object_class->get_property = mien_gtk_picker_button_get_property;
  object_class->set_property = mien_gtk_picker_button_set_property;
  object_class->dispose = mien_gtk_picker_button_dispose;
  object_class->finalize = mien_gtk_picker_button_finalize;

  /**
   * MienGtkPickerButton:size:
   *
   * The side of the avatar on the button, in logical pixels.
   */
  properties[PROP_SIZE] = g_param_spec_int("size", NULL, NULL, 1, MIEN_GTK_LARGEST_SIZE,
                                           DEFAULT_SIZE, MIEN_GTK_PROPERTY);

  /**
   * MienGtkPickerButton:compact:
   *
   * Whether the picker is [property@Picker:compact].
   */
  properties[PROP_COMPACT] = g_param_spec_boolean("compact", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);
  mien_gtk_wearer_override_properties(object_class);

  widget_class->focus = mien_gtk_picker_button_focus;
  widget_class->grab_focus = mien_gtk_picker_button_grab_focus;
  widget_class->mnemonic_activate = mien_gtk_picker_button_mnemonic_activate;
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name(widget_class, "mien-picker-button");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

/* Not a GtkMenuButton: that is two nested buttons to a screen reader, each with the name. */
static GtkWidget *
new_toggle(GtkWidget *avatar)
{
  GtkWidget *content =
      g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "halign",
                   GTK_ALIGN_CENTER, NULL);
  GtkWidget *toggle = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "has-frame", FALSE,
                                   "tooltip-text", _("Change Appearance"), NULL);

  gtk_box_append(GTK_BOX(content), avatar);
  gtk_box_append(GTK_BOX(content),
                 g_object_new(GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                              "icon-name", "pan-down-symbolic", NULL));
  gtk_accessible_update_property(GTK_ACCESSIBLE(toggle), GTK_ACCESSIBLE_PROPERTY_HAS_POPUP, TRUE,
                                 -1);
  return toggle;
}

static void
mien_gtk_picker_button_init(MienGtkPickerButton *self)
{
  mien_gtk_use_stylesheet(GTK_WIDGET(self));
  self->look = mien_look_new(NULL);
  self->size = DEFAULT_SIZE;
  self->avatar =
      g_object_new(MIEN_GTK_TYPE_AVATAR, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  g_object_bind_property(self, "size", self->avatar, "size", G_BINDING_SYNC_CREATE);
  self->button = new_toggle(self->avatar);
  g_signal_connect_swapped(self->button, "toggled", G_CALLBACK(on_toggled), self);
  gtk_widget_set_parent(self->button, GTK_WIDGET(self));
}

/**
 * mien_gtk_picker_button_new:
 *
 * Makes a button that shows the default look at 32 px. Main thread only.
 *
 * Returns: the button
 */
GtkWidget *
mien_gtk_picker_button_new(void)
{
  return g_object_new(MIEN_GTK_TYPE_PICKER_BUTTON, NULL);
}

/**
 * mien_gtk_picker_button_set_compact: (set-property compact)
 * @self: a button
 * @compact: whether the picker's swatches are small
 *
 * Sets [property@PickerButton:compact]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_picker_button_set_compact(MienGtkPickerButton *self, gboolean compact)
{
  g_return_if_fail(MIEN_GTK_IS_PICKER_BUTTON(self));

  g_object_set(self, "compact", compact, NULL);
}

/**
 * mien_gtk_picker_button_get_compact: (get-property compact)
 * @self: a button
 *
 * Gets [property@PickerButton:compact].
 *
 * Returns: whether the picker's swatches are small
 *
 * Since: 1.1
 */
gboolean
mien_gtk_picker_button_get_compact(MienGtkPickerButton *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_PICKER_BUTTON(self), FALSE);

  return self->compact;
}

/**
 * mien_gtk_picker_button_set_size: (set-property size)
 * @self: a button
 * @size: the side of the avatar, in logical pixels
 *
 * Sets [property@PickerButton:size]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_picker_button_set_size(MienGtkPickerButton *self, int size)
{
  g_return_if_fail(MIEN_GTK_IS_PICKER_BUTTON(self));

  g_object_set(self, "size", size, NULL);
}

/**
 * mien_gtk_picker_button_get_size: (get-property size)
 * @self: a button
 *
 * Gets [property@PickerButton:size].
 *
 * Returns: the side of the avatar, in logical pixels
 *
 * Since: 1.1
 */
int
mien_gtk_picker_button_get_size(MienGtkPickerButton *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_PICKER_BUTTON(self), 0);

  return self->size;
}
