#include "base/file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"

#define CHUNK_BYTES 65536
#define MIB ((gsize)1 << 20)
#define MOST_LINKS 40

static gboolean
fail_with_errno(const char *action, const char *path, GError **error)
{
  int number = errno;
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
  g_autoptr(GByteArray) contents = g_byte_array_new();
  GStatBuf status;

  if (fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) &&
      !mien_file_check_size(name, (gsize)status.st_size, limit, error))
    return NULL;

  while (!feof(stream)) {
    guint length = contents->len;

    g_byte_array_set_size(contents, length + CHUNK_BYTES);
    length += (guint)fread(contents->data + length, 1, CHUNK_BYTES, stream);
    if (ferror(stream)) {
      fail_with_errno("read", name, error);
      return NULL;
    }
    g_byte_array_set_size(contents, length);
    if (!mien_file_check_size(name, length, limit, error))
      return NULL;
  }
  return g_byte_array_free_to_bytes(g_steal_pointer(&contents));
}

GBytes *
mien_file_read(const char *path, gsize limit, GError **error)
{
  FILE *stream = g_fopen(path, "rbe");

  if (!stream) {
    fail_with_errno("read", path, error);
    return NULL;
  }

  GBytes *bytes = mien_file_read_stream(stream, path, limit, error);
  (void)fclose(stream);
  return bytes;
}

gboolean
mien_file_write_stream(FILE *stream, const char *name, GBytes *bytes, GError **error)
{
  gsize length;
  const void *data = g_bytes_get_data(bytes, &length);

  if ((length > 0 && fwrite(data, 1, length, stream) != length) || fflush(stream) != 0)
    return fail_with_errno("write", name, error);
  return TRUE;
}

static gboolean
write_in_place(const char *path, GBytes *bytes, GError **error)
{
  FILE *stream = g_fopen(path, "wbe");

  if (!stream)
    return fail_with_errno("write", path, error);

  gboolean written = mien_file_write_stream(stream, path, bytes, error);
  if (fclose(stream) != 0 && written)
    return fail_with_errno("write", path, error);
  return written;
}

static gboolean
replace(const char *path, const char *target, GBytes *bytes, mode_t mode, GError **error)
{
  g_autoptr(GError) cause = NULL;
  gsize length;
  const char *data = g_bytes_get_data(bytes, &length);

  if (g_file_set_contents_full(target, data ? data : "", (gssize)length,
                               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                               (int)mode, &cause))
    return TRUE;

  /* GLib's message names its temporary file, so keep only the cause at its end. */
  g_autofree char *name = g_filename_display_name(path);
  const char *last_colon = g_strrstr(cause->message, ": ");
  g_set_error(error, cause->domain, cause->code, "%s: cannot write: %s", name,
              last_colon ? last_colon + 2 : cause->message);
  return FALSE;
}

/* Where a chain of symbolic links ends. Unlike realpath(), this needs no file to be there. */
static char *
follow_links(const char *path)
{
  char *end = g_strdup(path);
  char *target;

  for (int i = 0; i < MOST_LINKS && (target = g_file_read_link(end, NULL)); i++) {
    g_autofree char *link = end;
    g_autofree char *folder = g_path_get_dirname(link);

    end = g_build_filename(g_path_is_absolute(target) ? "/" : folder, target, NULL);
    g_free(target);
  }
  return end;
}

gboolean
mien_file_write(const char *path, GBytes *bytes, GError **error)
{
  g_autofree char *target = follow_links(path);
  GStatBuf status;

  if (g_stat(path, &status) != 0)
    return errno == ENOENT ? replace(path, target, bytes, 0666, error)
                           : fail_with_errno("write", path, error);

  /* Renaming over a device or a pipe would destroy it, and /dev/stdout may lead to no name. */
  if (!S_ISREG(status.st_mode) || !g_file_test(target, G_FILE_TEST_EXISTS))
    return write_in_place(path, bytes, error);

  mode_t mode = status.st_mode & 0777;
  if (!replace(path, target, bytes, mode, error))
    return FALSE;
  /* This gives back what the umask took. Some file systems have no modes, which is no failure. */
  (void)g_chmod(target, mode);
  return TRUE;
}

gboolean
mien_file_make_folder(const char *path, GError **error)
{
  return g_mkdir_with_parents(path, 0777) == 0 || fail_with_errno("make the folder", path, error);
}
