#include "window.h"

TestSuite(package, .init = window_init_gtk);

static void
load(gpointer avatar, const char *relative)
{
  g_autofree char *path = support_source_path(relative);

  g_object_set(avatar, "package-path", path, NULL);
}

static gboolean
is_loading(gpointer avatar)
{
  gboolean loading;

  g_object_get(avatar, "loading", &loading, NULL);
  return loading;
}

static const char *
package_name(gpointer avatar)
{
  return mien_package_get_name(mien_gtk_actor_get_package(avatar));
}

Test(package, loads_in_the_background_beneath_the_avatars_own_traits)
{
  g_autoptr(GtkWidget) avatar = g_object_ref_sink(mien_gtk_avatar_new());
  MienGtkWearer *wearer = MIEN_GTK_WEARER(avatar);

  load(avatar, "demos/packages/quill");
  g_object_set(avatar, "color", "#123456", NULL);
  cr_assert(is_loading(avatar));
  cr_assert_null(mien_gtk_actor_get_package(MIEN_GTK_ACTOR(avatar)));
  wait_until(!is_loading(avatar));

  const MienLook *packaged =
      mien_package_get_look(mien_gtk_actor_get_package(MIEN_GTK_ACTOR(avatar)));
  cr_assert_str_neq(mien_look_get_shape(packaged), "mochi");
  cr_assert_str_eq(mien_look_get_shape(mien_gtk_wearer_get_look(wearer)),
                   mien_look_get_shape(packaged));
  cr_assert_str_eq(mien_look_get_color(mien_gtk_wearer_get_look(wearer)), "#123456");
  cr_assert_null(gtk_test_accessible_check_property(GTK_ACCESSIBLE(avatar),
                                                    GTK_ACCESSIBLE_PROPERTY_LABEL, "Quill: Idle"));

  g_object_set(avatar, "package", NULL, NULL);

  g_autoptr(MienLook) own = support_look("color=#123456");
  cr_assert(mien_look_equal(mien_gtk_wearer_get_look(wearer), own));
}

Test(package, the_last_path_wins)
{
  g_autoptr(GtkWidget) avatar = g_object_ref_sink(mien_gtk_avatar_new());
  guint changes = 0;

  window_count(avatar, "notify::package", &changes);
  load(avatar, "demos/packages/quill");
  load(avatar, "demos/packages/wick");
  wait_until(!is_loading(avatar));
  cr_assert_str_eq(package_name(avatar), "Wick");
  cr_assert_eq(changes, 1);
}

static void
keep_message(GtkWidget *avatar, const GError *error, char **message)
{
  *message = g_strdup(error->message);
}

Test(package, a_failure_names_its_cause_and_keeps_the_last)
{
  g_autoptr(GtkWidget) avatar = g_object_ref_sink(mien_gtk_avatar_new());
  g_autofree char *message = NULL;

  g_signal_connect(avatar, "load-failed", G_CALLBACK(keep_message), &message);
  load(avatar, "demos/packages/quill");
  wait_until(!is_loading(avatar));
  load(avatar, "demos/packages/absent");
  wait_until(!is_loading(avatar));
  cr_assert(message && g_strrstr(message, "absent"), "%s", message);
  cr_assert_str_eq(package_name(avatar), "Quill");
}

Test(package, the_avatar_may_go_during_a_load)
{
  GtkWidget *avatar = g_object_ref_sink(mien_gtk_avatar_new());
  g_autoptr(GtkWidget) later = g_object_ref_sink(mien_gtk_avatar_new());

  load(avatar, "demos/packages/quill");
  g_assert_finalize_object(avatar);
  load(later, "demos/packages/quill");
  wait_until(!is_loading(later));
}
