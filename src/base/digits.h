/* Whole numbers as text, quickly and whatever the locale. Vector files are mostly these. */
#pragma once

#include <glib.h>
#include <string.h>

/* A sign or a space, and the digits of a long. */
#define MIEN_INTEGER_BYTES 21

/* Writes four bytes, and returns the end of the digits. It has no branches, since the lengths of a
 * path's numbers cannot be predicted. */
static inline char *
mien_format_under_10000(char *text, guint32 value)
{
  guint32 pairs = value / 100 | value % 100 << 16;
  guint32 tens = (pairs * 103 >> 10) & 0x000f000f;
  guint32 digits = tens | (pairs - 10 * tens) << 8;
  int zeros = (value < 10) + (value < 100) + (value < 1000);
  guint32 bytes = GUINT32_TO_LE((digits | 0x30303030) >> 8 * zeros);

  memcpy(text, &bytes, sizeof bytes);
  return text + sizeof bytes - zeros;
}

/* Needs room for MIEN_INTEGER_BYTES. Returns the end of what it has written. */
static inline char *
mien_format_integer(char *text, long value)
{
  gulong rest = value < 0 ? -(gulong)value : (gulong)value;

  *text = '-';
  text += value < 0;
  if (rest < 10000)
    return mien_format_under_10000(text, (guint32)rest);

  char *end = text;
  for (gulong high = rest; high > 0; high /= 10)
    end++;
  for (char *digit = end; digit > text; rest /= 10)
    *--digit = (char)('0' + rest % 10);
  return end;
}

static inline void
mien_append_integer(GString *out, long value)
{
  char text[MIEN_INTEGER_BYTES];

  g_string_append_len(out, text, mien_format_integer(text, value) - text);
}

/* Writes `value` over `whole`, which is a power of ten, with no zeros at the end of a fraction. */
static inline void
mien_append_fraction(GString *out, long value, long whole)
{
  long rest = ABS(value) % whole;

  if (value < 0)
    g_string_append_c(out, '-');
  mien_append_integer(out, ABS(value) / whole);
  if (rest > 0)
    g_string_append_c(out, '.');
  for (; rest > 0; rest %= whole) {
    whole /= 10;
    g_string_append_c(out, (char)('0' + rest / whole));
  }
}
