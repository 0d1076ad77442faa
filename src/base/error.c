#include "base/error.h"

#include <math.h>

#include "base/number.h"

#define LONGEST_QUOTE 60

/**
 * mien_error_quark:
 *
 * Gets the domain of [error@Error].
 *
 * Returns: the domain
 */
GQuark
mien_error_quark(void)
{
  return g_quark_from_static_string("mien-error-quark");
}

gboolean
mien_fail(GError **error, MienError code, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(MIEN_ERROR, (int)code, format, arguments));
  va_end(arguments);
  return FALSE;
}

GError *
mien_error_new_unsupported(const char *path, const char *what, const char *option)
{
  g_autofree char *shown = path ? g_filename_display_name(path) : NULL;

  return g_error_new(MIEN_ERROR, MIEN_ERROR_UNSUPPORTED,
                     "%s%sthis Mien was built without %s; build it with -D%s=enabled",
                     shown ? shown : "", shown ? ": " : "", what, option);
}

gboolean
mien_check_finite(const char *what, double value, GError **error)
{
  if (isfinite(value))
    return TRUE;
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s must be a finite number, not %s", what,
                   mien_number_text(value).text);
}

gboolean
mien_check_range(const char *what, double value, double min, double max, GError **error)
{
  if (value >= min && value <= max)
    return TRUE;
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s must be from %s to %s, not %s", what,
                   mien_number_text(min).text, mien_number_text(max).text,
                   mien_number_text(value).text);
}

gboolean
mien_check_version(double version, int newest, GError **error)
{
  if (isnan(version))
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "expected a number, as in %d", newest);
  if (version < 1 || version != floor(version))
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s is not a version; use %d",
                     mien_number_text(version).text, newest);
  return version <= newest ||
         mien_fail(error, MIEN_ERROR_INVALID_DATA,
                   "version %s needs a newer Mien; this one reads up to version %d",
                   mien_number_text(version).text, newest);
}

char *
mien_quote(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *quoted = g_string_new("'");
  const char *next = valid;

  for (int count = 0; *next && count < LONGEST_QUOTE; count++, next = g_utf8_next_char(next)) {
    gunichar character = g_utf8_get_char(next);

    if (g_unichar_iscntrl(character))
      g_string_append_printf(quoted, "\\x%02x", character);
    else
      g_string_append_unichar(quoted, character);
  }
  g_string_append(quoted, *next ? "...'" : "'");
  return g_string_free(quoted, FALSE);
}
