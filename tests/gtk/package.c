#include "window.h"

TestSuite(package, .init = window_init_gtk);

static void
load(gpointer avatar, const char *relative)
{
  g_autofree char *path = support_source_path(relative);

  mien_gtk_actor_set_package_path(avatar, path);
}

static gboolean
is_loading(gpointer avatar)
{
  return mien_gtk_actor_get_loading(avatar);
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

static MienGtkActor *
new_twin(MienCharacter *character)
{
  return g_object_ref_sink(g_object_new(MIEN_GTK_TYPE_AVATAR, "character", character, NULL));
}

Test(package, a_load_belongs_to_the_character)
{
  g_autoptr(MienCharacter) agent = mien_character_new(NULL);
  g_autoptr(MienGtkActor) row = new_twin(agent);
  g_autoptr(MienGtkActor) header = new_twin(agent);

  load(row, "demos/packages/quill");
  cr_assert(is_loading(header));
  mien_gtk_actor_set_package_path(header, NULL);
  cr_assert_not(is_loading(row));

  load(row, "demos/packages/wick");
  mien_gtk_actor_set_character(row, NULL);
  cr_assert_null(mien_gtk_actor_get_package_path(row));
  g_clear_object(&header);
  wait_until(mien_character_get_package(agent));
  cr_assert_null(mien_gtk_actor_get_package(row));
  mien_gtk_actor_set_character(row, agent);
  cr_assert_str_eq(package_name(row), "Wick");
  cr_assert(g_str_has_suffix(mien_gtk_actor_get_package_path(row), "wick"));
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

Test(package, a_new_key_keeps_a_package_whose_path_stays)
{
  g_autoptr(GtkWidget) avatar = g_object_ref_sink(mien_gtk_avatar_new());

  load(avatar, "demos/packages/quill");
  wait_until(!is_loading(avatar));
  g_object_set(avatar, "key", "ada", NULL);
  cr_assert_str_eq(package_name(avatar), "Quill");
  load(avatar, "demos/packages/quill");
  cr_assert_str_eq(package_name(avatar), "Quill");
}

#define AGENTS 600

/* The first half of the list has Quill, and the rest has another. */
typedef struct {
  const char *later_package;
  gboolean sets_key_first;
  guint recycled; /* rows that had Quill, and were bound to a later agent */
} Rows;

static void
ignore_failure(void)
{
}

static void
set_up_row(GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "halign", GTK_ALIGN_START, NULL);

  g_signal_connect(avatar, "load-failed", ignore_failure, NULL);
  gtk_list_item_set_child(item, avatar);
}

static void
bind_row(GtkListItemFactory *factory, GtkListItem *item, Rows *rows)
{
  MienGtkActor *avatar = MIEN_GTK_ACTOR(gtk_list_item_get_child(item));
  const char *key = gtk_string_object_get_string(gtk_list_item_get_item(item));
  gboolean is_later = gtk_list_item_get_position(item) >= AGENTS / 2;

  rows->recycled += is_later && mien_gtk_actor_get_package(avatar);
  if (rows->sets_key_first)
    g_object_set(avatar, "key", key, NULL);
  load(avatar, is_later ? rows->later_package : "demos/packages/quill");
  g_object_set(avatar, "key", key, NULL);
  if (!is_later)
    return;

  g_autoptr(MienLook) mark = mien_look_new_for_key(key, NULL);
  cr_assert(is_loading(avatar));
  cr_assert_null(mien_gtk_actor_get_package(avatar));
  cr_assert(mien_look_equal(mien_gtk_wearer_get_look(MIEN_GTK_WEARER(avatar)), mark));
}

static gboolean
rows_are_loading(GtkWidget *list)
{
  for (GtkWidget *row = gtk_widget_get_first_child(list); row;
       row = gtk_widget_get_next_sibling(row)) {
    if (is_loading(gtk_widget_get_first_child(row)))
      return TRUE;
  }
  return FALSE;
}

/* Scrolls from the first agent to the last, and returns the avatar of that one. */
static GtkWidget *
recycle_rows(const char *later_package, gboolean sets_key_first)
{
  Rows *rows = g_memdup2(&(Rows){ later_package, sets_key_first, 0 }, sizeof(Rows));
  GtkStringList *keys = gtk_string_list_new(NULL);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

  for (int i = 0; i < AGENTS; i++)
    gtk_string_list_take(keys, g_strdup_printf("%d", i));
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_row), rows);
  g_object_set_data_full(G_OBJECT(factory), "rows", rows, g_free);

  GtkWidget *list =
      gtk_list_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(keys))), factory);
  mien_gtk_freeze_clock();
  window_show(g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "width-request", 200,
                           "height-request", 200, NULL));
  wait_until(!rows_are_loading(list));
  gtk_widget_activate_action(list, "list.scroll-to-item", "u", AGENTS - 1);
  wait_until(!rows_are_loading(list));
  window_wait_for_paint(list);
  cr_assert_gt(rows->recycled, 0);
  return gtk_widget_get_first_child(gtk_widget_get_last_child(list));
}

Test(package, a_recycled_row_shows_its_mark_until_its_package_has_loaded)
{
  for (gboolean sets_key_first = FALSE; sets_key_first <= TRUE; sets_key_first++)
    cr_assert_str_eq(package_name(recycle_rows("demos/packages/wick", sets_key_first)), "Wick");
}

Test(package, a_recycled_row_keeps_its_mark_if_its_package_fails)
{
  for (gboolean sets_key_first = FALSE; sets_key_first <= TRUE; sets_key_first++)
    cr_assert(window_shows_still(recycle_rows("demos/packages/absent", sets_key_first), "key=599"));
}

static void
assert_comes_to_rest(const char *path)
{
  MienGtkActor *avatar =
      g_object_new(MIEN_GTK_TYPE_AVATAR, "package-path", path, "state", "error", NULL);

  mien_gtk_freeze_clock();
  window_show(avatar);
  wait_until(!is_loading(avatar));
  cr_assert_not_null(mien_gtk_actor_get_package(avatar));
  for (int second = 0; second < 15; second++)
    mien_gtk_step_clock(SECOND);
  cr_assert_eq(mien_character_get_next_redraw(mien_gtk_actor_get_character(avatar)), MIEN_NEVER);
}

Test(package, a_picture_comes_to_rest)
{
  assert_comes_to_rest(SOURCE_ROOT "/demos/portrait.png");
}

Test(package, a_texture_is_the_same_body_as_its_file)
{
  const char *path = SOURCE_ROOT "/tests/compat/v1/image/me.png";
  g_autoptr(GdkTexture) texture = gdk_texture_new_from_filename(path, NULL);
  g_autoptr(MienPackage) package = mien_gtk_package_new_for_texture(texture, NULL);
  g_autoptr(MienGtkActor) copy = g_object_new(MIEN_GTK_TYPE_PAINTABLE, "package", package, NULL);
  g_autoptr(MienGtkActor) file = g_object_new(MIEN_GTK_TYPE_PAINTABLE, "package-path", path, NULL);

  wait_until(!is_loading(file));
  cr_assert_str_eq(package_name(copy), "Picture");

  g_autoptr(MienImage) expected = support_render(mien_gtk_actor_get_character(file), 64);
  g_autoptr(MienImage) actual = support_render(mien_gtk_actor_get_character(copy), 64);
  cr_assert(support_images_match(expected, actual, 2));
}

#ifndef WITHOUT_LIVE2D
Test(package, a_live2d_model_comes_to_rest)
{
  assert_comes_to_rest(BUILD_ROOT "/tests/live2d/doll");
}

Test(package, a_live2d_portrait_in_a_circle_keeps_its_count_inside)
{
  GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 64, NULL);
  g_autoptr(MienPackage) package =
      mien_package_new_from_path(BUILD_ROOT "/tests/live2d/doll", NULL);
  g_autoptr(MienGtkActor) paintable =
      g_object_new(MIEN_GTK_TYPE_PAINTABLE, "package", package, "circle", TRUE, "count", 3, NULL);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  gtk_image_set_from_paintable(GTK_IMAGE(image), GDK_PAINTABLE(paintable));
  window_show(image);
  mien_canvas_set_size(canvas, 64, NULL);
  mien_canvas_set_circle(canvas, TRUE);

  g_autoptr(MienPicture) picture =
      mien_character_snapshot(mien_gtk_actor_get_character(paintable), canvas, NULL);
  g_autoptr(MienImage) still = mien_picture_render(picture, NULL);
  g_autoptr(MienImage) shown = window_capture(image);
  cr_assert(support_images_match(still, shown, 2));
}

Test(package, a_live2d_model_shows_as_the_library_draws_it)
{
  const char *path = BUILD_ROOT "/tests/live2d/doll";
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "package-path", path, "state", "thinking",
                                   "framing", MIEN_FRAMING_WHOLE, "size", 100, NULL);
  g_autoptr(MienCharacter) twin = support_character("state=thinking");

  mien_gtk_freeze_clock();
  window_show(avatar);
  wait_until(!is_loading(avatar));
  assert_ok(
      mien_character_set_package(twin, mien_gtk_actor_get_package(MIEN_GTK_ACTOR(avatar)), &error));
  mien_character_set_framing(twin, MIEN_FRAMING_WHOLE);
  mien_character_advance(twin, 0);
  mien_character_advance(twin, SECOND);
  mien_gtk_step_clock(SECOND);

  g_autoptr(MienImage) expected = support_render(twin, 100);
  g_autoptr(MienImage) shown = window_capture(avatar);
  cr_assert_eq(support_pixel(shown, 50, 75)[2], 255);
  cr_assert(support_images_match(expected, shown, 2));
}
#endif

Test(package, a_look_given_to_the_character_outlasts_the_next_trait)
{
  g_autoptr(GtkWidget) avatar = g_object_ref_sink(mien_gtk_avatar_new());
  MienCharacter *character = mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar));
  g_autoptr(MienLook) cat = support_look("shape=cat");

  load(avatar, "demos/packages/quill");
  wait_until(!is_loading(avatar));
  mien_character_set_look(character, cat);
  g_object_set(avatar, "color", "#123456", NULL);
  cr_assert_str_eq(mien_look_get_shape(mien_character_get_look(character)), "cat");
}

#ifndef WITHOUT_LOWPOLY
Test(package, a_low_poly_body_comes_to_rest)
{
  g_autofree char *path = support_source_path("demos/lowpoly/humanoid.spec.py");

  assert_comes_to_rest(path);
}

Test(package, shows_a_low_poly_spec_in_the_avatars_own_color)
{
  g_autofree char *path = support_source_path("demos/lowpoly/humanoid.spec.py");
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "package-path", path, "state", "thinking",
                                   "color", "red", "size", 100, NULL);
  g_autoptr(MienCharacter) twin = support_character("state=thinking color=red");

  mien_gtk_freeze_clock();
  window_show(avatar);
  wait_until(!is_loading(avatar));

  g_autoptr(MienImage) mark = support_render(twin, 100);
  assert_ok(
      mien_character_set_package(twin, mien_gtk_actor_get_package(MIEN_GTK_ACTOR(avatar)), &error));
  mien_character_set_look(twin, mien_gtk_wearer_get_look(MIEN_GTK_WEARER(avatar)));
  mien_character_advance(twin, 0);
  mien_character_advance(twin, 3 * SECOND);
  mien_gtk_step_clock(3 * SECOND);

  g_autoptr(MienImage) expected = support_render(twin, 100);
  g_autoptr(MienImage) shown = window_capture(avatar);
  cr_assert_not(support_images_match(mark, shown, 100));
  cr_assert(support_images_match(expected, shown, 2));
}
#endif
