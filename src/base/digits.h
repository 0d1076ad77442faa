/* Whole numbers as text, quickly and whatever the locale. Vector files are mostly these. */
#pragma once

#include <glib.h>
#include <string.h>

/* A sign or a space, and the digits of a long. */
#define MIEN_INTEGER_BYTES 21

/* "000001002" and so on, to "999". */
extern const char mien_three_digits[];

/* Needs room for MIEN_INTEGER_BYTES. Returns the end of what it has written. */
static inline char *
mien_format_integer(char *text, long value)
{
  gulong rest = value < 0 ? -(gulong)value : (gulong)value;

  *text = '-';
  text += value < 0;
  /* Nearly all of a path's numbers are this short, and a branch on their length would often miss.
   */
  if (G_LIKELY(rest < 1000)) {
    gsize zeros = (gsize)(rest < 10) + (rest < 100);

    memcpy(text, mien_three_digits + 3 * rest + zeros, 4);
    return text + 3 - zeros;
  }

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
  for (; rest > 0; rest = rest * 10 % whole)
    g_string_append_c(out, (char)('0' + rest * 10 / whole));
}
