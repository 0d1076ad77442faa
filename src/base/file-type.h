/* Tells a file by its first bytes, to name it where another kind was expected. */
#pragma once

#include <glib.h>

/* Such as "a PNG picture", or NULL. Plain text can start like any of these, so ask only about a
 * file that has failed to read. */
const char *mien_file_type_describe(GBytes *bytes);
/* Whether it is of such a type, and that is not one of text. */
gboolean mien_file_type_is_binary(GBytes *bytes);
/* The same description of a file on disk, of which it reads only the start. */
const char *mien_file_type_describe_path(const char *path);
/* Whether a path ends as a zip's does, or as another archive's. */
gboolean mien_path_is_archive(const char *path);

/* Fails with "SOURCE: this is WHAT, not EXPECTED". */
gboolean mien_file_type_fail(const char *source, const char *what, const char *expected,
                             GError **error);
/* Puts such an error in the place of a reader's, if the type of the file is known. */
void mien_file_type_explain(GBytes *bytes, const char *source, const char *expected,
                            GError **error);
