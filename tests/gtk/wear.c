#include "window.h"

TestSuite(wear, .init = window_init_gtk);

static GIcon *
icon_of(MienGtkActor *actor)
{
  GIcon *icon = NULL;

  assert_ok(icon = mien_gtk_actor_create_icon(actor, &error));
  return icon;
}

static MienGtkActor *
new_wick(const char *const *names)
{
  g_autofree char *path = support_source_path("demos/packages/wick");

  return g_object_ref_sink(
      g_object_new(MIEN_GTK_TYPE_AVATAR, "wear", names, "package-path", path, NULL));
}

Test(wear, may_be_set_before_the_package_and_shows_in_an_icon)
{
  g_autoptr(MienGtkActor) actor = new_wick((const char *const[]){ "dim", NULL });
  guint changes = 0;

  wait_until(!mien_gtk_actor_get_loading(actor));
  window_count(actor, "notify::wear", &changes);

  g_autoptr(GIcon) dim = icon_of(actor);
  g_object_set(actor, "wear", NULL, NULL);

  g_autoptr(GIcon) plain = icon_of(actor);
  cr_assert_not(g_icon_equal(dim, plain));
  cr_assert_eq(changes, 1);
}

static void
keep_message(const char *domain, GLogLevelFlags level, const char *message, gpointer kept)
{
  g_string_assign(kept, message);
}

Test(wear, a_bad_name_is_a_warning_once_the_package_has_come)
{
  g_autoptr(GString) message = g_string_new(NULL);

  g_log_set_always_fatal(0);
  g_log_set_default_handler(keep_message, message);

  g_autoptr(MienGtkActor) actor = new_wick((const char *const[]){ "glowng", NULL });
  cr_assert_str_empty(message->str);
  wait_until(!mien_gtk_actor_get_loading(actor));
  cr_assert(g_str_has_suffix(message->str, "did you mean 'glowing'?"), "%s", message->str);
  g_log_set_default_handler(g_log_default_handler, NULL);
}
