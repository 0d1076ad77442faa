#include "base/number.h"

#include <math.h>

MienNumberText
mien_number_text(double value)
{
  MienNumberText number;

  if (isnan(value))
    g_strlcpy(number.text, "NaN", sizeof number.text);
  else
    g_ascii_formatd(number.text, sizeof number.text, "%.10g", value);
  return number;
}

gboolean
mien_number_scan(const char **cursor, double *value)
{
  const char *digits = *cursor + (**cursor == '+' || **cursor == '-');
  char *end;

  if (!g_ascii_isdigit(digits[digits[0] == '.']))
    return FALSE;
  if (digits[0] == '0' && g_ascii_tolower(digits[1]) == 'x')
    return FALSE;

  *value = g_ascii_strtod(*cursor, &end);
  if (!isfinite(*value))
    return FALSE;
  *cursor = end;
  return TRUE;
}

gboolean
mien_number_parse_list(const char *text, double *values, guint count)
{
  for (guint i = 0; i < count; i++) {
    if (i > 0 && *text++ != ',')
      return FALSE;
    text = mien_skip_spaces(text);
    if (!mien_number_scan(&text, &values[i]))
      return FALSE;
    text = mien_skip_spaces(text);
  }
  return *text == '\0';
}
