#include "base/zip-writer.h"

#include "base/libarchive.h"

static la_ssize_t
write_out(struct archive *archive, void *output, const void *data, size_t size)
{
  mien_output_write(output, data, size);
  return (la_ssize_t)size;
}

/* Blocks of no size keep libarchive from padding the end with zeros. */
static gboolean
open_zip(const MienLibarchive *library, struct archive *archive, MienOutput *output)
{
  return library->write_set_format_zip(archive) == ARCHIVE_OK &&
         library->write_set_format_option(archive, "zip", "compression-level", "9") == ARCHIVE_OK &&
         library->write_set_bytes_per_block(archive, 0) == ARCHIVE_OK &&
         library->write_open(archive, output, NULL, write_out, NULL) == ARCHIVE_OK;
}

static gboolean
add_file(const MienLibarchive *library, struct archive *archive, const MienZipFile *file)
{
  struct archive_entry *entry = library->entry_new();

  library->entry_set_pathname(entry, file->name);
  library->entry_set_mode(entry, AE_IFREG | 0644);
  library->entry_set_size(entry, (la_int64_t)file->size);

  gboolean is_added =
      library->write_header(archive, entry) == ARCHIVE_OK &&
      library->write_data(archive, file->data, file->size) == (la_ssize_t)file->size;
  library->entry_free(entry);
  return is_added;
}

gboolean
mien_zip_write(const MienZipFile *files, gsize count, MienOutput *output, GError **error)
{
  const MienLibarchive *library = mien_libarchive_load(error);

  if (!library)
    return FALSE;

  struct archive *archive = library->write_new();
  gboolean is_packed = open_zip(library, archive, output);
  for (gsize i = 0; is_packed && i < count; i++)
    is_packed = add_file(library, archive, &files[i]);
  is_packed = is_packed && library->write_close(archive) == ARCHIVE_OK;
  if (!is_packed)
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED, "cannot pack a zip: %s",
                library->error_string(archive));
  library->write_free(archive);
  return is_packed;
}
