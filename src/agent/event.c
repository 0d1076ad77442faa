#include "agent/event.h"

#include <string.h>

#include "base/error.h"

#define ESCAPE_LENGTH 6 /* as in \u0041 */

/* Every repair keeps the length, so that an error's column is that of the input. */
static void
repair_encoding(GString *text)
{
  const char *bad = text->str;

  while (!g_utf8_validate_len(bad, text->len - (gsize)(bad - text->str), &bad))
    text->str[bad - text->str] = '?';
}

/* The UTF-16 unit of the escape at `text`, or -1. */
static int
escaped_unit(const char *text)
{
  int unit = 0;

  if (text[0] != '\\' || text[1] != 'u')
    return -1;
  for (int i = 2; i < ESCAPE_LENGTH; i++) {
    if (!g_ascii_isxdigit(text[i]))
      return -1;
    unit = unit * 16 + g_ascii_xdigit_value(text[i]);
  }
  return unit;
}

static void
overwrite(char *place, const char *with)
{
  while (*with)
    *place++ = *with++;
}

/* Replaces a zero or a lone surrogate. Returns the length of the escape. */
static int
repair_escape(char *escape)
{
  int unit = escaped_unit(escape);
  gboolean is_high = unit >= 0xd800 && unit < 0xdc00;
  int next = is_high ? escaped_unit(escape + ESCAPE_LENGTH) : -1;

  if (unit < 0)
    return escape[1] ? 2 : 1;
  if (next >= 0xdc00 && next < 0xe000)
    return 2 * ESCAPE_LENGTH;
  if (unit == 0 || (unit >= 0xd800 && unit < 0xe000))
    overwrite(escape, "\\ufffd");
  return ESCAPE_LENGTH;
}

/* Python writes these as numbers. */
static void
repair_number(char *token)
{
  if (*token == 'N' && strncmp(token, "NaN", strlen("NaN")) == 0)
    overwrite(token, "0  ");
  else if (*token == 'I' && strncmp(token, "Infinity", strlen("Infinity")) == 0)
    overwrite(token, "0       ");
}

static void
repair_values(char *next)
{
  gboolean is_in_string = FALSE;

  while (*next) {
    if (*next == '"')
      is_in_string = !is_in_string;
    else if (!is_in_string)
      repair_number(next);
    next += *next == '\\' ? repair_escape(next) : 1;
  }
}

cJSON *
mien_event_parse(GString *text, GError **error)
{
  repair_encoding(text);
  if (text->str[0] != '{') {
    g_autofree char *quoted = mien_quote(text->str);

    mien_fail(error, MIEN_ERROR_INVALID_DATA, "expected a JSON object, not %s", quoted);
    return NULL;
  }
  repair_values(text->str);

  g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
  return mien_json_parse(bytes, "event", error);
}

static const cJSON *
find_member(const cJSON *object, const char *key, gsize length)
{
  const cJSON *found = NULL;
  const cJSON *member;

  cJSON_ArrayForEach (member, object) {
    if (member->string && strncmp(member->string, key, length) == 0 && !member->string[length])
      found = member;
  }
  return cJSON_IsNull(found) ? NULL : found;
}

const cJSON *
mien_event_find(const cJSON *event, const char *path)
{
  if (!path)
    return NULL;

  gsize length = strcspn(path, ".");
  const cJSON *member = find_member(event, path, length);
  return path[length] ? mien_event_find(member, path + length + 1) : member;
}

const char *
mien_event_string(const cJSON *event, const char *path)
{
  const cJSON *value = mien_event_find(event, path);

  return cJSON_IsString(value) ? value->valuestring : NULL;
}

MienDigest
mien_event_digest(const cJSON *event, const char *path)
{
  const cJSON *value = mien_event_find(event, path);
  char *text = value ? cJSON_PrintUnformatted(value) : NULL;
  MienDigest digest = mien_digest(text);

  cJSON_free(text);
  return digest;
}
