#include "agent/event.h"

#include <cJSON.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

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

static const char *
skip_comment(const char *slash)
{
  const char *close = slash[1] == '*' ? strstr(slash + 2, "*/") : NULL;

  if (slash[1] == '/')
    return slash + strcspn(slash, "\n");
  return close ? close + 2 : NULL;
}

static inline const char *
skip_blanks(const char *next)
{
  for (;;) {
    while (g_ascii_isspace(*next))
      next++;

    const char *after = *next == '/' ? skip_comment(next) : NULL;
    if (!after)
      return next;
    next = after;
  }
}

/* NULL if there is no string, number or word here. Any word will do, such as Python's NaN. */
static const char *
skip_scalar(const char *start, const char *end)
{
  const char *next = start;

  if (*start != '"') {
    while (g_ascii_isalnum(*next) || *next == '-' || *next == '+' || *next == '.')
      next++;
    return next > start ? next : NULL;
  }
  for (next++; next < end; next += *next == '\\' ? 2 : 1) {
    if (*next == '"')
      return next + 1;
  }
  return NULL;
}

/* Moves past one value, or to its first fault. It only counts brackets, so depth costs nothing. */
static gboolean
skip_value(const char **next, const char *end)
{
  gboolean follows_value = FALSE;
  gsize depth = 0;

  do {
    const char *token = skip_blanks(*next);
    gboolean opens = *token == '{' || *token == '[';
    gboolean closes = *token == '}' || *token == ']';
    gboolean separates = *token == ',' || *token == ':';
    const char *after = opens || closes || separates ? token + 1 : skip_scalar(token, end);

    if (!after || (closes ? depth == 0 : separates != follows_value)) {
      *next = token;
      return FALSE;
    }
    depth = depth + (gsize)opens - (gsize)closes;
    follows_value = !opens && !separates;
    *next = after;
  } while (depth > 0);
  return TRUE;
}

/* Takes the next item of a list, or the next key or value of an object, with the mark before it. */
static gboolean
take_child(Slice *rest, Slice *child)
{
  const char *mark = skip_blanks(rest->start);

  if (*mark == '}' || *mark == ']')
    return FALSE;
  child->start = child->end = skip_blanks(mark + 1);
  if (!skip_value(&child->end, rest->end))
    return FALSE;
  rest->start = child->end;
  return TRUE;
}

static gboolean
has_escaped_zero(const char *text)
{
  for (text = strchr(text, '\\'); text; text = strchr(text + 2, '\\')) {
    if (strncmp(text, "\\u0000", strlen("\\u0000")) == 0)
      return TRUE;
  }
  return FALSE;
}

/* A string whose escapes have no form in C, such as a lone surrogate, is taken as it is written. */
static char *
decode_string(Slice slice)
{
  g_autofree char *quoted = g_utf8_make_valid(slice.start, slice.end - slice.start);
  cJSON *json = has_escaped_zero(quoted) ? NULL : cJSON_Parse(quoted);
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

  if (*next != '{') {
    g_autofree char *quoted = mien_quote(text->str);

    mien_fail(error, MIEN_ERROR_INVALID_DATA, "expected a JSON object, not %s", quoted);
    return NULL;
  }
  if (skip_value(&next, end) && skip_blanks(next) == end)
    return value_new((Slice){ text->str, next });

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

static MienEvent *
find_member(MienEvent *self, const char *key)
{
  if (*self->text.start != '{')
    return NULL;
  if (!self->members)
    self->members =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mien_event_free);

  MienEvent *member = g_hash_table_lookup(self->members, key);
  if (!member) {
    member = value_new(search_object(self->text, key));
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
