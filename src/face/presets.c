#include "face/presets.h"

#include "base/limit.h"
#include "base/name.h"
#include "face/look.h"

#define SCHEMA_VERSION 1

static void
free_traits(gpointer traits)
{
  mien_traits_clear(traits);
  g_free(traits);
}

MienNameMap *
mien_presets_new(void)
{
  return mien_name_map_new(free_traits);
}

static void
read_preset(MienNameMap *name_map, MienJson json, MienCatalog *catalog)
{
  g_autoptr(MienLook) look = mien_look_new(catalog);
  MienTraits *traits = g_new0(MienTraits, 1);
  GError *error = NULL;
  const char *twin;

  if (!mien_name_check(json.key, &error))
    mien_json_take_error(json, error);
  if (mien_name_map_find(name_map, json.key, &twin))
    mien_json_fail(json, "this is the same name as '%s'", twin);
  mien_json_allow_keys(json, mien_trait_keys() + MIEN_FIRST_PRESET_TRAIT);
  mien_look_read_text(look, json);
  for (MienTrait trait = MIEN_FIRST_PRESET_TRAIT; trait < MIEN_TRAIT_COUNT; trait++) {
    if (mien_json_exists(mien_json_get(json, mien_traits[trait].option.key)))
      mien_look_read_trait(look, trait, json);
  }
  mien_look_collect_traits(look, traits);
  mien_name_map_put(name_map, json.key, traits);
}

MienNameMap *
mien_presets_read(MienJsonReader *reader, MienCatalog *catalog, GError **error)
{
  g_autoptr(MienNameMap) name_map = mien_presets_new();
  MienJson root = mien_json_reader_root(reader);

  mien_json_check_format(root, MIEN_FORMAT_PRESETS);
  mien_json_check_version(root, SCHEMA_VERSION);
  mien_json_allow_keys(root, MIEN_JSON_KEYS("schemaVersion", "presets"));

  MienJson presets = mien_json_require(root, "presets");
  mien_json_check_count(presets, MIEN_MAX_PRESETS, "presets");
  MIEN_JSON_FOREACH (member, mien_json_first_member(presets))
    read_preset(name_map, member, catalog);
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&name_map) : NULL;
}

const MienNameMap *
mien_builtin_presets(void)
{
  static MienNameMap *presets;
  static gsize loaded;

  if (g_once_init_enter(&loaded)) {
    MienJsonReader *reader = mien_data_open("shapes/presets.json");

    presets = mien_presets_read(reader, NULL, NULL);
    mien_data_close(reader);
    g_once_init_leave(&loaded, TRUE);
  }
  return presets;
}
