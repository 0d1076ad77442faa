#include "snippet.h"

/* A key and a preset come before the traits that they pick, and a variant before its series. */
static const char *const PROPERTIES[] = {
  "key",
  "preset",
  "shape",
  "color",
  "face",
  "face-color",
  "nose",
  "line-weight",
  "variant",
  "series",
  "grid",
  "state",
  "emotion",
  "hud-json",
  "size",
  "animation",
  "follows-pointer",
  "reacts-to-click",
  "high-contrast",
  "display-name",
};

typedef struct {
  const char *opening, *closing;
  const char *no, *yes;
  void (*append_string)(GString *code, const char *text);
  void (*append_enum)(GString *code, const GEnumValue *value);
  void (*append_setting)(GString *code, const char *name, const char *value);
  void (*append_call)(GString *code, DemoCall call);
} Syntax;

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
python_string(GString *code, const char *text)
{
  append_quoted(code, text, strchr(text, '"') ? '\'' : '"');
}

static void
python_enum(GString *code, const GEnumValue *value)
{
  g_string_append_printf(code, "MienGtk.AnimationMode.%s",
                         value->value_name + strlen("MIEN_GTK_ANIMATION_MODE_"));
}

static void
python_setting(GString *code, const char *name, const char *value)
{
  g_autofree char *keyword = g_strdelimit(g_strdup(name), "-", '_');

  g_string_append_printf(code, "    %s=%s,\n", keyword, value);
}

static void
python_call(GString *code, DemoCall call)
{
  g_string_append_printf(code, "\navatar.%s(\"%s\")", call.method, call.argument);
}

static void
c_string(GString *code, const char *text)
{
  append_quoted(code, text, '"');
  /* Two question marks could start a trigraph. */
  while (strstr(code->str, "??"))
    g_string_replace(code, "??", "?\\?", 0);
}

static void
c_enum(GString *code, const GEnumValue *value)
{
  g_string_append(code, value->value_name);
}

static void
c_setting(GString *code, const char *name, const char *value)
{
  g_string_append_printf(code, "    \"%s\", %s,\n", name, value);
}

static void
c_call(GString *code, DemoCall call)
{
  g_string_append_printf(code, "\nmien_gtk_actor_%s(\n    MIEN_GTK_ACTOR(avatar), \"%s\", NULL);",
                         call.method, call.argument);
}

static void
ui_string(GString *code, const char *text)
{
  g_autofree char *escaped = g_markup_escape_text(text, -1);

  /* Only an attribute needs its quotes escaped, and JSON is easier to read with them. */
  g_string_append(code, escaped);
  g_string_replace(code, "&quot;", "\"", 0);
}

static void
ui_enum(GString *code, const GEnumValue *value)
{
  g_string_append(code, value->value_nick);
}

static void
ui_setting(GString *code, const char *name, const char *value)
{
  g_string_append_printf(code, "    <property name=\"%s\">%s</property>\n", name, value);
}

static const Syntax SYNTAXES[] = {
  [DEMO_LANGUAGE_PYTHON] = { "avatar = MienGtk.Avatar(\n", ")", "False", "True", python_string,
                             python_enum, python_setting, python_call },
  [DEMO_LANGUAGE_C] = { "GtkWidget *avatar = g_object_new(\n    MIEN_GTK_TYPE_AVATAR,\n",
                        "    NULL);", "FALSE", "TRUE", c_string, c_enum, c_setting, c_call },
  [DEMO_LANGUAGE_UI] = { "<interface>\n  <object class=\"MienGtkAvatar\" id=\"avatar\">\n",
                         "  </object>\n</interface>", "False", "True", ui_string, ui_enum,
                         ui_setting, NULL },
};

static char *
dup_literal(const Syntax *syntax, GParamSpec *spec, const GValue *value)
{
  GString *literal = g_string_new(NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (G_VALUE_HOLDS_STRING(value))
    syntax->append_string(literal, g_value_get_string(value));
  else if (G_VALUE_HOLDS_ENUM(value))
    syntax->append_enum(
        literal, g_enum_get_value(G_PARAM_SPEC_ENUM(spec)->enum_class, g_value_get_enum(value)));
  else if (G_VALUE_HOLDS_BOOLEAN(value))
    g_string_append(literal, g_value_get_boolean(value) ? syntax->yes : syntax->no);
  else if (G_VALUE_HOLDS_INT(value))
    g_string_append_printf(literal, "%d", g_value_get_int(value));
  else
    g_string_append(literal,
                    g_ascii_formatd(number, sizeof number, "%.2f", g_value_get_double(value)));
  return g_string_free(literal, FALSE);
}

/* `made` is what the code so far would make, so what a key or a preset picks is left out. */
static void
append_if_needed(GString *code, const Syntax *syntax, GObject *wanted, GObject *made,
                 const char *name)
{
  GParamSpec *spec = g_object_class_find_property(G_OBJECT_GET_CLASS(wanted), name);
  g_auto(GValue) value = G_VALUE_INIT;
  g_auto(GValue) present = G_VALUE_INIT;

  g_object_get_property(wanted, name, &value);
  g_object_get_property(made, name, &present);
  if (g_param_values_cmp(spec, &value, &present) == 0)
    return;

  g_autofree char *literal = dup_literal(syntax, spec, &value);

  g_object_set_property(made, name, &value);
  syntax->append_setting(code, name, literal);
}

char *
demo_snippet_write(MienGtkAvatar *avatar, DemoLanguage language, DemoCall call)
{
  const Syntax *syntax = &SYNTAXES[language];
  g_autoptr(GObject) made = G_OBJECT(g_object_ref_sink(mien_gtk_avatar_new()));
  GString *code = g_string_new(syntax->opening);

  for (gsize i = 0; i < G_N_ELEMENTS(PROPERTIES); i++)
    append_if_needed(code, syntax, G_OBJECT(avatar), made, PROPERTIES[i]);
  g_string_append(code, syntax->closing);
  if (call.method && syntax->append_call)
    syntax->append_call(code, call);
  return g_string_free(code, FALSE);
}
