#include <glib/gi18n-lib.h>

#include "picker-choices.h"
#include "picker-color.h"
#include "picker-edits.h"
#include "private.h"

typedef enum {
  PAGE_BODY,
  PAGE_FACE,
  PAGE_OUTFIT,
  PAGE_STYLE,
  PAGE_COUNT,
} Page;

static const char *const PAGE_TITLES[PAGE_COUNT] = {
  /* Translators: each “page” is one of four tabs in a narrow editor of a character’s look. */
  NC_("page", "Body"),
  NC_("page", "Face"),
  NC_("page", "Outfit"),
  NC_("page", "Style"),
};

static const struct {
  Page page;
  const char *title;
  MienGtkPickerTrait trait;
} SECTIONS[] = {
  /* Translators: each “trait” is a heading in the editor of a character’s look. */
  { PAGE_BODY, NC_("trait", "Shape"), { "shape", MIEN_KIND_SHAPE, 8, MIEN_GTK_CHOICES_SWATCHES } },
  { PAGE_BODY, NC_("trait", "Color"), { "color", MIEN_KIND_COLOR, 8, MIEN_GTK_CHOICES_SWATCHES } },
  { PAGE_FACE, NC_("trait", "Face"), { "face", MIEN_KIND_FACE, 8, MIEN_GTK_CHOICES_TOGGLE } },
  { PAGE_FACE,
    NC_("trait", "Eyes"),
    { "eye-style", MIEN_KIND_EYE_STYLE, 7, MIEN_GTK_CHOICES_CLOSE_UPS } },
  { PAGE_FACE,
    NC_("trait", "Mouth"),
    { "rest-mouth", MIEN_KIND_REST_MOUTH, 7, MIEN_GTK_CHOICES_CLOSE_UPS } },
  { PAGE_FACE, NC_("trait", "Nose"), { "nose", MIEN_KIND_NOSE, 7, MIEN_GTK_CHOICES_CLOSE_UPS } },
  { PAGE_OUTFIT,
    NC_("trait", "Accessory"),
    { "accessory", MIEN_KIND_ACCESSORY, 6, MIEN_GTK_CHOICES_SWATCHES } },
  { PAGE_OUTFIT,
    NC_("trait", "Markings"),
    { "coat", MIEN_KIND_COAT, 8, MIEN_GTK_CHOICES_SWATCHES } },
  { PAGE_STYLE,
    NC_("trait", "Finish"),
    { "variant", MIEN_KIND_VARIANT, 5, MIEN_GTK_CHOICES_SWATCHES } },
  { PAGE_STYLE,
    NC_("trait", "Presets"),
    { "preset", MIEN_KIND_PRESET, 5, MIEN_GTK_CHOICES_SWATCHES } },
};

typedef struct {
  GtkWidget *box, *heading;
  MienGtkChoices *choices;
} Section;

/**
 * MienGtkPicker:
 *
 * Lets the user choose a look, on four pages: body, face, outfit and style.
 *
 * ```python
 * picker = MienGtk.Picker(key="agent-42")
 * picker.bind_property("look", avatar, "look", GObject.BindingFlags.SYNC_CREATE)
 * ```
 *
 * Watch [property@Wearer:look], or bind [property@Wearer:look-text] to a setting. A choice sets one
 * trait and leaves the others, except that a preset replaces the choices before it. The shapes and
 * presets include those of [property@Wearer:catalog]. The shapes and colors of its cast come
 * first, and Shuffle deals from those. Nothing in the picker changes the key.
 *
 * ## CSS nodes
 *
 * ```
 * mien-picker[.compact]
 * ├── stackswitcher
 * ├── stack
 * │   ╰── box.page
 * │       ╰── box.section
 * │           ├── label.heading
 * │           ╰── choices
 * │               ╰── button[:checked]
 * ╰── box.actions
 * ```
 *
 * ## Accessibility
 *
 * It has the role `GTK_ACCESSIBLE_ROLE_GROUP`. Each trait is a radio group with one tab stop, in
 * which the arrow keys, Home and End choose.
 */
struct _MienGtkPicker {
  GtkWidget parent_instance;
  MienLook *look;
  gboolean compact;
  GtkWidget *stack, *pages[PAGE_COUNT];
  Section sections[G_N_ELEMENTS(SECTIONS)];
  GtkWidget *custom_color, *outfit, *shuffle, *reset;
};

enum {
  PROP_COMPACT = 1,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];

static gboolean
has_outfit(const MienLook *look)
{
  return g_str_equal(mien_look_get_trait(look, "outfit"), "true");
}

static void
update_sections(MienGtkPicker *self)
{
  GtkWidget *page = gtk_stack_get_visible_child(GTK_STACK(self->stack));

  for (gsize i = 0; i < G_N_ELEMENTS(SECTIONS); i++) {
    const Section *section = &self->sections[i];

    /* The stack is as tall as its tallest page, shown or not. */
    if (self->pages[SECTIONS[i].page] == page ||
        mien_gtk_choices_has_other_size(section->choices, self->compact))
      mien_gtk_choices_update(section->choices, self->compact);
    gtk_widget_set_visible(section->heading, !self->compact);
    gtk_widget_set_visible(section->box, mien_look_shows_trait(self->look, SECTIONS[i].trait.name));
  }
}

static void
update(MienGtkWearer *wearer)
{
  MienGtkPicker *self = MIEN_GTK_PICKER(wearer);

  /* Previews are what a picker costs, so they wait for a window, and for their page. */
  if (!self->stack || !gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  update_sections(self);
  mien_gtk_color_row_update(MIEN_GTK_COLOR_ROW(self->custom_color));
  gtk_widget_set_visible(self->outfit, mien_look_get_key(self->look) != NULL);
  gtk_check_button_set_active(GTK_CHECK_BUTTON(self->outfit), has_outfit(self->look));
  gtk_widget_set_sensitive(self->reset, mien_gtk_look_can_reset(self->look));
}

static void
on_outfit_toggled(MienGtkPicker *self)
{
  gboolean is_on = gtk_check_button_get_active(GTK_CHECK_BUTTON(self->outfit));

  if (is_on == has_outfit(self->look))
    return;

  g_autoptr(MienLook) look = mien_gtk_look_choose(self->look, "outfit", is_on ? "true" : "false");
  mien_gtk_wearer_wear(self, look);
}

static void
on_shuffle(MienGtkPicker *self)
{
  g_autoptr(MienLook) look = mien_gtk_look_shuffle(self->look);

  mien_gtk_wearer_wear(self, look);
}

static void
on_reset(MienGtkPicker *self)
{
  g_autoptr(MienLook) look = mien_gtk_look_reset(self->look);

  /* The button is about to turn insensitive, which would drop the focus. */
  if (gtk_widget_is_focus(self->reset))
    gtk_widget_grab_focus(self->shuffle);
  mien_gtk_wearer_wear(self, look);
}

static const MienLook *
get_look(MienGtkWearer *wearer)
{
  return MIEN_GTK_PICKER(wearer)->look;
}

static void
wear(MienGtkWearer *wearer, const MienLook *look)
{
  mien_gtk_wearer_keep_look(wearer, &MIEN_GTK_PICKER(wearer)->look, look, update);
}

static void
init_wearer(MienGtkWearerInterface *iface)
{
  iface->get_look = get_look;
  iface->wear = wear;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(MienGtkPicker, mien_gtk_picker, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(MIEN_GTK_TYPE_WEARER, init_wearer))

/* A catalog has no signal for new shapes, so look again on each map. */
static void
mien_gtk_picker_map(GtkWidget *widget)
{
  update(MIEN_GTK_WEARER(widget));
  GTK_WIDGET_CLASS(mien_gtk_picker_parent_class)->map(widget);
}

/* The tabs and the slider expand within the picker, which must not spread to the app's layout. */
static void
mien_gtk_picker_compute_expand(GtkWidget *widget, gboolean *hexpand, gboolean *vexpand)
{
  *hexpand = *vexpand = FALSE;
}

static void
mien_gtk_picker_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_COMPACT)
    g_value_set_boolean(value, MIEN_GTK_PICKER(object)->compact);
  else
    mien_gtk_wearer_get_property(object, id, value, spec);
}

static void
mien_gtk_picker_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  MienGtkPicker *self = MIEN_GTK_PICKER(object);

  if (id != PROP_COMPACT) {
    mien_gtk_wearer_set_property(object, id, value, spec);
  } else if (mien_gtk_field_set(&self->compact, value)) {
    if (self->compact)
      gtk_widget_add_css_class(GTK_WIDGET(self), "compact");
    else
      gtk_widget_remove_css_class(GTK_WIDGET(self), "compact");
    update(MIEN_GTK_WEARER(self));
    g_object_notify_by_pspec(object, spec);
  }
}

static void
mien_gtk_picker_dispose(GObject *object)
{
  GtkWidget *child;

  MIEN_GTK_PICKER(object)->stack = NULL;
  while ((child = gtk_widget_get_first_child(GTK_WIDGET(object))))
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(mien_gtk_picker_parent_class)->dispose(object);
}

static void
mien_gtk_picker_finalize(GObject *object)
{
  mien_look_free(MIEN_GTK_PICKER(object)->look);
  G_OBJECT_CLASS(mien_gtk_picker_parent_class)->finalize(object);
}

static void
mien_gtk_picker_class_init(MienGtkPickerClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  mien_gtk_bind_text_domain();
  object_class->get_property = mien_gtk_picker_get_property;
  object_class->set_property = mien_gtk_picker_set_property;
  object_class->dispose = mien_gtk_picker_dispose;
  object_class->finalize = mien_gtk_picker_finalize;

  /**
   * MienGtkPicker:compact:
   *
   * Whether the swatches are small and have no headings, which about halves the height.
   */
  properties[PROP_COMPACT] = g_param_spec_boolean("compact", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);
  mien_gtk_wearer_override_properties(object_class);

  widget_class->compute_expand = mien_gtk_picker_compute_expand;
  widget_class->map = mien_gtk_picker_map;
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_set_css_name(widget_class, "mien-picker");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static GtkWidget *
new_box(GtkOrientation orientation, const char *css_class)
{
  GtkWidget *box = gtk_box_new(orientation, 0);

  gtk_widget_add_css_class(box, css_class);
  return box;
}

static void
add_section(MienGtkPicker *self, gsize index)
{
  const char *title = g_dpgettext2(GETTEXT_PACKAGE, "trait", SECTIONS[index].title);
  GtkWidget *box = new_box(GTK_ORIENTATION_VERTICAL, "section");
  GtkWidget *choices = mien_gtk_choices_new(MIEN_GTK_WEARER(self), &SECTIONS[index].trait);
  GtkWidget *heading =
      g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "label",
                   title, "xalign", 0.0, NULL);

  gtk_widget_add_css_class(heading, "heading");
  gtk_accessible_update_property(GTK_ACCESSIBLE(choices), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_box_append(GTK_BOX(box), heading);
  gtk_box_append(GTK_BOX(box), choices);
  if (SECTIONS[index].trait.kind == MIEN_KIND_COLOR)
    gtk_box_append(GTK_BOX(box), self->custom_color);
  gtk_box_append(GTK_BOX(self->pages[SECTIONS[index].page]), box);
  self->sections[index] = (Section){ box, heading, MIEN_GTK_CHOICES(choices) };
}

static void
add_pages(MienGtkPicker *self)
{
  GtkWidget *tabs = gtk_stack_switcher_new();

  self->stack = gtk_stack_new();
  for (Page page = 0; page < PAGE_COUNT; page++) {
    self->pages[page] = new_box(GTK_ORIENTATION_VERTICAL, "page");
    gtk_stack_add_titled(GTK_STACK(self->stack), self->pages[page], NULL,
                         g_dpgettext2(GETTEXT_PACKAGE, "page", PAGE_TITLES[page]));
  }
  g_signal_connect_swapped(self->stack, "notify::visible-child", G_CALLBACK(update), self);

  /* Flat, as a view switcher is, so that they do not look like one more trait. */
  gtk_stack_switcher_set_stack(GTK_STACK_SWITCHER(tabs), GTK_STACK(self->stack));
  gtk_widget_remove_css_class(tabs, "linked");
  for (GtkWidget *tab = gtk_widget_get_first_child(tabs); tab;
       tab = gtk_widget_get_next_sibling(tab))
    gtk_widget_add_css_class(tab, "flat");
  gtk_widget_set_parent(tabs, GTK_WIDGET(self));
  gtk_widget_set_parent(self->stack, GTK_WIDGET(self));
}

static void
fill_pages(MienGtkPicker *self)
{
  self->custom_color = mien_gtk_color_row_new(MIEN_GTK_WEARER(self));
  for (gsize i = 0; i < G_N_ELEMENTS(SECTIONS); i++)
    add_section(self, i);

  /* Translators: a check box that lets a character pick its own accessory and markings. */
  self->outfit = gtk_check_button_new_with_label(_("Dress automatically"));
  g_signal_connect_swapped(self->outfit, "toggled", G_CALLBACK(on_outfit_toggled), self);
  gtk_box_append(GTK_BOX(self->pages[PAGE_OUTFIT]), self->outfit);
}

static void
add_actions(MienGtkPicker *self)
{
  GtkWidget *box = new_box(GTK_ORIENTATION_HORIZONTAL, "actions");

  /* Translators: a button that gives a character a random look. */
  self->shuffle = gtk_button_new_with_label(_("Shuffle"));
  /* Translators: a button that takes back all choices about a character’s look. */
  self->reset = gtk_button_new_with_label(_("Reset"));
  g_signal_connect_swapped(self->shuffle, "clicked", G_CALLBACK(on_shuffle), self);
  g_signal_connect_swapped(self->reset, "clicked", G_CALLBACK(on_reset), self);
  gtk_box_set_homogeneous(GTK_BOX(box), TRUE);
  gtk_box_append(GTK_BOX(box), self->shuffle);
  gtk_box_append(GTK_BOX(box), self->reset);
  gtk_widget_set_parent(box, GTK_WIDGET(self));
}

static void
mien_gtk_picker_init(MienGtkPicker *self)
{
  GtkLayoutManager *layout = gtk_widget_get_layout_manager(GTK_WIDGET(self));

  mien_gtk_use_stylesheet(GTK_WIDGET(self));
  gtk_orientable_set_orientation(GTK_ORIENTABLE(layout), GTK_ORIENTATION_VERTICAL);
  gtk_accessible_update_property(
      GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL,
      /* Translators: the name of the editor of a character’s shape, color and face. */
      _("Appearance"), -1);
  self->look = mien_look_new(NULL);
  add_pages(self);
  fill_pages(self);
  add_actions(self);
  g_signal_connect(self, "notify::root", G_CALLBACK(update), NULL);
}

/**
 * mien_gtk_picker_new:
 *
 * Makes a picker in its full form, with the default look. Main thread only.
 *
 * Returns: the picker
 */
GtkWidget *
mien_gtk_picker_new(void)
{
  return g_object_new(MIEN_GTK_TYPE_PICKER, NULL);
}

/**
 * mien_gtk_picker_set_compact: (set-property compact)
 * @self: a picker
 * @compact: whether the swatches are small
 *
 * Sets [property@Picker:compact]. Main thread only.
 *
 * Since: 1.1
 */
void
mien_gtk_picker_set_compact(MienGtkPicker *self, gboolean compact)
{
  g_return_if_fail(MIEN_GTK_IS_PICKER(self));

  g_object_set(self, "compact", compact, NULL);
}

/**
 * mien_gtk_picker_get_compact: (get-property compact)
 * @self: a picker
 *
 * Gets [property@Picker:compact].
 *
 * Returns: whether the swatches are small
 *
 * Since: 1.1
 */
gboolean
mien_gtk_picker_get_compact(MienGtkPicker *self)
{
  g_return_val_if_fail(MIEN_GTK_IS_PICKER(self), FALSE);

  return self->compact;
}
