/* A scanned model as a package: its own files under avatar/, and a record with the suggestions. */
#include <string.h>

#include "base/file.h"
#include "base/json-parse.h"
#include "character/draft.h"
#include "character/model-find.h"
#include "character/package.h"
#include "character/scan.h"
#include "character/suggest.h"

/* How much of their paths all the files have in common, up to a '/'. */
static gsize
measure_shared_folder(const MienModelFiles *files)
{
  g_autoptr(GList) paths = g_hash_table_get_keys(files->used);
  gsize length = strlen(files->path);

  for (const GList *path = paths; path; path = path->next) {
    while (length > 0 &&
           (files->path[length - 1] != '/' || strncmp(files->path, path->data, length) != 0))
      length--;
  }
  return length;
}

static char *
place_in_package(const char *path, gsize shared)
{
  g_autofree char *valid = g_utf8_make_valid(path + shared, -1);

  return g_strconcat("avatar/", valid, NULL);
}

/* The manifest's name, or its folder's if that is one that any model may have. */
static char *
make_id(const MienScan *self)
{
  g_autofree char *stem = mien_model_file_stem(self->files->path);
  g_autofree char *source = mien_root_locate(self->root, self->files->path);
  g_autofree char *full = g_canonicalize_filename(source, NULL);
  g_autofree char *folder = g_path_get_dirname(full);

  if (*stem && !g_str_equal(stem, "model") && !g_str_equal(stem, "index"))
    return g_steal_pointer(&stem);
  return g_filename_display_basename(folder);
}

GBytes *
mien_scan_write_record(const MienScan *self)
{
  const MienModelFiles *files = self->files;
  g_autoptr(cJSON) record = cJSON_CreateObject();
  g_autofree char *id = make_id(self);
  g_autofree char *manifest = place_in_package(files->path, measure_shared_folder(files));
  const char *name = mien_loose_text(files->vtube, "Name");

  if (!name && files->manifest)
    name = files->manifest->name;
  cJSON_AddNumberToObject(record, "schemaVersion", 1);
  cJSON_AddStringToObject(record, "id", id);
  cJSON_AddStringToObject(record, "name", name ? name : id);
  cJSON_AddStringToObject(record, "version", "1");

  cJSON *avatar = cJSON_AddObjectToObject(record, "avatar");
  cJSON_AddStringToObject(avatar, "type", mien_avatar_type_names[MIEN_AVATAR_LIVE2D]);
  cJSON_AddStringToObject(avatar, "modelAssetId", manifest);
  mien_suggest_bindings(files, avatar);
  return mien_json_print_for_people(record);
}

static gboolean
write_file(const MienScan *self, MienDraft *draft, const char *path, gsize shared, GError **error)
{
  g_autofree char *place = place_in_package(path, shared);

  if (!self->files->is_respelt || !g_str_equal(path, self->files->path))
    return mien_draft_copy(draft, place, self->root, path, error);

  g_autoptr(GBytes) manifest = mien_json_print_for_people(self->files->manifest->json);
  return mien_draft_write(draft, place, manifest, error);
}

static gboolean
write_files(const MienScan *self, GBytes *record, MienDraft *draft, GError **error)
{
  g_autoptr(GList) paths = g_hash_table_get_keys(self->files->used);
  gsize shared = measure_shared_folder(self->files);

  for (const GList *path = paths; path; path = path->next) {
    if (!write_file(self, draft, path->data, shared, error))
      return FALSE;
  }
  return mien_draft_write(draft, MIEN_PACKAGE_RECORD, record, error);
}

gboolean
mien_scan_save_with_record(const MienScan *self, GBytes *record, const char *folder, GError **error)
{
  g_autofree char *target = g_canonicalize_filename(folder, NULL);
  g_autofree char *parent = g_path_get_dirname(target);

  if (!mien_file_make_folder(parent, error))
    return FALSE;

  g_autoptr(MienDraft) draft = mien_draft_new(folder, error);
  return draft && write_files(self, record, draft, error) && mien_draft_commit(draft, error);
}

/**
 * mien_scan_save_package:
 * @self: a scan
 * @folder: (type filename): a folder that is empty or does not exist
 * @error: where to put an error, which may be the scan's first
 *
 * Writes a package with the suggested profile, which can be moved anywhere. Only the model's own
 * files are copied, and they must still be there. The package appears whole or not at all.
 *
 * Returns: `TRUE` on success
 */
gboolean
mien_scan_save_package(const MienScan *self, const char *folder, GError **error)
{
  g_return_val_if_fail(self != NULL && folder != NULL, FALSE);

  g_autoptr(GBytes) record =
      mien_findings_check(self->files->findings, error) ? mien_scan_write_record(self) : NULL;

  return record && mien_scan_save_with_record(self, record, folder, error);
}
