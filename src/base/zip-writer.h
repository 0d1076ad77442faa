/* Packs files from memory into a zip, through libarchive. */
#pragma once

#include "base/output.h"

typedef struct {
  const char *name; /* in ASCII */
  const char *data;
  gsize size;
} MienZipFile;

/* They are deflated at the best level, and have no times, so the same files give the same bytes. */
gboolean mien_zip_write(const MienZipFile *files, gsize count, MienOutput *output, GError **error);
