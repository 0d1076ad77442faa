/* One pass over the entries of a zip, through libarchive. It belongs to the thread that made it. */
#pragma once

#include <glib.h>

typedef struct MienZipReader MienZipReader;

typedef enum {
  MIEN_ZIP_FILE,
  MIEN_ZIP_FOLDER,
  MIEN_ZIP_SPECIAL, /* a link or a device */
} MienZipKind;

typedef struct {
  const char *name; /* until the next entry; NULL if it is not in the charset */
  MienZipKind kind;
  guint64 size; /* as declared */
  gboolean is_encrypted;
} MienZipHeader;

/* Names that the zip does not mark as UTF-8 are converted from `charset`, or left as they are if
 * that is NULL. No error of a reader names the file. */
MienZipReader *mien_zip_reader_new(const char *path, const char *charset, GError **error);
void mien_zip_reader_free(MienZipReader *self);

/* FALSE at the end, and on an error. */
gboolean mien_zip_reader_next(MienZipReader *self, MienZipHeader *header, GError **error);
/* The bytes of the last entry. It fails, and unpacks no further, unless there are just so many. */
GBytes *mien_zip_reader_unpack(MienZipReader *self, gsize size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienZipReader, mien_zip_reader_free)
