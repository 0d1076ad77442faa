#include "base/json-comments.h"

#include <string.h>

#include "base/json-token.h"
#include "base/limit.h"
#include "base/text.h"

typedef struct {
  gsize path_length;
  guint count; /* of the keys and values so far */
  gboolean is_object;
} Level;

/* A token is matched in the two texts by its place: the path of its value, and which part it is. */
typedef struct {
  MienJsonToken token;
  const char *end;
  gboolean starts_line;
  GString *place; /* of the last token that is no comment */
  GString *path;
  Level levels[MIEN_MAX_JSON_DEPTH];
  guint depth;
} Cursor;

typedef struct {
  GPtrArray *before, *after;
  gboolean is_placed;
} Comments;

static Cursor
cursor_init(const char *text)
{
  return (Cursor){ .token.end = text,
                   .end = text + strlen(text),
                   .place = g_string_new(NULL),
                   .path = g_string_new(NULL) };
}

static void
cursor_clear(Cursor *cursor)
{
  g_string_free(cursor->place, TRUE);
  g_string_free(cursor->path, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cursor, cursor_clear)

static void
find_place(Cursor *cursor)
{
  MienJsonToken token = cursor->token;
  Level *level = cursor->depth > 0 ? &cursor->levels[cursor->depth - 1] : NULL;
  gboolean closes = level && token.type == MIEN_JSON_CLOSE;
  gboolean is_key = level && !closes && level->is_object && level->count % 2 == 0;

  if (level && (closes || is_key || !level->is_object))
    g_string_truncate(cursor->path, level->path_length);
  if (is_key)
    g_string_append_len(cursor->path, token.start, token.end - token.start);
  else if (level && !closes && !level->is_object)
    g_string_append_printf(cursor->path, "[%u]", level->count);

  g_string_assign(cursor->place, cursor->path->str);
  if (closes) {
    g_string_append(cursor->place, " end");
    cursor->depth--;
    return;
  }
  g_string_append(cursor->place, is_key ? " key" : " value");
  if (level)
    level->count++;
  if (token.type == MIEN_JSON_OPEN && cursor->depth < MIEN_MAX_JSON_DEPTH)
    cursor->levels[cursor->depth++] = (Level){ cursor->path->len, 0, *token.start == '{' };
}

static gboolean
next_token(Cursor *cursor)
{
  const char *gap = cursor->token.end;

  do
    cursor->token = mien_json_token(cursor->token.end, cursor->end);
  while (cursor->token.type == MIEN_JSON_SEPARATOR);
  cursor->starts_line =
      cursor->place->len == 0 || memchr(gap, '\n', (gsize)(cursor->token.start - gap));
  if (cursor->token.type != MIEN_JSON_COMMENT && cursor->token.type != MIEN_JSON_END)
    find_place(cursor);
  return cursor->token.type != MIEN_JSON_END;
}

static void
comments_free(gpointer data)
{
  Comments *comments = data;

  g_ptr_array_unref(comments->before);
  g_ptr_array_unref(comments->after);
  g_free(comments);
}

/* Lists a text's comments in their order. `by_place` borrows from that list. */
static GPtrArray *
collect(const char *text, GHashTable *by_place)
{
  GPtrArray *all = g_ptr_array_new_with_free_func(comments_free);
  g_autoptr(GPtrArray) waiting = g_ptr_array_new_with_free_func(g_free);
  g_auto(Cursor) cursor = cursor_init(text);

  for (gboolean goes_on = TRUE; goes_on;) {
    goes_on = next_token(&cursor);

    char *comment =
        cursor.token.type == MIEN_JSON_COMMENT
            ? g_strndup(cursor.token.start, (gsize)(cursor.token.end - cursor.token.start))
            : NULL;
    if (comment && (cursor.starts_line || waiting->len > 0)) {
      g_ptr_array_add(waiting, comment);
      continue;
    }
    if (!comment && waiting->len == 0)
      continue;

    const char *place = goes_on ? cursor.place->str : "";
    Comments *comments = g_hash_table_lookup(by_place, place);
    if (!comments) {
      comments = g_new(Comments, 1);
      *comments = (Comments){ g_ptr_array_new_with_free_func(g_free),
                              g_ptr_array_new_with_free_func(g_free), FALSE };
      g_ptr_array_add(all, comments);
      g_hash_table_insert(by_place, g_strdup(place), comments);
    }
    if (comment)
      g_ptr_array_add(comments->after, comment);
    for (guint i = 0; i < waiting->len; i++)
      g_ptr_array_add(comments->before, g_steal_pointer(&waiting->pdata[i]));
    g_ptr_array_set_size(waiting, 0);
  }
  return all;
}

/* Each gets a line, at the indent that the text has reached. */
static void
append_lines(GString *text, const GPtrArray *comments, const char *extra_indent)
{
  gsize start = text->len;

  while (comments->len > 0 && start > 0 && text->str[start - 1] == ' ')
    start--;

  int indent = (int)(text->len - start);
  for (guint i = 0; i < comments->len; i++)
    g_string_append_printf(text, "%s%s\n%*s", extra_indent, (char *)comments->pdata[i], indent, "");
}

/* Copies a token with its comments, and returns where the copying has got to. */
static const char *
append_token(GString *text, MienJsonToken token, Comments *comments)
{
  const char *end = token.end + (*token.end == ',' || *token.end == ':');

  append_lines(text, comments->before, token.type == MIEN_JSON_CLOSE ? "  " : "");
  g_string_append_len(text, token.start, end - token.start);
  for (guint i = 0; i < comments->after->len; i++)
    g_string_append_printf(text, " %s", (char *)comments->after->pdata[i]);
  if (comments->after->len > 0 && *end != '\n')
    g_string_append_c(text, '\n');
  comments->is_placed = TRUE;
  return end;
}

GBytes *
mien_json_carry_comments(GBytes *old, GBytes *edited)
{
  g_autofree char *old_text = mien_text_decode(old, "", NULL);
  g_autofree char *edited_text = mien_text_decode(edited, "", NULL);
  g_autoptr(GHashTable) by_place = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GPtrArray) all = collect(old_text, by_place);
  g_autoptr(GString) text = g_string_new(NULL);
  g_auto(Cursor) cursor = cursor_init(edited_text);
  const char *copied = edited_text;

  if (all->len == 0)
    return g_bytes_ref(edited);
  while (next_token(&cursor)) {
    Comments *comments = g_hash_table_lookup(by_place, cursor.place->str);

    if (cursor.token.type == MIEN_JSON_COMMENT)
      return g_bytes_ref(edited);
    if (comments && !comments->is_placed) {
      g_string_append_len(text, copied, cursor.token.start - copied);
      copied = append_token(text, cursor.token, comments);
    }
  }
  g_string_append(text, copied);

  for (guint i = 0; i < all->len; i++) {
    const Comments *comments = all->pdata[i];

    if (!comments->is_placed) {
      append_lines(text, comments->before, "");
      append_lines(text, comments->after, "");
    }
  }
  return g_string_free_to_bytes(g_steal_pointer(&text));
}
