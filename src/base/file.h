/* Whole files in and out. Every error names the file and the cause. */
#pragma once

#include <glib.h>
#include <glib/gstdio.h>
#include <stdio.h>

typedef enum {
  MIEN_READ_INPUT,
  MIEN_READ_PROBE, /* only to see what the file is, so an output may yet replace it */
} MienReadUse;

/* These read at most `limit` bytes, also from a pipe or a device that never ends. */
GBytes *mien_file_read(const char *path, gsize limit, GError **error);
GBytes *mien_file_read_full(const char *path, const char *name, gsize limit, MienReadUse use,
                            GError **error);
GBytes *mien_file_read_stream(FILE *stream, const char *name, gsize limit, GError **error);
GBytes *mien_file_read_resource(const char *path, gsize limit, GError **error);
/* NULL, with no error, unless it is a regular file that can be read. */
GBytes *mien_file_probe(const char *path, gsize limit);

/* For the command: from now on, no output may replace a file that has been read, under any name. */
void mien_file_track_inputs(void);
void mien_file_note_input(const GStatBuf *status, const char *name);
gboolean mien_file_check_not_input(const GStatBuf *status, const char *name, GError **error);

/* A file that the user did not name replaces only what Mien wrote. This sets the error for any
 * other, and returns FALSE. */
gboolean mien_file_refuse_foreign(const char *path, GError **error);
/* Gives the text of such a file, or NULL if there is none. It is foreign unless it matches a
 * regular expression. */
gboolean mien_file_read_own(const char *path, const char *pattern, char **text, GError **error);
/* Whether a file has just these bytes, so that to replace it loses nothing. */
gboolean mien_file_holds(const char *path, GBytes *bytes);

/* A transaction of one file. */
gboolean mien_file_write(const char *path, GBytes *bytes, GError **error);
gboolean mien_file_write_stream(FILE *stream, const char *name, GBytes *bytes, GError **error);

/* Makes a folder and its parents, unless it is there. */
gboolean mien_file_make_folder(const char *path, GError **error);

gboolean mien_file_check_size(const char *name, gsize size, gsize limit, GError **error);

/* Sets the error "PATH: cannot ACTION: CAUSE" from an errno, and returns FALSE. */
gboolean mien_file_fail(const char *action, const char *path, int number, GError **error);

/* Whether a path ends in a text such as ".png", in any letter case. */
gboolean mien_path_has_ending(const char *path, const char *ending);
/* One text for the spellings of a path that differ in letter case or in Unicode form. */
char *mien_path_fold(const char *name);
