/* The constructors of a pack. */
#include "base/name.h"
#include "director/pack-read.h"

#define DEFAULT_PACK "default"

MienPack *
mien_pack_default(void)
{
  static MienPack *pack;
  static gsize made;

  if (g_once_init_enter(&made)) {
    GError *error = NULL;
    g_autoptr(MienPackFolder) folder = mien_pack_folder_open_built_in(DEFAULT_PACK, &error);

    pack = folder ? mien_pack_read(folder, NULL, &error) : NULL;
    /* A broken built-in file is a fault of the build. */
    if (!pack)
      g_error("%s", error ? error->message : DEFAULT_PACK);
    g_once_init_leave(&made, TRUE);
  }
  return pack;
}

static MienPack *
load_folder(const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr(MienPackFolder) folder = mien_pack_folder_open(path, error);

  return folder ? mien_pack_read(folder, cancellable, error) : NULL;
}

/**
 * mien_pack_new_from_path:
 * @path: (type filename): a pack's folder
 * @error: return location for an error
 *
 * Reads a pack and all its clips. What is amiss but does not stop it from playing is told by
 * [method@Pack.list_warnings].
 *
 * Returns: (transfer full): the pack, or `NULL` on failure
 */
MienPack *
mien_pack_new_from_path(const char *path, GError **error)
{
  g_return_val_if_fail(path != NULL, NULL);

  return load_folder(path, NULL, error);
}

static void
load_in_thread(GTask *task, gpointer unused, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  MienPack *pack = load_folder(path, cancellable, &error);

  if (pack)
    g_task_return_pointer(task, pack, (GDestroyNotify)mien_pack_unref);
  else
    g_task_return_error(task, error);
}

/**
 * mien_pack_new_from_path_async:
 * @path: (type filename): a pack's folder
 * @cancellable: (nullable): a way to give up
 * @callback: (scope async): called in this thread's main context when the load ends
 * @user_data: data for @callback
 *
 * Does the work of [ctor@Pack.new_from_path] on another thread.
 */
void
mien_pack_new_from_path_async(const char *path, GCancellable *cancellable,
                              GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail(path != NULL);

  g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, user_data);

  g_task_set_task_data(task, g_strdup(path), g_free);
  g_task_run_in_thread(task, load_in_thread);
}

/**
 * mien_pack_new_from_path_finish:
 * @result: what the callback was given
 * @error: return location for an error
 *
 * Ends a call of [func@Pack.new_from_path_async].
 *
 * Returns: (transfer full): the pack, or `NULL` on failure
 */
MienPack *
mien_pack_new_from_path_finish(GAsyncResult *result, GError **error)
{
  g_return_val_if_fail(g_task_is_valid(result, NULL), NULL);

  return g_task_propagate_pointer(G_TASK(result), error);
}

/**
 * mien_pack_new_from_resource:
 * @resource_path: the path of a folder in a registered `GResource`
 * @error: return location for an error
 *
 * Reads a pack that is compiled into the program.
 *
 * Returns: (transfer full): the pack, or `NULL` on failure
 */
MienPack *
mien_pack_new_from_resource(const char *resource_path, GError **error)
{
  g_return_val_if_fail(resource_path != NULL, NULL);

  g_autoptr(MienPackFolder) folder = mien_pack_folder_open_resource(resource_path, error);

  return folder ? mien_pack_read(folder, NULL, error) : NULL;
}

/**
 * mien_pack_new_built_in:
 * @name: `default`, or a personality: `perky` or `mellow`
 * @error: return location for an error
 *
 * Gets a pack that comes with the library. Every character has the emotes of `default` already.
 *
 * Returns: (transfer full): the pack, or `NULL` if there is none of that name
 */
MienPack *
mien_pack_new_built_in(const char *name, GError **error)
{
  g_return_val_if_fail(name != NULL, NULL);

  if (mien_name_equal(name, DEFAULT_PACK))
    return mien_pack_ref(mien_pack_default());

  g_autoptr(MienPackFolder) folder = mien_pack_folder_open_built_in(name, error);
  return folder ? mien_pack_read(folder, NULL, error) : NULL;
}
