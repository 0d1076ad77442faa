/* Text files as people save them. */
#pragma once

#include <glib.h>

/* Turns UTF-8 or UTF-16, with or without a byte order mark and with any line ends, into UTF-8
 * with "\n". `source` names the text in errors. */
char *mien_text_decode(GBytes *bytes, const char *source, GError **error);

/* Fails with MIEN_ERROR_INVALID_DATA, as "source:line:column: problem". */
gboolean mien_text_fail_at(const char *source, const char *text, const char *place,
                           const char *problem, GError **error);
