#include <glib/gi18n-lib.h>

#include "choices.h"
#include "init.h"
#include "style.h"

enum {
  SHAPE,
  COLOR,
  FACE,
  NOSE,
  SECTION_COUNT
};

static const struct {
  const char *title;
  MienGtkTrait trait;
} SECTIONS[SECTION_COUNT] = {
  /* Translators: each “trait” is a heading in the editor of a character’s look. */
  [SHAPE] = { NC_("trait", "Shape"),
              { MIEN_KIND_SHAPE, MIEN_GTK_CHOICES_SWATCHES, mien_look_get_shape,
                mien_look_set_shape } },
  [COLOR] = { NC_("trait", "Color"),
              { MIEN_KIND_COLOR, MIEN_GTK_CHOICES_SWATCHES, mien_look_get_color,
                mien_look_set_color } },
  [FACE] = { NC_("trait", "Face"),
             { MIEN_KIND_FACE, MIEN_GTK_CHOICES_TOGGLE, mien_look_get_face, mien_look_set_face } },
  [NOSE] = { NC_("trait", "Nose"),
             { MIEN_KIND_NOSE, MIEN_GTK_CHOICES_CLOSE_UPS, mien_look_get_nose,
               mien_look_set_nose } },
};

typedef struct {
  GtkWidget *box, *heading, *choices;
} Section;

/**
 * MienGtkPicker:
 *
 * Lets the user choose a shape, a color, a face and, for the `line` face, a nose.
 *
 * ```python
 * picker = MienGtk.Picker(key="agent-42")
 * picker.bind_property("look", avatar, "look", GObject.BindingFlags.SYNC_CREATE)
 * ```
 *
 * Watch [property@Wearer:look]. A choice sets one trait and leaves all others as they were. The
 * shapes include those of [property@Wearer:catalog].
 *
 * ## CSS nodes
 *
 * ```
 * mien-picker[.compact]
 * ╰── box
 *     ├── label.heading
 *     ╰── choices
 *         ╰── button[:checked]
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
  Section sections[SECTION_COUNT];
};

enum {
  PROP_COMPACT = 1,
  PROP_COUNT,
};

static GParamSpec *properties[PROP_COUNT];

static void
update_sections(MienGtkWearer *wearer)
{
  MienGtkPicker *self = MIEN_GTK_PICKER(wearer);
  gboolean has_nose = g_str_equal(mien_look_get_face(self->look), "line");

  for (int i = 0; i < SECTION_COUNT && self->sections[i].box; i++) {
    const Section *section = &self->sections[i];

    mien_gtk_choices_update(MIEN_GTK_CHOICES(section->choices), self->compact);
    gtk_widget_set_visible(section->heading, !self->compact);
    gtk_widget_set_visible(section->box, i != NOSE || has_nose);
  }
}

static const MienLook *
get_look(MienGtkWearer *wearer)
{
  return MIEN_GTK_PICKER(wearer)->look;
}

static void
wear(MienGtkWearer *wearer, const MienLook *look)
{
  mien_gtk_wearer_keep_look(wearer, &MIEN_GTK_PICKER(wearer)->look, look, update_sections);
}

static void
init_wearer(MienGtkWearerInterface *iface)
{
  iface->get_look = get_look;
  iface->wear = wear;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(MienGtkPicker, mien_gtk_picker, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(MIEN_GTK_TYPE_WEARER, init_wearer))

/* A catalog does not tell of new shapes. */
static void
mien_gtk_picker_map(GtkWidget *widget)
{
  update_sections(MIEN_GTK_WEARER(widget));
  GTK_WIDGET_CLASS(mien_gtk_picker_parent_class)->map(widget);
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
set_compact(MienGtkPicker *self, gboolean compact)
{
  if (self->compact == compact)
    return;
  self->compact = compact;
  if (compact)
    gtk_widget_add_css_class(GTK_WIDGET(self), "compact");
  else
    gtk_widget_remove_css_class(GTK_WIDGET(self), "compact");
  update_sections(MIEN_GTK_WEARER(self));
  g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_COMPACT]);
}

static void
mien_gtk_picker_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  if (id == PROP_COMPACT)
    set_compact(MIEN_GTK_PICKER(object), g_value_get_boolean(value));
  else
    mien_gtk_wearer_set_property(object, id, value, spec);
}

static void
mien_gtk_picker_dispose(GObject *object)
{
  for (int i = 0; i < SECTION_COUNT; i++)
    g_clear_pointer(&MIEN_GTK_PICKER(object)->sections[i].box, gtk_widget_unparent);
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
   * Whether the swatches are small and have no headings, which halves the height.
   */
  properties[PROP_COMPACT] = g_param_spec_boolean("compact", NULL, NULL, FALSE, MIEN_GTK_PROPERTY);

  g_object_class_install_properties(object_class, PROP_COUNT, properties);
  mien_gtk_wearer_override_properties(object_class);

  widget_class->map = mien_gtk_picker_map;
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_set_css_name(widget_class, "mien-picker");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static Section
add_section(MienGtkPicker *self, const char *title, const MienGtkTrait *trait)
{
  Section section = {
    gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
    g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "label",
                 title, "xalign", 0.0, NULL),
    mien_gtk_choices_new(MIEN_GTK_WEARER(self), trait),
  };

  gtk_widget_add_css_class(section.heading, "heading");
  gtk_accessible_update_property(GTK_ACCESSIBLE(section.choices), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 title, -1);
  gtk_box_append(GTK_BOX(section.box), section.heading);
  gtk_box_append(GTK_BOX(section.box), section.choices);
  gtk_widget_set_parent(section.box, GTK_WIDGET(self));
  return section;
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
  /* The sections are filled when construction sets the look. */
  self->look = mien_look_new(NULL);
  for (int i = 0; i < SECTION_COUNT; i++)
    self->sections[i] = add_section(self, g_dpgettext2(GETTEXT_PACKAGE, "trait", SECTIONS[i].title),
                                    &SECTIONS[i].trait);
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
