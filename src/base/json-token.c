#include "base/json-token.h"

#include <float.h>
#include <glib.h>
#include <string.h>

static MienJsonToken
string_token(const char *start, const char *end)
{
  for (const char *next = start + 1; next < end; next += *next == '\\' ? 2 : 1) {
    if (*next == '"')
      return (MienJsonToken){ MIEN_JSON_STRING, start, next + 1 };
  }
  return (MienJsonToken){ MIEN_JSON_UNCLOSED, start, end };
}

MienJsonToken
mien_json_token(const char *next, const char *end)
{
  while (g_ascii_isspace(*next))
    next++;

  const char *start = next;
  if (*start == '"')
    return string_token(start, end);
  if (*start == ',' || *start == ':')
    return (MienJsonToken){ MIEN_JSON_SEPARATOR, start, start + 1 };
  if (*start == '{' || *start == '[')
    return (MienJsonToken){ MIEN_JSON_OPEN, start, start + 1 };
  if (*start == '}' || *start == ']')
    return (MienJsonToken){ MIEN_JSON_CLOSE, start, start + 1 };
  if (*start == '/' && start[1] == '/')
    return (MienJsonToken){ MIEN_JSON_COMMENT, start, start + strcspn(start, "\n") };
  if (*start == '/' && start[1] == '*') {
    next = strstr(start + 2, "*/");
    return (MienJsonToken){ next ? MIEN_JSON_COMMENT : MIEN_JSON_UNCLOSED, start,
                            next ? next + 2 : end };
  }

  while (g_ascii_isalnum(*next) || *next == '-' || *next == '+' || *next == '.')
    next++;
  if (next > start)
    return (MienJsonToken){ MIEN_JSON_WORD, start, next };
  return (MienJsonToken){ start < end ? MIEN_JSON_STRAY : MIEN_JSON_END, start,
                          start + (start < end) };
}

/* This takes a fraction of the time of tokens, since it has no branch that is hard to predict. */
const char *
mien_json_skip_value(const char *next, const char *end)
{
  static const gint8 deeper[256] = { ['{'] = 1, ['['] = 1, ['}'] = -1, [']'] = -1 };
  MienJsonToken first = mien_json_token(next, end);
  int depth = first.type == MIEN_JSON_OPEN;
  int is_outside = 1; /* of any string */

  for (next = first.end; depth > 0 && next < end; next++) {
    if (G_UNLIKELY(*next == '\\')) {
      next++;
      continue;
    }
    is_outside ^= *next == '"';
    depth += is_outside * deeper[(guint8)*next];
  }
  return MIN(next, end);
}

const char *
mien_json_find_bad_escape(MienJsonToken string)
{
  for (const char *at = string.start;
       at < string.end && (at = memchr(at, '\\', (gsize)(string.end - at))); at += 2) {
    if (at[1] == 'u'
            ? strspn(at + 2, "0123456789abcdefABCDEF") < 4 || g_str_has_prefix(at, "\\u0000")
            : !strchr("\"\\/bfnrt", at[1]))
      return at;
  }
  return NULL;
}

/* A tree has its numbers in the order of the text, so `token` moves along with it. */
static void
keep_digits(cJSON *node, MienJsonToken *token, const char *end)
{
  for (cJSON *child = node->child; child; child = child->next)
    keep_digits(child, token, end);
  if (!cJSON_IsNumber(node))
    return;

  do
    *token = mien_json_token(token->end, end);
  while (token->type != MIEN_JSON_WORD || g_ascii_isalpha(*token->start));

  gsize length = (gsize)(token->end - token->start);
  if (length > DBL_DIG && length == strspn(token->start, "-0123456789") &&
      (node->valuestring = cJSON_malloc(length + 1))) {
    memcpy(node->valuestring, token->start, length);
    node->valuestring[length] = '\0';
    node->type = cJSON_Raw;
  }
}

void
mien_json_keep_digits(cJSON *root, const char *text)
{
  if (root)
    keep_digits(root, &(MienJsonToken){ .end = text }, text + strlen(text));
}
