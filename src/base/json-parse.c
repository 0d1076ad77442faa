#include "base/json-parse.h"

#include <errno.h>
#include <locale.h>
#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/json-digits.h"
#include "base/limit.h"
#include "base/number.h"
#include "base/text.h"

/* One pass over the text, which blanks what cJSON cannot read and so keeps every position. */
typedef struct {
  char *next;
  char *last_token;
  char *trailing_comma;
  char *wrapped_string; /* the first that runs over the end of a line */
  int depth;
  guint values; /* in lists and objects */
  const char *problem;
} Scan;

static gboolean
is_readable_escape(const char *digits)
{
  for (int i = 0; i < 4; i++) {
    if (!g_ascii_isxdigit(digits[i]))
      return FALSE;
  }
  /* cJSON would end the string there. */
  return strncmp(digits, "0000", 4) != 0;
}

static void
skip_string(Scan *scan)
{
  char *next = scan->next + 1;

  for (; *next != '"'; next++) {
    if (*next == '\n' && !scan->wrapped_string)
      scan->wrapped_string = scan->next;
    if (!*next) {
      /* One lost quote turns every later string inside out, so blame the first odd one. */
      if (scan->wrapped_string)
        scan->next = scan->wrapped_string;
      scan->problem = "this string has no closing quote";
      return;
    }
    if (*next != '\\' || !next[1])
      continue;
    if (next[1] == 'u' ? !is_readable_escape(next + 2) : !strchr("\"\\/bfnrt", next[1])) {
      scan->next = next;
      scan->problem = strncmp(next, "\\u0000", 6) == 0
                          ? "a string cannot hold \\u0000"
                          : "bad escape in a string; write a backslash as \\\\";
      return;
    }
    next++;
  }
  scan->next = next + 1;
}

static void
blank_comment(Scan *scan)
{
  char *end = scan->next + strcspn(scan->next, "\n");

  for (; scan->next < end; scan->next++)
    *scan->next = ' ';
}

static void
blank_block_comment(Scan *scan)
{
  char *end = strstr(scan->next + 2, "*/");

  if (!end) {
    scan->problem = "this comment has no end";
    return;
  }
  for (; scan->next < end + 2; scan->next++) {
    if (*scan->next != '\n')
      *scan->next = ' ';
  }
}

static void
scan_token(Scan *scan)
{
  char *token = scan->next;
  gboolean closes = *token == '}' || *token == ']';
  gboolean follows_value = scan->last_token && !strchr("[{,:", *scan->last_token);

  if (closes && scan->trailing_comma)
    *scan->trailing_comma = ' ';
  scan->trailing_comma = *token == ',' && follows_value ? token : NULL;
  scan->values += !closes && scan->last_token && strchr("[{,", *scan->last_token);
  scan->last_token = token;
  scan->depth += (*token == '{' || *token == '[') - closes;

  if (*token == '"')
    skip_string(scan);
  else if (g_ascii_iscntrl(*token))
    scan->problem = "a control character is not JSON";
  else if (g_str_has_prefix(token, "NaN") || g_str_has_prefix(token, "Infinity"))
    scan->problem = "a number must be finite";
  else if (*token == '`')
    scan->problem = "a Markdown fence is not JSON; remove it";
  else if (*token == '\'' || g_str_has_prefix(token, "“") || g_str_has_prefix(token, "”"))
    scan->problem = "JSON needs straight double quotes (\")";
  else
    scan->next++;
}

static const char *
find_excess(const Scan *scan)
{
  if (scan->depth > MIEN_MAX_JSON_DEPTH)
    return "nested over the limit of " G_STRINGIFY(MIEN_MAX_JSON_DEPTH) " levels";
  if (scan->values > MIEN_MAX_JSON_VALUES)
    return "over the limit of " G_STRINGIFY(MIEN_MAX_JSON_VALUES) " values";
  return NULL;
}

static gboolean
prepare(char *text, const char *source, GError **error)
{
  Scan scan = { .next = text };

  while (*scan.next && !scan.problem && !find_excess(&scan)) {
    if (g_ascii_isspace(*scan.next))
      scan.next++;
    else if (scan.next[0] == '/' && scan.next[1] == '/')
      blank_comment(&scan);
    else if (scan.next[0] == '/' && scan.next[1] == '*')
      blank_block_comment(&scan);
    else
      scan_token(&scan);
  }

  if (find_excess(&scan)) {
    mien_text_fail_at(source, text, scan.last_token, find_excess(&scan), error);
    if (error)
      (*error)->code = MIEN_ERROR_LIMIT;
    return FALSE;
  }
  if (!scan.problem && !scan.last_token)
    scan.problem = "the file is empty";
  if (!scan.problem && scan.depth > 0)
    scan.problem = "the file ends before its last '}' or ']'";
  return !scan.problem || mien_text_fail_at(source, text, scan.next, scan.problem, error);
}

/* cJSON reads numbers by the thread's locale, and fails where the decimal mark is not one byte. */
static cJSON *
parse_in_c_locale(const char *text, const char **end, gboolean *lacks_memory)
{
  locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
  locale_t previous = uselocale(plain);

  errno = 0;
  cJSON *root = cJSON_ParseWithLengthOpts(text, strlen(text) + 1, end, FALSE);
  *lacks_memory = !root && errno == ENOMEM;
  uselocale(previous);
  freelocale(plain);
  return root;
}

static cJSON *
parse(GBytes *bytes, const char *source, gboolean keeps_digits, GError **error)
{
  g_autofree char *text = mien_text_decode(bytes, source, error);
  const char *end = text;

  if (!text || !prepare(text, source, error))
    return NULL;

  gboolean lacks_memory;
  g_autoptr(cJSON) root = parse_in_c_locale(text, &end, &lacks_memory);
  if (lacks_memory) {
    mien_file_fail("read", source, ENOMEM, error);
    return NULL;
  }
  if (!root) {
    mien_text_fail_at(source, text, end, "not valid JSON; is a comma, colon or quote missing?",
                      error);
    return NULL;
  }

  end = mien_skip_spaces(end);
  if (*end) {
    mien_text_fail_at(source, text, end, "text after the end of the JSON", error);
    return NULL;
  }
  if (keeps_digits)
    mien_json_keep_digits(root, text);
  return g_steal_pointer(&root);
}

cJSON *
mien_json_parse(GBytes *bytes, const char *source, GError **error)
{
  cJSON *root = parse(bytes, source, FALSE, error);

  if (!root)
    mien_file_type_explain(bytes, source, "JSON", error);
  return root;
}

cJSON *
mien_json_parse_for_printing(GBytes *bytes)
{
  return parse(bytes, "", TRUE, NULL);
}

GBytes *
mien_json_print_for_people(const cJSON *json)
{
  char *printed = cJSON_Print(json);
  GString *text = g_string_new(NULL);

  /* cJSON lays out with tabs, also after a colon. One in a string is written as an escape. */
  for (const char *at = printed; *at; at++) {
    if (*at == '\t')
      g_string_append(text, at[-1] == ':' ? " " : "  ");
    else
      g_string_append_c(text, *at);
  }
  cJSON_free(printed);
  return g_string_free_to_bytes(g_string_append_c(text, '\n'));
}
