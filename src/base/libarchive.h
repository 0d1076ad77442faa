/* To link libarchive would load libxml2, ICU and more into every program, so it is loaded when the
 * first zip is read or written. */
#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <glib.h>

typedef struct {
  __typeof__(archive_entry_filetype) *entry_filetype;
  __typeof__(archive_entry_free) *entry_free;
  __typeof__(archive_entry_is_encrypted) *entry_is_encrypted;
  __typeof__(archive_entry_new) *entry_new;
  __typeof__(archive_entry_pathname) *entry_pathname;
  __typeof__(archive_entry_set_mode) *entry_set_mode;
  __typeof__(archive_entry_set_pathname) *entry_set_pathname;
  __typeof__(archive_entry_set_size) *entry_set_size;
  __typeof__(archive_entry_size) *entry_size;
  __typeof__(archive_error_string) *error_string;
  __typeof__(archive_read_data) *read_data;
  __typeof__(archive_read_free) *read_free;
  __typeof__(archive_read_new) *read_new;
  __typeof__(archive_read_next_header) *read_next_header;
  __typeof__(archive_read_open_filename) *read_open_filename;
  __typeof__(archive_read_set_format_option) *read_set_format_option;
  __typeof__(archive_read_support_format_zip_seekable) *read_support_format_zip_seekable;
  __typeof__(archive_write_close) *write_close;
  __typeof__(archive_write_data) *write_data;
  __typeof__(archive_write_free) *write_free;
  __typeof__(archive_write_header) *write_header;
  __typeof__(archive_write_new) *write_new;
  __typeof__(archive_write_open) *write_open;
  __typeof__(archive_write_set_bytes_per_block) *write_set_bytes_per_block;
  __typeof__(archive_write_set_format_option) *write_set_format_option;
  __typeof__(archive_write_set_format_zip) *write_set_format_zip;
} MienLibarchive;

/* Its functions, or NULL if it cannot be loaded. */
const MienLibarchive *mien_libarchive_load(GError **error);
