/* One character in many widgets. */
#include "window.h"

TestSuite(sharing, .init = window_init_gtk);

static GtkWidget *
show_avatar(MienCharacter *character, int size)
{
  GtkWidget *avatar =
      g_object_new(MIEN_GTK_TYPE_AVATAR, "character", character, "size", size, NULL);

  window_show(avatar);
  return avatar;
}

static void
close_window(GtkWidget *widget)
{
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(widget)));
}

static void
assert_shows(GtkWidget *widget, MienCharacter *character)
{
  g_autoptr(MienImage) shown = window_capture(widget);
  g_autoptr(MienImage) expected = support_render(character, mien_image_get_height(shown));

  cr_assert(support_images_match(expected, shown, 2));
}

/* While it moves, its next redraw is at the time that it was last advanced to. */
static void
assert_moves(MienCharacter *busy)
{
  for (int frame = 0; frame < 3; frame++) {
    gint64 before = mien_character_get_next_redraw(busy);

    wait_until(mien_character_get_next_redraw(busy) > before);
  }
}

Test(sharing, all_show_the_frames_of_one_character_at_their_own_sizes)
{
  g_autoptr(MienCharacter) character = support_character("key=ada state=thinking");
  g_autoptr(MienCharacter) twin = support_character("key=ada state=thinking");
  GtkWidget *image = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 24, NULL);
  g_autoptr(GdkPaintable) paintable =
      g_object_new(MIEN_GTK_TYPE_PAINTABLE, "widget", image, "character", character, NULL);

  mien_gtk_freeze_clock();
  gtk_image_set_from_paintable(GTK_IMAGE(image), paintable);
  window_show(image);

  GtkWidget *widgets[] = { image, show_avatar(character, 32), show_avatar(character, 96) };
  mien_character_advance(twin, 0);
  for (int step = 1; step <= 3; step++) {
    mien_gtk_step_clock(SECOND / 5);
    mien_character_advance(twin, step * SECOND / 5);
    for (gsize i = 0; i < G_N_ELEMENTS(widgets); i++)
      assert_shows(widgets[i], twin);
    support_direct(character, "state=working shape=star");
    support_direct(twin, "state=working shape=star");
  }
}

Test(sharing, one_widget_drives_it)
{
  g_autoptr(MienCharacter) character = support_character("state=thinking");
  GtkWidget *row = show_avatar(character, 32);
  GtkWidget *header = show_avatar(character, 96);
  GtkWidget *page = show_avatar(character, 128);

  assert_moves(character);
  cr_assert(window_is_ticking(header));
  cr_assert_not(window_is_ticking(row));
  cr_assert_not(window_is_ticking(page));
}

Test(sharing, it_goes_on_whichever_widget_goes_first)
{
  for (int first = 0; first < 2; first++) {
    MienCharacter *character = support_character("state=thinking");
    GtkWidget *avatars[] = { show_avatar(character, 32), show_avatar(character, 96) };

    gtk_widget_set_visible(avatars[first], FALSE);
    assert_moves(character);
    gtk_widget_set_visible(avatars[first], TRUE);
    close_window(avatars[first]);
    assert_moves(character);
    assert_shows(avatars[!first], character);
    close_window(avatars[!first]);
    wait_until(window_is_asleep());
    g_assert_finalize_object(character);
  }
}

Test(sharing, its_state_ends_on_time_after_its_row_has_moved_on)
{
  g_autoptr(MienCharacter) character = support_character("state=success");
  MienGtkActor *row = MIEN_GTK_ACTOR(show_avatar(character, 32));
  guint row_endings = 0;

  window_count(row, "state-ended", &row_endings);
  mien_gtk_actor_set_character(row, NULL);
  cr_assert_neq(mien_gtk_actor_get_character(row), character);
  mien_character_end_state_after(character, SECOND / 20);
  wait_until(g_str_equal(mien_character_get_state(character), "idle"));
  cr_assert_eq(row_endings, 0);
}

Test(sharing, another_character_shows_at_once_and_is_notified)
{
  g_autoptr(MienCharacter) ada = support_character("key=ada state=thinking");
  g_autoptr(MienCharacter) bo = support_character("key=bo state=error count=3");
  const char *const names[] = { "notify::character", "notify::key", "notify::state" };
  guint counts[G_N_ELEMENTS(names)] = { 0 };

  mien_gtk_freeze_clock();

  GtkWidget *row = show_avatar(ada, 32);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    window_count(row, names[i], &counts[i]);
  mien_gtk_actor_set_character(MIEN_GTK_ACTOR(row), bo);
  mien_gtk_actor_set_character(MIEN_GTK_ACTOR(row), bo);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    cr_assert_eq(counts[i], 1, "%s", names[i]);
  cr_assert(window_shows_still(row, "key=bo state=error count=3"));
  cr_assert_eq(mien_gtk_actor_get_count(MIEN_GTK_ACTOR(row)), 3);
  cr_assert_str_eq(mien_character_get_state(ada), "thinking");
}

Test(sharing, what_is_set_on_one_shows_on_all)
{
  g_autoptr(MienHud) hud = mien_hud_new_from_json("{\"kind\": \"progress\", \"value\": 0.3}", NULL);
  MienGtkActor *row = MIEN_GTK_ACTOR(show_avatar(NULL, 32));
  MienGtkActor *header = MIEN_GTK_ACTOR(show_avatar(mien_gtk_actor_get_character(row), 48));
  guint changes = 0;

  window_count(header, "notify::hud", &changes);
  assert_ok(mien_gtk_actor_set_hud(row, hud, &error));
  assert_ok(mien_gtk_actor_set_emotion(row, "happy", &error));
  close_window(GTK_WIDGET(row));
  cr_assert_eq(changes, 1);
  cr_assert_not_null(mien_gtk_actor_get_hud(header));
  cr_assert_str_eq(mien_gtk_actor_get_emotion(header), "happy");
}

Test(sharing, a_package_is_the_characters)
{
  g_autofree char *path = support_source_path("demos/packages/quill");
  g_autoptr(MienCharacter) character = support_character("color=red");
  g_autoptr(MienLook) own = mien_look_copy(mien_character_get_look(character));
  MienGtkActor *row = MIEN_GTK_ACTOR(show_avatar(character, 32));
  MienGtkActor *header = MIEN_GTK_ACTOR(show_avatar(character, 48));

  mien_gtk_actor_set_package_path(row, path);
  wait_until(mien_gtk_actor_get_package(header));
  cr_assert_str_eq(mien_gtk_actor_get_package_path(row), path);
  assert_ok(mien_gtk_actor_set_package(header, NULL, &error));
  cr_assert_null(mien_gtk_actor_get_package(row));
  cr_assert_null(mien_gtk_actor_get_package_path(row));
  cr_assert(mien_look_equal(mien_character_get_look(character), own));
}

Test(sharing, the_first_in_sight_gives_the_style)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  GtkWidget *light = show_avatar(character, 32);

  g_object_set(show_avatar(character, 32), "dark", TRUE, NULL);
  cr_assert_eq(mien_character_get_theme(character), MIEN_THEME_LIGHT);
  gtk_widget_set_visible(light, FALSE);
  cr_assert_eq(mien_character_get_theme(character), MIEN_THEME_DARK);
  gtk_widget_set_visible(light, TRUE);
  cr_assert_eq(mien_character_get_theme(character), MIEN_THEME_LIGHT);
}

Test(sharing, it_moves_while_any_widget_in_sight_lets_it)
{
  g_autoptr(MienCharacter) character = support_character("state=thinking");
  GtkWidget *moving = show_avatar(character, 32);
  MienGtkActor *still = MIEN_GTK_ACTOR(show_avatar(character, 32));

  mien_gtk_actor_set_animation(still, MIEN_GTK_ANIMATION_MODE_NEVER);
  cr_assert_eq(mien_gtk_actor_get_animation(still), MIEN_GTK_ANIMATION_MODE_NEVER);
  assert_moves(character);
  close_window(moving);
  wait_until(window_is_asleep());
  cr_assert(window_shows_still(still, "state=thinking"));
}

Test(sharing, twins_on_a_stage_stay_in_step_when_one_widget_leaves_it)
{
  g_autoptr(MienStage) stage = mien_stage_new();
  g_autoptr(MienCharacter) character = support_character("state=thinking");
  g_autoptr(MienCharacter) twin = support_character("state=thinking");

  mien_gtk_freeze_clock();

  GtkWidget *avatars[] = { show_avatar(character, 32), show_avatar(character, 32),
                           show_avatar(twin, 32) };
  for (gsize i = 0; i < G_N_ELEMENTS(avatars); i++)
    mien_gtk_actor_set_stage(MIEN_GTK_ACTOR(avatars[i]), stage);
  close_window(avatars[0]);
  mien_gtk_step_clock(SECOND);
  cr_assert_eq(mien_gtk_actor_get_stage(MIEN_GTK_ACTOR(avatars[1])), stage);
  assert_shows(avatars[1], twin);
}
