#include "cli/json-edit.h"

#include <string.h>

#include "base/error.h"
#include "base/json-parse.h"
#include "base/json-token.h"
#include "base/text.h"

#define INDENT "  "

static MienJsonToken
token_or_comment_at(const GString *text, const char *place)
{
  return mien_json_token(place, text->str + text->len);
}

static MienJsonToken
token_at(const GString *text, const char *place)
{
  MienJsonToken token = token_or_comment_at(text, place);

  while (token.type == MIEN_JSON_COMMENT)
    token = token_or_comment_at(text, token.end);
  return token;
}

static gsize
offset_of(const GString *text, const char *place)
{
  return (gsize)(place - text->str);
}

static const char *
skip_mark(const GString *text)
{
  return text->str + (g_str_has_prefix(text->str, MIEN_UTF8_MARK) ? strlen(MIEN_UTF8_MARK) : 0);
}

gboolean
json_edit_check(const GString *text, const char *path, gboolean allows_comments, GError **error)
{
  g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
  g_autoptr(cJSON) root = mien_json_parse(bytes, path, error);

  if (!root)
    return FALSE;
  if (!cJSON_IsObject(root))
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: the settings must be an object", path);

  for (MienJsonToken token = token_or_comment_at(text, skip_mark(text));
       token.type != MIEN_JSON_END; token = token_or_comment_at(text, token.end)) {
    if (token.type == MIEN_JSON_COMMENT && !allows_comments)
      return mien_text_fail_at(path, text->str, token.start, "the agent allows no comments", error);
    if (*token.start == ',' && token_at(text, token.end).type == MIEN_JSON_CLOSE)
      return mien_text_fail_at(path, text->str, token.start, "the agent allows no trailing comma",
                               error);
  }
  return TRUE;
}

static JsonItem
read_item(const GString *text, MienJsonToken first)
{
  MienJsonToken second = token_at(text, first.end);
  MienJsonToken value = *second.start == ':' ? token_at(text, second.end) : first;
  MienJsonToken last = value;

  for (int depth = value.type == MIEN_JSON_OPEN; depth > 0 && last.type != MIEN_JSON_END;) {
    last = token_at(text, last.end);
    depth += (last.type == MIEN_JSON_OPEN) - (last.type == MIEN_JSON_CLOSE);
  }
  return (JsonItem){ offset_of(text, first.start), offset_of(text, value.start),
                     offset_of(text, last.end) };
}

JsonItem
json_edit_root(const GString *text)
{
  return read_item(text, token_at(text, skip_mark(text)));
}

GArray *
json_edit_items(const GString *text, gsize container)
{
  GArray *items = g_array_new(FALSE, FALSE, sizeof(JsonItem));
  MienJsonToken before = token_at(text, text->str + container);

  while (before.type == MIEN_JSON_OPEN || *before.start == ',') {
    MienJsonToken first = token_at(text, before.end);

    if (first.type == MIEN_JSON_CLOSE)
      break;

    JsonItem item = read_item(text, first);
    g_array_append_val(items, item);
    before = token_at(text, text->str + item.end);
  }
  return items;
}

char *
json_edit_string(const GString *text, gsize place)
{
  g_autoptr(cJSON) string = text->str[place] == '"' ? cJSON_Parse(text->str + place) : NULL;

  return g_strdup(cJSON_GetStringValue(string));
}

char *
json_edit_quote(const char *string)
{
  g_autoptr(cJSON) json = cJSON_CreateString(string);

  return mien_json_print(json);
}

gboolean
json_edit_find(const GString *text, gsize object, const char *key, JsonItem *member)
{
  g_autoptr(GArray) items = json_edit_items(text, object);

  for (guint i = items->len; text->str[object] == '{' && i-- > 0;) {
    g_autofree char *name = json_edit_string(text, g_array_index(items, JsonItem, i).start);

    if (g_strcmp0(name, key) == 0) {
      *member = g_array_index(items, JsonItem, i);
      return TRUE;
    }
  }
  return FALSE;
}

static gsize
start_of_spaces(const GString *text, gsize place)
{
  while (place > 0 && g_ascii_isspace(text->str[place - 1]))
    place--;
  return place;
}

/* A line break of the file's kind, and the indent of the line that has `place`. */
static char *
new_line_like(const GString *text, gsize place, const char *more)
{
  while (place > 0 && text->str[place - 1] != '\n')
    place--;
  return g_strdup_printf("%s%.*s%s", strstr(text->str, "\r\n") ? "\r\n" : "\n",
                         (int)strspn(text->str + place, " \t"), text->str + place, more);
}

void
json_edit_append(GString *text, gsize container, const char *item)
{
  g_autoptr(GArray) items = json_edit_items(text, container);
  const JsonItem *last = items->len > 0 ? &g_array_index(items, JsonItem, items->len - 1) : NULL;
  gsize close =
      offset_of(text, token_at(text, text->str + (last ? last->end : container + 1)).start);
  gsize place = start_of_spaces(text, close);
  g_autofree char *new_line = new_line_like(text, last ? last->start : close, last ? "" : INDENT);
  g_autoptr(GString) added = g_string_new(item);

  /* A container that ends on the line of its last item goes on in that line. */
  if (memchr(text->str + place, '\n', close - place))
    g_string_prepend_c(added, '\n');
  else if (last)
    g_string_prepend_c(added, ' ');
  g_string_replace(added, "\n", new_line, 0);

  g_string_insert(text, (gssize)place, added->str);
  if (last)
    g_string_insert_c(text, (gssize)last->end, ',');
}

void
json_edit_remove(GString *text, gsize container, gsize start)
{
  g_autoptr(GArray) items = json_edit_items(text, container);
  const JsonItem *all = (const JsonItem *)(gpointer)items->data;
  guint index = 0;

  while (all[index].start != start)
    index++;

  gsize end = all[index].end;
  gsize from = start_of_spaces(text, start);
  gboolean is_last = index + 1 == items->len;

  if (!is_last)
    g_string_erase(text, token_at(text, text->str + end).start - text->str, 1);
  /* The line break before the item may end a comment, so it goes only if another follows. */
  if (!strchr("\r\n", text->str[end + strspn(text->str + end, " \t")]) &&
      memchr(text->str + from, '\n', start - from))
    from = start;
  g_string_erase(text, (gssize)from, (gssize)(end - from));
  if (is_last && index > 0)
    g_string_erase(text, token_at(text, text->str + all[index - 1].end).start - text->str, 1);
}
