#include "widgets.h"

GtkWidget *
demo_label_new(const char *text, const char *classes)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                  PANGO_ELLIPSIZE_END, NULL);
  g_auto(GStrv) names = g_strsplit(classes, " ", -1);

  for (char **name = names; *name; name++)
    gtk_widget_add_css_class(label, *name);
  return label;
}

GtkWidget *
demo_avatar_new(int size)
{
  return g_object_new(MIEN_GTK_TYPE_AVATAR, "size", size, "accessible-role",
                      GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

char **
demo_list_names(MienKind kind)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  return mien_catalog_list(catalog, kind);
}

char *
demo_dup_label(MienKind kind, const char *name)
{
  const char *known = mien_gtk_get_label(kind, name);

  if (!g_str_equal(known, name))
    return g_strdup(known);

  GString *label = g_string_new(NULL);

  for (const char *c = name; *c; c++) {
    if (g_ascii_isupper(*c))
      g_string_append_c(label, ' ');
    g_string_append_c(label, *c == '_' || *c == '-' ? ' ' : g_ascii_tolower(*c));
  }
  label->str[0] = g_ascii_toupper(label->str[0]);
  return g_string_free(label, FALSE);
}

static char *
dup_sample_fields(const char *kind, int percent)
{
  static const char *const sync_states[] = { "idle", "error", "syncing", "done" };

  if (g_str_equal(kind, "progress"))
    return g_strdup_printf("\"value\": %d.%02d", percent / 100, percent % 100);
  if (g_str_equal(kind, "voice"))
    return g_strdup_printf("\"level\": %d.%02d", percent / 100, percent % 100);
  if (g_str_equal(kind, "timer"))
    return g_strdup_printf("\"remainingMs\": %d, \"totalMs\": 60000", percent * 600);
  if (g_str_equal(kind, "clock"))
    return g_strdup_printf("\"date\": %d, \"utcOffsetMinutes\": 0", percent * 432000);
  if (g_str_equal(kind, "context"))
    return g_strdup_printf("\"used\": %d, \"total\": 200000", percent * 2000);
  if (g_str_equal(kind, "balance"))
    return g_strdup_printf("\"value\": %d, \"low\": 30, \"unit\": \"$\"", percent);
  if (g_str_equal(kind, "gauge"))
    return g_strdup_printf("\"value\": %d, \"max\": 100", percent);
  if (g_str_equal(kind, "kpi"))
    return g_strdup_printf("\"value\": %d, \"delta\": %d", percent, percent - 50);
  if (g_str_equal(kind, "notify"))
    return g_strdup_printf("\"count\": %d", percent / 14);
  return g_strdup_printf("\"state\": \"%s\"", sync_states[percent / 26]);
}

char *
demo_dup_sample_hud(const char *kind, int percent)
{
  g_autofree char *fields = dup_sample_fields(kind, percent);

  return g_strdup_printf("{\"kind\": \"%s\", %s}", kind, fields);
}

void
demo_style_set_dark(gboolean dark)
{
#if GTK_CHECK_VERSION(4, 20, 0)
  g_object_set(gtk_settings_get_default(), "gtk-interface-color-scheme",
               dark ? GTK_INTERFACE_COLOR_SCHEME_DARK : GTK_INTERFACE_COLOR_SCHEME_LIGHT, NULL);
#else
  g_object_set(gtk_settings_get_default(), "gtk-application-prefer-dark-theme", dark, NULL);
#endif
}

gboolean
demo_style_is_dark(GtkWidget *widget)
{
  GdkRGBA text;

  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &text);
  return text.red + text.green + text.blue > 1.5F;
}

/* A longer list gets a search entry. */
#define SHORT_LIST 15

/* A variant brings its series along, so one list serves for both. */
static char *
dup_variant_label(const char *name)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);

  mien_look_set_variant(look, name, NULL);

  g_autofree char *series = demo_dup_label(MIEN_KIND_SERIES, mien_look_get_series(look));
  g_autofree char *variant = demo_dup_label(MIEN_KIND_VARIANT, name);

  return g_strdup_printf("%s: %s", series, variant);
}

static const char *
name_at(GtkDropDown *choice, guint position)
{
  GPtrArray *names = g_object_get_data(G_OBJECT(choice), "names");

  return names && position < names->len ? names->pdata[position] : NULL;
}

/* Takes the names. */
static void
set_choices(GtkDropDown *choice, GPtrArray *names, GtkStringList *labels)
{
  GtkExpression *text = gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");

  g_object_set_data_full(G_OBJECT(choice), "names", names, (GDestroyNotify)g_ptr_array_unref);
  gtk_drop_down_set_expression(choice, text);
  gtk_drop_down_set_model(choice, G_LIST_MODEL(labels));
  gtk_drop_down_set_enable_search(choice, names->len > SHORT_LIST);
  gtk_expression_unref(text);
}

void
demo_choice_fill(GtkDropDown *choice, MienKind kind, gboolean optional)
{
  g_auto(GStrv) listed = demo_list_names(kind);
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

  if (optional) {
    /* Unset, these two would be the key's. */
    gboolean is_worn = kind == MIEN_KIND_ACCESSORY || kind == MIEN_KIND_COAT;

    g_ptr_array_add(names, is_worn ? g_strdup("none") : NULL);
    gtk_string_list_append(labels, "None");
  }
  for (char **name = listed; *name; name++) {
    g_ptr_array_add(names, g_strdup(*name));
    gtk_string_list_take(labels, kind == MIEN_KIND_VARIANT ? dup_variant_label(*name)
                                                           : demo_dup_label(kind, *name));
  }
  set_choices(choice, names, labels);
}

void
demo_choice_fill_words(GtkDropDown *choice, const char *const *words)
{
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

  for (; *words; words++) {
    g_ptr_array_add(names, g_strdup(*words));
    gtk_string_list_take(labels, g_strdup_printf("%c%s", g_ascii_toupper(**words), *words + 1));
  }
  set_choices(choice, names, labels);
}

const char *
demo_choice_get_name(GtkDropDown *choice)
{
  return name_at(choice, gtk_drop_down_get_selected(choice));
}

static gboolean
name_to_position(GBinding *binding, const GValue *name, GValue *position, gpointer choice)
{
  guint count = g_list_model_get_n_items(gtk_drop_down_get_model(choice));

  for (guint i = 0; i < count; i++) {
    if (g_strcmp0(name_at(choice, i), g_value_get_string(name)) == 0) {
      g_value_set_uint(position, i);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
position_to_name(GBinding *binding, const GValue *position, GValue *name, gpointer choice)
{
  g_value_set_string(name, name_at(choice, g_value_get_uint(position)));
  return g_value_get_uint(position) != GTK_INVALID_LIST_POSITION;
}

void
demo_choice_bind(GtkDropDown *choice, gpointer object, const char *property)
{
  g_object_bind_property_full(object, property, choice, "selected",
                              G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, name_to_position,
                              position_to_name, choice, NULL);
}

struct _DemoClamp {
  GtkWidget parent_instance;
  int width;
};

G_DEFINE_FINAL_TYPE(DemoClamp, demo_clamp, GTK_TYPE_WIDGET)

static int
child_width(GtkWidget *widget, int available)
{
  int minimum;

  gtk_widget_measure(gtk_widget_get_first_child(widget), GTK_ORIENTATION_HORIZONTAL, -1, &minimum,
                     NULL, NULL, NULL);
  return MAX(minimum, MIN(available, DEMO_CLAMP(widget)->width));
}

static GtkSizeRequestMode
demo_clamp_get_request_mode(GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
demo_clamp_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                   int *natural, int *minimum_baseline, int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = child_width(widget, 0);
    *natural = child_width(widget, G_MAXINT);
    return;
  }
  gtk_widget_measure(gtk_widget_get_first_child(widget), orientation,
                     child_width(widget, for_size < 0 ? G_MAXINT : for_size), minimum, natural,
                     NULL, NULL);
}

static void
demo_clamp_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  int inner = child_width(widget, width);

  gtk_widget_size_allocate(gtk_widget_get_first_child(widget),
                           &(GtkAllocation){ (width - inner) / 2, 0, inner, height }, -1);
}

static void
demo_clamp_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  DEMO_CLAMP(object)->width = g_value_get_int(value);
}

static void
demo_clamp_dispose(GObject *object)
{
  GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(object));

  g_clear_pointer(&child, gtk_widget_unparent);
  G_OBJECT_CLASS(demo_clamp_parent_class)->dispose(object);
}

static void
demo_clamp_class_init(DemoClampClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  object_class->set_property = demo_clamp_set_property;
  object_class->dispose = demo_clamp_dispose;
  widget_class->get_request_mode = demo_clamp_get_request_mode;
  widget_class->measure = demo_clamp_measure;
  widget_class->size_allocate = demo_clamp_size_allocate;
  g_object_class_install_property(object_class, 1,
                                  g_param_spec_int("width", NULL, NULL, 0, G_MAXINT, 600,
                                                   G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY));
}

static void
demo_clamp_init(DemoClamp *self)
{
}

struct _DemoRow {
  GtkBox parent_instance;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(DemoRow, demo_row, GTK_TYPE_BOX)

enum {
  PROP_TITLE = 1,
  PROP_CONTROL,
};

static void
add_control(DemoRow *self, GtkWidget *control)
{
  app_ignore_scrolling(control);
  gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
  gtk_widget_set_hexpand(control, FALSE);
  gtk_box_append(GTK_BOX(self), control);
  gtk_label_set_mnemonic_widget(self->label, control);
}

static void
demo_row_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  DemoRow *self = DEMO_ROW(object);

  if (id == PROP_TITLE)
    gtk_label_set_text_with_mnemonic(self->label, g_value_get_string(value));
  else
    add_control(self, g_value_get_object(value));
}

static void
demo_row_class_init(DemoRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->set_property = demo_row_set_property;
  g_object_class_install_property(object_class, PROP_TITLE,
                                  g_param_spec_string("title", NULL, NULL, NULL, G_PARAM_WRITABLE));
  g_object_class_install_property(
      object_class, PROP_CONTROL,
      g_param_spec_object("control", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
}

static void
demo_row_init(DemoRow *self)
{
  self->label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, NULL);
  gtk_box_set_spacing(GTK_BOX(self), 12);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->label));
  gtk_widget_add_css_class(GTK_WIDGET(self), "row");
}
