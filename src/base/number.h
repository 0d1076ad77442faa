/* Numbers to and from text, whatever the locale. */
#pragma once

#include <glib.h>

typedef struct {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} MienNumberText;

/* A number for a message. Returned by value, so that it can stand in an argument list. */
MienNumberText mien_number_text(double value);

/* Reads a finite decimal number and moves the cursor past it. Unlike strtod, it takes no leading
 * space, hexadecimal, "inf" or "nan". */
gboolean mien_number_scan(const char **cursor, double *value);

/* Reads exactly `count` numbers with commas between them, and nothing else but spaces. */
gboolean mien_number_parse_list(const char *text, double *values, guint count);

static inline const char *
mien_skip_spaces(const char *text)
{
  while (g_ascii_isspace(*text))
    text++;
  return text;
}
