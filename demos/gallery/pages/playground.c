/* Controls for an avatar's properties, and the code that would set them so. */
#include "choice-row.h"
#include "pages.h"

#define START_SIZE 192
#define SETTINGS_WIDTH 430

typedef enum {
  LANGUAGE_PYTHON,
  LANGUAGE_C,
  LANGUAGE_UI,
} Language;

/* A call to end with, such as play_gesture("nod"). A UI file cannot make one. */
typedef struct {
  const char *method; /* NULL for no call */
  const char *argument;
} Call;

/* What the code can set, after the look's traits. */
static const char *const PROPERTIES[] = {
  "state",           "emotion",         "hud-json",      "size",        "animation",
  "follows-pointer", "reacts-to-click", "high-contrast", "display-name"
};

static const struct {
  const char *opening, *closing;
} FRAMES[] = {
  [LANGUAGE_PYTHON] = { "avatar = MienGtk.Avatar(\n", ")" },
  [LANGUAGE_C] = { "GtkWidget *avatar = g_object_new(\n    MIEN_GTK_TYPE_AVATAR,\n", "    NULL);" },
  [LANGUAGE_UI] = { "<interface>\n  <object class=\"MienGtkAvatar\" id=\"avatar\">\n",
                    "  </object>\n</interface>" },
};

static void
append_quoted(GString *code, const char *text, char quote)
{
  g_string_append_c(code, quote);
  for (const char *c = text; *c; c++) {
    if (g_ascii_iscntrl(*c))
      g_string_append_printf(code, "\\%03o", (guint)*c);
    else if (*c == quote || *c == '\\')
      g_string_append_printf(code, "\\%c", *c);
    else
      g_string_append_c(code, *c);
  }
  g_string_append_c(code, quote);
}

static void
append_string(GString *code, Language language, const char *text)
{
  if (language == LANGUAGE_PYTHON) {
    append_quoted(code, text, strchr(text, '"') ? '\'' : '"');
  } else if (language == LANGUAGE_C) {
    append_quoted(code, text, '"');
    /* Two question marks could start a trigraph. */
    while (strstr(code->str, "??"))
      g_string_replace(code, "??", "?\\?", 0);
  } else {
    g_autofree char *escaped = g_markup_escape_text(text, -1);

    /* Only an attribute needs its quotes escaped, and JSON is easier to read with them. */
    g_string_append(code, escaped);
    g_string_replace(code, "&quot;", "\"", 0);
  }
}

static void
append_enum(GString *code, Language language, const GEnumValue *value)
{
  if (language == LANGUAGE_PYTHON)
    g_string_append_printf(code, "MienGtk.AnimationMode.%s",
                           value->value_name + strlen("MIEN_GTK_ANIMATION_MODE_"));
  else
    g_string_append(code, language == LANGUAGE_C ? value->value_name : value->value_nick);
}

static char *
dup_literal(Language language, GParamSpec *spec, const GValue *value)
{
  GString *literal = g_string_new(NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (G_VALUE_HOLDS_STRING(value))
    append_string(literal, language, g_value_get_string(value));
  else if (G_VALUE_HOLDS_ENUM(value))
    append_enum(literal, language,
                g_enum_get_value(G_PARAM_SPEC_ENUM(spec)->enum_class, g_value_get_enum(value)));
  else if (G_VALUE_HOLDS_BOOLEAN(value)) /* every flag is off by default */
    g_string_append(literal, language == LANGUAGE_C ? "TRUE" : "True");
  else if (G_VALUE_HOLDS_INT(value))
    g_string_append_printf(literal, "%d", g_value_get_int(value));
  else
    g_string_append(literal,
                    g_ascii_formatd(number, sizeof number, "%.2f", g_value_get_double(value)));
  return g_string_free(literal, FALSE);
}

/* `made` is what the code so far would make, so what a key or a preset picks is left out. */
static void
append_if_needed(GString *code, Language language, GObject *wanted, GObject *made, const char *name)
{
  GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(wanted), name);
  g_auto(GValue) value = G_VALUE_INIT;
  g_auto(GValue) present = G_VALUE_INIT;

  g_object_get_property(wanted, name, &value);
  g_object_get_property(made, name, &present);
  if (g_param_values_cmp(spec, &value, &present) == 0)
    return;

  g_autofree char *literal = dup_literal(language, spec, &value);
  g_autofree char *keyword = g_strdelimit(g_strdup(name), "-", '_');

  g_object_set_property(made, name, &value);
  if (language == LANGUAGE_PYTHON)
    g_string_append_printf(code, "    %s=%s,\n", keyword, literal);
  else if (language == LANGUAGE_C)
    g_string_append_printf(code, "    \"%s\", %s,\n", name, literal);
  else
    g_string_append_printf(code, "    <property name=\"%s\">%s</property>\n", name, literal);
}

/* The shortest code that makes an avatar like this one. */
static char *
write_snippet(MienGtkAvatar *avatar, Language language, Call call)
{
  g_autoptr(GObject) made = G_OBJECT(g_object_ref_sink(mien_gtk_avatar_new()));
  GString *code = g_string_new(FRAMES[language].opening);

  for (const char *const *trait = mien_look_list_traits(); *trait; trait++) {
    /* The variant sets the series too. */
    if (!g_str_equal(*trait, "series"))
      append_if_needed(code, language, G_OBJECT(avatar), made, *trait);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(PROPERTIES); i++)
    append_if_needed(code, language, G_OBJECT(avatar), made, PROPERTIES[i]);
  g_string_append(code, FRAMES[language].closing);
  if (call.method && language == LANGUAGE_PYTHON)
    g_string_append_printf(code, "\navatar.%s(\"%s\")", call.method, call.argument);
  else if (call.method && language == LANGUAGE_C)
    g_string_append_printf(code, "\nmien_gtk_actor_%s(\n    MIEN_GTK_ACTOR(avatar), \"%s\", NULL);",
                           call.method, call.argument);
  return g_string_free(code, FALSE);
}

struct _DemoPlayground {
  DemoPage parent_instance;
  GtkOrientable *panes;
  MienGtkAvatar *avatar;
  GtkMenuButton *gestures, *emotes;
  GtkToggleButton *c, *ui;
  GtkWidget *preview, *settings, *code_card;
  AdwBin *wide_code_slot, *narrow_code_slot;
  GtkTextView *code;
  DemoChoiceRow *hud, *preset;
  GtkEditable *key, *color, *face_color, *display_name;
  GtkAdjustment *hud_value;
  GtkWidget *picker, *hud_value_row, *grid_row;
  Call last_call;
};

G_DEFINE_FINAL_TYPE(DemoPlayground, demo_playground, DEMO_TYPE_PAGE)

static char *
dup_code(DemoPlayground *self)
{
  Language language = LANGUAGE_PYTHON;

  if (gtk_toggle_button_get_active(self->c))
    language = LANGUAGE_C;
  else if (gtk_toggle_button_get_active(self->ui))
    language = LANGUAGE_UI;
  return write_snippet(self->avatar, language, self->last_call);
}

static void
show_code(DemoPlayground *self)
{
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;

  g_autofree char *code = dup_code(self);

  gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->code), code, -1);
}

static void
copy_code(DemoPlayground *self)
{
  g_autofree char *code = dup_code(self);

  gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), code);
  demo_page_show_toast(DEMO_PAGE(self), _("Code copied"));
}

static void
apply_hud(DemoPlayground *self)
{
  const char *kind = demo_choice_row_get_choice(self->hud);
  int percent = (int)gtk_adjustment_get_value(self->hud_value);
  g_autofree char *json = kind ? demo_dup_sample_hud(kind, percent) : NULL;

  g_object_set(self->avatar, "hud-json", json, NULL);
  gtk_widget_set_visible(self->hud_value_row, kind != NULL);
}

static void
reset(DemoPlayground *self)
{
  self->last_call = (Call){ 0 };
  demo_hero_reset();
  g_object_set(self->hud, "choice", NULL, NULL);
  g_object_set(self->avatar, "state", NULL, "emotion", NULL, "size", START_SIZE, "animation",
               MIEN_GTK_ANIMATION_MODE_WHILE_BUSY, "follows-pointer", FALSE, "reacts-to-click",
               FALSE, "high-contrast", FALSE, "display-name", NULL, NULL);
  show_code(self);
}

static void
play(GtkWidget *widget, const char *action, GVariant *target)
{
  DemoPlayground *self = DEMO_PLAYGROUND(widget);
  const char *name = g_intern_string(g_variant_get_string(target, NULL));

  if (g_str_equal(action, "play.gesture")) {
    mien_gtk_actor_play_gesture(MIEN_GTK_ACTOR(self->avatar), name, NULL);
    self->last_call = (Call){ "play_gesture", name };
  } else {
    mien_gtk_actor_play_emote(MIEN_GTK_ACTOR(self->avatar), name, NULL);
    self->last_call = (Call){ "play_emote", name };
  }
  show_code(self);
}

static void
fill_menus(DemoPlayground *self)
{
  g_autoptr(MienPack) pack = mien_pack_new_built_in("default", NULL);
  g_auto(GStrv) emotes = mien_pack_list_emotes(pack);
  g_auto(GStrv) gestures = demo_list_names(MIEN_KIND_GESTURE);

  demo_menu_fill(self->gestures, "play.gesture", gestures);
  demo_menu_fill(self->emotes, "play.emote", emotes);
}

/* Traits beat a key and a preset, so a new one of those would not show until they were unset. */
static void
unset_traits_for_key(GtkEditable *entry)
{
  const char *key = mien_gtk_wearer_get_key(demo_hero_get());

  if (!g_str_equal(gtk_editable_get_text(entry), key ? key : ""))
    g_object_set(demo_hero_get(), "preset", NULL, "shape", NULL, "color", NULL, "nose", NULL,
                 "eye-style", NULL, "rest-mouth", NULL, "accessory", NULL, "coat", NULL, NULL);
}

static void
unset_traits_for_preset(DemoChoiceRow *choice)
{
  g_autoptr(MienLook) look = demo_hero_dup_look();

  if (g_strcmp0(demo_choice_row_get_choice(choice), mien_look_get_preset(look)) == 0)
    return;
  for (const char *const *trait = mien_look_list_traits(); *trait; trait++) {
    if (!g_str_equal(*trait, "key") && !g_str_equal(*trait, "preset"))
      mien_look_set_trait(look, *trait, NULL, NULL);
  }
  mien_gtk_wearer_set_look(demo_hero_get(), look);
}

static void
show_entry_error(GBinding *binding, const GError *error)
{
  g_autoptr(GObject) entry = g_binding_dup_target(binding);

  app_set_css_class(entry, "error", error != NULL);
  gtk_widget_set_tooltip_text(GTK_WIDGET(entry), error ? error->message : NULL);
}

static gboolean
value_to_text(GBinding *binding, const GValue *value, GValue *text, gpointer data)
{
  g_value_set_string(text, g_value_get_string(value) ? g_value_get_string(value) : "");
  show_entry_error(binding, NULL);
  return TRUE;
}

/* A property would warn of a half-typed color, so a scratch look tries it first. */
static gboolean
text_to_value(GBinding *binding, const GValue *text, GValue *value, gpointer data)
{
  const char *property = g_binding_get_source_property(binding);
  const char *typed = *g_value_get_string(text) ? g_value_get_string(text) : NULL;
  g_autoptr(MienLook) scratch = mien_look_new(NULL);
  g_autoptr(GError) error = NULL;

  if (g_strv_contains(mien_look_list_traits(), property))
    mien_look_set_trait(scratch, property, typed, &error);
  show_entry_error(binding, error);
  g_value_set_string(value, typed);
  return error == NULL;
}

static void
bind_entry(GtkEditable *entry, gpointer object, const char *property)
{
  g_object_bind_property_full(object, property, entry, "text",
                              G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE, value_to_text,
                              text_to_value, NULL, NULL);
}

static gboolean
series_has_grid(GBinding *binding, const GValue *series, GValue *has_grid, gpointer data)
{
  g_value_set_boolean(has_grid, g_str_equal(g_value_get_string(series), "pixel"));
  return TRUE;
}

/* The UI file binds the plainer rows to the avatar, which passes them on to the hero. */
static void
bind_rows(DemoPlayground *self)
{
  MienGtkWearer *hero = demo_hero_get();

  demo_hero_share_look(self->avatar);
  demo_hero_share_look(self->picker);
  /* These come before the bindings, so they still see the old key or preset. */
  g_signal_connect(self->key, "notify::text", G_CALLBACK(unset_traits_for_key), NULL);
  g_signal_connect(self->preset, "notify::choice", G_CALLBACK(unset_traits_for_preset), NULL);
  g_object_bind_property(hero, "preset", self->preset, "choice",
                         G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  bind_entry(self->key, hero, "key");
  bind_entry(self->color, hero, "color");
  bind_entry(self->face_color, hero, "face-color");
  bind_entry(self->display_name, self->avatar, "display-name");
  g_object_bind_property_full(hero, "series", self->grid_row, "visible", G_BINDING_SYNC_CREATE,
                              series_has_grid, NULL, NULL, NULL);
}

static void
ignore_scrolling_on_numbers(GtkWidget *widget)
{
  if (GTK_IS_SCALE(widget) || GTK_IS_SPIN_BUTTON(widget))
    app_ignore_scrolling(widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    ignore_scrolling_on_numbers(child);
}

/* In a narrow window the code scrolls with the settings, which would otherwise have no room. */
static void
set_narrow(DemoPage *page, gboolean narrow)
{
  DemoPlayground *self = DEMO_PLAYGROUND(page);

  gtk_orientable_set_orientation(self->panes,
                                 narrow ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL);
  gtk_widget_set_vexpand(self->preview, !narrow);
  gtk_widget_set_size_request(self->settings, narrow ? -1 : SETTINGS_WIDTH, -1);
  g_object_set(narrow ? self->wide_code_slot : self->narrow_code_slot, "child", NULL, "visible",
               FALSE, NULL);
  g_object_set(narrow ? self->narrow_code_slot : self->wide_code_slot, "child", self->code_card,
               "visible", TRUE, NULL);
}

static void
demo_playground_class_init(DemoPlaygroundClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  DEMO_PAGE_CLASS(klass)->set_narrow = set_narrow;
  gtk_widget_class_install_action(widget_class, "play.gesture", "s", play);
  gtk_widget_class_install_action(widget_class, "play.emote", "s", play);
  gtk_widget_class_set_template_from_resource(widget_class, DEMO_UI("playground"));
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, panes);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, avatar);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, gestures);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, emotes);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, c);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, ui);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, wide_code_slot);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, narrow_code_slot);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, preview);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, settings);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, code_card);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, code);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, hud);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, preset);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, key);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, color);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, face_color);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, display_name);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, hud_value);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, picker);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, hud_value_row);
  gtk_widget_class_bind_template_child(widget_class, DemoPlayground, grid_row);
  gtk_widget_class_bind_template_callback(widget_class, show_code);
  gtk_widget_class_bind_template_callback(widget_class, copy_code);
  gtk_widget_class_bind_template_callback(widget_class, apply_hud);
  gtk_widget_class_bind_template_callback(widget_class, reset);
}

static void
demo_playground_init(DemoPlayground *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  fill_menus(self);
  bind_rows(self);
  ignore_scrolling_on_numbers(self->settings);
  g_signal_connect_after(self, "map", G_CALLBACK(show_code), NULL);
}
