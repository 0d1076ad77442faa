/* In place of the zip reader and writer, in a build without libarchive: no reader is ever made. */
#include "base/error.h"
#include "base/zip-reader.h"
#include "base/zip-writer.h"

MienZipReader *
mien_zip_reader_new(const char *path, const char *charset, GError **error)
{
  g_propagate_error(error, mien_error_new_unsupported(NULL, "zip archives", "zip"));
  return NULL;
}

void
mien_zip_reader_free(MienZipReader *self)
{
  g_return_if_reached();
}

gboolean
mien_zip_reader_next(MienZipReader *self, MienZipHeader *header, GError **error)
{
  g_return_val_if_reached(FALSE);
}

GBytes *
mien_zip_reader_unpack(MienZipReader *self, gsize size, GError **error)
{
  g_return_val_if_reached(NULL);
}

gboolean
mien_zip_write(const MienZipFile *files, gsize count, MienOutput *output, GError **error)
{
  g_propagate_error(error, mien_error_new_unsupported(NULL, "zip archives", "zip"));
  return FALSE;
}
