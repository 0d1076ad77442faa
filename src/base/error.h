#pragma once

#include <mien/mien-error.h>

/* Sets a MIEN_ERROR and returns FALSE, so that a check can end in one statement. */
gboolean mien_fail(GError **error, MienError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The error of a body that the build left out. `option` is its Meson feature. `path` may be NULL.
 */
GError *mien_error_new_unsupported(const char *path, const char *what, const char *option);

/* Fails unless value is a number from min to max. `what` names it in the message. */
gboolean mien_check_range(const char *what, double value, double min, double max, GError **error);
/* For a file's "schemaVersion", which is NaN if it is not a number. */
gboolean mien_check_version(double version, int newest, GError **error);
gboolean mien_check_finite(const char *what, double value, GError **error);

/* A user's text in quotes, fit for a message: valid UTF-8, on one line, and cut if long. */
char *mien_quote(const char *text);
