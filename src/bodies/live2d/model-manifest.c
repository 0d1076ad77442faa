#include "bodies/live2d/model-manifest.h"

#include <math.h>

#include "base/error.h"
#include "base/json.h"
#include "base/name.h"
#include "base/number.h"
#include "motion/clip.h"

/* What the generations call the same things. */
typedef struct {
  const char *moc, *textures, *physics, *pose, *motions, *expressions, *hit_areas;
  const char *file, *sound, *fade_in, *fade_out, *name, *id;
  double fade_units; /* to a second */
} Keys;

static const Keys CUBISM_2_KEYS = { "model",       "textures",  "physics", "pose",  "motions",
                                    "expressions", "hit_areas", "file",    "sound", "fade_in",
                                    "fade_out",    "name",      "id",      1000 };
static const Keys CUBISM_3_KEYS = { "Moc",         "Textures", "Physics", "Pose",  "Motions",
                                    "Expressions", "HitAreas", "File",    "Sound", "FadeInTime",
                                    "FadeOutTime", "Name",     "Id",      1 };

static cJSON *
member(const cJSON *object, const char *key)
{
  return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static cJSON *
if_text(cJSON *node)
{
  const char *text = cJSON_GetStringValue(node);

  return text && *text ? node : NULL;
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
  return cJSON_GetStringValue(if_text(member(object, key)));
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

static void
read_motion_group(MienManifest *manifest, const cJSON *group, const Keys *keys)
{
  cJSON *entry;

  cJSON_ArrayForEach (entry, group) {
    MienManifestMotion motion = {
      .group = group->string,
      .file = if_text(cJSON_IsString(entry) ? entry : member(entry, keys->file)),
      .sound = if_text(member(entry, keys->sound)),
      .fade_in = mien_loose_number(entry, keys->fade_in, -1) / keys->fade_units,
      .fade_out = mien_loose_number(entry, keys->fade_out, -1) / keys->fade_units,
    };

    g_array_append_val(manifest->motions, motion);
  }
}

/* Exporters write an empty list for an empty object, and the other way round. */
static void
check_type(MienManifest *manifest, const cJSON *node, cJSON_bool (*is_type)(const cJSON *))
{
  if (node && !is_type(node) && (node->child || cJSON_IsNumber(node) || if_text((cJSON *)node)))
    g_ptr_array_add(manifest->odd_keys, node->string);
}

static void
read_files(MienManifest *manifest, const cJSON *files, const Keys *keys)
{
  const cJSON *textures = mien_loose_list(files, keys->textures);
  const cJSON *groups = mien_loose_object(files, keys->motions);
  const cJSON *expressions = mien_loose_list(files, keys->expressions);
  cJSON *item;

  check_type(manifest, member(files, keys->physics), cJSON_IsString);
  check_type(manifest, member(files, keys->pose), cJSON_IsString);
  check_type(manifest, member(files, keys->motions), cJSON_IsObject);
  check_type(manifest, member(files, keys->expressions), cJSON_IsArray);
  manifest->moc = if_text(member(files, keys->moc));
  manifest->physics = if_text(member(files, keys->physics));
  manifest->pose = if_text(member(files, keys->pose));
  cJSON_ArrayForEach (item, textures)
    g_ptr_array_add(manifest->textures, if_text(item));
  cJSON_ArrayForEach (item, groups) {
    check_type(manifest, item, cJSON_IsArray);
    if (cJSON_IsArray(item))
      read_motion_group(manifest, item, keys);
  }
  cJSON_ArrayForEach (item, expressions) {
    MienManifestExpression expression = {
      mien_loose_text(item, keys->name),
      if_text(cJSON_IsString(item) ? item : member(item, keys->file))
    };

    if (expression.file)
      g_array_append_val(manifest->expressions, expression);
  }
}

static void
read_items(GArray *items, const cJSON *list, const Keys *keys)
{
  const cJSON *json;

  cJSON_ArrayForEach (json, list) {
    MienManifestItem item = { mien_loose_text(json, keys->id), mien_loose_text(json, keys->name),
                              mien_loose_number(json, "val",
                                                mien_loose_number(json, "value", NAN)) };

    if (item.id)
      g_array_append_val(items, item);
  }
}

static void
read_group_ids(GPtrArray *ids, const cJSON *groups, const char *name)
{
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
}

static void
read_cubism3(MienManifest *manifest, const cJSON *json, const cJSON *files)
{
  static const char *const EXTRAS[] = { "DisplayInfo", "UserData", "MotionSync" };

  manifest->generation = MIEN_CUBISM_3;
  manifest->has_unknown_version = mien_loose_number(json, "Version", 3) != 3;
  read_files(manifest, files, &CUBISM_3_KEYS);
  for (gsize i = 0; i < G_N_ELEMENTS(EXTRAS); i++) {
    if (mien_loose_text(files, EXTRAS[i]))
      g_ptr_array_add(manifest->extras, member(files, EXTRAS[i]));
  }
  read_items(manifest->hit_areas, mien_loose_list(json, CUBISM_3_KEYS.hit_areas), &CUBISM_3_KEYS);
  read_group_ids(manifest->blink_ids, mien_loose_list(json, "Groups"), "EyeBlink");
  read_group_ids(manifest->lip_ids, mien_loose_list(json, "Groups"), "LipSync");
}

static void
read_cubism2(MienManifest *manifest, const cJSON *json)
{
  const Keys *keys = &CUBISM_2_KEYS;

  manifest->generation = MIEN_CUBISM_2;
  manifest->name = mien_loose_text(json, keys->name);
  read_files(manifest, json, keys);
  read_items(manifest->hit_areas, mien_loose_list(json, keys->hit_areas), keys);
  read_items(manifest->initial_values, mien_loose_list(json, "init_param"), keys);
  read_items(manifest->initial_values, mien_loose_list(json, "init_params"), keys);
  read_items(manifest->initial_opacities, mien_loose_list(json, "init_parts_visible"), keys);
  read_items(manifest->initial_opacities, mien_loose_list(json, "init_opacities"), keys);
}

MienManifest *
mien_manifest_new(cJSON *json)
{
  MienManifest *manifest = g_new(MienManifest, 1);
  const cJSON *references = mien_loose_object(json, "FileReferences");

  *manifest = (MienManifest){
    .json = json,
    .textures = g_ptr_array_new(),
    .extras = g_ptr_array_new(),
    .motions = g_array_new(FALSE, FALSE, sizeof(MienManifestMotion)),
    .expressions = g_array_new(FALSE, FALSE, sizeof(MienManifestExpression)),
    .hit_areas = g_array_new(FALSE, FALSE, sizeof(MienManifestItem)),
    .initial_values = g_array_new(FALSE, FALSE, sizeof(MienManifestItem)),
    .initial_opacities = g_array_new(FALSE, FALSE, sizeof(MienManifestItem)),
    .blink_ids = g_ptr_array_new(),
    .lip_ids = g_ptr_array_new(),
    .odd_keys = g_ptr_array_new(),
  };
  if (references)
    read_cubism3(manifest, json, references);
  else
    read_cubism2(manifest, json);
  return manifest;
}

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

void
mien_manifest_check_keys(const MienManifest *manifest, MienLoader *loader)
{
  gboolean is_old = manifest->generation == MIEN_CUBISM_2;
  const Keys *keys = is_old ? &CUBISM_2_KEYS : &CUBISM_3_KEYS;
  const cJSON *files = is_old ? manifest->json : member(manifest->json, "FileReferences");
  const cJSON *groups = mien_loose_object(files, keys->motions);
  const cJSON *expressions = mien_loose_list(files, keys->expressions);
  const cJSON *group;
  const cJSON *entry;

  for (guint i = 0; i < manifest->odd_keys->len; i++) {
    g_autofree char *quoted = mien_quote(manifest->odd_keys->pdata[i]);

    mien_loader_report(loader, loader->asset->path, MIEN_SEVERITY_WARNING, "invalid-field",
                       "%s has a value of the wrong type, which is ignored", quoted);
  }
  find_typos(loader, manifest->json,
             is_old ? MIEN_JSON_KEYS("FileReferences", keys->hit_areas)
                    : MIEN_JSON_KEYS("Groups", keys->hit_areas));
  find_typos(loader, files,
             MIEN_JSON_KEYS(keys->moc, keys->textures, keys->physics, keys->pose, keys->motions,
                            keys->expressions));
  cJSON_ArrayForEach (group, groups) {
    cJSON_ArrayForEach (entry, group)
      find_typos(loader, entry, MIEN_JSON_KEYS(keys->file, keys->fade_in, keys->fade_out));
  }
  cJSON_ArrayForEach (entry, expressions)
    find_typos(loader, entry, MIEN_JSON_KEYS(keys->file, keys->name));
}

void
mien_manifest_free(MienManifest *manifest)
{
  cJSON_Delete(manifest->json);
  g_ptr_array_unref(manifest->textures);
  g_ptr_array_unref(manifest->extras);
  g_array_unref(manifest->motions);
  g_array_unref(manifest->expressions);
  g_array_unref(manifest->hit_areas);
  g_array_unref(manifest->initial_values);
  g_array_unref(manifest->initial_opacities);
  g_ptr_array_unref(manifest->blink_ids);
  g_ptr_array_unref(manifest->lip_ids);
  g_ptr_array_unref(manifest->odd_keys);
  g_free(manifest);
}
