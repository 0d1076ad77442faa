#include "agent/lines.h"

#include <string.h>

#include "base/limit.h"

#define UTF8_MARK "\xef\xbb\xbf"

typedef enum {
  ENCODING_UNKNOWN,
  ENCODING_UTF8,
  ENCODING_UTF16_LE,
  ENCODING_UTF16_BE
} Encoding;

struct MienLines {
  MienLineFunc *take_line;
  gpointer data;

  Encoding encoding;
  int half_unit;           /* the first byte of a UTF-16 unit, or -1 */
  gunichar high_surrogate; /* or 0 */

  GString *line; /* NULL while one that is too long goes by */
  gboolean follows_return;
};

MienLines *
mien_lines_new(MienLineFunc *take_line, gpointer data)
{
  MienLines *self = g_new(MienLines, 1);

  *self = (MienLines){
    .take_line = take_line, .data = data, .half_unit = -1, .line = g_string_new(NULL)
  };
  return self;
}

static void
drop_line(MienLines *self)
{
  if (self->line)
    g_string_free(g_steal_pointer(&self->line), TRUE);
}

void
mien_lines_free(MienLines *self)
{
  drop_line(self);
  g_free(self);
}

static void
end_line(MienLines *self)
{
  /* Files that were joined have a mark on more lines than the first. */
  if (self->line && strncmp(self->line->str, UTF8_MARK, strlen(UTF8_MARK)) == 0)
    g_string_erase(self->line, 0, strlen(UTF8_MARK));
  if (self->line)
    self->take_line(self->line, self->data);
  drop_line(self);
  self->line = g_string_new(NULL);
}

static void
take_utf8(MienLines *self, char byte)
{
  if (byte == '\r' || (byte == '\n' && !self->follows_return))
    end_line(self);
  else if (byte != '\n' && self->line)
    g_string_append_c(self->line, byte);

  self->follows_return = byte == '\r';
  if (self->line && self->line->len > MIEN_MAX_TEXT_BYTES) {
    drop_line(self);
    self->take_line(NULL, self->data);
  }
}

static void
take_unit(MienLines *self, gunichar unit)
{
  gunichar high = self->high_surrogate;
  char bytes[6];

  self->high_surrogate = unit >= 0xd800 && unit < 0xdc00 ? unit : 0;
  if (self->high_surrogate)
    return;
  if (high && unit >= 0xdc00 && unit < 0xe000)
    unit = 0x10000 + ((high - 0xd800) << 10) + (unit - 0xdc00);

  int count = g_unichar_to_utf8(unit, bytes);
  for (int i = 0; i < count; i++)
    take_utf8(self, bytes[i]);
}

static void
take_utf16(MienLines *self, guint8 byte)
{
  int first = self->half_unit;

  self->half_unit = first < 0 ? byte : -1;
  if (first < 0)
    return;
  if (self->encoding == ENCODING_UTF16_LE)
    take_unit(self, (gunichar)(byte << 8 | first));
  else
    take_unit(self, (gunichar)(first << 8 | byte));
}

/* The first byte of a UTF-16 mark is never in UTF-8, so it is enough. */
static Encoding
detect_encoding(guint8 first)
{
  if (first == 0xff)
    return ENCODING_UTF16_LE;
  return first == 0xfe ? ENCODING_UTF16_BE : ENCODING_UTF8;
}

void
mien_lines_feed(MienLines *self, const char *chunk, gsize length)
{
  if (self->encoding == ENCODING_UNKNOWN && length > 0)
    self->encoding = detect_encoding((guint8)chunk[0]);

  for (gsize i = 0; i < length; i++) {
    if (self->encoding == ENCODING_UTF8)
      take_utf8(self, chunk[i]);
    else
      take_utf16(self, (guint8)chunk[i]);
  }
}

void
mien_lines_finish(MienLines *self)
{
  if (!self->line || self->line->len > 0)
    end_line(self);
}
