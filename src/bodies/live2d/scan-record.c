/* A scanned model as a package, whose record has the suggestions. */
#include "base/json-parse.h"
#include "bodies/live2d/model-find.h"
#include "bodies/live2d/scan.h"
#include "bodies/live2d/suggest.h"
#include "package/package.h"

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
  g_autofree char *manifest = mien_scan_place_manifest(self);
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

/**
 * mien_scan_save_package:
 * @self: a scan
 * @folder: (type filename): a folder that is empty or does not exist
 * @error: where to put an error, which may be the scan's first
 *
 * Writes a package with the suggested profile, which can be moved anywhere. Only the model's own
 * files and its terms of use are copied, and they must be as they were scanned. The package appears
 * whole or not at all.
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
