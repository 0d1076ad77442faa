#include "choice-row.h"

#include "widgets.h"

struct _DemoChoiceRow {
  AdwComboRow parent_instance;
  GPtrArray *names;
};

G_DEFINE_FINAL_TYPE(DemoChoiceRow, demo_choice_row, ADW_TYPE_COMBO_ROW)

enum {
  PROP_KIND = 1,
  PROP_NAMES,
  PROP_CHOICE,
};

/* A variant brings its series along, so one list serves for both. */
static char *
dup_variant_label(const char *name)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);

  mien_look_set_variant(look, name, NULL);
  /* Translators: a way of drawing and its finish, as in “Vector: Solid”. */
  return g_strdup_printf(_("%s: %s"),
                         mien_gtk_get_label(MIEN_KIND_SERIES, mien_look_get_series(look)),
                         mien_gtk_get_label(MIEN_KIND_VARIANT, name));
}

static void
add_names(DemoChoiceRow *self, char **names)
{
  for (char **name = names; *name; name++)
    g_ptr_array_add(self->names, g_strdup(*name));
}

static void
offer_kind(DemoChoiceRow *self, MienKind kind)
{
  g_auto(GStrv) names = demo_list_names(kind);
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  /* Unset, these two would be the key's. */
  gboolean is_worn = kind == MIEN_KIND_ACCESSORY || kind == MIEN_KIND_COAT;

  if (is_worn || kind == MIEN_KIND_HUD || kind == MIEN_KIND_PRESET) {
    g_ptr_array_add(self->names, is_worn ? g_strdup("none") : NULL);
    gtk_string_list_append(labels, _("None"));
  }
  add_names(self, names);
  for (char **name = names; *name; name++)
    gtk_string_list_take(labels, kind == MIEN_KIND_VARIANT ? dup_variant_label(*name)
                                                           : demo_dup_label(kind, *name));
  adw_combo_row_set_model(ADW_COMBO_ROW(self), G_LIST_MODEL(labels));
}

static void
set_choice(DemoChoiceRow *self, const char *name)
{
  for (guint i = 0; i < self->names->len; i++) {
    if (g_strcmp0(self->names->pdata[i], name) == 0)
      adw_combo_row_set_selected(ADW_COMBO_ROW(self), i);
  }
}

const char *
demo_choice_row_get_choice(DemoChoiceRow *self)
{
  guint selected = adw_combo_row_get_selected(ADW_COMBO_ROW(self));

  return selected < self->names->len ? self->names->pdata[selected] : NULL;
}

/* The row loses its selection as it is disposed, which is nobody's choice. */
static void
notify_choice(DemoChoiceRow *self)
{
  if (adw_combo_row_get_selected(ADW_COMBO_ROW(self)) != GTK_INVALID_LIST_POSITION)
    g_object_notify(G_OBJECT(self), "choice");
}

static void
demo_choice_row_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_string(value, demo_choice_row_get_choice(DEMO_CHOICE_ROW(object)));
}

static void
demo_choice_row_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  DemoChoiceRow *self = DEMO_CHOICE_ROW(object);

  if (id == PROP_KIND)
    offer_kind(self, (MienKind)g_value_get_enum(value));
  else if (id == PROP_NAMES)
    add_names(self, g_value_get_boxed(value));
  else
    set_choice(self, g_value_get_string(value));
}

static void
demo_choice_row_finalize(GObject *object)
{
  g_ptr_array_unref(DEMO_CHOICE_ROW(object)->names);
  G_OBJECT_CLASS(demo_choice_row_parent_class)->finalize(object);
}

static void
demo_choice_row_class_init(DemoChoiceRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->get_property = demo_choice_row_get_property;
  object_class->set_property = demo_choice_row_set_property;
  object_class->finalize = demo_choice_row_finalize;
  g_object_class_install_property(
      object_class, PROP_KIND,
      g_param_spec_enum("kind", NULL, NULL, MIEN_TYPE_KIND, MIEN_KIND_SHAPE, G_PARAM_WRITABLE));
  g_object_class_install_property(
      object_class, PROP_NAMES,
      g_param_spec_boxed("names", NULL, NULL, G_TYPE_STRV, G_PARAM_WRITABLE));
  g_object_class_install_property(
      object_class, PROP_CHOICE,
      g_param_spec_string("choice", NULL, NULL, NULL, G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));
}

static void
demo_choice_row_init(DemoChoiceRow *self)
{
  self->names = g_ptr_array_new_with_free_func(g_free);
  g_signal_connect(self, "notify::selected", G_CALLBACK(notify_choice), NULL);
}
