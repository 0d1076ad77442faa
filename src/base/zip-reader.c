#include "base/zip-reader.h"

#include <locale.h>

#include "base/error.h"
#include "base/libarchive.h"

#define BLOCK_BYTES 65536

struct MienZipReader {
  const MienLibarchive *library;
  struct archive *archive;
  locale_t former_locale;
};

/* libarchive gives names in the charset of the thread's locale, and drops those that do not fit. */
static gpointer
make_utf8_locale(gpointer unused)
{
  return newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

static gboolean
fail(const MienZipReader *self, GError **error)
{
  const char *cause = self->library->error_string(self->archive);
  g_autofree char *text = g_utf8_make_valid(cause ? cause : "it is damaged", -1);

  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "cannot unpack: %s", g_strchomp(text));
}

MienZipReader *
mien_zip_reader_new(const char *path, const char *charset, GError **error)
{
  static GOnce making = G_ONCE_INIT;
  const MienLibarchive *library = mien_libarchive_load(error);
  locale_t utf8_locale = g_once(&making, make_utf8_locale, NULL);

  if (!library)
    return NULL;
  if (!utf8_locale) {
    mien_fail(error, MIEN_ERROR_UNSUPPORTED, "cannot read zips here: there is no locale C.UTF-8");
    return NULL;
  }

  g_autoptr(MienZipReader) self = g_new(MienZipReader, 1);
  self->library = library;
  self->former_locale = uselocale(utf8_locale);
  self->archive = library->read_new();
  if (library->read_support_format_zip_seekable(self->archive) == ARCHIVE_OK &&
      (!charset || library->read_set_format_option(self->archive, "zip", "hdrcharset", charset) ==
                       ARCHIVE_OK) &&
      library->read_open_filename(self->archive, path, BLOCK_BYTES) == ARCHIVE_OK)
    return g_steal_pointer(&self);
  fail(self, error);
  return NULL;
}

void
mien_zip_reader_free(MienZipReader *self)
{
  self->library->read_free(self->archive);
  uselocale(self->former_locale);
  g_free(self);
}

gboolean
mien_zip_reader_next(MienZipReader *self, MienZipHeader *header, GError **error)
{
  struct archive_entry *entry;
  int status = self->library->read_next_header(self->archive, &entry);

  if (status == ARCHIVE_EOF)
    return FALSE;
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
    return fail(self, error);

  mode_t type = self->library->entry_filetype(entry);
  *header = (MienZipHeader){
    .name = self->library->entry_pathname(entry),
    .kind = type == AE_IFREG   ? MIEN_ZIP_FILE
            : type == AE_IFDIR ? MIEN_ZIP_FOLDER
                               : MIEN_ZIP_SPECIAL,
    .size = (guint64)self->library->entry_size(entry),
    .is_encrypted = self->library->entry_is_encrypted(entry) != 0,
  };
  return TRUE;
}

GBytes *
mien_zip_reader_unpack(MienZipReader *self, gsize size, GError **error)
{
  /* One byte more shows the end of the entry, or that its header lies. */
  g_autofree char *data = g_try_malloc(size + 1);
  gsize length = 0;
  la_ssize_t count = 1;

  if (!data) {
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_NOMEM,
                "cannot unpack: there is no memory for it");
    return NULL;
  }
  while (length <= size &&
         (count = self->library->read_data(self->archive, data + length, size + 1 - length)) > 0)
    length += (gsize)count;
  if (count < 0)
    fail(self, error);
  else if (length != size)
    mien_fail(error, MIEN_ERROR_INVALID_DATA,
              "cannot unpack: it is not of the size that the zip declares");
  else
    return g_bytes_new_take(g_steal_pointer(&data), size);
  return NULL;
}
