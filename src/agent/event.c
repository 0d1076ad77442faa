#include "agent/event.h"

#include <string.h>

#include "base/error.h"
#include "base/json-token.h"
#include "base/text.h"

#define UNIT_ESCAPE_BYTES 6

typedef struct {
  const char *start, *end;
} Slice;

struct MienEvent {
  Slice text;          /* empty if it is absent */
  char *string;        /* once it has been decoded */
  GHashTable *members; /* those that have been asked for, by key */
};

static gboolean
is_word(Slice slice, const char *word)
{
  return (gsize)(slice.end - slice.start) == strlen(word) &&
         memcmp(slice.start, word, strlen(word)) == 0;
}

static MienJsonToken
next_token(const char *next, const char *end)
{
  MienJsonToken token = mien_json_token(next, end);

  while (token.type == MIEN_JSON_COMMENT)
    token = mien_json_token(token.end, end);
  return token;
}

/* Moves past one value, or to its first fault. It only counts brackets, so depth costs nothing. */
static gboolean
skip_value(const char **next, const char *end)
{
  gboolean follows_value = FALSE;
  gsize depth = 0;

  do {
    MienJsonToken token = next_token(*next, end);
    gboolean opens = token.type == MIEN_JSON_OPEN;
    gboolean closes = token.type == MIEN_JSON_CLOSE;
    gboolean separates = token.type == MIEN_JSON_SEPARATOR;
    gboolean starts_value = opens || token.type == MIEN_JSON_STRING || token.type == MIEN_JSON_WORD;

    if (closes ? depth == 0 : !(follows_value ? separates : starts_value)) {
      *next = token.start;
      return FALSE;
    }
    depth = depth + (gsize)opens - (gsize)closes;
    follows_value = !opens && !separates;
    *next = token.end;
  } while (depth > 0);
  return TRUE;
}

/* Takes the next item of a list, or the next key or value of an object, with the mark before it. */
static gboolean
take_child(Slice *rest, Slice *child)
{
  MienJsonToken mark = next_token(rest->start, rest->end);

  if (mark.type == MIEN_JSON_CLOSE)
    return FALSE;

  MienJsonToken first = next_token(mark.end, rest->end);
  *child = (Slice){ first.start, first.end };
  if (first.type != MIEN_JSON_STRING && first.type != MIEN_JSON_WORD) {
    child->end = first.start;
    if (!skip_value(&child->end, rest->end))
      return FALSE;
  }
  rest->start = child->end;
  return TRUE;
}

/* A string whose escapes have no form in C, such as a lone surrogate, is taken as it is written. */
static char *
decode_string(Slice slice)
{
  g_autofree char *quoted = g_utf8_make_valid(slice.start, slice.end - slice.start);
  MienJsonToken token = { MIEN_JSON_STRING, slice.start, slice.end };
  cJSON *json = mien_json_find_bad_escape(token) ? NULL : cJSON_Parse(quoted);
  char *string = json ? g_strdup(json->valuestring) : g_strndup(quoted + 1, strlen(quoted) - 2);

  cJSON_Delete(json);
  return string;
}

static gboolean
is_key(Slice slice, const char *key)
{
  if (*slice.start != '"')
    return FALSE;
  if (!memchr(slice.start, '\\', (gsize)(slice.end - slice.start)))
    return is_word((Slice){ slice.start + 1, slice.end - 1 }, key);

  g_autofree char *decoded = decode_string(slice);
  return g_str_equal(decoded, key);
}

static MienEvent *
value_new(Slice text)
{
  return g_memdup2(&(MienEvent){ .text = text }, sizeof(MienEvent));
}

MienEvent *
mien_event_new(const GString *text, GError **error)
{
  const char *end = text->str + text->len;
  const char *next = text->str;

  if (*next == '{' && skip_value(&next, end) && next_token(next, end).type == MIEN_JSON_END)
    return value_new((Slice){ text->str, next });

  g_autofree char *quoted = mien_quote(text->str);
  if (next < end && !*next)
    mien_text_fail_at("event", text->str, next, MIEN_ZERO_BYTE_PROBLEM, error);
  else if (*text->str != '{')
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "expected a JSON object, not %s", quoted);
  else
    mien_text_fail_at("event", text->str, next,
                      next == end ? "it ends before its last '}'" : "not valid JSON", error);
  return NULL;
}

void
mien_event_free(MienEvent *self)
{
  g_clear_pointer(&self->members, g_hash_table_unref);
  g_free(self->string);
  g_free(self);
}

static Slice
search_object(Slice rest, const char *key)
{
  Slice found = { 0 };

  for (Slice name, value; take_child(&rest, &name) && take_child(&rest, &value);) {
    if (is_key(name, key))
      found = value;
  }
  return is_word(found, "null") ? (Slice){ 0 } : found;
}

static Slice
first_item(Slice rest)
{
  Slice item;

  return take_child(&rest, &item) && !is_word(item, "null") ? item : (Slice){ 0 };
}

static MienEvent *
find_member(MienEvent *self, const char *key)
{
  gboolean is_item = *self->text.start == '[' && g_str_equal(key, "0");

  if (*self->text.start != '{' && !is_item)
    return NULL;
  if (!self->members)
    self->members =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mien_event_free);

  MienEvent *member = g_hash_table_lookup(self->members, key);
  if (!member) {
    member = value_new(is_item ? first_item(self->text) : search_object(self->text, key));
    g_hash_table_insert(self->members, g_strdup(key), member);
  }
  return member->text.start ? member : NULL;
}

MienEvent *
mien_event_find(MienEvent *self, const char *path)
{
  if (!path)
    return NULL;

  gsize length = strcspn(path, ".");
  g_autofree char *key = g_strndup(path, length);
  MienEvent *member = find_member(self, key);
  return member && path[length] ? mien_event_find(member, path + length + 1) : member;
}

const char *
mien_event_string(MienEvent *self, const char *path)
{
  MienEvent *value = mien_event_find(self, path);

  if (!value || *value->text.start != '"')
    return NULL;
  if (!value->string)
    value->string = decode_string(value->text);
  return value->string;
}

/* The UTF-16 unit of a "\u" escape, or 0 if that is not one. */
static gunichar
escaped_unit(const char *text)
{
  gunichar unit = 0;

  if (text[0] != '\\' || text[1] != 'u')
    return 0;
  for (int i = 2; i < UNIT_ESCAPE_BYTES; i++) {
    if (!g_ascii_isxdigit(text[i]))
      return 0;
    unit = unit * 16 + (gunichar)g_ascii_xdigit_value(text[i]);
  }
  return unit;
}

static gboolean
is_surrogate(gunichar unit, gunichar first)
{
  return unit >= first && unit < first + 0x400;
}

char *
mien_event_dup_text(MienEvent *self, const char *path)
{
  const MienEvent *value = mien_event_find(self, path);

  if (!value || *value->text.start != '"')
    return NULL;

  g_autofree char *text = g_utf8_make_valid(value->text.start, value->text.end - value->text.start);
  for (char *at = text; (at = strchr(at, '\\')) && at[1]; at += 2) {
    gunichar unit = escaped_unit(at);

    if (is_surrogate(unit, 0xd800) && is_surrogate(escaped_unit(at + UNIT_ESCAPE_BYTES), 0xdc00))
      at += UNIT_ESCAPE_BYTES;
    else if (!g_unichar_validate(unit) || strncmp(at, "\\u0000", UNIT_ESCAPE_BYTES) == 0)
      memcpy(at + 2, (char[]){ 'f', 'f', 'f', 'd' }, 4);
  }
  return decode_string((Slice){ text, text + strlen(text) });
}

gboolean
mien_event_has(MienEvent *self, const char *path)
{
  const MienEvent *value = mien_event_find(self, path);

  return value && !is_word(value->text, "false");
}

MienDigest
mien_event_digest(MienEvent *self, const char *path)
{
  const MienEvent *value = mien_event_find(self, path);
  const char *string = mien_event_string(self, path);

  if (!value)
    return MIEN_NO_DIGEST;
  /* The pair keeps "1" apart from 1. */
  if (string)
    return mien_digest_pair(mien_digest(string), MIEN_NO_DIGEST);

  g_autofree char *text = g_utf8_make_valid(value->text.start, value->text.end - value->text.start);
  cJSON_Minify(text);
  return mien_digest(text);
}

void
mien_event_foreach(MienEvent *self, const char *path, MienEventFunc *func, gpointer data)
{
  const MienEvent *list = mien_event_find(self, path);

  if (!list || *list->text.start != '[')
    return;
  for (Slice rest = list->text, text; take_child(&rest, &text);) {
    g_autoptr(MienEvent) item = value_new(text);

    func(item, data);
  }
}
