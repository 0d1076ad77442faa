/* Whole files in and out. Every error names the file and the cause. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* These read at most `limit` bytes, also from a pipe or a device that never ends. */
GBytes *mien_file_read(const char *path, gsize limit, GError **error);
GBytes *mien_file_read_stream(FILE *stream, const char *name, gsize limit, GError **error);
GBytes *mien_file_read_resource(const char *path, gsize limit, GError **error);

/* Replaces a file atomically: after a failure the old one is whole, and no new one is left.
 * A symbolic link is written through, and an old file's permissions are kept. */
gboolean mien_file_write(const char *path, GBytes *bytes, GError **error);
gboolean mien_file_write_stream(FILE *stream, const char *name, GBytes *bytes, GError **error);

/* Makes a folder and its parents, unless it is there. */
gboolean mien_file_make_folder(const char *path, GError **error);

gboolean mien_file_check_size(const char *name, gsize size, gsize limit, GError **error);

/* Sets the error "PATH: cannot ACTION: CAUSE" from an errno, and returns FALSE. */
gboolean mien_file_fail(const char *action, const char *path, int number, GError **error);
