#include "package/package.h"

#include "base/error.h"
#include "base/findings.h"
#include "character/character-private.h"

/**
 * MienPackage:
 *
 * A character in a folder: its look, its clips and expressions, what they are bound to, and a
 * voice and a persona for the host. Immutable, so any number of characters and threads may share
 * one.
 */
G_DEFINE_BOXED_TYPE(MienPackage, mien_package, mien_package_ref, mien_package_unref)

const char *const mien_avatar_type_names[] = { "mark", "live2d-cubism", "lowpoly", NULL };

MienPackage *
mien_package_new(void)
{
  MienPackage *self = g_atomic_rc_box_new0(MienPackage);

  self->used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->display.scale = 1;
  self->profile = mien_profile_new();
  self->clip_library = mien_clip_library_new();
  self->findings = mien_findings_new();
  return self;
}

void
mien_package_set_stored(MienPackage *self, const char *path, GBytes *bytes)
{
  self->stored = g_atomic_rc_box_new(MienStoredRecord);
  g_mutex_init(&self->stored->lock);
  self->stored->path = g_strdup(path);
  self->stored->bytes = g_bytes_ref(bytes);
  mien_root_forget(self->root, path);
}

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
  g_clear_pointer(&self->model, mien_model_unref);
  g_free(self->model_folder);
  g_clear_pointer(&self->scan, mien_scan_unref);
  g_clear_pointer(&self->sculpture, mien_sculpture_unref);
  mien_profile_unref(self->profile);
  mien_clip_library_unref(self->clip_library);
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
keep_if_sound(MienPackage *self, GError **error)
{
  if (mien_findings_check(self->findings, error))
    return self;
  mien_package_unref(self);
  return NULL;
}

/**
 * mien_package_new_from_path:
 * @path: (type filename): a package's folder, or its `character.json`
 * @error: where to put the first error; [method@Registry.validate] lists them all
 *
 * Loads a package. A Live2D manifest, or a folder with one model below it and no
 * `character.json`, loads as a package with the profile that [struct@Scan] suggests. A low-poly
 * spec, as `.spec.py` or JSON, loads as a package with the default look.
 *
 * Returns: (transfer full): the package, or `NULL` on an error
 */
MienPackage *
mien_package_new_from_path(const char *path, GError **error)
{
  g_return_val_if_fail(path != NULL, NULL);

  return keep_if_sound(mien_package_read(path, NULL), error);
}

/**
 * mien_package_new_from_resource:
 * @resource_path: a package's folder, a Live2D model or a low-poly spec, in a registered resource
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

  return keep_if_sound(mien_package_read_resource(resource_path), error);
}

/* The task turns the result of a read that was cut short into G_IO_ERROR_CANCELLED. */
static void
load_in_thread(GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  MienPackage *self = keep_if_sound(mien_package_read(path, cancellable), &error);

  if (self)
    g_task_return_pointer(task, self, (GDestroyNotify)mien_package_unref);
  else
    g_task_return_error(task, error);
}

/**
 * mien_package_new_from_path_async:
 * @path: (type filename): a package's folder, or its `character.json`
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
 * Gets the look of a mark or a low-poly avatar.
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

gboolean
mien_package_check_shown(const MienPackage *self, GError **error)
{
  return self->type == MIEN_AVATAR_MARK || self->model || self->sculpture ||
         mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "%s: this Mien cannot show an avatar of type '%s'", self->source,
                   mien_avatar_type_names[self->type]);
}

/**
 * mien_character_set_package:
 * @self: a character
 * @package: (nullable): a package, or `NULL` for the default mark
 * @error: where to put an error
 *
 * Gives a character the look, clips, expressions and bindings of a package. It keeps its state and
 * its emotion. An avatar of a type that cannot be shown is an error, which changes nothing.
 *
 * Returns: `TRUE` on success
 */
gboolean
mien_character_set_package(MienCharacter *self, MienPackage *package, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  if (package && !mien_package_check_shown(package, error))
    return FALSE;
  mien_character_take_package(self, package);
  mien_character_set_look(self, package ? package->look : NULL);
  mien_character_announce(self, NULL);
  return TRUE;
}
