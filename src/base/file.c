#include "base/file.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/output.h"

#define CHUNK_BYTES 65536
#define MIB ((gsize)1 << 20)

gboolean
mien_file_fail(const char *action, const char *path, int number, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);

  g_set_error(error, G_FILE_ERROR, (int)g_file_error_from_errno(number), "%s: cannot %s: %s", name,
              action, g_strerror(number));
  return FALSE;
}

gboolean
mien_file_check_size(const char *name, gsize size, gsize limit, GError **error)
{
  if (size <= limit)
    return TRUE;

  g_autofree char *shown = g_filename_display_name(name);
  gboolean is_round = limit > 0 && limit % MIB == 0;
  return mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %" G_GSIZE_FORMAT " %s", shown,
                   is_round ? limit / MIB : limit, is_round ? "MiB" : "bytes");
}

GBytes *
mien_file_read_stream(FILE *stream, const char *name, gsize limit, GError **error)
{
  GStatBuf status;
  gboolean is_regular = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
  gsize expected = is_regular ? (gsize)status.st_size : CHUNK_BYTES;
  g_autofree char *contents = NULL;
  gsize length = 0;

  if (is_regular && !mien_file_check_size(name, expected, limit, error))
    return NULL;

  /* One byte more shows the end of the file, or that it is over the limit. */
  while (!feof(stream)) {
    gsize room = MIN(MAX(expected, 2 * length), limit) + 1;
    char *larger = g_try_realloc(contents, room);

    if (larger) {
      contents = larger;
      length += fread(contents + length, 1, room - length, stream);
    }
    if (!larger || ferror(stream)) {
      mien_file_fail("read", name, larger ? errno : ENOMEM, error);
      return NULL;
    }
    if (!mien_file_check_size(name, length, limit, error))
      return NULL;
  }
  return g_bytes_new_take(g_steal_pointer(&contents), length);
}

GBytes *
mien_file_read_resource(const char *path, gsize limit, GError **error)
{
  g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);

  if (!bytes) {
    mien_file_fail("read the resource", path, ENOENT, error);
    return NULL;
  }
  return mien_file_check_size(path, g_bytes_get_size(bytes), limit, error) ? g_bytes_ref(bytes)
                                                                           : NULL;
}

GBytes *
mien_file_read(const char *path, gsize limit, GError **error)
{
  FILE *stream = g_fopen(path, "rbe");

  if (!stream) {
    mien_file_fail("read", path, errno, error);
    return NULL;
  }

  GBytes *bytes = mien_file_read_stream(stream, path, limit, error);
  (void)fclose(stream);
  return bytes;
}

gboolean
mien_file_write_stream(FILE *stream, const char *name, GBytes *bytes, GError **error)
{
  g_autoptr(MienOutput) output = mien_output_new_stream(stream, name);

  mien_output_write_bytes(output, bytes);
  return mien_output_commit(output, error);
}

gboolean
mien_file_write(const char *path, GBytes *bytes, GError **error)
{
  g_autoptr(MienOutput) output = mien_output_new_file(path, error);

  if (!output)
    return FALSE;
  mien_output_write_bytes(output, bytes);
  return mien_output_commit(output, error);
}

gboolean
mien_file_make_folder(const char *path, GError **error)
{
  return g_mkdir_with_parents(path, 0777) == 0 ||
         mien_file_fail("make the folder", path, errno, error);
}
