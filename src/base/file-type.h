/* Tells a file by its first bytes, to name it where another kind was expected. */
#pragma once

#include <glib.h>

/* Such as "a PNG picture", or NULL. Plain text can start like any of these, so ask only about a
 * file that has failed to read. */
const char *mien_file_type_describe(GBytes *bytes);
/* Whether it is of such a type, and that is not one of text. */
gboolean mien_file_type_is_binary(GBytes *bytes);

/* Fails with "SOURCE: this is WHAT, not EXPECTED". */
gboolean mien_file_type_fail(const char *source, const char *what, const char *expected,
                             GError **error);
/* Puts such an error in the place of a reader's, if the type of the file is known. */
void mien_file_type_explain(GBytes *bytes, const char *source, const char *expected,
                            GError **error);
