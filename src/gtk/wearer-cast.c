/* Makes wearers follow the cast of their catalog. A look is a value, so it would keep the old one.
 */
#include "wearer.h"

#define FOLLOWERS_KEY "mien-gtk-cast-followers"
#define FOLLOWED_KEY "mien-gtk-followed-catalog"

/* A catalog's data. It has one handler for all its wearers, since any thread may load a cast. */
typedef struct {
  GHashTable *wearers;
  GThread *main_thread;
} Followers;

static void
followers_free(gpointer data)
{
  Followers *followers = data;

  g_hash_table_unref(followers->wearers);
  g_free(followers);
}

static gboolean
deal_again(gpointer catalog)
{
  const Followers *followers = g_object_get_data(catalog, FOLLOWERS_KEY);
  g_autoptr(GList) wearers = g_hash_table_get_keys(followers->wearers);

  for (const GList *link = wearers; link; link = link->next) {
    /* One wearer's change can end others, as a picker's does its previews. */
    if (g_hash_table_contains(followers->wearers, link->data))
      mien_gtk_wearer_set_catalog(link->data, catalog);
  }
  return G_SOURCE_REMOVE;
}

static void
on_cast_changed(MienCatalog *catalog, GParamSpec *spec, const Followers *followers)
{
  if (g_thread_self() == followers->main_thread)
    deal_again(catalog);
  else
    g_idle_add_full(G_PRIORITY_DEFAULT, deal_again, g_object_ref(catalog), g_object_unref);
}

static GHashTable *
wearers_of(MienCatalog *catalog)
{
  Followers *followers = g_object_get_data(G_OBJECT(catalog), FOLLOWERS_KEY);

  if (!followers) {
    followers = g_new(Followers, 1);
    *followers = (Followers){ g_hash_table_new(NULL, NULL), g_thread_self() };
    g_object_set_data_full(G_OBJECT(catalog), FOLLOWERS_KEY, followers, followers_free);
    g_signal_connect(catalog, "notify::cast", G_CALLBACK(on_cast_changed), followers);
  }
  return followers->wearers;
}

static void
stop_following(gpointer catalog, GObject *wearer)
{
  g_hash_table_remove(wearers_of(catalog), wearer);
  g_object_set_data(wearer, FOLLOWED_KEY, NULL);
}

void
mien_gtk_wearer_follow_cast(MienGtkWearer *self)
{
  GObject *object = G_OBJECT(self);
  MienCatalog *followed = g_object_get_data(object, FOLLOWED_KEY);
  MienCatalog *catalog = mien_gtk_wearer_get_catalog(self);

  if (catalog == followed)
    return;
  if (followed) {
    g_object_weak_unref(object, stop_following, followed);
    stop_following(followed, object);
  }
  if (catalog) {
    g_hash_table_add(wearers_of(catalog), self);
    g_object_set_data_full(object, FOLLOWED_KEY, g_object_ref(catalog), g_object_unref);
    g_object_weak_ref(object, stop_following, catalog);
  }
}
