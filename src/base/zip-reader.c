#include "base/zip-reader.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "base/error.h"
#include "base/module.h"

#define LIBRARY_NAME "libarchive.so.13"
#define BLOCK_BYTES 65536

/* To link libarchive would load libxml2, ICU and more into every program, so it is loaded when the
 * first zip is opened. */
static struct {
  __typeof__(archive_entry_filetype) *entry_filetype;
  __typeof__(archive_entry_is_encrypted) *entry_is_encrypted;
  __typeof__(archive_entry_pathname) *entry_pathname;
  __typeof__(archive_entry_size) *entry_size;
  __typeof__(archive_error_string) *error_string;
  __typeof__(archive_read_data) *read_data;
  __typeof__(archive_read_free) *read_free;
  __typeof__(archive_read_new) *read_new;
  __typeof__(archive_read_next_header) *read_next_header;
  __typeof__(archive_read_open_filename) *read_open_filename;
  __typeof__(archive_read_set_format_option) *read_set_format_option;
  __typeof__(archive_read_support_format_zip_seekable) *read_support_format_zip_seekable;
} libarchive;

/* libarchive gives names in the charset of the thread's locale, and drops those that do not fit. */
static locale_t utf8_locale;

struct MienZipReader {
  struct archive *archive;
  locale_t former_locale;
};

#define SYMBOL(name) MIEN_SYMBOL(libarchive, archive_, name)

/* Returns why it failed, or NULL. */
static gpointer
load_library(gpointer unused)
{
  static const MienSymbol symbols[] = {
    SYMBOL(entry_filetype),
    SYMBOL(entry_is_encrypted),
    SYMBOL(entry_pathname),
    SYMBOL(entry_size),
    SYMBOL(error_string),
    SYMBOL(read_data),
    SYMBOL(read_free),
    SYMBOL(read_new),
    SYMBOL(read_next_header),
    SYMBOL(read_open_filename),
    SYMBOL(read_set_format_option),
    SYMBOL(read_support_format_zip_seekable),
  };
  char *problem = mien_module_load(LIBRARY_NAME, symbols, G_N_ELEMENTS(symbols));

  if (problem)
    return problem;
  utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  return utf8_locale ? NULL : g_strdup("there is no locale C.UTF-8");
}

static gboolean
fail(const MienZipReader *self, GError **error)
{
  const char *cause = libarchive.error_string(self->archive);
  g_autofree char *text = g_utf8_make_valid(cause ? cause : "it is damaged", -1);

  return mien_fail(error, MIEN_ERROR_INVALID_DATA, "cannot unpack: %s", g_strchomp(text));
}

MienZipReader *
mien_zip_reader_new(const char *path, const char *charset, GError **error)
{
  static GOnce loading = G_ONCE_INIT;
  const char *problem = g_once(&loading, load_library, NULL);

  if (problem) {
    mien_fail(error, MIEN_ERROR_UNSUPPORTED, "cannot read zips here: %s", problem);
    return NULL;
  }

  g_autoptr(MienZipReader) self = g_new(MienZipReader, 1);
  self->former_locale = uselocale(utf8_locale);
  self->archive = libarchive.read_new();
  if (libarchive.read_support_format_zip_seekable(self->archive) == ARCHIVE_OK &&
      (!charset || libarchive.read_set_format_option(self->archive, "zip", "hdrcharset", charset) ==
                       ARCHIVE_OK) &&
      libarchive.read_open_filename(self->archive, path, BLOCK_BYTES) == ARCHIVE_OK)
    return g_steal_pointer(&self);
  fail(self, error);
  return NULL;
}

void
mien_zip_reader_free(MienZipReader *self)
{
  libarchive.read_free(self->archive);
  uselocale(self->former_locale);
  g_free(self);
}

gboolean
mien_zip_reader_next(MienZipReader *self, MienZipHeader *header, GError **error)
{
  struct archive_entry *entry;
  int status = libarchive.read_next_header(self->archive, &entry);

  if (status == ARCHIVE_EOF)
    return FALSE;
  if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
    return fail(self, error);

  mode_t type = libarchive.entry_filetype(entry);
  *header = (MienZipHeader){
    .name = libarchive.entry_pathname(entry),
    .kind = type == AE_IFREG   ? MIEN_ZIP_FILE
            : type == AE_IFDIR ? MIEN_ZIP_FOLDER
                               : MIEN_ZIP_SPECIAL,
    .size = (guint64)libarchive.entry_size(entry),
    .is_encrypted = libarchive.entry_is_encrypted(entry) != 0,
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
         (count = libarchive.read_data(self->archive, data + length, size + 1 - length)) > 0)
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
