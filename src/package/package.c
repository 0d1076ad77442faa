#include "package/package.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/json-comments.h"
#include "base/limit.h"
#include "base/number.h"
#include "base/terms.h"
#include "bodies/image/kind.h"
#include "face/look.h"

/**
 * MienPackage:
 *
 * A character in a folder: its look, its clips and expressions, what they are bound to, and a
 * voice and a persona for the host. Immutable, so any number of characters and threads may share
 * one.
 */
G_DEFINE_BOXED_TYPE(MienPackage, mien_package, mien_package_ref, mien_package_unref)

static void
stored_record_clear(gpointer data)
{
  MienStoredRecord *stored = data;

  g_mutex_clear(&stored->lock);
  g_free(stored->path);
  g_bytes_unref(stored->bytes);
}

/**
 * mien_package_ref:
 * @self: a package
 *
 * Adds a reference.
 *
 * Returns: (transfer full): the package
 */
MienPackage *
mien_package_ref(MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_atomic_rc_box_acquire(self);
}

static void
package_clear(gpointer data)
{
  MienPackage *self = data;

  g_clear_pointer(&self->root, mien_root_free);
  g_free(self->source);
  g_bytes_unref(self->record);
  if (self->stored)
    g_atomic_rc_box_release_full(self->stored, stored_record_clear);
  g_hash_table_unref(self->used);
  g_free(self->id);
  g_free(self->name);
  g_free(self->voice);
  g_free(self->persona);
  mien_look_free(self->look);
  g_object_unref(self->catalog);
  g_clear_pointer(&self->asset, mien_asset_unref);
  mien_profile_unref(self->profile);
  mien_clip_library_unref(self->clip_library);
  g_clear_pointer(&self->wardrobe, mien_wardrobe_unref);
  mien_findings_unref(self->findings);
}

/**
 * mien_package_unref:
 * @self: (transfer full): a package
 *
 * Drops a reference.
 */
void
mien_package_unref(MienPackage *self)
{
  g_return_if_fail(self != NULL);

  g_atomic_rc_box_release_full(self, package_clear);
}

static MienPackage *
keep_if_valid(MienPackage *self, GError **error)
{
  if (mien_findings_check(self->findings, error))
    return self;
  mien_package_unref(self);
  return NULL;
}

/**
 * mien_package_new_from_path:
 * @path: (type filename): a package's folder or zip, or its `character.json`
 * @error: where to put the first error; [method@Registry.validate] lists them all
 *
 * Loads a package. A Live2D manifest, or a folder with one model below it and no
 * `character.json`, loads as a package with the profile that [struct@Scan] suggests. A low-poly
 * spec, as `.spec.py` or JSON, loads as a package with the default look, and so does a PNG, JPEG or
 * WebP picture. A zip counts as a folder.
 *
 * A model reads no file outside the folder that is given. For one that shares files with its
 * siblings, give `ROOT#MODEL`, such as `family#a/pip.model3.json`.
 *
 * Returns: (transfer full): the package, or `NULL` on an error
 */
MienPackage *
mien_package_new_from_path(const char *path, GError **error)
{
  g_return_val_if_fail(path != NULL, NULL);

  return keep_if_valid(mien_package_read(path, NULL), error);
}

/**
 * mien_package_new_from_resource:
 * @resource_path: a package's folder, a model, a spec or a picture, in a registered resource
 * @error: where to put the first error
 *
 * Loads a package that is compiled into the program.
 *
 * Returns: (transfer full): the package, or `NULL` on an error
 */
MienPackage *
mien_package_new_from_resource(const char *resource_path, GError **error)
{
  g_return_val_if_fail(resource_path != NULL, NULL);

  return keep_if_valid(mien_package_read_resource(resource_path), error);
}

/* The task turns the result of a read that was cut short into G_IO_ERROR_CANCELLED. */
static void
load_in_thread(GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  MienPackage *self = keep_if_valid(mien_package_read(path, cancellable), &error);

  if (self)
    g_task_return_pointer(task, self, (GDestroyNotify)mien_package_unref);
  else
    g_task_return_error(task, error);
}

/**
 * mien_package_new_from_path_async:
 * @path: (type filename): a package's folder or zip, or its `character.json`
 * @cancellable: (nullable): stops the load between two files
 * @callback: (scope async): calls [ctor@Package.new_from_path_finish]
 * @user_data: for the callback
 *
 * Loads a package on another thread.
 */
void
mien_package_new_from_path_async(const char *path, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail(path != NULL);

  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);

  g_task_set_task_data(task, g_strdup(path), g_free);
  g_task_run_in_thread(task, load_in_thread);
}

/**
 * mien_package_new_from_path_finish:
 * @result: what the callback was given
 * @error: where to put the first error, or `G_IO_ERROR_CANCELLED`
 *
 * Ends [func@Package.new_from_path_async].
 *
 * Returns: (transfer full): the package, or `NULL` on an error
 */
MienPackage *
mien_package_new_from_path_finish(GAsyncResult *result, GError **error)
{
  g_return_val_if_fail(g_task_is_valid(result, NULL), NULL);

  return g_task_propagate_pointer(G_TASK(result), error);
}

/**
 * mien_package_get_id:
 * @self: a package
 *
 * Gets what tells the package from others in a registry.
 *
 * Returns: the id
 */
const char *
mien_package_get_id(const MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->id;
}

/**
 * mien_package_get_name:
 * @self: a package
 *
 * Gets the name to show to people.
 *
 * Returns: the name, or the id if it has none
 */
const char *
mien_package_get_name(const MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->name;
}

/**
 * mien_package_get_look:
 * @self: a package
 *
 * Gets the look of a mark, a low-poly avatar or a picture.
 *
 * Returns: (transfer none) (nullable): the look, or `NULL` for a Live2D model
 */
const MienLook *
mien_package_get_look(const MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->look;
}

/**
 * mien_package_get_voice:
 * @self: a package
 *
 * Gets the voice preset, for a host that synthesizes speech.
 *
 * Returns: (nullable): `voice/voice.json` as strict JSON, or `NULL` if there is none
 */
const char *
mien_package_get_voice(const MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->voice;
}

/**
 * mien_package_get_persona:
 * @self: a package
 *
 * Gets the persona, whose meaning is up to the host.
 *
 * Returns: (nullable): the persona as strict JSON, or `NULL` if there is none
 */
const char *
mien_package_get_persona(const MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->persona;
}

/**
 * mien_package_get_findings:
 * @self: a package
 *
 * Gets the warnings that loading gave.
 *
 * Returns: (transfer none): the findings
 */
MienFindings *
mien_package_get_findings(const MienPackage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->findings;
}

/**
 * mien_package_has_file:
 * @self: a package
 * @path: (type filename): any path
 *
 * Tells whether a path leads to a file that the package names, such as a texture, under whatever
 * name. Ask before you export a picture to a path that a user chose.
 *
 * Returns: whether to write there would damage the package
 *
 * Since: 1.1
 */
gboolean
mien_package_has_file(const MienPackage *self, const char *path)
{
  g_return_val_if_fail(self != NULL && path != NULL, FALSE);

  g_autoptr(GList) used = g_hash_table_get_keys(self->used);

  for (const GList *own = used; own; own = own->next) {
    if (mien_root_is_same_file(self->root, own->data, path))
      return TRUE;
  }
  return self->stored && mien_root_is_same_file(self->root, self->stored->path, path);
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

  g_autoptr(cJSON) record = mien_json_parse_for_printing(self->record);
  g_autoptr(GBytes) text = mien_json_print_for_people(record);

  return g_strndup(g_bytes_get_data(text, NULL), g_bytes_get_size(text));
}

static gboolean
names_same_model(const MienPackage *package, const MienPackage *other)
{
  g_autoptr(cJSON) record = mien_json_parse_for_printing(package->record);
  g_autoptr(cJSON) other_record = mien_json_parse_for_printing(other->record);
  const cJSON *avatar = cJSON_GetObjectItemCaseSensitive(record, "avatar");
  const cJSON *other_avatar = cJSON_GetObjectItemCaseSensitive(other_record, "avatar");

  return package->kind == other->kind &&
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
      keep_if_valid(mien_package_read_edited(self, g_bytes_new(record, strlen(record))), error);

  if (edited && self->needs_import && !names_same_model(self, edited)) {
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
  g_autoptr(MienLook) written = mien_look_new(NULL);

  mien_look_set_key(written, mien_look_get_key(look), NULL);
  if (mien_look_get_key(look))
    cJSON_AddStringToObject(json, "key", mien_look_get_key(look));
  for (MienTrait trait = MIEN_FIRST_PRESET_TRAIT; trait < MIEN_TRAIT_COUNT; trait++) {
    const MienOption *option = &mien_traits[trait].option;
    const char *text = mien_look_text(look, trait);

    /* The variant names its series. */
    if (trait == MIEN_TRAIT_SERIES || g_strcmp0(text, mien_look_text(written, trait)) == 0)
      continue;
    cJSON_AddItemToObject(json, option->key, mien_option_write(option, text));
    /* Later traits may follow from this one, as the acting does from the face. */
    mien_look_set_text(written, trait, text, NULL);
  }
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

  g_autoptr(MienRoot) root = mien_root_new_empty();
  g_autofree char *source = mien_root_locate(root, MIEN_PACKAGE_RECORD);
  const MienPackage blank = { .root = root, .source = source, .is_bare = TRUE };
  g_autoptr(cJSON) record = mien_record_new("mark", "Mark", NULL, mien_mark_kind.name, NULL);

  describe_look(look, cJSON_AddObjectToObject(cJSON_GetObjectItem(record, "avatar"), "look"));
  return keep_if_valid(mien_package_read_edited(&blank, mien_json_print_for_people(record)), error);
}

/**
 * mien_package_new_for_image: (constructor)
 * @image: a picture, which is copied
 * @error: return location for an error
 *
 * Makes a package whose body is a picture in memory, with the id `picture` and no folder yet.
 *
 * Returns: (transfer full): the package, or `NULL` if there is not the memory
 *
 * Since: 1.1
 */
MienPackage *
mien_package_new_for_image(const MienImage *image, GError **error)
{
  g_return_val_if_fail(image != NULL, NULL);

  g_autoptr(MienAsset) asset = mien_image_asset_new(image, error);

  if (!asset)
    return NULL;

  g_autoptr(cJSON) record =
      mien_record_new(asset->id, "Picture", NULL, asset->kind->name, asset->path);
  const MienPackage blank = { .root = asset->root,
                              .source = asset->path,
                              .asset = asset,
                              .is_bare = TRUE,
                              .needs_import = TRUE };
  return keep_if_valid(mien_package_read_edited(&blank, mien_json_print_for_people(record)), error);
}

static gboolean
is_own_file(const char *path)
{
  static const char *const OWN_FOLDERS[] = { "avatar/", "voice/", "persona/" };

  for (gsize i = 0; i < G_N_ELEMENTS(OWN_FOLDERS); i++) {
    if (g_ascii_strncasecmp(path, OWN_FOLDERS[i], strlen(OWN_FOLDERS[i])) == 0)
      return TRUE;
  }
  return !strchr(path, '/') && mien_path_is_terms(path);
}

/* A key of the host's own may name a file, such as a thumbnail. */
static void
add_named_files(GHashTable *paths, const MienRoot *root, const cJSON *json)
{
  g_autofree char *found = NULL;

  if (cJSON_IsString(json) &&
      mien_root_resolve(root, NULL, json->valuestring, &found) == MIEN_PATH_FILE)
    g_hash_table_add(paths, g_steal_pointer(&found));
  for (const cJSON *child = json->child; child; child = child->next)
    add_named_files(paths, root, child);
}

static gboolean
save_copy(const MienPackage *self, GBytes *record, const char *folder, GError **error)
{
  g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GList) used = g_hash_table_get_keys(self->used);

  for (const GList *path = used; path; path = path->next)
    g_hash_table_add(paths, g_strdup(path->data));
  if (!self->is_bare) {
    g_autoptr(GArray) entries = mien_root_scan(self->root, "", error);
    g_autoptr(cJSON) json = mien_json_parse_for_printing(self->record);

    if (!entries)
      return FALSE;
    for (guint i = 0; i < entries->len; i++) {
      const char *path = g_array_index(entries, MienRootEntry, i).path;

      if (is_own_file(path))
        g_hash_table_add(paths, g_strdup(path));
    }
    add_named_files(paths, self->root, json);
  }
  return mien_export_package(self->root, paths, NULL, record, folder, error);
}

static gboolean
save_in_place(const MienPackage *self, GBytes *record, const char *folder, GError **error)
{
  MienStoredRecord *stored = self->stored;
  g_autofree char *path = g_build_filename(folder, stored->path, NULL);

  if (!mien_root_check_unchanged(self->root, error))
    return FALSE;

  g_autoptr(GBytes) now = mien_root_probe(self->root, stored->path, MIEN_MAX_TEXT_BYTES);
  if (!now || !g_bytes_equal(now, stored->bytes))
    return mien_root_fail_changed(self->root, stored->path, error);
  if (!mien_file_write(path, record, error))
    return FALSE;
  g_bytes_unref(stored->bytes);
  stored->bytes = g_bytes_ref(record);
  return TRUE;
}

/**
 * mien_package_save:
 * @self: a package
 * @folder: (type filename): a folder that is empty or does not exist, or the package's own
 * @error: where to put an error
 *
 * Writes a copy that can be moved anywhere: `character.json` with its comments and unknown keys,
 * the files that it names, the folders `avatar`, `voice` and `persona`, and any terms of use.
 * Symbolic links become the files that they lead to. The copy appears whole or not at all. A Live2D
 * model that was loaded without a package is written as [method@Scan.save_package] does, and a
 * low-poly spec or a picture without the files beside it.
 *
 * In its own folder, only `character.json` is replaced, atomically.
 *
 * It fails if a file that the package was loaded from has changed since, or if it would replace a
 * `character.json` that has.
 *
 * Returns: `TRUE` on success
 */
gboolean
mien_package_save(const MienPackage *self, const char *folder, GError **error)
{
  g_return_val_if_fail(self != NULL && folder != NULL, FALSE);

  if (self->needs_import)
    return self->kind->import(self->asset, self->record, folder, error);
  if (self->asset && !mien_root_check_unchanged(self->asset->root, error))
    return FALSE;
  if (!self->stored)
    return save_copy(self, self->record, folder, error);

  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->stored->lock);
  g_autoptr(GBytes) record = mien_json_carry_comments(self->stored->bytes, self->record);
  return mien_root_is_folder(self->root, folder) ? save_in_place(self, record, folder, error)
                                                 : save_copy(self, record, folder, error);
}
