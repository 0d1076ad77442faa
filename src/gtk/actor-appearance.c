/* What an actor's character wears: a package's look, the app's own over that, and the accent. */
#include "actor.h"

#define APPEARANCE_KEY "mien-gtk-appearance"

static void
release_actor(gpointer actor)
{
  g_object_thaw_notify(actor);
  g_object_unref(actor);
}

/* All that show the character. Their notifications wait until the array is freed. */
static GPtrArray *
hold_actors(const MienGtkAppearance *self)
{
  GPtrArray *actors = mien_gtk_owners_of(self->character);

  g_ptr_array_set_free_func(actors, release_actor);
  for (guint i = 0; i < actors->len; i++)
    g_object_freeze_notify(g_object_ref(actors->pdata[i]));
  return actors;
}

/* Handlers may drop the last actor, and with that the character and its appearance. */
#define HOLD(self)                                                                                 \
  G_GNUC_UNUSED g_autoptr(MienCharacter) held_character = g_object_ref((self)->character);         \
  g_autoptr(GPtrArray) actors = hold_actors(self)

static void
notify(const GPtrArray *actors, const char *property)
{
  for (guint i = 0; i < actors->len; i++)
    g_object_notify(actors->pdata[i], property);
}

static MienLook *
combine_looks(const MienGtkAppearance *self, const MienLook *own)
{
  const MienLook *base = self->package ? mien_package_get_look(self->package) : NULL;
  MienLook *worn = mien_look_copy(own);

  if (base)
    mien_look_inherit(worn, base);
  if (self->accent)
    mien_look_set_color(worn, self->accent, NULL);
  return worn;
}

/* The look as the app set it. */
static const MienLook *
own_look_of(const MienGtkAppearance *self)
{
  const MienLook *look = mien_character_get_look(self->character);
  g_autoptr(MienLook) worn = self->own_look ? combine_looks(self, self->own_look) : NULL;

  /* The app may have given the character itself another look since. */
  return worn && mien_look_equal(worn, look) ? self->own_look : look;
}

static void
wear_own_look(MienGtkAppearance *self, const MienLook *own)
{
  G_GNUC_UNUSED g_autoptr(MienLook) old = self->own_look;
  g_autoptr(MienLook) worn = combine_looks(self, own);

  self->own_look = self->package || self->accent ? mien_look_copy(own) : NULL;
  mien_character_set_look(self->character, worn);
}

void
mien_gtk_appearance_set_accent(MienGtkAppearance *self, const char *accent)
{
  g_autoptr(MienLook) own = mien_look_copy(own_look_of(self));

  g_free(self->accent);
  self->accent = g_strdup(accent);
  wear_own_look(self, own);
}

void
mien_gtk_appearance_set_wear(MienGtkAppearance *self, const char *const *names, GError **error)
{
  self->is_wear_unchecked = !self->package || self->loading;
  if (self->is_wear_unchecked)
    g_object_set(self->character, "wear", names, NULL);
  else
    mien_character_set_wear(self->character, names, error);
}

static void
check_wear(MienGtkAppearance *self, const GPtrArray *actors)
{
  g_autoptr(GError) error = NULL;

  if (self->is_wear_unchecked)
    mien_gtk_appearance_set_wear(self, mien_character_get_wear(self->character), &error);
  if (error && actors->len > 0)
    g_warning("%s:wear: %s", G_OBJECT_TYPE_NAME(actors->pdata[0]), error->message);
}

static const char *
own_key(const MienGtkAppearance *self)
{
  return mien_look_get_key(own_look_of(self));
}

static void
note_package(MienGtkAppearance *self, const GPtrArray *actors, MienPackage *package)
{
  G_GNUC_UNUSED g_autoptr(MienPackage) old = self->package;

  g_free(self->loaded_key);
  self->loaded_key = g_strdup(own_key(self));
  self->package = package ? mien_package_ref(package) : NULL;
  g_free(self->loaded_path);
  self->loaded_path = package ? g_strdup(self->path) : NULL;
  if (package != old)
    notify(actors, "package");
}

static gboolean
take_package(MienGtkAppearance *self, MienPackage *package, GError **error)
{
  HOLD(self);
  g_autoptr(MienLook) own = mien_look_copy(own_look_of(self));
  gboolean is_new = package != self->package;

  note_package(self, actors, package);
  if (!is_new)
    return TRUE;

  gboolean is_taken = mien_character_set_package(self->character, package, error);
  wear_own_look(self, own);
  check_wear(self, actors);
  for (guint i = 0; i < actors->len; i++)
    mien_gtk_driver_reset(mien_gtk_driver_of(actors->pdata[i]));
  return is_taken;
}

void
mien_gtk_appearance_drop_stale_package(MienGtkAppearance *self)
{
  if (self->package && g_strcmp0(self->path, self->loaded_path) != 0 &&
      g_strcmp0(own_key(self), self->loaded_key) != 0)
    take_package(self, NULL, NULL);
}

/* Takes the cancellable, which may be NULL. */
static void
set_loading(MienGtkAppearance *self, const GPtrArray *actors, GCancellable *loading)
{
  g_autoptr(GCancellable) last = self->loading;

  self->loading = loading;
  g_cancellable_cancel(last);
  if (!last != !loading)
    notify(actors, "loading");
}

static void
set_path(MienGtkAppearance *self, const GPtrArray *actors, const char *path)
{
  if (g_strcmp0(self->path, path) == 0)
    return;
  g_free(self->path);
  self->path = g_strdup(path);
  notify(actors, "package-path");
}

static gboolean
set_package(MienGtkAppearance *self, MienPackage *package, GError **error)
{
  HOLD(self);

  set_loading(self, actors, NULL);
  set_path(self, actors, NULL);
  return take_package(self, package, error);
}

static void
report_failure(const GPtrArray *actors, const GError *error)
{
  guint signal = g_signal_lookup("load-failed", MIEN_GTK_TYPE_ACTOR);
  gboolean is_heard = FALSE;

  for (guint i = 0; i < actors->len; i++) {
    is_heard |= g_signal_has_handler_pending(actors->pdata[i], signal, 0, TRUE);
    g_signal_emit(actors->pdata[i], signal, 0, error);
  }
  if (!is_heard && actors->len > 0)
    g_warning("%s:package-path: %s", G_OBJECT_TYPE_NAME(actors->pdata[0]), error->message);
}

typedef struct {
  MienGtkAppearance *appearance; /* may be gone, once the load is cancelled */
  GCancellable *cancellable;
} Load;

static void
on_loaded(GObject *source, GAsyncResult *result, gpointer data)
{
  g_autofree Load *load = data;
  g_autoptr(GCancellable) cancellable = load->cancellable;
  g_autoptr(GError) error = NULL;
  g_autoptr(MienPackage) package = mien_package_new_from_path_finish(result, &error);

  if (g_cancellable_is_cancelled(cancellable))
    return;

  HOLD(load->appearance);
  set_loading(load->appearance, actors, NULL);
  if (!package || !take_package(load->appearance, package, &error))
    report_failure(actors, error);
}

void
mien_gtk_appearance_load_package(MienGtkAppearance *self, const char *path)
{
  if (!path) {
    set_package(self, NULL, NULL);
    return;
  }

  HOLD(self);
  Load load = { self, g_cancellable_new() };
  mien_package_new_from_path_async(path, load.cancellable, on_loaded,
                                   g_memdup2(&load, sizeof load));
  set_loading(self, actors, g_object_ref(load.cancellable));
  set_path(self, actors, path);
  mien_gtk_appearance_drop_stale_package(self);
}

/* A package that the app gives the character itself ends any load. */
static void
adopt_package(MienGtkAppearance *self)
{
  if (self->package == mien_character_get_package(self->character))
    return;

  HOLD(self);
  set_loading(self, actors, NULL);
  set_path(self, actors, NULL);
  note_package(self, actors, mien_character_get_package(self->character));
}

static void
appearance_free(MienGtkAppearance *self)
{
  g_cancellable_cancel(self->loading);
  g_clear_object(&self->loading);
  g_clear_pointer(&self->package, mien_package_unref);
  g_clear_pointer(&self->own_look, mien_look_free);
  g_free(self->accent);
  g_free(self->path);
  g_free(self->loaded_path);
  g_free(self->loaded_key);
  g_free(self);
}

MienGtkAppearance *
mien_gtk_appearance_of(MienCharacter *character)
{
  MienGtkAppearance *self = g_object_get_data(G_OBJECT(character), APPEARANCE_KEY);

  if (self)
    return self;
  self = g_new0(MienGtkAppearance, 1);
  self->character = character;
  g_object_set_data_full(G_OBJECT(character), APPEARANCE_KEY, self,
                         (GDestroyNotify)appearance_free);
  g_signal_connect_swapped(character, "notify::package", G_CALLBACK(adopt_package), self);
  adopt_package(self);
  return self;
}

static const MienLook *
get_look(MienGtkWearer *wearer)
{
  return mien_character_get_look(mien_gtk_driver_of(wearer)->character);
}

static const MienLook *
get_own_look(MienGtkWearer *wearer)
{
  return own_look_of(mien_gtk_driver_of(wearer)->appearance);
}

static GObject *
get_look_holder(MienGtkWearer *wearer)
{
  return G_OBJECT(mien_gtk_driver_of(wearer)->character);
}

static void
wear(MienGtkWearer *wearer, const MienLook *look)
{
  wear_own_look(mien_gtk_driver_of(wearer)->appearance, look);
}

void
mien_gtk_actor_init_wearer(MienGtkWearerInterface *iface)
{
  iface->get_look = get_look;
  iface->get_own_look = get_own_look;
  iface->get_look_holder = get_look_holder;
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

  return set_package(mien_gtk_driver_of(self)->appearance, package, error);
}
