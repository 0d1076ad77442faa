#include "json-member.h"

#include <string.h>

#include "base/json-token.h"

typedef struct {
  MienJsonToken before; /* a comma, or the opening brace */
  const char *start, *value, *end;
  MienJsonToken after;
} Member;

static MienJsonToken
token_at(const char *place, const char *end)
{
  MienJsonToken token = mien_json_token(place, end);

  while (token.type == MIEN_JSON_COMMENT)
    token = mien_json_token(token.end, end);
  return token;
}

static const char *
skip_value(MienJsonToken token, const char *end)
{
  for (int depth = token.type == MIEN_JSON_OPEN; depth > 0 && token.type != MIEN_JSON_END;) {
    token = token_at(token.end, end);
    depth += (token.type == MIEN_JSON_OPEN) - (token.type == MIEN_JSON_CLOSE);
  }
  return token.end;
}

/* Its `start` is NULL if there is none. */
static Member
find_member(const char *text, const char *key)
{
  const char *end = text + strlen(text);
  MienJsonToken before = token_at(text, end);
  Member found = { 0 };

  while (*before.start == '{' || *before.start == ',') {
    MienJsonToken name = token_at(before.end, end);

    if (name.type != MIEN_JSON_STRING)
      break;

    g_autoptr(cJSON) spelt = cJSON_ParseWithLength(name.start, (gsize)(name.end - name.start));
    MienJsonToken value = token_at(token_at(name.end, end).end, end);
    Member member = { before, name.start, value.start, .end = skip_value(value, end) };
    before = member.after = token_at(member.end, end);
    if (g_strcmp0(cJSON_GetStringValue(spelt), key) == 0)
      found = member;
  }
  return found;
}

const char *
studio_json_find(const char *text, const char *key)
{
  return find_member(text, key).value;
}

cJSON *
studio_json_get(const char *text, const char *key)
{
  Member member = find_member(text, key);
  g_autoptr(GString) strict = g_string_new(NULL);

  for (const char *place = member.value; place && place < member.end;) {
    MienJsonToken token = token_at(place, member.end);

    place = token.end;
    if (*token.start != ',' || token_at(place, member.end).type != MIEN_JSON_CLOSE)
      g_string_append_len(strict, token.start, token.end - token.start);
  }
  return g_str_equal(strict->str, "null") ? NULL : cJSON_Parse(strict->str);
}

static void
replace(GString *text, const char *start, const char *end, const char *with)
{
  gssize place = start - text->str;

  g_string_insert(g_string_erase(text, place, end - start), place, with);
}

static void
remove_member(GString *text, Member member)
{
  if (*member.after.start == ',') {
    replace(text, member.start, member.after.end + strspn(member.after.end, " \t\r\n"), "");
    return;
  }
  replace(text, member.start, member.end, "");
  if (*member.before.start == ',')
    replace(text, member.before.start, member.before.end, "");
}

/* The next member is then indented as it was. */
static void
insert_member(GString *text, Member next, const char *key, const char *value)
{
  const char *spaces = next.start;

  while (g_ascii_isspace(spaces[-1]))
    spaces--;

  g_autofree char *member =
      g_strdup_printf("\"%s\": %s,%.*s", key, value, (int)(next.start - spaces), spaces);
  replace(text, next.start, next.start, member);
}

/* On one line, as in { "x": 1, "y": 2 }. */
static char *
print(const cJSON *value)
{
  g_autofree char *lines = cJSON_Print(value);
  g_auto(GStrv) words = g_regex_split_simple("[\t\n]+", lines, 0, 0);

  return g_strjoinv(" ", words);
}

void
studio_json_set(GString *text, const char *key, const cJSON *value, const char *next_key)
{
  g_autoptr(cJSON) old = studio_json_get(text->str, key);
  Member member = find_member(text->str, key);

  if (old && value ? cJSON_Compare(old, value, TRUE) : old == value)
    return;
  if (!value) {
    for (; member.start; member = find_member(text->str, key))
      remove_member(text, member);
    return;
  }

  g_autofree char *printed = print(value);
  Member next = next_key ? find_member(text->str, next_key) : (Member){ 0 };
  if (member.start)
    replace(text, member.value, member.end, printed);
  else if (next.start)
    insert_member(text, next, key, printed);
}
