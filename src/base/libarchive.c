#include "base/libarchive.h"

#include "base/error.h"
#include "base/module.h"

#define LIBRARY_NAME "libarchive.so.13"

static MienLibarchive libarchive;

#define SYMBOL(name) MIEN_SYMBOL(libarchive, archive_, name)

/* Returns why it failed, or NULL. */
static gpointer
load_library(gpointer unused)
{
  static const MienSymbol symbols[] = {
    SYMBOL(entry_filetype),
    SYMBOL(entry_free),
    SYMBOL(entry_is_encrypted),
    SYMBOL(entry_new),
    SYMBOL(entry_pathname),
    SYMBOL(entry_set_mode),
    SYMBOL(entry_set_pathname),
    SYMBOL(entry_set_size),
    SYMBOL(entry_size),
    SYMBOL(error_string),
    SYMBOL(read_data),
    SYMBOL(read_free),
    SYMBOL(read_new),
    SYMBOL(read_next_header),
    SYMBOL(read_open_filename),
    SYMBOL(read_set_format_option),
    SYMBOL(read_support_format_zip_seekable),
    SYMBOL(write_close),
    SYMBOL(write_data),
    SYMBOL(write_free),
    SYMBOL(write_header),
    SYMBOL(write_new),
    SYMBOL(write_open),
    SYMBOL(write_set_bytes_per_block),
    SYMBOL(write_set_format_option),
    SYMBOL(write_set_format_zip),
  };

  return mien_module_load(LIBRARY_NAME, symbols, G_N_ELEMENTS(symbols));
}

const MienLibarchive *
mien_libarchive_load(GError **error)
{
  static GOnce loading = G_ONCE_INIT;
  const char *problem = g_once(&loading, load_library, NULL);

  if (!problem)
    return &libarchive;
  mien_fail(error, MIEN_ERROR_UNSUPPORTED, "cannot read or write zips here: %s", problem);
  return NULL;
}
