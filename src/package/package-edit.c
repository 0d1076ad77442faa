/* New packages from old, for an editor. */
#include <string.h>

#include "base/error.h"
#include "base/json-parse.h"
#include "base/number.h"
#include "package/package.h"

static cJSON *
parse_record(const MienPackage *package)
{
  return mien_json_parse_for_printing(package->record);
}

/**
 * mien_package_dup_record:
 * @self: a package
 *
 * Gets its `character.json`, unknown keys and all; for a bare model or spec, the one that saving
 * would write.
 *
 * Returns: (transfer full): plain JSON in UTF-8, with no comments, however the file was saved
 */
char *
mien_package_dup_record(const MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  g_autoptr(cJSON) record = parse_record(self);
  g_autoptr(GBytes) text = mien_json_print_for_people(record);

  return g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
}

static gboolean
names_same_model(const MienPackage *package, const MienPackage *other)
{
  g_autoptr(cJSON) record = parse_record(package);
  g_autoptr(cJSON) other_record = parse_record(other);
  const cJSON *avatar = cJSON_GetObjectItemCaseSensitive(record, "avatar");
  const cJSON *other_avatar = cJSON_GetObjectItemCaseSensitive(other_record, "avatar");

  return package->type == other->type &&
         cJSON_Compare(cJSON_GetObjectItemCaseSensitive(avatar, "modelAssetId"),
                       cJSON_GetObjectItemCaseSensitive(other_avatar, "modelAssetId"), TRUE);
}

/**
 * mien_package_edit:
 * @self: a package
 * @record: the text of a `character.json`
 * @error: where to put the first error
 *
 * Makes a package of the same files with another record, which is checked as a loaded one is.
 * Nothing is written until [method@Package.save].
 *
 * Returns: (transfer full): the new package, or `NULL` on an error
 */
MienPackage *
mien_package_edit(const MienPackage *self, const char *record, GError **error)
{
  g_return_val_if_fail(self != NULL && record != NULL, NULL);

  g_autoptr(MienPackage) edited =
      mien_package_read_edited(self, g_bytes_new(record, strlen(record)));

  if (!mien_findings_check(edited->findings, error))
    return NULL;
  if (self->scan && !names_same_model(self, edited)) {
    mien_fail(error, MIEN_ERROR_INVALID_VALUE,
              "%s: 'type' and 'modelAssetId' cannot change until the model is saved as a package",
              self->source);
    return NULL;
  }
  return g_steal_pointer(&edited);
}

/* Writes only what the key does not pick anyway, so that a new key still picks the rest. */
static void
describe_look(const MienLook *look, cJSON *json)
{
  static const struct {
    const char *name;
    const char *(*get)(const MienLook *look);
  } traits[] = {
    { "shape", mien_look_get_shape },
    { "color", mien_look_get_color },
    { "face", mien_look_get_face },
    { "nose", mien_look_get_nose },
    { "faceColor", mien_look_get_face_color },
    { "variant", mien_look_get_variant },
  };
  g_autoptr(MienLook) plain = mien_look_new(NULL);

  mien_look_set_key(plain, mien_look_get_key(look), NULL);
  if (mien_look_get_key(look))
    cJSON_AddStringToObject(json, "key", mien_look_get_key(look));
  for (gsize i = 0; i < G_N_ELEMENTS(traits); i++) {
    if (g_strcmp0(traits[i].get(look), traits[i].get(plain)) != 0)
      cJSON_AddStringToObject(json, traits[i].name, traits[i].get(look));
  }
  if (mien_look_get_line_weight(look) != mien_look_get_line_weight(plain))
    cJSON_AddRawToObject(json, "lineWeight",
                         mien_number_text(mien_look_get_line_weight(look)).text);
  if (mien_look_get_grid(look) != mien_look_get_grid(plain))
    cJSON_AddNumberToObject(json, "grid", mien_look_get_grid(look));
}

/**
 * mien_package_new_for_look: (constructor)
 * @look: a look
 * @error: return location for an error
 *
 * Makes the package of a mark, with the id `mark` and no folder yet.
 *
 * Returns: (transfer full): the package, or `NULL` if the look has a shape that is not built in
 */
MienPackage *
mien_package_new_for_look(const MienLook *look, GError **error)
{
  g_return_val_if_fail(look != NULL, NULL);

  g_autoptr(MienPackage) blank = mien_package_new();
  g_autoptr(cJSON) record = cJSON_CreateObject();

  blank->root = mien_root_new_empty();
  blank->source = mien_root_locate(blank->root, MIEN_PACKAGE_RECORD);
  blank->owns_no_folder = TRUE;
  cJSON_AddNumberToObject(record, "schemaVersion", 1);
  cJSON_AddStringToObject(record, "id", "mark");
  cJSON_AddStringToObject(record, "name", "Mark");

  cJSON *avatar = cJSON_AddObjectToObject(record, "avatar");
  cJSON_AddStringToObject(avatar, "type", mien_avatar_type_names[MIEN_AVATAR_MARK]);
  describe_look(look, cJSON_AddObjectToObject(avatar, "look"));

  g_autoptr(MienPackage) package =
      mien_package_read_edited(blank, mien_json_print_for_people(record));
  return mien_findings_check(package->findings, error) ? g_steal_pointer(&package) : NULL;
}
