#include "base/json-comments.h"

#include <string.h>

#include "base/text.h"

#define SEPARATORS " \t\n\v\f,:"

/* A token is known in both texts by its place: the path of its value, and which part it is. */
typedef struct {
  const char *start, *end; /* of the token */
  gboolean starts_line;
  GString *place; /* of the last token that is no comment */
  GString *path;
  GArray *levels;
} Tokens;

typedef struct {
  gsize path_length;
  guint count; /* of the keys and values so far */
  gboolean is_object;
} Level;

typedef struct {
  GPtrArray *before, *after;
  gboolean is_placed;
} Comments;

static Tokens
tokens_init(const char *text)
{
  return (Tokens){ text,
                   text,
                   TRUE,
                   g_string_new(NULL),
                   g_string_new(NULL),
                   g_array_new(FALSE, FALSE, sizeof(Level)) };
}

static void
tokens_clear(Tokens *tokens)
{
  g_string_free(tokens->place, TRUE);
  g_string_free(tokens->path, TRUE);
  g_array_unref(tokens->levels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tokens, tokens_clear)

static const char *
find_end(const char *token)
{
  if (g_str_has_prefix(token, "//"))
    return token + strcspn(token, "\n");
  if (g_str_has_prefix(token, "/*"))
    return strstr(token + 2, "*/") + 2;
  if (*token != '"')
    return strchr("{}[]", *token) ? token + 1 : token + strcspn(token, SEPARATORS "}]/");
  for (token++; *token != '"'; token++)
    token += *token == '\\';
  return token + 1;
}

static void
find_place(Tokens *tokens)
{
  GArray *levels = tokens->levels;
  Level *level = levels->len > 0 ? &g_array_index(levels, Level, levels->len - 1) : NULL;
  gboolean closes = level && strchr("}]", *tokens->start);
  gboolean is_key = level && !closes && level->is_object && level->count % 2 == 0;

  if (level && (closes || is_key || !level->is_object))
    g_string_truncate(tokens->path, level->path_length);
  if (is_key)
    g_string_append_len(tokens->path, tokens->start, tokens->end - tokens->start);
  else if (level && !closes && !level->is_object)
    g_string_append_printf(tokens->path, "[%u]", level->count);

  g_string_assign(tokens->place, tokens->path->str);
  if (closes) {
    g_string_append(tokens->place, " end");
    g_array_set_size(levels, levels->len - 1);
    return;
  }
  g_string_append(tokens->place, is_key ? " key" : " value");
  if (level)
    level->count++;
  if (strchr("{[", *tokens->start))
    g_array_append_vals(levels, &(Level){ tokens->path->len, 0, *tokens->start == '{' }, 1);
}

static gboolean
is_comment(const Tokens *tokens)
{
  return *tokens->start == '/';
}

static gboolean
next_token(Tokens *tokens)
{
  gsize gap = strspn(tokens->end, SEPARATORS);

  tokens->starts_line = tokens->place->len == 0 || memchr(tokens->end, '\n', gap);
  tokens->start = tokens->end + gap;
  if (!*tokens->start)
    return FALSE;
  tokens->end = find_end(tokens->start);
  if (!is_comment(tokens))
    find_place(tokens);
  return TRUE;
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
  g_auto(Tokens) tokens = tokens_init(text);

  for (gboolean goes_on = TRUE; goes_on;) {
    goes_on = next_token(&tokens);

    char *comment =
        is_comment(&tokens) ? g_strndup(tokens.start, (gsize)(tokens.end - tokens.start)) : NULL;
    if (comment && (tokens.starts_line || waiting->len > 0)) {
      g_ptr_array_add(waiting, comment);
      continue;
    }
    if (!comment && waiting->len == 0)
      continue;

    const char *place = goes_on ? tokens.place->str : "";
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
append_token(GString *text, const Tokens *tokens, Comments *comments)
{
  const char *end = tokens->end + (*tokens->end == ',' || *tokens->end == ':');

  append_lines(text, comments->before, strchr("}]", *tokens->start) ? "  " : "");
  g_string_append_len(text, tokens->start, end - tokens->start);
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
  g_auto(Tokens) tokens = tokens_init(edited_text);
  const char *copied = edited_text;

  if (all->len == 0)
    return g_bytes_ref(edited);
  while (next_token(&tokens)) {
    Comments *comments = g_hash_table_lookup(by_place, tokens.place->str);

    if (is_comment(&tokens))
      return g_bytes_ref(edited);
    if (comments && !comments->is_placed) {
      g_string_append_len(text, copied, tokens.start - copied);
      copied = append_token(text, &tokens, comments);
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
