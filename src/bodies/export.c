#include "bodies/export.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/limit.h"
#include "base/transaction.h"
#include "bodies/loader.h"

cJSON *
mien_record_new(const char *id, const char *name, const char *version, const char *type,
                const char *file)
{
  cJSON *record = cJSON_CreateObject();

  cJSON_AddNumberToObject(record, "schemaVersion", 1);
  cJSON_AddStringToObject(record, "id", id);
  cJSON_AddStringToObject(record, "name", name ? name : id);
  if (version)
    cJSON_AddStringToObject(record, "version", version);

  cJSON *avatar = cJSON_AddObjectToObject(record, "avatar");
  cJSON_AddStringToObject(avatar, "type", type);
  if (file)
    cJSON_AddStringToObject(avatar, "modelAssetId", file);
  return record;
}

static gboolean
write_file(MienTransaction *transaction, const char *folder, const char *place, GBytes *bytes,
           GError **error)
{
  g_autofree char *path = g_build_filename(folder, place, NULL);

  return mien_transaction_make_parent(transaction, path, error) &&
         mien_transaction_write(transaction, path, bytes, error);
}

gboolean
mien_export_package(const MienRoot *root, GHashTable *files, GHashTable *edits, GBytes *record,
                    const char *folder, GError **error)
{
  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  g_autoptr(GList) places = g_hash_table_get_keys(files);

  if (entries && g_dir_read_name(entries))
    return mien_file_fail("write", folder, ENOTEMPTY, error);
  if (!mien_root_check_unchanged(root, error) ||
      !mien_transaction_make_folder(transaction, folder, error))
    return FALSE;
  for (const GList *place = places; place; place = place->next) {
    if (g_ascii_strcasecmp(place->data, MIEN_PACKAGE_RECORD) == 0)
      continue;

    const char *path = g_hash_table_lookup(files, place->data);
    GBytes *edit = edits ? g_hash_table_lookup(edits, path) : NULL;
    g_autoptr(GBytes) bytes =
        edit ? g_bytes_ref(edit) : mien_root_read(root, path, MIEN_MAX_ASSET_BYTES, error);
    if (!bytes || !write_file(transaction, folder, place->data, bytes, error))
      return FALSE;
  }
  /* The record comes last, so that nothing can load half a package. */
  return write_file(transaction, folder, MIEN_PACKAGE_RECORD, record, error) &&
         mien_transaction_commit(transaction, error);
}
