/* A scan as JSON. Its files are named from the manifest's folder, however that was reached. */
#include "base/number.h"
#include "bodies/live2d/hints.h"
#include "bodies/live2d/model-find.h"
#include "bodies/live2d/suggest.h"
#include "director/capabilities.h"

static const char *const SPEED_NAMES[MIEN_SPEED_COUNT] = { "normal", "fast", "slow" };

static void
add_path(cJSON *object, const char *key, const MienAsset *asset, const char *path)
{
  g_autofree char *relative = mien_model_file_relative(path, asset->path);
  g_autofree char *shown = g_utf8_make_valid(relative, -1);

  cJSON_AddStringToObject(object, key, shown);
}

static void
add_model(cJSON *json, const MienModel *model)
{
  cJSON_AddNumberToObject(json, "generation", model->rig->generation);
  cJSON_AddNumberToObject(json, "mocVersion", model->rig->version);

  cJSON *areas = cJSON_AddArrayToObject(json, "hitAreas");
  for (guint i = 0; i < model->hit_areas->len; i++)
    cJSON_AddItemToArray(areas,
                         cJSON_CreateString(g_array_index(model->hit_areas, MienHitArea, i).name));
}

static void
add_clips(cJSON *json, const MienAsset *asset)
{
  cJSON *groups = cJSON_AddObjectToObject(json, "motionGroups");
  g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < asset->clip_library->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(asset->clip_library->clips, MienListedClip, i);
    cJSON *entry = cJSON_CreateObject();

    if (!g_hash_table_contains(lists, listed->group))
      g_hash_table_insert(lists, listed->group, cJSON_AddArrayToObject(groups, listed->group));
    cJSON_AddNumberToObject(entry, "index", listed->index);
    add_path(entry, "file", asset, listed->file);
    cJSON_AddRawToObject(entry, "duration", mien_number_text(listed->clip->duration).text);
    if (mien_asset_get_model(asset))
      cJSON_AddBoolToObject(entry, "movesNothing",
                            !mien_model_shows_clip(mien_asset_get_model(asset), listed->clip));
    cJSON_AddItemToArray(g_hash_table_lookup(lists, listed->group), entry);
  }
}

static void
add_changes(cJSON *entry, const MienModel *model, const MienExpression *expression)
{
  g_autoptr(GArray) changes = mien_model_list_changes(model, expression);
  cJSON *list = cJSON_AddArrayToObject(entry, "changes");

  for (guint i = 0; i < changes->len; i++)
    cJSON_AddItemToArray(list,
                         cJSON_CreateString(g_array_index(changes, MienParameterChange, i).name));
}

static void
add_expressions(cJSON *json, const MienAsset *asset)
{
  const GArray *expressions = asset->clip_library->expressions;
  cJSON *list = cJSON_AddArrayToObject(json, "expressions");

  for (guint i = 0; i < expressions->len; i++) {
    const MienListedExpression *listed = &g_array_index(expressions, MienListedExpression, i);
    cJSON *entry = cJSON_CreateObject();

    cJSON_AddStringToObject(entry, "id", listed->id);
    add_path(entry, "file", asset, listed->file);
    if (mien_asset_get_model(asset))
      add_changes(entry, mien_asset_get_model(asset), listed->expression);
    cJSON_AddItemToArray(list, entry);
  }
}

static void
add_parameters(cJSON *json, const MienModel *model)
{
  guint count = model ? model->rig->parameter_count : 0;
  g_autofree MienParameter *parameters = g_new0(MienParameter, count + 1);

  for (guint i = 0; i < count; i++) {
    const MienRigParameter *own = &model->rig->parameters[i];

    parameters[i] = (MienParameter){ .id = own->id,
                                     .min = own->min,
                                     .max = own->max,
                                     .initial = own->initial,
                                     .role = model->roles[i] };
  }
  for (guint i = 0; model && i < model->blink_group->len; i++)
    parameters[g_array_index(model->blink_group, int, i)].blinks = TRUE;
  for (guint i = 0; model && i < model->lip_group->len; i++)
    parameters[g_array_index(model->lip_group, int, i)].talks = TRUE;
  mien_capabilities_add_parameters(
      json, &(MienBody){ .parameters = parameters, .parameter_count = count });
}

static void
add_families(cJSON *json, const MienAsset *asset)
{
  cJSON *list = cJSON_AddArrayToObject(json, "families");
  g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < asset->clip_library->clips->len; i++) {
    const char *file = g_array_index(asset->clip_library->clips, MienListedClip, i).file;
    g_autofree char *name = NULL;
    MienSpeed speed = mien_hint_speed(file, &name);
    g_autofree char *folder = mien_model_file_folder(file);
    g_autofree char *key = g_strconcat(folder, name, NULL);
    cJSON *family = g_hash_table_lookup(families, key);

    if (!family) {
      family = cJSON_CreateObject();
      cJSON_AddStringToObject(family, "name", name);
      cJSON_AddItemToArray(list, family);
      g_hash_table_insert(families, g_steal_pointer(&key), family);
    }
    if (!cJSON_HasObjectItem(family, SPEED_NAMES[speed]))
      add_path(family, SPEED_NAMES[speed], asset, file);
  }
  /* A name and one file are no family. */
  for (cJSON *family = list->child, *next; family; family = next) {
    next = family->next;
    if (cJSON_GetArraySize(family) <= 2)
      cJSON_Delete(cJSON_DetachItemViaPointer(list, family));
  }
}

void
mien_model_describe(const MienAsset *asset, cJSON *object)
{
  g_autoptr(MienClipLibrary) no_clips = mien_clip_library_new();
  const MienAsset nothing = { .data = &(MienModelFiles){ 0 }, .clip_library = no_clips };
  const MienModel *model = mien_asset_get_model(asset);

  if (!asset)
    asset = &nothing;
  if (model)
    add_model(object, model);
  add_clips(object, asset);
  add_families(object, asset);
  add_expressions(object, asset);
  add_parameters(object, model);
  mien_model_suggest_bindings(asset, cJSON_AddObjectToObject(object, "suggested"));
}
