#include "bodies/lowpoly/literal.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/text.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define NEVER_RUN "; a spec is plain data, and is never run"

typedef struct {
  const char *source, *text, *at;
  const char *counted; /* how far `line` has been counted */
  guint line;
  gboolean is_json;
  GError **error;
} Parser;

static const struct {
  const char *word;
  gboolean is_json;
  MienLiteralKind kind;
  double number;
} WORDS[] = {
  { "True", FALSE, MIEN_LITERAL_BOOLEAN, 1 },
  { "False", FALSE, MIEN_LITERAL_BOOLEAN, 0 },
  { "None", FALSE, MIEN_LITERAL_NONE, 0 },
  { "true", TRUE, MIEN_LITERAL_BOOLEAN, 1 },
  { "false", TRUE, MIEN_LITERAL_BOOLEAN, 0 },
  { "null", TRUE, MIEN_LITERAL_NONE, 0 },
  /* Python writes these into JSON. They are refused later, where the part is known. */
  { "NaN", TRUE, MIEN_LITERAL_NUMBER, NAN },
  { "Infinity", TRUE, MIEN_LITERAL_NUMBER, INFINITY },
  { "-Infinity", TRUE, MIEN_LITERAL_NUMBER, -INFINITY },
};

static gboolean parse_value(Parser *parser, MienLiteral *value, guint depth);

static gboolean
fail(const Parser *parser, const char *problem)
{
  return mien_text_fail_at(parser->source, parser->text, parser->at, problem, parser->error);
}

static gboolean
fail_expecting(const Parser *parser, const char *expected)
{
  g_autofree char *rest = g_strndup(parser->at, strcspn(parser->at, "\n"));
  g_autofree char *quoted = mien_quote(rest);
  g_autofree char *problem =
      *rest ? g_strdup_printf("expected %s, not %s" NEVER_RUN, expected, quoted)
            : g_strdup_printf("expected %s, but the file ends", expected);

  return fail(parser, problem);
}

static gboolean
take(Parser *parser, const char *token)
{
  gsize length = strlen(token);

  if (strncmp(parser->at, token, length) != 0)
    return FALSE;
  parser->at += length;
  return TRUE;
}

static gboolean
take_word(Parser *parser, const char *word)
{
  gsize length = strlen(word);

  return strncmp(parser->at, word, length) == 0 && !g_ascii_isalnum(parser->at[length]) &&
         parser->at[length] != '_' && take(parser, word);
}

static gboolean
skip_comment(Parser *parser)
{
  if (take(parser, "#") || (parser->is_json && take(parser, "//"))) {
    parser->at += strcspn(parser->at, "\n");
    return TRUE;
  }
  if (!parser->is_json || !take(parser, "/*"))
    return FALSE;
  while (*parser->at && !take(parser, "*/"))
    parser->at++;
  return TRUE;
}

static void
skip_blanks(Parser *parser)
{
  do {
    while (g_ascii_isspace(*parser->at))
      parser->at++;
  } while (skip_comment(parser) || take(parser, "\\\n") || take(parser, NO_BREAK_SPACE));
}

static gboolean
take_token(Parser *parser, const char *token)
{
  skip_blanks(parser);
  return take(parser, token);
}

static guint
current_line(Parser *parser)
{
  for (; parser->counted < parser->at; parser->counted++)
    parser->line += *parser->counted == '\n';
  return parser->line;
}

/* 0 if the digits are not there. */
static gunichar
take_hexadecimal(Parser *parser, guint digits)
{
  gunichar value = 0;

  for (; digits > 0; digits--) {
    if (!g_ascii_isxdigit(*parser->at))
      return 0;
    value = value * 16 + (gunichar)g_ascii_xdigit_value(*parser->at++);
  }
  return value;
}

static gboolean
parse_code_point(Parser *parser, guint digits, GString *text)
{
  gunichar point = take_hexadecimal(parser, digits);

  if (point >= 0xd800 && point < 0xdc00 && take(parser, "\\u")) {
    gunichar low = take_hexadecimal(parser, 4);

    point = low >= 0xdc00 && low < 0xe000 ? 0x10000 + ((point - 0xd800) << 10) + (low - 0xdc00) : 0;
  }
  if (point == 0 || !g_unichar_validate(point))
    return fail(parser, "this escape is not a character");
  g_string_append_unichar(text, point);
  return TRUE;
}

static gboolean
parse_escape(Parser *parser, GString *text)
{
  static const char letters[] = "abfnrtv\\'\"/";
  static const char meanings[] = "\a\b\f\n\r\t\v\\'\"/";
  const char *letter = *parser->at ? strchr(letters, *parser->at) : NULL;

  if (take(parser, "x"))
    return parse_code_point(parser, 2, text);
  if (take(parser, "u"))
    return parse_code_point(parser, 4, text);
  if (take(parser, "U"))
    return parse_code_point(parser, 8, text);
  if (letter) {
    g_string_append_c(text, meanings[letter - letters]);
    parser->at++;
  } else if (!take(parser, "\n")) {
    g_string_append_c(text, '\\');
  }
  return TRUE;
}

static gboolean
is_at_string(const Parser *parser)
{
  return *parser->at == '"' || *parser->at == '\'';
}

/* A docstring's escapes do not matter, and may well be a Windows path. Its `text` is NULL. */
static gboolean
parse_quoted(Parser *parser, GString *text)
{
  const char *start = parser->at;
  char quotes[] = { *start, *start, *start, '\0' };
  gboolean is_long = take(parser, quotes);
  const char *end = is_long ? quotes : quotes + 2;

  parser->at += !is_long;
  while (!take(parser, end)) {
    if (!*parser->at || (*parser->at == '\n' && !is_long)) {
      parser->at = start;
      return fail(parser, "this string never ends");
    }
    if (!text)
      parser->at += parser->at[0] == '\\' && parser->at[1] ? 2 : 1;
    else if (!take(parser, "\\"))
      g_string_append_c(text, *parser->at++);
    else if (!parse_escape(parser, text))
      return FALSE;
  }
  return TRUE;
}

/* Python joins strings that follow one another. */
static char *
parse_string(Parser *parser)
{
  g_autoptr(GString) text = g_string_new(NULL);

  do {
    if (!parse_quoted(parser, text))
      return NULL;
    skip_blanks(parser);
  } while (!parser->is_json && is_at_string(parser));
  return g_strdup(text->str);
}

static gboolean
parse_scalar(Parser *parser, MienLiteral *value)
{
  const char *digits = parser->at + (*parser->at == '-' || *parser->at == '+');
  gboolean is_hexadecimal = digits[0] == '0' && g_ascii_tolower(digits[1]) == 'x';

  if (g_ascii_isdigit(digits[*digits == '.']) && !is_hexadecimal) {
    char *end;

    value->kind = MIEN_LITERAL_NUMBER;
    value->number = g_ascii_strtod(parser->at, &end);
    parser->at = end;
    return TRUE;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(WORDS); i++) {
    if ((parser->is_json || !WORDS[i].is_json) && take_word(parser, WORDS[i].word)) {
      value->kind = WORDS[i].kind;
      value->number = WORDS[i].number;
      return TRUE;
    }
  }
  return fail_expecting(parser, "a literal");
}

static gboolean
parse_key(Parser *parser, MienLiteral *member)
{
  member->line = current_line(parser);
  if (!is_at_string(parser))
    return fail_expecting(parser, "a key in quotes");
  member->key = parse_string(parser);
  return member->key && (take(parser, ":") || fail_expecting(parser, "':'"));
}

static gboolean
parse_items(Parser *parser, MienLiteral *value, const char *closer, guint depth)
{
  MienLiteral **link = &value->first;
  MienLiteral *item = NULL;
  gboolean has_comma = FALSE;

  if (depth >= MIEN_MAX_JSON_DEPTH) {
    fail(parser, "over the limit of " G_STRINGIFY(MIEN_MAX_JSON_DEPTH) " levels");
    if (parser->error)
      (*parser->error)->code = MIEN_ERROR_LIMIT;
    return FALSE;
  }
  value->kind = *closer == '}' ? MIEN_LITERAL_DICT : MIEN_LITERAL_LIST;
  while (!take_token(parser, closer)) {
    if (item && !has_comma)
      return fail_expecting(parser, "a comma or the closing bracket");

    item = *link = g_new0(MienLiteral, 1);
    link = &item->next;
    if (value->kind == MIEN_LITERAL_DICT && !parse_key(parser, item))
      return FALSE;
    if (!parse_value(parser, item, depth + 1))
      return FALSE;
    has_comma = take_token(parser, ",");
  }
  /* As in Python, parentheses around one value with no comma are not a tuple. */
  if (*closer == ')' && item && item == value->first && !has_comma) {
    item->key = value->key;
    *value = *item;
    g_free(item);
  }
  return TRUE;
}

static gboolean
parse_value(Parser *parser, MienLiteral *value, guint depth)
{
  skip_blanks(parser);
  if (!value->key)
    value->line = current_line(parser);
  if (take(parser, "{"))
    return parse_items(parser, value, "}", depth);
  if (take(parser, "["))
    return parse_items(parser, value, "]", depth);
  if (take(parser, "("))
    return parse_items(parser, value, ")", depth);
  if (!is_at_string(parser))
    return parse_scalar(parser, value);
  value->kind = MIEN_LITERAL_STRING;
  value->text = parse_string(parser);
  return value->text != NULL;
}

static gboolean
parse_opening(Parser *parser)
{
  parser->is_json = TRUE;
  skip_blanks(parser);
  if (*parser->at == '{')
    return TRUE;

  parser->is_json = FALSE;
  if (is_at_string(parser) && !parse_quoted(parser, NULL))
    return FALSE;
  skip_blanks(parser);
  if (!take_word(parser, "SPEC"))
    return fail_expecting(parser, "'SPEC = {'");
  return take_token(parser, "=") || fail_expecting(parser, "'='");
}

MienLiteral *
mien_literal_parse(GBytes *bytes, const char *source, GError **error)
{
  if (!mien_file_check_size(source, g_bytes_get_size(bytes), MIEN_MAX_SPEC_BYTES, error))
    return NULL;

  g_autofree char *text = mien_text_decode(bytes, source, error);
  g_autoptr(MienLiteral) top = g_new0(MienLiteral, 1);
  Parser parser = { source, text, text, text, 1, FALSE, error };
  if (!text || !parse_opening(&parser) || !parse_value(&parser, top, 0))
    return NULL;

  skip_blanks(&parser);
  if (*parser.at) {
    fail_expecting(&parser, "the end of the file");
    return NULL;
  }
  return g_steal_pointer(&top);
}

void
mien_literal_free(MienLiteral *literal)
{
  while (literal) {
    MienLiteral *next = literal->next;

    mien_literal_free(literal->first);
    g_free(literal->key);
    g_free(literal->text);
    g_free(literal);
    literal = next;
  }
}

const MienLiteral *
mien_literal_get(const MienLiteral *dict, const char *key)
{
  const MienLiteral *found = NULL;

  if (!dict || dict->kind != MIEN_LITERAL_DICT)
    return NULL;
  for (const MienLiteral *member = dict->first; member; member = member->next) {
    if (strcmp(member->key, key) == 0)
      found = member;
  }
  return found && found->kind != MIEN_LITERAL_NONE ? found : NULL;
}
