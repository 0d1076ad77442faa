#include "base/file.h"

#include <errno.h>
#include <gio/gio.h>
#include <stdint.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/transaction.h"

#define CHUNK_BYTES 65536
#define MIB ((gsize)1 << 20)

static GMutex inputs_lock;
static GHashTable *inputs; /* names by identify(); NULL unless they are tracked */

static char *
identify(const GStatBuf *status)
{
  return g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

void
mien_file_track_inputs(void)
{
  inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void
mien_file_note_input(const GStatBuf *status, const char *name)
{
  if (!inputs || !S_ISREG(status->st_mode))
    return;
  g_mutex_lock(&inputs_lock);
  g_hash_table_insert(inputs, identify(status), g_filename_display_name(name));
  g_mutex_unlock(&inputs_lock);
}

gboolean
mien_file_check_not_input(const GStatBuf *status, const char *name, GError **error)
{
  if (!inputs)
    return TRUE;

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&inputs_lock);
  g_autofree char *identity = identify(status);
  g_autofree char *shown = g_filename_display_name(name);
  const char *input = g_hash_table_lookup(inputs, identity);

  if (input)
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                "%s: cannot write: that would replace an input, %s", shown, input);
  return !input;
}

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

static GBytes *
read_stream(FILE *stream, const char *name, gsize limit, MienReadUse use, GError **error)
{
  GStatBuf status;
  gboolean is_regular = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
  gsize expected = is_regular ? (gsize)status.st_size : CHUNK_BYTES;
  g_autofree char *contents = NULL;
  gsize length = 0;

  if (is_regular && use == MIEN_READ_INPUT)
    mien_file_note_input(&status, name);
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
mien_file_read_stream(FILE *stream, const char *name, gsize limit, GError **error)
{
  return read_stream(stream, name, limit, MIEN_READ_INPUT, error);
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
mien_file_read_full(const char *path, const char *name, gsize limit, MienReadUse use,
                    GError **error)
{
  FILE *stream = g_fopen(path, "rbe");

  if (!stream) {
    mien_file_fail("read", name, errno, error);
    return NULL;
  }

  GBytes *bytes = read_stream(stream, name, limit, use, error);
  (void)fclose(stream);
  return bytes;
}

GBytes *
mien_file_read(const char *path, gsize limit, GError **error)
{
  return mien_file_read_full(path, path, limit, MIEN_READ_INPUT, error);
}

gboolean
mien_file_refuse_foreign(const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name(path);

  g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
              "%s: cannot write: that would replace a file that is not as Mien wrote it; move it "
              "away, or write elsewhere",
              name);
  return FALSE;
}

GBytes *
mien_file_probe(const char *path, gsize limit)
{
  return g_file_test(path, G_FILE_TEST_IS_REGULAR)
             ? mien_file_read_full(path, path, limit, MIEN_READ_PROBE, NULL)
             : NULL;
}

gboolean
mien_file_read_own(const char *path, const char *pattern, char **text, GError **error)
{
  g_autoptr(GBytes) bytes = mien_file_probe(path, MIEN_MAX_INDEX_BYTES);

  *text = bytes ? g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) : NULL;
  if (*text ? g_regex_match_simple(pattern, *text, G_REGEX_RAW, 0)
            : !g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_DIR))
    return TRUE;
  g_clear_pointer(text, g_free);
  return mien_file_refuse_foreign(path, error);
}

gboolean
mien_file_holds(const char *path, GBytes *bytes)
{
  g_autoptr(GBytes) held = mien_file_probe(path, g_bytes_get_size(bytes));

  return held && g_bytes_equal(held, bytes);
}

gboolean
mien_file_write_stream(FILE *stream, const char *name, GBytes *bytes, GError **error)
{
  g_autoptr(MienOutput) output = mien_output_new_stream(stream, name, MIEN_STREAM_BORROWED);

  mien_output_write_bytes(output, bytes);
  return mien_output_close(output, error);
}

gboolean
mien_file_write(const char *path, GBytes *bytes, GError **error)
{
  g_autoptr(MienTransaction) transaction = mien_transaction_new();

  return mien_transaction_write(transaction, path, bytes, error) &&
         mien_transaction_commit(transaction, error);
}

gboolean
mien_file_make_folder(const char *path, GError **error)
{
  return g_mkdir_with_parents(path, 0777) == 0 ||
         mien_file_fail("make the folder", path, errno, error);
}

gboolean
mien_path_has_ending(const char *path, const char *ending)
{
  gsize length = strlen(path);

  return length >= strlen(ending) &&
         g_ascii_strcasecmp(path + length - strlen(ending), ending) == 0;
}

/* Some systems also store an accent apart from its letter, and people leave spaces round names. */
char *
mien_path_fold(const char *name)
{
  if (!g_utf8_validate(name, -1, NULL))
    return g_ascii_strdown(name, -1);

  g_autofree char *folded = g_utf8_casefold(name, -1);
  return g_utf8_normalize(g_strstrip(folded), -1, G_NORMALIZE_DEFAULT);
}
