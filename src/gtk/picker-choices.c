#include "picker-choices.h"

#include <glib/gi18n-lib.h>

#include "picker-edits.h"

#define WIDTH 336

typedef struct {
  char *name;
  GtkWidget *button, *preview;
} Choice;

struct _MienGtkChoices {
  GtkWidget parent_instance;
  MienGtkWearer *wearer;
  const MienGtkPickerTrait *trait;
  GArray *choices;
  guint columns;
  gboolean compact;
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
  return self->trait->style == MIEN_GTK_CHOICES_TOGGLE;
}

static void
choose(MienGtkChoices *self, guint index)
{
  const MienLook *look = mien_gtk_wearer_get_look(self->wearer);
  const char *name = choice_at(self, index)->name;
  g_autoptr(MienLook) chosen = mien_gtk_look_choose(look, self->trait->name, name);

  /* A preset may be new and change nothing, or be the same and undo later choices. */
  if (g_strcmp0(name, mien_look_get_trait(look, self->trait->name)) != 0 ||
      !mien_look_equal(chosen, look))
    mien_gtk_wearer_wear(self->wearer, chosen);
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
    /* Translators: a color that is not in the palette, and has no name. */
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

/* Those of the cast come first. */
static GStrv
list_catalog(MienCatalog *catalog, MienKind kind)
{
  g_auto(GStrv) pool = mien_catalog_list_cast(catalog, kind);
  g_auto(GStrv) all = mien_catalog_list(catalog, kind);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  g_strv_builder_addv(names, (const char **)pool);
  for (char **name = all; *name; name++) {
    if (!g_strv_contains((const char *const *)pool, *name))
      g_strv_builder_add(names, *name);
  }
  return g_strv_builder_end(names);
}

static GStrv
list_names(MienGtkChoices *self, const MienLook *look)
{
  MienCatalog *own = mien_look_get_catalog(look);
  g_autoptr(MienCatalog) catalog = own ? g_object_ref(own) : mien_catalog_new();
  g_auto(GStrv) listed = list_catalog(catalog, self->trait->kind);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  if (self->custom_color && g_strv_contains((const char *const *)listed, self->custom_color))
    g_clear_pointer(&self->custom_color, g_free);
  if (self->trait->kind == MIEN_KIND_COLOR &&
      !g_strv_contains((const char *const *)listed, mien_look_get_color(look))) {
    g_free(self->custom_color);
    self->custom_color = g_strdup(mien_look_get_color(look));
  }
  if (self->trait->kind == MIEN_KIND_ACCESSORY || self->trait->kind == MIEN_KIND_COAT)
    g_strv_builder_add(names, "none");
  g_strv_builder_addv(names, (const char **)listed);
  if (self->custom_color)
    g_strv_builder_add(names, self->custom_color);
  if (self->trait->kind == MIEN_KIND_NOSE)
    g_strv_builder_add(names, "none");
  return g_strv_builder_end(names);
}

/* Lists mostly differ at their ends, so most buttons stay. */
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
  g_autoptr(MienLook) previewed = mien_gtk_look_choose(look, self->trait->name, choice->name);

  if (self->trait->style == MIEN_GTK_CHOICES_CLOSE_UPS) {
    /* Only this body fills the swatch, with the face in the middle. */
    mien_look_set_shape(previewed, "circle", NULL);
    mien_look_set_series(previewed, "vector", NULL);
    mien_look_set_trait(previewed, "accessory", "none", NULL);
    mien_look_set_trait(previewed, "coat", "none", NULL);
    side += side * 3 / 8 * 2;
  }
  /* With smaller cells, the pixel variants are all drawn alike. */
  if (self->trait->kind == MIEN_KIND_VARIANT)
    mien_look_set_grid(previewed, side / 4, NULL);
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

void
mien_gtk_choices_update(MienGtkChoices *self, gboolean compact)
{
  const MienLook *look = mien_gtk_wearer_get_look(self->wearer);
  guint columns = compact ? self->trait->columns + 4 : self->trait->columns;
  /* A cell, less the stylesheet's margin and padding. */
  int side = WIDTH / (int)columns - (compact ? 4 : 10);
  gboolean has_focus = gtk_widget_get_focus_child(GTK_WIDGET(self)) != NULL;
  g_auto(GStrv) names = list_names(self, look);
  guint chosen = 0;

  set_names(self, names);
  self->compact = compact;
  self->columns = is_toggle(self) ? self->choices->len : columns;
  for (guint i = 0; i < self->choices->len; i++) {
    gboolean is_chosen = g_strcmp0(names[i], mien_look_get_trait(look, self->trait->name)) == 0;

    update_preview(self, choice_at(self, i), look, side);
    set_checked(choice_at(self, i)->button, is_chosen);
    if (is_chosen)
      chosen = i;
  }
  move_tab_stop(self, chosen, has_focus);
}

gboolean
mien_gtk_choices_has_other_size(MienGtkChoices *self, gboolean compact)
{
  return self->choices->len > 0 && self->compact != compact;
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
  int row_height = height / MAX(count_rows(self), 1);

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

GtkWidget *
mien_gtk_choices_new(MienGtkWearer *wearer, const MienGtkPickerTrait *trait)
{
  MienGtkChoices *self = g_object_new(mien_gtk_choices_get_type(), NULL);
  GtkWidget *widget = GTK_WIDGET(self);

  self->wearer = wearer;
  self->trait = trait;
  self->columns = trait->columns;
  gtk_widget_add_css_class(widget, is_toggle(self) ? "linked" : "swatches");
  if (trait->style == MIEN_GTK_CHOICES_CLOSE_UPS)
    gtk_widget_add_css_class(widget, "close-up");
  return widget;
}
