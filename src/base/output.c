#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/file.h"

#define MOST_LINKS 40

struct MienOutput {
  char *name;
  int failure; /* the first errno, or 0 */

  GString *memory;
  FILE *stream;
  gboolean owns_stream;

  char *temporary; /* NULL unless there is one on the disk */
  char *target;    /* what it is to be renamed to */
  gboolean replaces;
};

static void
note(MienOutput *output, gboolean succeeded)
{
  if (!succeeded && output->failure == 0)
    output->failure = errno != 0 ? errno : EIO;
}

MienOutput *
mien_output_new_stream(FILE *stream, const char *name)
{
  MienOutput *output = g_new0(MienOutput, 1);

  output->name = g_strdup(name);
  output->stream = stream;
  return output;
}

MienOutput *
mien_output_new_memory(void)
{
  MienOutput *output = mien_output_new_stream(NULL, "memory");

  output->memory = g_string_new(NULL);
  return output;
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

static void
open_temporary(MienOutput *output, mode_t mode)
{
  g_autofree char *folder = g_path_get_dirname(output->target);
  g_autofree char *path = g_build_filename(folder, ".mien-XXXXXX", NULL);
  int descriptor = g_mkstemp_full(path, O_WRONLY | O_CLOEXEC, (int)mode);

  note(output, descriptor >= 0);
  if (descriptor < 0)
    return;

  output->temporary = g_steal_pointer(&path);
  /* This gives back what the umask took. Some file systems have no modes, which is no failure. */
  if (output->replaces)
    (void)fchmod(descriptor, mode);
  output->stream = fdopen(descriptor, "wb");
  note(output, output->stream != NULL);
  if (!output->stream)
    (void)close(descriptor);
}

static void
open_file(MienOutput *output, const char *path)
{
  g_autofree char *target = follow_links(path);
  GStatBuf status;

  output->replaces = g_stat(path, &status) == 0;
  note(output, output->replaces || errno == ENOENT);
  if (output->failure != 0)
    return;

  /* Renaming over a device or a pipe would destroy it, and /dev/stdout may lead to no name. */
  if (output->replaces && (!S_ISREG(status.st_mode) || !g_file_test(target, G_FILE_TEST_EXISTS))) {
    output->stream = g_fopen(path, "wbe");
    note(output, output->stream != NULL);
    return;
  }
  output->target = g_steal_pointer(&target);
  open_temporary(output, output->replaces ? status.st_mode & 0777 : 0666);
}

MienOutput *
mien_output_new_file(const char *path, GError **error)
{
  g_autoptr(MienOutput) output = mien_output_new_stream(NULL, path);

  output->owns_stream = TRUE;
  open_file(output, path);
  return mien_output_check(output, error) ? g_steal_pointer(&output) : NULL;
}

void
mien_output_free(MienOutput *output)
{
  if (output->stream && output->owns_stream)
    (void)fclose(output->stream);
  if (output->temporary)
    (void)g_unlink(output->temporary);
  if (output->memory)
    g_string_free(output->memory, TRUE);
  g_free(output->temporary);
  g_free(output->target);
  g_free(output->name);
  g_free(output);
}

gboolean
mien_output_is_file(const MienOutput *output)
{
  return output->target != NULL;
}

void
mien_output_write(MienOutput *output, const void *data, gsize length)
{
  if (length == 0 || output->failure != 0)
    return;
  if (output->memory)
    g_string_append_len(output->memory, data, (gssize)length);
  else
    note(output, fwrite(data, 1, length, output->stream) == length);
}

void
mien_output_write_bytes(MienOutput *output, GBytes *bytes)
{
  mien_output_write(output, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

gboolean
mien_output_check(const MienOutput *output, GError **error)
{
  return output->failure == 0 || mien_file_fail("write", output->name, output->failure, error);
}

gboolean
mien_output_close(MienOutput *output, GError **error)
{
  FILE *stream = g_steal_pointer(&output->stream);

  if (stream) {
    note(output, fflush(stream) == 0);
    /* A crash must not trade an old file for an empty one. Some file systems cannot sync. */
    if (output->temporary && output->replaces)
      note(output, fsync(fileno(stream)) == 0 || errno == EINVAL);
    if (output->owns_stream)
      note(output, fclose(stream) == 0);
  }
  return mien_output_check(output, error);
}

gboolean
mien_output_commit(MienOutput *output, GError **error)
{
  if (!mien_output_close(output, error))
    return FALSE;
  if (output->temporary)
    note(output, g_rename(output->temporary, output->target) == 0);
  if (output->failure == 0)
    g_clear_pointer(&output->temporary, g_free);
  return mien_output_check(output, error);
}

void
mien_output_retract(MienOutput *output)
{
  if (output->target && !output->temporary)
    (void)g_unlink(output->target);
}

GBytes *
mien_output_steal_bytes(MienOutput *output)
{
  return g_string_free_to_bytes(g_steal_pointer(&output->memory));
}
