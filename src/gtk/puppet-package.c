/* A puppet's package, and the host's own traits on top of its look. */
#include "puppet.h"

const MienLook *
mien_gtk_puppet_own_look(const MienGtkPuppet *puppet)
{
  const MienLook *shown = mien_character_get_look(puppet->character);

  if (!puppet->own_look)
    return shown;

  /* The host may have given the character itself another look since. */
  g_autoptr(MienLook) worn = mien_look_copy(puppet->own_look);
  mien_look_inherit(worn, mien_package_get_look(puppet->package));
  return mien_look_equal(worn, shown) ? puppet->own_look : shown;
}

void
mien_gtk_puppet_wear(MienGtkPuppet *puppet, const MienLook *look)
{
  const MienLook *base = puppet->package ? mien_package_get_look(puppet->package) : NULL;
  g_autoptr(MienLook) worn = mien_look_copy(look);

  mien_look_free(puppet->own_look);
  puppet->own_look = base ? mien_look_copy(worn) : NULL;
  if (base)
    mien_look_inherit(worn, base);
  mien_character_set_look(puppet->character, worn);
}

static gboolean
take_package(MienGtkPuppet *puppet, MienPackage *package, GError **error)
{
  g_autoptr(MienLook) own = mien_look_copy(mien_gtk_puppet_own_look(puppet));

  if (package == puppet->package)
    return TRUE;
  if (!mien_character_set_package(puppet->character, package, error))
    return FALSE;
  g_clear_pointer(&puppet->package, mien_package_unref);
  puppet->package = package ? mien_package_ref(package) : NULL;
  mien_gtk_puppet_wear(puppet, own);
  mien_gtk_puppet_recast(puppet);
  g_object_notify(G_OBJECT(puppet->owner), "package");
  return TRUE;
}

/* Takes the cancellable, which may be NULL. */
static void
set_loading(MienGtkPuppet *puppet, GCancellable *loading)
{
  g_autoptr(GCancellable) last = puppet->loading;

  puppet->loading = loading;
  g_cancellable_cancel(last);
  if (!last != !loading)
    g_object_notify(G_OBJECT(puppet->owner), "loading");
}

static void
set_path(MienGtkPuppet *puppet, const char *path)
{
  if (g_strcmp0(puppet->package_path, path) == 0)
    return;
  g_free(puppet->package_path);
  puppet->package_path = g_strdup(path);
  g_object_notify(G_OBJECT(puppet->owner), "package-path");
}

gboolean
mien_gtk_puppet_set_package(MienGtkPuppet *puppet, MienPackage *package, GError **error)
{
  MIEN_GTK_HOLD_OWNER(puppet);
  g_object_freeze_notify(G_OBJECT(puppet->owner));

  gboolean is_taken = take_package(puppet, package, error);
  if (is_taken) {
    set_loading(puppet, NULL);
    set_path(puppet, NULL);
  }
  g_object_thaw_notify(G_OBJECT(puppet->owner));
  return is_taken;
}

typedef struct {
  MienGtkPuppet *puppet; /* may be gone, once the load is cancelled */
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

  g_autoptr(MienGtkActor) actor = g_object_ref(load->puppet->owner);
  g_object_freeze_notify(G_OBJECT(actor));
  set_loading(load->puppet, NULL);
  if (!package || !take_package(load->puppet, package, &error))
    report_failure(actor, error);
  g_object_thaw_notify(G_OBJECT(actor));
}

void
mien_gtk_puppet_load_package(MienGtkPuppet *puppet, const char *path)
{
  if (!path) {
    mien_gtk_puppet_set_package(puppet, NULL, NULL);
    return;
  }

  Load load = { puppet, g_cancellable_new() };
  mien_package_new_from_path_async(path, load.cancellable, on_loaded,
                                   g_memdup2(&load, sizeof load));
  set_loading(puppet, g_object_ref(load.cancellable));
  set_path(puppet, path);
}
