/* An actor's package: loading it, and wearing its look under the actor's own. */
#include "actor.h"

/* While a package's look is inherited. The character keeps it, for all of its actors. */
#define OWN_LOOK_KEY "mien-gtk-own-look"

static const MienLook *
get_look(MienGtkWearer *self)
{
  return mien_character_get_look(mien_gtk_driver_of(self)->character);
}

/* The look as the app set it, without what the package adds. */
static const MienLook *
get_own_look(MienGtkWearer *self)
{
  const MienGtkDriver *driver = mien_gtk_driver_of(self);
  const MienLook *own = g_object_get_data(G_OBJECT(driver->character), OWN_LOOK_KEY);
  const MienLook *base = driver->package ? mien_package_get_look(driver->package) : NULL;

  if (!own || !base)
    return get_look(self);

  /* The app may have given the character itself another look since. */
  g_autoptr(MienLook) worn = mien_look_copy(own);
  mien_look_inherit(worn, base);
  return mien_look_equal(worn, get_look(self)) ? own : get_look(self);
}

static void
wear(MienGtkWearer *self, const MienLook *look)
{
  MienGtkDriver *driver = mien_gtk_driver_of(self);
  const MienLook *base = driver->package ? mien_package_get_look(driver->package) : NULL;
  g_autoptr(MienLook) worn = mien_look_copy(look);

  g_object_set_data_full(G_OBJECT(driver->character), OWN_LOOK_KEY,
                         base ? mien_look_copy(worn) : NULL, (GDestroyNotify)mien_look_free);
  if (base)
    mien_look_inherit(worn, base);
  mien_character_set_look(driver->character, worn);
}

static const char *
own_key(const MienGtkDriver *driver)
{
  return mien_look_get_key(get_own_look(MIEN_GTK_WEARER(driver->owner)));
}

static void
note_package(MienGtkDriver *driver, MienPackage *package)
{
  G_GNUC_UNUSED g_autoptr(MienPackage) old = driver->package;

  g_free(driver->loaded_key);
  driver->loaded_key = g_strdup(own_key(driver));
  driver->package = package ? mien_package_ref(package) : NULL;
  g_free(driver->loaded_path);
  driver->loaded_path = package ? g_strdup(driver->package_path) : NULL;
  if (package != old)
    g_object_notify(G_OBJECT(driver->owner), "package");
}

static gboolean
take_package(MienGtkDriver *driver, MienPackage *package, GError **error)
{
  g_autoptr(MienLook) own = mien_look_copy(get_own_look(MIEN_GTK_WEARER(driver->owner)));
  gboolean is_taken = TRUE;
  gboolean is_new = package != driver->package;

  g_object_freeze_notify(G_OBJECT(driver->owner));
  note_package(driver, package);
  if (is_new) {
    is_taken = mien_character_set_package(driver->character, package, error);
    wear(MIEN_GTK_WEARER(driver->owner), own);
    mien_gtk_driver_reset(driver);
  }
  g_object_thaw_notify(G_OBJECT(driver->owner));
  return is_taken;
}

void
mien_gtk_actor_drop_stale_package(MienGtkDriver *driver)
{
  if (driver->package && g_strcmp0(driver->package_path, driver->loaded_path) != 0 &&
      g_strcmp0(own_key(driver), driver->loaded_key) != 0)
    take_package(driver, NULL, NULL);
}

/* Takes the cancellable, which may be NULL. */
static void
set_loading(MienGtkDriver *driver, GCancellable *loading)
{
  g_autoptr(GCancellable) last = driver->loading;

  driver->loading = loading;
  g_cancellable_cancel(last);
  if (!last != !loading)
    g_object_notify(G_OBJECT(driver->owner), "loading");
}

static void
forget_path(MienGtkDriver *driver)
{
  set_loading(driver, NULL);
  mien_gtk_actor_set_text(driver, &driver->package_path, NULL, "package-path");
}

void
mien_gtk_actor_adopt_package(MienGtkDriver *driver)
{
  g_object_freeze_notify(G_OBJECT(driver->owner));
  forget_path(driver);
  note_package(driver, mien_character_get_package(driver->character));
  g_object_thaw_notify(G_OBJECT(driver->owner));
}

static gboolean
set_package(MienGtkDriver *driver, MienPackage *package, GError **error)
{
  MIEN_GTK_HOLD_OWNER(driver);
  g_object_freeze_notify(G_OBJECT(driver->owner));
  forget_path(driver);

  gboolean is_taken = take_package(driver, package, error);
  g_object_thaw_notify(G_OBJECT(driver->owner));
  return is_taken;
}

typedef struct {
  MienGtkDriver *driver; /* may be gone, once the load is cancelled */
  GCancellable *cancellable;
} Load;

static void
report_failure(MienGtkActor *actor, const GError *error)
{
  guint signal = g_signal_lookup("load-failed", MIEN_GTK_TYPE_ACTOR);

  if (g_signal_has_handler_pending(actor, signal, 0, TRUE))
    g_signal_emit(actor, signal, 0, error);
  else
    g_warning("%s:package-path: %s", G_OBJECT_TYPE_NAME(actor), error->message);
}

static void
on_loaded(GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Load *load = data;
  g_autoptr(GCancellable) cancellable = load->cancellable;
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPackage) package = mien_package_new_from_path_finish(result, &error);

  if (g_cancellable_is_cancelled(cancellable))
    return;

  g_autoptr(MienGtkActor) actor = g_object_ref(load->driver->owner);
  g_object_freeze_notify(G_OBJECT(actor));
  set_loading(load->driver, NULL);
  if (!package || !take_package(load->driver, package, &error))
    report_failure(actor, error);
  g_object_thaw_notify(G_OBJECT(actor));
}

void
mien_gtk_actor_load_package(MienGtkDriver *driver, const char *path)
{
  if (!path) {
    set_package(driver, NULL, NULL);
    return;
  }

  Load load = { driver, g_cancellable_new() };
  mien_package_new_from_path_async(path, load.cancellable, on_loaded,
                                   g_memdup2(&load, sizeof load));
  set_loading(driver, g_object_ref(load.cancellable));
  mien_gtk_actor_set_text(driver, &driver->package_path, path, "package-path");
  mien_gtk_actor_drop_stale_package(driver);
}

void
mien_gtk_actor_init_wearer(MienGtkWearerInterface *iface)
{
  iface->get_look = get_look;
  iface->get_own_look = get_own_look;
  iface->wear = wear;
}

/**
 * mien_gtk_actor_set_package:
 * @self: an actor
 * @package: (nullable): a package, or `NULL` for none
 * @error: return location for an error
 *
 * Sets [property@Actor:package], and gives up a load that is under way. Main thread only.
 *
 * Returns: whether the package can be shown
 */
gboolean
mien_gtk_actor_set_package(MienGtkActor *self, MienPackage *package, GError **error)
{
  g_return_val_if_fail(MIEN_GTK_IS_ACTOR(self), FALSE);

  return set_package(mien_gtk_driver_of(self), package, error);
}
