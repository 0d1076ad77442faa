#include "base/text.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/limit.h"

typedef struct {
  const char *charset; /* NULL for UTF-8, which needs no converter */
  const char *mark;
  gsize length; /* of the mark, and so of a code unit */
} Encoding;

/* The first that fits counts. */
static const Encoding ENCODINGS[] = {
  { "UTF-32LE", "\xff\xfe\0\0", 4 }, { "UTF-32BE", "\0\0\xfe\xff", 4 },
  { "UTF-16LE", "\xff\xfe", 2 },     { "UTF-16BE", "\xfe\xff", 2 },
  { NULL, MIEN_UTF8_MARK, 3 },       { NULL, "", 0 },
};

struct MienDecoder {
  const Encoding *encoding; /* NULL until enough bytes have come to tell */
  GIConv converter;
  GString *pending; /* the start of a mark or of a character */
  gboolean follows_return;
  gboolean is_broken;
};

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

MienDecoder *
mien_decoder_new(void)
{
  return g_memdup2(&(MienDecoder){ .pending = g_string_new(NULL) }, sizeof(MienDecoder));
}

void
mien_decoder_free(MienDecoder *self)
{
  g_clear_pointer(&self->converter, g_iconv_close);
  g_string_free(self->pending, TRUE);
  g_free(self);
}

static void
read_mark(MienDecoder *self, gboolean is_last)
{
  const GString *start = self->pending;
  const Encoding *encoding = ENCODINGS;

  while (memcmp(start->str, encoding->mark, MIN(start->len, encoding->length)) != 0 ||
         (is_last && start->len < encoding->length))
    encoding++;
  if (start->len < encoding->length)
    return;
  self->encoding = encoding;
  self->converter = encoding->charset ? g_iconv_open("UTF-8", encoding->charset) : NULL;
  /* A system without its iconv modules has no such converter. The text is then not UTF-8. */
  if ((gintptr)self->converter == -1)
    self->converter = NULL;
  g_string_erase(self->pending, 0, (gssize)encoding->length);
}

static void
append_utf8(MienDecoder *self, GString *text, const char *next, const char *end)
{
  while (next < end) {
    next += self->follows_return && *next == '\n';

    const char *found = memchr(next, '\r', (gsize)(end - next));
    g_string_append_len(text, next, (found ? found : end) - next);
    self->follows_return = found != NULL;
    if (!found)
      return;
    g_string_append_c(text, '\n');
    next = found + 1;
  }
}

static void
convert_pending(MienDecoder *self, GString *text)
{
  char *next = self->pending->str;
  gsize left = self->pending->len;

  for (int failure = E2BIG; failure == E2BIG || failure == EILSEQ;) {
    char buffer[4096];
    char *end = buffer;
    gsize room = sizeof buffer - strlen("\uFFFD");

    failure = g_iconv(self->converter, &next, &left, &end, &room) == (gsize)-1 ? errno : 0;
    if (failure == EILSEQ) {
      self->is_broken = TRUE;
      end += g_unichar_to_utf8(0xfffd, end);
      next += MIN(left, self->encoding->length);
      left -= MIN(left, self->encoding->length);
    }
    append_utf8(self, text, buffer, end);
  }
  g_string_erase(self->pending, 0, next - self->pending->str);
}

GString *
mien_decoder_feed(MienDecoder *self, const char *chunk, gsize length, gboolean is_last)
{
  GString *text = g_string_sized_new(length);

  g_string_append_len(self->pending, chunk, (gssize)length);
  if (!self->encoding)
    read_mark(self, is_last);
  if (self->converter) {
    convert_pending(self, text);
  } else if (self->encoding) {
    append_utf8(self, text, self->pending->str, self->pending->str + self->pending->len);
    g_string_truncate(self->pending, 0);
  }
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
  const char *invalid;

  if (!mien_file_check_size(source, length, MIEN_MAX_TEXT_BYTES, error))
    return NULL;

  g_autoptr(MienDecoder) decoder = mien_decoder_new();
  g_autoptr(GString) text = mien_decoder_feed(decoder, data, length, TRUE);
  if (decoder->is_broken || decoder->pending->len > 0) {
    g_autofree char *name = g_filename_display_name(source);

    mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: broken %s; save it as UTF-8", name,
              decoder->encoding->charset);
    return NULL;
  }

  if (memchr(text->str, '\0', text->len))
    blank_padding(text->str, text->len);
  if (g_utf8_validate_len(text->str, text->len, &invalid))
    return g_string_free(g_steal_pointer(&text), FALSE);
  mien_text_fail_at(source, text->str, invalid,
                    *invalid ? "not UTF-8; save the file as UTF-8" : MIEN_ZERO_BYTE_PROBLEM, error);
  return NULL;
}

char *
mien_text_decode(GBytes *bytes, const char *source, GError **error)
{
  char *text = decode(bytes, source, error);

  if (!text && mien_file_type_is_binary(bytes))
    mien_file_type_explain(bytes, source, "text", error);
  return text;
}
