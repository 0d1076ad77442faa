#include "bodies/live2d/toggles.h"

#include "bodies/live2d/model-find.h"

static GHashTable *
index_by_file(const MienClipLibrary *library)
{
  GHashTable *expressions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  /* Backwards, so that the first of two files with one name stays. */
  for (guint i = library->expressions->len; i-- > 0;) {
    const MienListedExpression *listed =
        &g_array_index(library->expressions, MienListedExpression, i);

    g_hash_table_insert(expressions, mien_model_file_key(listed->file), listed->expression);
  }
  return expressions;
}

static MienExpression *
find_by_file(GHashTable *expressions, const char *file)
{
  g_autofree char *key = file ? mien_model_file_key(file) : NULL;

  return key ? g_hash_table_lookup(expressions, key) : NULL;
}

GArray *
mien_toggles_list_aliases(const cJSON *vtube, const MienClipLibrary *library)
{
  g_autoptr(GHashTable) expressions = index_by_file(library);
  GArray *aliases = g_array_new(FALSE, FALSE, sizeof(MienAlias));
  const cJSON *hotkeys = mien_loose_list(vtube, "Hotkeys");
  const cJSON *hotkey;

  cJSON_ArrayForEach (hotkey, hotkeys) {
    MienAlias alias = { mien_loose_text(hotkey, "Name"),
                        find_by_file(expressions, mien_loose_text(hotkey, "File")) };

    if (alias.name && alias.expression)
      g_array_append_val(aliases, alias);
  }
  return aliases;
}

void
mien_toggles_suggest_wear(const MienAsset *asset, cJSON *object)
{
  const MienModelFiles *files = asset->data;
  g_autoptr(GHashTable) expressions = index_by_file(asset->clip_library);
  g_autoptr(MienWardrobe) wardrobe = mien_wardrobe_new(asset->clip_library, asset->aliases);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(cJSON) wear = cJSON_CreateArray();
  const cJSON *saved = mien_loose_list(files->vtube, "SavedActiveExpressions");
  const cJSON *file;

  cJSON_ArrayForEach (file, saved) {
    char *name =
        g_hash_table_lookup(wardrobe->names, find_by_file(expressions, cJSON_GetStringValue(file)));

    if (name && g_hash_table_add(seen, name))
      cJSON_AddItemToArray(wear, cJSON_CreateString(name));
  }
  if (wear->child)
    cJSON_AddItemToObject(object, "wear", g_steal_pointer(&wear));
}
