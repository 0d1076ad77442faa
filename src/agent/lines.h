/* Cuts a stream into lines: UTF-8, or UTF-16 with a byte order mark, and any line ends. */
#pragma once

#include <glib.h>

/* `line` has no line end, and may have zero bytes. It is NULL as soon as a line is over
 * MIEN_MAX_TEXT_BYTES, whose rest is then skipped. */
typedef void MienLineFunc(const GString *line, gpointer data);

typedef struct MienLines MienLines;

MienLines *mien_lines_new(MienLineFunc *take_line, gpointer data);
void mien_lines_free(MienLines *self);

void mien_lines_feed(MienLines *self, const char *chunk, gsize length);
/* Gives a last line that has no end. */
void mien_lines_finish(MienLines *self);
