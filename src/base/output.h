/* Bytes on their way to a file, a stream or memory, a piece at a time.
 *
 * An output keeps its first error and ignores every later write, so a format is written straight
 * through and checked once. A file goes to a temporary one beside it, and only
 * mien_output_commit() puts it in place: until then an old file is whole, and freeing the output
 * leaves no new one. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct MienOutput MienOutput;

/* A symbolic link is written through, an old file's permissions are kept, and a device or a pipe is
 * written in place. */
MienOutput *mien_output_new_file(const char *path, GError **error);
/* The stream stays open. */
MienOutput *mien_output_new_stream(FILE *stream, const char *name);
MienOutput *mien_output_new_memory(void);
void mien_output_free(MienOutput *output);

/* Whether it is a regular file, and not a device, a pipe, a stream or memory. */
gboolean mien_output_is_file(const MienOutput *output);

void mien_output_write(MienOutput *output, const void *data, gsize length);
void mien_output_write_bytes(MienOutput *output, GBytes *bytes);
gboolean mien_output_check(const MienOutput *output, GError **error);

/* Ends the writing. Files that belong together are all closed before any is committed. */
gboolean mien_output_close(MienOutput *output, GError **error);
/* Closes the output if need be, and puts a file in its place. */
gboolean mien_output_commit(MienOutput *output, GError **error);
/* Removes a file that was committed. */
void mien_output_retract(MienOutput *output);

/* What was written to memory. */
GBytes *mien_output_steal_bytes(MienOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienOutput, mien_output_free)
