#include "bodies/live2d/model-manifest.h"

#include <math.h>

#include "base/error.h"
#include "base/json.h"
#include "base/name.h"
#include "base/number.h"
#include "motion/clip.h"

static const MienManifestKeys CUBISM_2_KEYS = { "model",   "textures",    "physics",   "pose",
                                                "motions", "expressions", "hit_areas", "file",
                                                "sound",   "fade_in",     "fade_out",  "name",
                                                "id",      1000 };
static const MienManifestKeys CUBISM_3_KEYS = {
  "Moc",  "Textures", "Physics",    "Pose",        "Motions", "Expressions", "HitAreas",
  "File", "Sound",    "FadeInTime", "FadeOutTime", "Name",    "Id",          1
};

static cJSON *
member(const cJSON *object, const char *key)
{
  return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

cJSON *
mien_loose_object(const cJSON *object, const char *key)
{
  cJSON *node = member(object, key);

  return cJSON_IsObject(node) ? node : NULL;
}

cJSON *
mien_loose_list(const cJSON *object, const char *key)
{
  cJSON *node = member(object, key);

  return cJSON_IsArray(node) ? node : NULL;
}

const char *
mien_loose_text(const cJSON *object, const char *key)
{
  const char *text = cJSON_GetStringValue(member(object, key));

  return text && *text ? text : NULL;
}

double
mien_loose_number(const cJSON *object, const char *key, double fallback)
{
  const char *text = mien_loose_text(object, key);
  double value = cJSON_GetNumberValue(member(object, key));

  if (text && !mien_number_parse_list(text, &value, 1))
    return fallback;
  return fabs(value) <= MIEN_CLIP_LARGEST_NUMBER ? value : fallback;
}

/* A vtube.json has FileReferences too, but neither of these in it. */
gboolean
mien_manifest_recognize(const cJSON *json)
{
  const cJSON *references = member(json, "FileReferences");

  return member(references, "Moc") || member(references, "Textures") ||
         (mien_loose_text(json, "model") && mien_loose_list(json, "textures"));
}

MienManifest
mien_manifest_from_json(cJSON *json)
{
  cJSON *references = mien_loose_object(json, "FileReferences");

  return references ? (MienManifest){ json, references, &CUBISM_3_KEYS, FALSE }
                    : (MienManifest){ json, json, &CUBISM_2_KEYS, TRUE };
}

GPtrArray *
mien_manifest_list_group(const MienManifest *manifest, const char *name)
{
  const cJSON *groups = manifest->is_cubism2 ? NULL : mien_loose_list(manifest->json, "Groups");
  GPtrArray *ids = g_ptr_array_new();
  const cJSON *group;
  const cJSON *id;

  cJSON_ArrayForEach (group, groups) {
    const char *target = mien_loose_text(group, "Target");
    const char *own_name = mien_loose_text(group, "Name");
    const cJSON *list = mien_loose_list(group, "Ids");

    if (!own_name || !mien_name_equal(own_name, name) ||
        (target && !mien_name_equal(target, "Parameter")))
      continue;
    cJSON_ArrayForEach (id, list) {
      if (cJSON_IsString(id))
        g_ptr_array_add(ids, id->valuestring);
    }
  }
  return ids;
}

/* Exporters write an empty list for an empty object, and the other way round. */
static void
check_type(MienLoader *loader, const cJSON *node, cJSON_bool (*is_type)(const cJSON *))
{
  if (!node || is_type(node) ||
      !(node->child || cJSON_IsNumber(node) || (cJSON_IsString(node) && *node->valuestring)))
    return;

  g_autofree char *quoted = mien_quote(node->string);
  mien_loader_report(loader, loader->asset->path, MIEN_SEVERITY_WARNING, "invalid-field",
                     "%s has a value of the wrong type, which is ignored", quoted);
}

/* Warns of each key that is near to one which Mien reads, where that one is absent. */
static void
find_typos(MienLoader *loader, const cJSON *object, const char *const *keys)
{
  g_autoptr(GPtrArray) absent = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  for (const char *const *key = keys; *key; key++) {
    if (!member(object, *key))
      g_ptr_array_add(absent, (gpointer)*key);
  }
  for (const cJSON *item = cJSON_IsObject(object) ? object->child : NULL; item; item = item->next) {
    const char *meant = g_strv_contains(keys, item->string)
                            ? NULL
                            : mien_name_nearest((const char *const *)absent->pdata, item->string);
    g_autofree char *quoted = meant ? mien_quote(item->string) : NULL;

    if (meant)
      mien_loader_report(loader, loader->asset->path, MIEN_SEVERITY_WARNING, "unknown-key",
                         "unknown key %s; did you mean '%s'?", quoted, meant);
  }
}

static void
check_keys(const MienManifest *manifest, MienLoader *loader)
{
  const MienManifestKeys *keys = manifest->keys;
  const cJSON *groups = mien_loose_object(manifest->files, keys->motions);
  const cJSON *expressions = mien_loose_list(manifest->files, keys->expressions);
  const cJSON *group;
  const cJSON *entry;

  check_type(loader, member(manifest->files, keys->physics), cJSON_IsString);
  check_type(loader, member(manifest->files, keys->pose), cJSON_IsString);
  check_type(loader, member(manifest->files, keys->motions), cJSON_IsObject);
  check_type(loader, member(manifest->files, keys->expressions), cJSON_IsArray);
  cJSON_ArrayForEach (group, groups)
    check_type(loader, group, cJSON_IsArray);
  find_typos(loader, manifest->json,
             MIEN_JSON_KEYS(manifest->is_cubism2 ? "FileReferences" : "Groups", keys->hit_areas));
  find_typos(loader, manifest->files,
             MIEN_JSON_KEYS(keys->moc, keys->textures, keys->physics, keys->pose, keys->motions,
                            keys->expressions));
  cJSON_ArrayForEach (group, groups) {
    cJSON_ArrayForEach (entry, group)
      find_typos(loader, entry, MIEN_JSON_KEYS(keys->file, keys->fade_in, keys->fade_out));
  }
  cJSON_ArrayForEach (entry, expressions)
    find_typos(loader, entry, MIEN_JSON_KEYS(keys->file, keys->name));
}

gboolean
mien_manifest_check(const MienManifest *manifest, MienLoader *loader, MienSeverity if_no_moc)
{
  const char *path = loader->asset->path;
  MienFormat format = mien_format_of_json(manifest->json, MIEN_FORMAT_MANIFEST);

  if (!cJSON_IsObject(manifest->json)) {
    mien_loader_report(loader, path, if_no_moc, "malformed-json",
                       "not a Live2D manifest: expected an object");
    return FALSE;
  }
  check_keys(manifest, loader);
  if (!manifest->is_cubism2 && mien_loose_number(manifest->json, "Version", 3) != 3)
    mien_loader_report(loader, path, MIEN_SEVERITY_WARNING, "unsupported-version",
                       "Version: read as 3, which Cubism 3 to 5 write");
  if (mien_loose_text(manifest->files, manifest->keys->moc))
    return TRUE;
  /* A manifest has "Groups" too, which is all that tells a pose file. */
  if (format == MIEN_FORMAT_MANIFEST || format == MIEN_FORMAT_UNKNOWN || format == MIEN_FORMAT_POSE)
    mien_loader_report(loader, path, if_no_moc, "missing-moc",
                       "names no moc, under either 'FileReferences.Moc' or 'model'");
  else
    mien_loader_report(loader, path, if_no_moc, "missing-moc", "this is %s, not %s",
                       mien_format_describe(format), mien_format_describe(MIEN_FORMAT_MANIFEST));
  return FALSE;
}

void
mien_manifest_set(const MienManifest *manifest, const char *key, cJSON *value)
{
  cJSON_DeleteItemFromObjectCaseSensitive(manifest->files, key);
  cJSON_AddItemToObject(manifest->files, key, value);
}
