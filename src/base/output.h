/* Bytes on their way to a stream or to memory, a piece at a time.
 *
 * An output keeps its first error and ignores every later write, so a format is written straight
 * through and checked once. A file's output comes from base/transaction.h. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct MienOutput MienOutput;

typedef enum {
  MIEN_STREAM_BORROWED, /* it stays open */
  MIEN_STREAM_OWNED,
  MIEN_STREAM_SYNCED, /* owned, and on the disk once it is closed */
} MienStreamUse;

MienOutput *mien_output_new_stream(FILE *stream, const char *name, MienStreamUse use);
MienOutput *mien_output_new_memory(void);
void mien_output_free(MienOutput *output);

void mien_output_write(MienOutput *output, const void *data, gsize length);
void mien_output_write_bytes(MienOutput *output, GBytes *bytes);
gboolean mien_output_check(const MienOutput *output, GError **error);
/* Ends the writing. A second call only checks. */
gboolean mien_output_close(MienOutput *output, GError **error);

/* What was written to memory. */
gsize mien_output_get_length(const MienOutput *output);
GBytes *mien_output_steal_bytes(MienOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienOutput, mien_output_free)
