#include "base/text.h"

#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/limit.h"

#define UTF8_MARK "\xef\xbb\xbf"

gboolean
mien_text_fail_at(const char *source, const char *text, const char *place, const char *problem,
                  GError **error)
{
  g_autofree char *name = g_filename_display_name(source);
  guint line = 1;
  guint column = 1;

  for (; text < place; text++) {
    if (*text == '\n') {
      line++;
      column = 1;
    } else if (((guint8)*text & 0xc0) != 0x80) {
      column++;
    }
  }
  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s:%u:%u: %s", name, line, column, problem);
}

/* Without a mark, UTF-16 shows by the zero byte of its first character. */
static const char *
detect_utf16(const guint8 *data, gsize length)
{
  if (length < 2)
    return NULL;
  if ((data[0] == 0xff && data[1] == 0xfe) || (data[0] && !data[1] && length % 2 == 0))
    return "UTF-16LE";
  if ((data[0] == 0xfe && data[1] == 0xff) || (!data[0] && data[1] && length % 2 == 0))
    return "UTF-16BE";
  return NULL;
}

static char *
normalise_lines(const char *data, gsize *length)
{
  char *text = g_malloc0(*length + 1);
  gsize start = *length >= 3 && memcmp(data, UTF8_MARK, 3) == 0 ? 3 : 0;
  gsize end = 0;

  for (gsize i = start; i < *length; i++) {
    if (data[i] != '\r')
      text[end++] = data[i];
    else if (i + 1 == *length || data[i + 1] != '\n')
      text[end++] = '\n';
  }
  *length = end;
  return text;
}

/* Some editors pad a file with zero bytes, or leave one at the end of a line. */
static void
blank_padding(char *text, gsize length)
{
  gboolean ends_line = TRUE;

  for (gsize i = length; i-- > 0;) {
    if (text[i] == '\0' && ends_line)
      text[i] = ' ';
    else
      ends_line = text[i] == '\n';
  }
}

static char *
decode(GBytes *bytes, const char *source, GError **error)
{
  gsize length;
  const char *data = g_bytes_get_data(bytes, &length);
  const char *utf16 = detect_utf16((const guint8 *)data, length);
  g_autofree char *converted = NULL;
  const char *invalid;

  if (!mien_file_check_size(source, length, MIEN_MAX_TEXT_BYTES, error))
    return NULL;

  if (utf16) {
    data = converted = g_convert(data, (gssize)length, "UTF-8", utf16, NULL, &length, NULL);
    if (!converted) {
      g_autofree char *name = g_filename_display_name(source);

      mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: broken UTF-16; save it as UTF-8", name);
      return NULL;
    }
  }

  g_autofree char *text = normalise_lines(data, &length);
  if (!utf16)
    blank_padding(text, length);
  if (!g_utf8_validate_len(text, length, &invalid)) {
    mien_text_fail_at(source, text, invalid,
                      *invalid ? "not UTF-8; save the file as UTF-8" : "a zero byte is not text",
                      error);
    return NULL;
  }
  return g_steal_pointer(&text);
}

char *
mien_text_decode(GBytes *bytes, const char *source, GError **error)
{
  char *text = decode(bytes, source, error);

  if (!text && mien_file_type_is_binary(bytes))
    mien_file_type_explain(bytes, source, "text", error);
  return text;
}
