#include "cli/pack-convert.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/output.h"
#include "cli/retarget.h"
#include "director/pack-folder.h"
#include "director/pack.h"

#define FBX ".fbx"

static gboolean
belongs_to_pack(const char *file)
{
  return g_ascii_strcasecmp(file, MIEN_PACK_LIST) == 0 ||
         g_ascii_strcasecmp(file, MIEN_PACK_MANIFEST) == 0 ||
         mien_pack_file_has_suffix(file, ".motion3.json") ||
         mien_pack_file_has_suffix(file, ".mtn");
}

static gboolean
convert_clip(const MienPackFolder *folder, const char *file, GHashTable *results, GError **error)
{
  g_autofree char *label = mien_pack_folder_label_file(folder, file);
  g_autofree char *stem = g_strndup(file, strlen(file) - strlen(FBX));
  g_autoptr(GBytes) fbx = mien_pack_folder_read(folder, file, MIEN_MAX_FBX_BYTES, error);
  GBytes *clip = fbx ? cli_retarget(fbx, label, error) : NULL;

  if (clip)
    g_hash_table_insert(results, g_strconcat(stem, ".motion3.json", NULL), clip);
  return clip != NULL;
}

static gboolean
convert_clips(const MienPackFolder *folder, GHashTable *results, GError **error)
{
  for (const char *const *file = mien_pack_folder_files(folder); *file; file++) {
    if (mien_pack_file_has_suffix(*file, FBX) && !convert_clip(folder, *file, results, error))
      return FALSE;
  }
  return g_hash_table_size(results) > 0 ||
         mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: no " FBX " files in this folder",
                   mien_pack_folder_label(folder));
}

static gboolean
copy_the_rest(const MienPackFolder *folder, GHashTable *results, GError **error)
{
  for (const char *const *file = mien_pack_folder_files(folder); *file; file++) {
    if (!belongs_to_pack(*file) || g_hash_table_contains(results, *file))
      continue;

    GBytes *bytes = mien_pack_folder_read(folder, *file, MIEN_MAX_TEXT_BYTES, error);
    if (!bytes)
      return FALSE;
    g_hash_table_insert(results, g_strdup(*file), bytes);
  }
  return TRUE;
}

/* No file is put in place until all are written. */
static gboolean
write_all(GHashTable *results, const char *target, GError **error)
{
  g_autoptr(GPtrArray) outputs = g_ptr_array_new_with_free_func((GDestroyNotify)mien_output_free);
  GHashTableIter iter;
  gpointer file;
  gpointer bytes;

  g_hash_table_iter_init(&iter, results);
  while (g_hash_table_iter_next(&iter, &file, &bytes)) {
    g_autofree char *path = g_build_filename(target, file, NULL);
    MienOutput *output = mien_output_new_file(path, error);

    if (!output)
      return FALSE;
    g_ptr_array_add(outputs, output);
    mien_output_write_bytes(output, bytes);
    if (!mien_output_close(output, error))
      return FALSE;
  }
  for (guint i = 0; i < outputs->len; i++) {
    if (!mien_output_commit(outputs->pdata[i], error))
      return FALSE;
  }
  return TRUE;
}

gboolean
cli_pack_convert(const char *source, const char *target, GError **error)
{
  g_autoptr(MienPackFolder) folder = mien_pack_folder_open(source, error);
  g_autoptr(GHashTable) results =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);

  return folder && convert_clips(folder, results, error) && copy_the_rest(folder, results, error) &&
         mien_file_make_folder(target, error) && write_all(results, target, error);
}
