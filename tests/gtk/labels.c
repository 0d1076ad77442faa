#include <libintl.h>
#include <locale.h>

#include "parts.h"

#define GERMAN "de_DE.UTF-8"

Test(labels, every_built_in_name_has_one)
{
  static const MienKind kinds[] = { MIEN_KIND_SHAPE,   MIEN_KIND_COLOR,     MIEN_KIND_FACE,
                                    MIEN_KIND_NOSE,    MIEN_KIND_STATE,     MIEN_KIND_SERIES,
                                    MIEN_KIND_VARIANT, MIEN_KIND_HUD,       MIEN_KIND_GESTURE,
                                    MIEN_KIND_EMOTION, MIEN_KIND_EYE_STYLE, MIEN_KIND_REST_MOUTH,
                                    MIEN_KIND_COAT,    MIEN_KIND_ACCESSORY, MIEN_KIND_PRESET };

  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_auto(GStrv) names = support_list(kinds[i]);

    cr_assert_not_null(names[0]);
    for (int j = 0; names[j]; j++)
      cr_assert_str_neq(mien_gtk_get_label(kinds[i], names[j]), names[j], "%s", names[j]);
  }
  cr_assert_str_eq(mien_gtk_get_label(MIEN_KIND_SHAPE, "our-logo"), "our-logo");
}

/* Starts GTK as on a German desktop, with the catalog of the build for the installed one. */
static void
init_gtk_in_german(const char *folder)
{
  const char *command[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8", NULL };

  if (!g_file_test("/usr/share/i18n/locales/de_DE", G_FILE_TEST_EXISTS))
    cr_skip_test("The source of the German locale is not installed");
  if (!g_file_test(BUILD_ROOT "/src/gtk/po/de", G_FILE_TEST_EXISTS))
    cr_skip_test("Gettext is not installed");
  assert_ok(g_spawn_sync(folder, (GStrv)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL,
                         NULL, &error));
  g_setenv("LOCPATH", folder, TRUE);
  g_setenv("LC_ALL", GERMAN, TRUE);
  g_unsetenv("LANGUAGE");
  window_init_gtk();
  cr_assert_str_eq(setlocale(LC_MESSAGES, NULL), GERMAN);
  bindtextdomain("mien-gtk-1", BUILD_ROOT "/src/gtk/po");
}

Test(labels, widgets_speak_german)
{
  g_autoptr(SupportFolder) folder = support_folder_new();

  init_gtk_in_german(folder);

  GtkWidget *picker = mien_gtk_picker_new();
  window_show(picker);
  cr_assert_str_eq(gtk_label_get_text(parts_find_type(picker, GTK_TYPE_LABEL)), "Körper");
  cr_assert_not_null(parts_find(picker, GTK_ACCESSIBLE_ROLE_RADIO, "Bär"));
  cr_assert_leq(gtk_widget_get_width(picker), 360);

  g_autoptr(GtkWidget) stack =
      g_object_ref_sink(g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, "total", 1, NULL));
  assert_accessible(stack, LABEL, "1 Agent");
  g_object_set(stack, "total", 2, NULL);
  assert_accessible(stack, LABEL, "2 Agenten");

  g_autoptr(GtkWidget) avatar = g_object_ref_sink(mien_gtk_avatar_new());
  g_object_set(avatar, "state", "thinking", "count", 3, NULL);
  assert_accessible(avatar, LABEL, "Agent: Denkt nach, 3 ungelesen");

  g_autoptr(GtkWidget) plate = g_object_ref_sink(mien_gtk_hud_plate_new());
  g_object_set(plate, "hud-json", "{\"kind\": \"sync\", \"state\": \"done\"}", "state", "thinking",
               NULL);
  assert_accessible(plate, LABEL, "fertig");
  assert_accessible(plate, DESCRIPTION, "Denkt nach");
}

Test(labels, a_custom_state_is_read_as_words)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(GBytes) bytes =
      support_bytes("{\"states\": {\"Running_tests\": {\"refines\": \"working\"}}}");

  window_init_gtk();
  assert_ok(mien_catalog_load_bytes(catalog, bytes, &error));

  g_autoptr(GtkWidget) avatar = g_object_ref_sink(g_object_new(
      MIEN_GTK_TYPE_AVATAR, "state", "custom.running-tests", "catalog", catalog, NULL));
  assert_accessible(avatar, LABEL, "Agent: Running tests");
}
