#include "cli/keys.h"

#include <string.h>

#include "base/file.h"
#include "base/limit.h"
#include "base/text.h"
#include "face/key.h"

#define ZERO_WIDTH_SPACE 0x200b
#define BYTE_ORDER_MARK 0xfeff

static gboolean
is_blank(const char *character)
{
  gunichar point = g_utf8_get_char(character);

  return g_unichar_isspace(point) || point == ZERO_WIDTH_SPACE || point == BYTE_ORDER_MARK;
}

/* Also strips the unseen characters of text that was pasted from a page, or joined from files. */
static char *
strip(char *line)
{
  char *end = line + strlen(line);

  while (*line && is_blank(line))
    line = g_utf8_next_char(line);
  while (end > line && is_blank(g_utf8_prev_char(end)))
    end = g_utf8_prev_char(end);
  *end = '\0';
  return line;
}

char **
cli_keys_read(const char *path, GError **error)
{
  gboolean is_piped = g_str_equal(path, "-");
  g_autofree char *source = g_filename_display_name(is_piped ? "standard input" : path);
  g_autoptr(GBytes) bytes = is_piped
                                ? mien_file_read_stream(stdin, source, MIEN_MAX_TEXT_BYTES, error)
                                : mien_file_read(path, MIEN_MAX_TEXT_BYTES, error);
  g_autofree char *text = bytes ? mien_text_decode(bytes, source, error) : NULL;
  g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
  guint number = 1;

  if (!text)
    return NULL;

  for (char *line = text, *next; line; line = next, number++) {
    next = strchr(line, '\n');
    if (next)
      *next++ = '\0';

    const char *key = strip(line);
    if (!mien_key_check(key, error)) {
      g_prefix_error(error, "%s:%u: ", source, number);
      return NULL;
    }
    if (*key)
      g_strv_builder_add(keys, key);
  }
  return g_strv_builder_end(keys);
}

gboolean
cli_keys_prepare(char **keys, gboolean distinct, MienRoster **roster, GError **error)
{
  *roster = distinct ? mien_roster_new() : NULL;
  if (distinct)
    return mien_roster_set_keys(*roster, (const char *const *)keys, error);

  for (; *keys; keys++) {
    if (!mien_key_check(*keys, error))
      return FALSE;
  }
  return TRUE;
}

MienLook *
cli_keys_look(MienRoster *roster, const char *key)
{
  return roster ? mien_roster_dup_look(roster, key) : mien_look_new_for_key(key, NULL);
}
