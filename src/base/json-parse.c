#include "base/json-parse.h"

#include <errno.h>
#include <locale.h>
#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/json-token.h"
#include "base/limit.h"
#include "base/number.h"
#include "base/text.h"

#define ZERO "\\u0000"
#define TOO_DEEP "nested over the limit of " G_STRINGIFY(MIEN_MAX_JSON_DEPTH) " levels"
#define TOO_MANY "over the limit of " G_STRINGIFY(MIEN_MAX_JSON_VALUES) " values"

/* What cJSON would misread, or refuse with no cause. It moves `place` to the fault. */
static const char *
find_problem(MienJsonToken token, const char **place)
{
  const char *start = token.start;
  const char *escape = *start == '"' ? mien_json_find_bad_escape(token) : NULL;

  *place = escape ? escape : start + (*start == '-');
  if (escape)
    return g_str_has_prefix(escape, ZERO) ? "a string cannot hold " ZERO
                                          : "bad escape in a string; write a backslash as \\\\";
  if (token.type == MIEN_JSON_UNCLOSED)
    return *start == '"' ? "this string has no closing quote" : "this comment has no end";
  if (g_ascii_isupper(**place) &&
      (g_str_has_prefix(*place, "NaN") || g_str_has_prefix(*place, "Infinity")))
    return "a number must be finite";
  if (token.type != MIEN_JSON_STRAY)
    return NULL;
  if (*start == '`')
    return "a Markdown fence is not JSON; remove it";
  if (*start == '\'' || g_str_has_prefix(start, "“") || g_str_has_prefix(start, "”"))
    return "JSON needs straight double quotes (\")";
  return g_ascii_iscntrl(*start) ? "a control character is not JSON" : NULL;
}

/* One lost quote turns every later string inside out, so blame the first that spans lines. */
static const char *
find_lost_quote(const char *text, const char *end)
{
  MienJsonToken token = mien_json_token(text, end);

  while (token.end < end && !memchr(token.start, '\n', (gsize)(token.end - token.start)))
    token = mien_json_token(token.end, end);
  return token.start;
}

static void
blank(char *text, MienJsonToken token)
{
  for (char *at = text + (token.start - text); at < token.end; at++)
    *at = *at == '\n' ? '\n' : ' ';
}

static gboolean
fail_over_limit(const char *source, const char *text, const char *place, int depth, GError **error)
{
  mien_text_fail_at(source, text, place, depth > MIEN_MAX_JSON_DEPTH ? TOO_DEEP : TOO_MANY, error);
  if (error)
    (*error)->code = MIEN_ERROR_LIMIT;
  return FALSE;
}

/* Checks the tokens and the limits. It blanks comments and trailing commas, which cJSON cannot
 * read, so every other byte keeps its place. */
static gboolean
prepare(char *text, const char *source, GError **error)
{
  const char *end = text + strlen(text);
  MienJsonToken last = { MIEN_JSON_END, end, end }; /* comments aside */
  gboolean may_trail = FALSE;                       /* that is a comma after a value */
  int depth = 0;
  int values = 0;

  for (MienJsonToken token = mien_json_token(text, end); token.type != MIEN_JSON_END;
       token = mien_json_token(token.end, end)) {
    gboolean closes = token.type == MIEN_JSON_CLOSE;
    gboolean starts_item = last.type == MIEN_JSON_OPEN || *last.start == ',';
    const char *place;
    const char *problem = find_problem(token, &place);

    if (problem)
      return mien_text_fail_at(source, text, *place == '"' ? find_lost_quote(text, end) : place,
                               problem, error);
    if (token.type == MIEN_JSON_COMMENT) {
      blank(text, token);
      continue;
    }

    if (closes && may_trail)
      blank(text, last);
    may_trail = *token.start == ',' && !starts_item && *last.start != ':';
    last = token;
    values += starts_item && !closes;
    depth += (token.type == MIEN_JSON_OPEN) - closes;
    if (depth > MIEN_MAX_JSON_DEPTH || values > MIEN_MAX_JSON_VALUES)
      return fail_over_limit(source, text, token.start, depth, error);
  }
  if (last.type == MIEN_JSON_END)
    return mien_text_fail_at(source, text, end, "the file is empty", error);
  return depth <= 0 ||
         mien_text_fail_at(source, text, end, "the file ends before its last '}' or ']'", error);
}

/* cJSON keeps them all and finds the first. `seen` is empty before and after. */
static void
drop_repeated_keys(cJSON *node, GHashTable *seen)
{
  for (cJSON *child = node->child; child && child->string; child = child->next) {
    cJSON *earlier = g_hash_table_lookup(seen, child->string);

    g_hash_table_replace(seen, child->string, child);
    if (earlier)
      cJSON_Delete(cJSON_DetachItemViaPointer(node, earlier));
  }
  if (cJSON_IsObject(node))
    g_hash_table_remove_all(seen);
  for (cJSON *child = node->child; child; child = child->next)
    drop_repeated_keys(child, seen);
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
  if (!root || *(end = mien_skip_spaces(end))) {
    mien_text_fail_at(source, text, end,
                      root ? "text after the end of the JSON"
                           : "not valid JSON; is a comma, colon or quote missing?",
                      error);
    return NULL;
  }

  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  if (keeps_digits)
    mien_json_keep_digits(root, text);
  drop_repeated_keys(root, seen);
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

char *
mien_json_print(const cJSON *json)
{
  char *printed = cJSON_PrintUnformatted(json);
  char *text = g_strdup(printed);

  cJSON_free(printed);
  return text;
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
