#include "base/output.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"

struct MienOutput {
  char *name;
  int failure; /* the first errno, or 0 */

  GString *memory;
  FILE *stream;
  MienStreamUse use;
};

static void
note(MienOutput *output, gboolean succeeded)
{
  if (!succeeded && output->failure == 0)
    output->failure = errno != 0 ? errno : EIO;
}

MienOutput *
mien_output_new_stream(FILE *stream, const char *name, MienStreamUse use)
{
  MienOutput *output = g_new0(MienOutput, 1);

  output->name = g_strdup(name);
  output->stream = stream;
  output->use = use;
  return output;
}

MienOutput *
mien_output_new_memory(void)
{
  MienOutput *output = mien_output_new_stream(NULL, "memory", MIEN_STREAM_BORROWED);

  output->memory = g_string_new(NULL);
  return output;
}

void
mien_output_free(MienOutput *output)
{
  if (output->stream && output->use != MIEN_STREAM_BORROWED)
    (void)fclose(output->stream);
  if (output->memory)
    g_string_free(output->memory, TRUE);
  g_free(output->name);
  g_free(output);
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
    /* Some file systems cannot sync. */
    if (output->use == MIEN_STREAM_SYNCED)
      note(output, fsync(fileno(stream)) == 0 || errno == EINVAL);
    if (output->use != MIEN_STREAM_BORROWED)
      note(output, fclose(stream) == 0);
  }
  return mien_output_check(output, error);
}

gsize
mien_output_get_length(const MienOutput *output)
{
  return output->memory->len;
}

GBytes *
mien_output_steal_bytes(MienOutput *output)
{
  return g_string_free_to_bytes(g_steal_pointer(&output->memory));
}
