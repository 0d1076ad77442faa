/* The model of a package, and how it is placed. */
#include "base/findings.h"
#include "bodies/live2d/model-find.h"
#include "package/package-reader.h"

#define SMALLEST_SCALE 0.01
#define LARGEST_SCALE 100
#define LARGEST_OFFSET 100
#define CENTER 0.5

static void
add_paths(GHashTable *set, GHashTable *paths)
{
  g_autoptr(GList) keys = g_hash_table_get_keys(paths);

  for (const GList *key = keys; key; key = key->next)
    g_hash_table_add(set, g_strdup(key->data));
}

/* The clip library is copied, since the profile may name more clips by their files. */
static void
adopt(MienPackageReader *reader, const MienModelFiles *files)
{
  MienPackage *package = reader->package;

  mien_findings_add_all(package->findings, files->findings);
  add_paths(package->used, files->used);
  mien_clip_library_unref(package->clip_library);
  package->clip_library = mien_clip_library_copy(files->clip_library);
  for (guint i = 0; i < files->clip_library->clips->len; i++)
    g_hash_table_add(reader->clips_tried,
                     g_strdup(g_array_index(files->clip_library->clips, MienListedClip, i).file));
  package->model = files->model ? mien_model_ref(files->model) : NULL;
  package->model_folder = mien_model_file_folder(files->path);
}

/* Other programs write the center, which is what Mien uses. */
static void
check_anchor(MienDocument *record, MienJson display, const char *key)
{
  if (cJSON_GetNumberValue(mien_json_get(display, key).node) != CENTER)
    mien_document_check_unread(record, display, MIEN_JSON_KEYS(key),
                               "a model is scaled about its center; move it by an offset");
}

static void
read_display(MienDocument *record, MienJson json, MienDisplay *display)
{
  mien_document_check_keys(record, json,
                           MIEN_JSON_KEYS("scale", "offsetX", "offsetY", "anchorX", "anchorY"));
  check_anchor(record, json, "anchorX");
  check_anchor(record, json, "anchorY");
  display->scale = mien_json_number(mien_json_get(json, "scale"), SMALLEST_SCALE, LARGEST_SCALE, 1);
  display->offset_x =
      mien_json_number(mien_json_get(json, "offsetX"), -LARGEST_OFFSET, LARGEST_OFFSET, 0);
  display->offset_y =
      mien_json_number(mien_json_get(json, "offsetY"), -LARGEST_OFFSET, LARGEST_OFFSET, 0);
}

void
mien_package_read_model(MienDocument *record, MienJson avatar)
{
  MienPackageReader *reader = record->reader;
  MienPackage *package = reader->package;

  read_display(record, mien_json_get(avatar, "display"), &package->display);
  if (package->scan) {
    adopt(reader, package->scan->files);
    return;
  }

  g_autofree char *path = mien_document_find_file(record, mien_json_require(avatar, "modelAssetId"),
                                                  MIEN_FOLDERS("", "avatar/"), MIEN_SEVERITY_ERROR);
  if (path && package->type == MIEN_AVATAR_LOWPOLY) {
    mien_package_read_spec(reader, path);
  } else if (path) {
    g_autoptr(MienModelFiles) files =
        mien_model_files_get(package->root, path, MIEN_TEXTURES_DECODED, reader->cancellable);

    adopt(reader, files);
  }
}
