#include <glib/gi18n-lib.h>

#include "private.h"

typedef enum {
  STYLE_SWATCHES,
  STYLE_CLOSE_UPS, /* swatches of the face alone */
  STYLE_TOGGLE,    /* one row of linked, named buttons */
} Style;

typedef struct {
  const char *name, *title;
  MienKind kind;
  Style style;
} Trait;

static const Trait TRAITS[] = {
  /* Translators: each “trait” is a heading in the editor of a character’s look. */
  { "shape", NC_("trait", "Shape"), MIEN_KIND_SHAPE, STYLE_SWATCHES },
  { "color", NC_("trait", "Color"), MIEN_KIND_COLOR, STYLE_SWATCHES },
  { "face", NC_("trait", "Face"), MIEN_KIND_FACE, STYLE_TOGGLE },
  { "nose", NC_("trait", "Nose"), MIEN_KIND_NOSE, STYLE_CLOSE_UPS },
};

typedef struct {
  guint columns;
  int side; /* of a preview; the stylesheet's close-ups depend on it */
} Layout;

/* Both are 336 px wide. */
static const Layout FULL = { 8, 32 }, COMPACT = { 12, 24 };

typedef struct {
  char *name;
  GtkWidget *button, *preview;
} Choice;

/* The radio buttons for one trait, each a preview of the look with that choice. */
G_DECLARE_FINAL_TYPE(MienGtkChoices, mien_gtk_choices, MIEN_GTK, CHOICES, GtkWidget)

struct _MienGtkChoices {
  GtkWidget parent_instance;
  MienGtkWearer *wearer;
  const Trait *trait;
  GArray *choices;
  guint columns;
  guint tab_stop;     /* the one button that can take the focus */
  char *custom_color; /* the last one that is not in the palette, so the user can go back to it */
};

G_DEFINE_FINAL_TYPE(MienGtkChoices, mien_gtk_choices, GTK_TYPE_WIDGET)

static Choice *
choice_at(MienGtkChoices *self, guint index)
{
  return &g_array_index(self->choices, Choice, index);
}

static gboolean
is_toggle(MienGtkChoices *self)
{
  return self->trait->style == STYLE_TOGGLE;
}

static void
choose(MienGtkChoices *self, guint index)
{
  g_autoptr(MienLook) look = mien_look_copy(mien_gtk_wearer_get_look(self->wearer));
  const Choice *choice = choice_at(self, index);

  if (g_strcmp0(choice->name, mien_look_get_trait(look, self->trait->name)) != 0 &&
      mien_look_set_trait(look, self->trait->name, choice->name, NULL))
    mien_gtk_wearer_wear(self->wearer, look);
}

static void
on_clicked(MienGtkChoices *self, GtkWidget *button)
{
  for (guint i = 0; i < self->choices->len; i++) {
    if (choice_at(self, i)->button == button) {
      /* The focus then follows the choice. */
      gtk_widget_grab_focus(choice_at(self, self->tab_stop)->button);
      choose(self, i);
      return;
    }
  }
}

/* Where a key leads from the tab stop, or -1 if it is not one of the group's. */
static int
destination_of(MienGtkChoices *self, guint key)
{
  int count = (int)self->choices->len;
  int columns = (int)self->columns;
  int from = (int)self->tab_stop;
  int right = gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL ? -1 : 1;
  int down = count > columns ? columns : 1;

  switch (key) {
  case GDK_KEY_Left:
  case GDK_KEY_KP_Left:
    return (from - right + count) % count;
  case GDK_KEY_Right:
  case GDK_KEY_KP_Right:
    return (from + right + count) % count;
  case GDK_KEY_Up:
  case GDK_KEY_KP_Up:
    return from >= down ? from - down : from;
  case GDK_KEY_Down:
  case GDK_KEY_KP_Down:
    return from / down < (count - 1) / down ? MIN(from + down, count - 1) : from;
  case GDK_KEY_Home:
  case GDK_KEY_KP_Home:
    return 0;
  case GDK_KEY_End:
  case GDK_KEY_KP_End:
    return count - 1;
  default:
    return -1;
  }
}

static gboolean
on_key_pressed(MienGtkChoices *self, guint key, guint code, GdkModifierType modifiers)
{
  int destination = destination_of(self, key);

  if (destination < 0 || (modifiers & gtk_accelerator_get_default_mod_mask()))
    return GDK_EVENT_PROPAGATE;
  choose(self, (guint)destination);
  return GDK_EVENT_STOP;
}

static const char *
label_of(MienGtkChoices *self, const char *name)
{
  if (g_strcmp0(name, self->custom_color) == 0)
    /* Translators: a color that the app chose, and that has no name. */
    return C_("color", "Custom");
  return mien_gtk_get_label(self->trait->kind, name);
}

static void
add_choice(MienGtkChoices *self, const char *name)
{
  const char *label = label_of(self, name);
  GtkWidget *content =
      g_object_new(GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "halign",
                   GTK_ALIGN_CENTER, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  Choice choice = {
    g_strdup(name),
    g_object_new(GTK_TYPE_BUTTON, "accessible-role", GTK_ACCESSIBLE_ROLE_RADIO, "child", content,
                 "has-frame", is_toggle(self), NULL),
    g_object_new(MIEN_GTK_TYPE_AVATAR, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                 "animation", MIEN_GTK_ANIMATION_MODE_NEVER, NULL),
  };

  gtk_box_append(GTK_BOX(content), choice.preview);
  if (is_toggle(self)) {
    gtk_box_append(GTK_BOX(content), g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize",
                                                  PANGO_ELLIPSIZE_END, NULL));
  } else {
    gtk_widget_set_halign(choice.button, GTK_ALIGN_CENTER);
    gtk_widget_set_tooltip_text(choice.button, label);
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(choice.button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 label, -1);
  g_signal_connect_swapped(choice.button, "clicked", G_CALLBACK(on_clicked), self);
  gtk_widget_set_parent(choice.button, GTK_WIDGET(self));
  g_array_append_val(self->choices, choice);
}

static void
clear_choice(gpointer data)
{
  Choice *choice = data;

  gtk_widget_unparent(choice->button);
  g_free(choice->name);
}

static GStrv
list_names(MienGtkChoices *self, const MienLook *look)
{
  MienCatalog *own = mien_look_get_catalog(look);
  g_autoptr(MienCatalog) catalog = own ? g_object_ref(own) : mien_catalog_new();
  g_auto(GStrv) listed = mien_catalog_list(catalog, self->trait->kind);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  if (self->trait->kind == MIEN_KIND_COLOR &&
      !g_strv_contains((const char *const *)listed, mien_look_get_color(look))) {
    g_free(self->custom_color);
    self->custom_color = g_strdup(mien_look_get_color(look));
  }
  g_strv_builder_addv(names, (const char **)listed);
  if (self->custom_color)
    g_strv_builder_add(names, self->custom_color);
  if (self->trait->kind == MIEN_KIND_NOSE)
    g_strv_builder_add(names, "none");
  return g_strv_builder_end(names);
}

/* Lists differ only at their ends, so most buttons stay. */
static void
set_names(MienGtkChoices *self, GStrv names)
{
  guint kept = 0;

  while (kept < self->choices->len && g_strcmp0(choice_at(self, kept)->name, names[kept]) == 0)
    kept++;
  g_array_set_size(self->choices, kept);
  for (guint i = kept; names[i]; i++)
    add_choice(self, names[i]);
}

static void
update_preview(MienGtkChoices *self, const Choice *choice, const MienLook *look, int side)
{
  g_autoptr(MienLook) previewed = mien_look_copy(look);

  mien_look_set_trait(previewed, self->trait->name, choice->name, NULL);
  if (self->trait->style == STYLE_CLOSE_UPS) {
    /* Only this body fills the swatch, with the face in the middle. */
    mien_look_set_shape(previewed, "circle", NULL);
    mien_look_set_series(previewed, "vector", NULL);
    side = side * 9 / 4;
  }
  mien_gtk_wearer_wear(choice->preview, previewed);
  mien_gtk_avatar_set_size(MIEN_GTK_AVATAR(choice->preview), side);
}

static void
set_checked(GtkWidget *button, gboolean checked)
{
  if (checked)
    gtk_widget_set_state_flags(button, GTK_STATE_FLAG_CHECKED, FALSE);
  else
    gtk_widget_unset_state_flags(button, GTK_STATE_FLAG_CHECKED);
  gtk_accessible_update_state(
      GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_STATE_CHECKED,
      checked ? GTK_ACCESSIBLE_TRISTATE_TRUE : GTK_ACCESSIBLE_TRISTATE_FALSE, -1);
}

static void
move_tab_stop(MienGtkChoices *self, guint index, gboolean takes_focus)
{
  self->tab_stop = index;
  gtk_widget_set_focusable(choice_at(self, index)->button, TRUE);
  if (takes_focus)
    gtk_widget_grab_focus(choice_at(self, index)->button);
  for (guint i = 0; i < self->choices->len; i++)
    gtk_widget_set_focusable(choice_at(self, i)->button, i == index);
}

static void
mien_gtk_choices_update(MienGtkChoices *self, gboolean compact)
{
  const MienLook *look = mien_gtk_wearer_get_look(self->wearer);
  const Layout *layout = compact ? &COMPACT : &FULL;
  gboolean has_focus = gtk_widget_get_focus_child(GTK_WIDGET(self)) != NULL;
  g_auto(GStrv) names = list_names(self, look);
  guint chosen = 0;

  set_names(self, names);
  self->columns = is_toggle(self) ? self->choices->len : layout->columns;
  for (guint i = 0; i < self->choices->len; i++) {
    gboolean is_chosen = g_strcmp0(names[i], mien_look_get_trait(look, self->trait->name)) == 0;

    update_preview(self, choice_at(self, i), look, layout->side);
    set_checked(choice_at(self, i)->button, is_chosen);
    if (is_chosen)
      chosen = i;
  }
  move_tab_stop(self, chosen, has_focus);
}

static int
count_rows(MienGtkChoices *self)
{
  return (int)((self->choices->len + self->columns - 1) / self->columns);
}

/* Unlike GtkGrid, it keeps columns that are empty, so that a short group lines up with the rest. */
static void
mien_gtk_choices_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  MienGtkChoices *self = MIEN_GTK_CHOICES(widget);
  int cells = orientation == GTK_ORIENTATION_HORIZONTAL ? (int)self->columns : count_rows(self);

  *minimum = *natural = 0;
  for (guint i = 0; i < self->choices->len; i++) {
    int least;
    int wanted;

    gtk_widget_measure(choice_at(self, i)->button, orientation, -1, &least, &wanted, NULL, NULL);
    *minimum = MAX(*minimum, least * cells);
    *natural = MAX(*natural, wanted * cells);
  }
}

static void
mien_gtk_choices_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  MienGtkChoices *self = MIEN_GTK_CHOICES(widget);
  gboolean is_mirrored = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL;
  int columns = (int)self->columns;
  int row_height = height / count_rows(self);

  for (int i = 0; i < (int)self->choices->len; i++) {
    int start = width * (i % columns) / columns;
    int end = width * (i % columns + 1) / columns;
    GtkAllocation cell = { is_mirrored ? width - end : start, i / columns * row_height, end - start,
                           row_height };

    gtk_widget_size_allocate(choice_at(self, (guint)i)->button, &cell, -1);
  }
}

static void
mien_gtk_choices_dispose(GObject *object)
{
  g_array_set_size(MIEN_GTK_CHOICES(object)->choices, 0);
  G_OBJECT_CLASS(mien_gtk_choices_parent_class)->dispose(object);
}

static void
mien_gtk_choices_finalize(GObject *object)
{
  MienGtkChoices *self = MIEN_GTK_CHOICES(object);

  g_array_unref(self->choices);
  g_free(self->custom_color);
  G_OBJECT_CLASS(mien_gtk_choices_parent_class)->finalize(object);
}

static void
mien_gtk_choices_class_init(MienGtkChoicesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = mien_gtk_choices_dispose;
  G_OBJECT_CLASS(klass)->finalize = mien_gtk_choices_finalize;
  widget_class->measure = mien_gtk_choices_measure;
  widget_class->size_allocate = mien_gtk_choices_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "choices");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_RADIO_GROUP);
}

static void
mien_gtk_choices_init(MienGtkChoices *self)
{
  GtkEventController *keys = gtk_event_controller_key_new();

  self->choices = g_array_new(FALSE, FALSE, sizeof(Choice));
  g_array_set_clear_func(self->choices, clear_choice);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

typedef struct {
  GtkWidget *box, *heading;
  MienGtkChoices *choices;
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
  Section sections[G_N_ELEMENTS(TRAITS)];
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

  for (gsize i = 0; i < G_N_ELEMENTS(TRAITS) && self->sections[i].box; i++) {
    const Section *section = &self->sections[i];

    mien_gtk_choices_update(section->choices, self->compact);
    gtk_widget_set_visible(section->heading, !self->compact);
    gtk_widget_set_visible(section->box, TRAITS[i].kind != MIEN_KIND_NOSE || has_nose);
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

/* A catalog has no signal for new shapes, so look again on each map. */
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
    update_sections(MIEN_GTK_WEARER(self));
    g_object_notify_by_pspec(object, spec);
  }
}

static void
mien_gtk_picker_dispose(GObject *object)
{
  for (gsize i = 0; i < G_N_ELEMENTS(TRAITS); i++)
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
add_section(MienGtkPicker *self, const Trait *trait)
{
  const char *title = g_dpgettext2(GETTEXT_PACKAGE, "trait", trait->title);
  Section section = {
    gtk_box_new(GTK_ORIENTATION_VERTICAL, 0),
    g_object_new(GTK_TYPE_LABEL, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, "label",
                 title, "xalign", 0.0, NULL),
    g_object_new(mien_gtk_choices_get_type(), NULL),
  };
  GtkWidget *choices = GTK_WIDGET(section.choices);

  section.choices->wearer = MIEN_GTK_WEARER(self);
  section.choices->trait = trait;
  gtk_widget_add_css_class(choices, trait->style == STYLE_TOGGLE ? "linked" : "swatches");
  if (trait->style == STYLE_CLOSE_UPS)
    gtk_widget_add_css_class(choices, "close-up");
  gtk_widget_add_css_class(section.heading, "heading");
  gtk_accessible_update_property(GTK_ACCESSIBLE(choices), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  gtk_box_append(GTK_BOX(section.box), section.heading);
  gtk_box_append(GTK_BOX(section.box), choices);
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
  for (gsize i = 0; i < G_N_ELEMENTS(TRAITS); i++)
    self->sections[i] = add_section(self, &TRAITS[i]);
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
