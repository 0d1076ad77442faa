#include "bodies/export.h"

#include <errno.h>
#include <string.h>

#include "base/file.h"
#include "base/limit.h"
#include "base/transaction.h"
#include "bodies/loader.h"

static const char *const DOCUMENT_ENDINGS[] = {
  ".txt", ".md", ".pdf", ".html", ".htm", ".rtf", ".doc", ".docx", ".url",
};

/* In English, Japanese, Chinese and Korean. */
static const char *const TERMS_WORDS[] = {
  "licen",  "readme", "read me",  "read_me", "read-me", "terms", "copying",    "copyright",
  "notice", "credit", "eula",     "rules",   "規約",    "利用",  "ライセンス", "著作",
  "お読み", "読んで", "はじめに", "注意",    "説明",    "使用",  "说明",       "說明",
  "须知",   "須知",   "必读",     "必看",    "协议",    "協議",  "条款",       "條款",
  "许可",   "授权",   "授權",     "版权",    "声明",    "약관",  "라이선스",
};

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

gboolean
mien_path_is_terms(const char *path)
{
  g_autofree char *base = g_path_get_basename(path);
  g_autofree char *name = g_ascii_strdown(base, -1);
  gboolean is_document = !strchr(name, '.') || g_str_has_prefix(name, "licen");

  /* A name in another encoding cannot be read, and losing the terms is the worse mistake. */
  if (!g_utf8_validate(name, -1, NULL))
    return mien_path_has_ending(name, ".txt");
  for (gsize i = 0; i < G_N_ELEMENTS(DOCUMENT_ENDINGS); i++)
    is_document = is_document || mien_path_has_ending(name, DOCUMENT_ENDINGS[i]);
  for (gsize i = 0; is_document && i < G_N_ELEMENTS(TERMS_WORDS); i++) {
    if (strstr(name, TERMS_WORDS[i]))
      return TRUE;
  }
  return FALSE;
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
