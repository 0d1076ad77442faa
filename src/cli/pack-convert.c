/* mien-pack-convert, which `mien pack convert` runs. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/root.h"
#include "base/transaction.h"
#include "cli/cli.h"
#include "cli/guard.h"
#include "cli/retarget.h"
#include "director/pack.h"

#define FBX ".fbx"
/* What earlier runs wrote, as sha256sum lists it. */
#define SUMS_NAME "converted.sha256"
#define SUMS_START "^[0-9a-f]{64}  "

static gboolean
belongs_to_pack(const char *file)
{
  return g_ascii_strcasecmp(file, MIEN_PACK_LIST) == 0 ||
         g_ascii_strcasecmp(file, MIEN_PACK_MANIFEST) == 0 ||
         mien_pack_file_has_suffix(file, ".motion3.json") ||
         mien_pack_file_has_suffix(file, ".mtn");
}

static gboolean
convert_clip(const MienRoot *folder, const char *file, GHashTable *results, GError **error)
{
  g_autofree char *label = mien_root_display_name(folder, file);
  g_autofree char *stem = g_strndup(file, strlen(file) - strlen(FBX));
  g_autoptr(GBytes) fbx = mien_root_read(folder, file, MIEN_MAX_FBX_BYTES, error);
  GBytes *clip = fbx ? cli_retarget(fbx, label, error) : NULL;

  if (clip)
    g_hash_table_insert(results, g_strconcat(stem, ".motion3.json", NULL), clip);
  return clip != NULL;
}

static gboolean
convert_clips(const MienRoot *folder, char **files, GHashTable *results, GError **error)
{
  for (char **file = files; *file; file++) {
    if (mien_pack_file_has_suffix(*file, FBX) && !convert_clip(folder, *file, results, error))
      return FALSE;
  }

  g_autofree char *label = mien_root_display_name(folder, "");
  return g_hash_table_size(results) > 0 ||
         mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: no " FBX " files in this folder", label);
}

static gboolean
copy_the_rest(const MienRoot *folder, char **files, GHashTable *results, GError **error)
{
  for (char **file = files; *file; file++) {
    if (!belongs_to_pack(*file) || g_hash_table_contains(results, *file))
      continue;

    GBytes *bytes = mien_root_read(folder, *file, MIEN_MAX_TEXT_BYTES, error);
    if (!bytes)
      return FALSE;
    g_hash_table_insert(results, g_strdup(*file), bytes);
  }
  return TRUE;
}

static char *
make_sum_line(const char *file, GBytes *bytes)
{
  g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);

  return g_strconcat(sum, "  ", file, NULL);
}

static gboolean
is_as_written(const char *path, const char *file, GHashTable *sums)
{
  g_autoptr(GBytes) bytes = mien_file_probe(path, MIEN_MAX_TEXT_BYTES);
  g_autofree char *line = bytes ? make_sum_line(file, bytes) : NULL;

  return line && g_strcmp0(line, g_hash_table_lookup(sums, file)) == 0;
}

/* A file that is the same already is left alone: in place, it is the user's own. */
static gboolean
write_file(MienTransaction *transaction, const char *target, const char *file, GBytes *bytes,
           GHashTable *sums, GError **error)
{
  g_autofree char *path = g_build_filename(target, file, NULL);

  if (mien_file_holds(path, bytes))
    return TRUE;
  if (g_file_test(path, G_FILE_TEST_EXISTS) && !is_as_written(path, file, sums))
    return mien_file_refuse_foreign(path, error);
  g_hash_table_insert(sums, g_strdup(file), make_sum_line(file, bytes));
  return mien_transaction_write(transaction, path, bytes, error);
}

/* The lines, by their files. */
static GHashTable *
read_sums(const char *path, GError **error)
{
  g_autofree char *text = NULL;

  if (!mien_file_read_own(path, SUMS_START, &text, error))
    return NULL;

  GHashTable *sums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_auto(GStrv) lines = g_strsplit_set(text ? text : "", "\r\n", -1);
  for (char **line = lines; *line; line++) {
    const char *gap = strstr(*line, "  ");

    if (gap)
      g_hash_table_insert(sums, g_strdup(gap + 2), g_strdup(*line));
  }
  return sums;
}

static gboolean
write_sums(MienTransaction *transaction, const char *path, GHashTable *sums, GError **error)
{
  g_autoptr(GList) files = g_list_sort(g_hash_table_get_keys(sums), (GCompareFunc)strcmp);
  GString *text = g_string_new(NULL);

  for (const GList *file = files; file; file = file->next)
    g_string_append_printf(text, "%s\n", (char *)g_hash_table_lookup(sums, file->data));

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  return !files || mien_transaction_write(transaction, path, bytes, error);
}

static gboolean
write_all(GHashTable *results, const char *target, GError **error)
{
  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  g_autofree char *sums_path = g_build_filename(target, SUMS_NAME, NULL);
  g_autoptr(GHashTable) sums = read_sums(sums_path, error);
  GHashTableIter iter;
  gpointer file;
  gpointer bytes;

  if (!sums || !mien_transaction_make_folder(transaction, target, error))
    return FALSE;
  g_hash_table_iter_init(&iter, results);
  while (g_hash_table_iter_next(&iter, &file, &bytes)) {
    if (!write_file(transaction, target, file, bytes, sums, error))
      return FALSE;
  }
  return write_sums(transaction, sums_path, sums, error) &&
         mien_transaction_commit(transaction, error);
}

static gboolean
convert(const char *source, const char *target, GError **error)
{
  g_autoptr(MienRoot) folder = mien_root_new(source, error);
  g_auto(GStrv) files = folder ? mien_root_list_files(folder, error) : NULL;
  g_autoptr(GHashTable) results =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);

  return files && convert_clips(folder, files, results, error) &&
         copy_the_rest(folder, files, results, error) && write_all(results, target, error);
}

int
main(int count, char **arguments)
{
  g_autoptr(GError) error = NULL;

  (void)setlocale(LC_ALL, "");
  cli_guard_files();
  g_set_prgname("mien pack");

  gboolean is_done = count == 3 ? convert(arguments[1], arguments[2], &error)
                                : cli_fail_usage(&error, "run this as 'mien pack convert'");
  return is_done ? EXIT_SUCCESS : cli_report(error);
}
