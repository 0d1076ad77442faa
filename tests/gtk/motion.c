#include "window.h"

TestSuite(motion, .init = window_init_gtk);

static MienGtkAvatar *
show_avatar(void)
{
  MienGtkAvatar *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "key", "ada", "animation",
                                       MIEN_GTK_ANIMATION_MODE_ALWAYS, NULL);

  window_show(avatar);
  window_wait_for_paint(avatar);
  return avatar;
}

static gboolean
shows(MienGtkAvatar *avatar, MienImage *image)
{
  g_autoptr(MienImage) shown = window_capture(avatar);

  return support_images_match(image, shown, 0);
}

Test(motion, frames_change_while_mapped)
{
  MienGtkAvatar *avatar = show_avatar();

  cr_assert(window_is_ticking(avatar));
  for (int i = 0; i < 3; i++) {
    g_autoptr(MienImage) frame = window_capture(avatar);

    wait_until(!shows(avatar, frame));
  }
}

Test(motion, no_tick_while_unmapped)
{
  MienGtkAvatar *avatar = show_avatar();

  gtk_widget_set_child_visible(GTK_WIDGET(avatar), FALSE);
  cr_assert_not(window_is_ticking(avatar));
  g_object_set(avatar, "state", "thinking", "key", "grace", NULL);
  cr_assert_not(window_is_ticking(avatar));
  gtk_widget_set_child_visible(GTK_WIDGET(avatar), TRUE);
  cr_assert(window_is_ticking(avatar));
}

Test(motion, follows_the_animation_setting)
{
  MienGtkAvatar *avatar = show_avatar();

  window_set_animations(FALSE);
  cr_assert_not(window_is_ticking(avatar));
  g_object_set(avatar, "state", "thinking", "key", "grace", NULL);
  cr_assert_not(window_is_ticking(avatar));
  window_wait_for_paint(avatar);
  cr_assert(window_shows_still(avatar, "key=grace state=thinking"));

  window_set_animations(TRUE);
  cr_assert(window_is_ticking(avatar));
  wait_until(!window_shows_still(avatar, "key=grace state=thinking"));
}

Test(motion, a_change_blends)
{
  MienGtkAvatar *avatar = show_avatar();

  g_object_set(avatar, "shape", "star", "state", "thinking", NULL);
  cr_assert_not(window_shows_still(avatar, "key=ada shape=star state=thinking"));
}

Test(motion, a_new_key_snaps_in_any_order)
{
  MienGtkAvatar *avatar = show_avatar();

  g_object_set(avatar, "state", "thinking", "key", "grace", "shape", "star", NULL);
  cr_assert(window_shows_still(avatar, "key=grace shape=star state=thinking"));
}

Test(motion, a_snap_ends_with_the_frame)
{
  MienGtkAvatar *avatar = show_avatar();

  g_object_set(avatar, "key", "grace", NULL);
  window_wait_for_paint(avatar);
  g_object_set(avatar, "shape", "star", NULL);
  cr_assert_not(window_shows_still(avatar, "key=grace shape=star"));
}

Test(motion, a_change_while_unmapped_snaps)
{
  MienGtkAvatar *avatar = show_avatar();

  mien_gtk_freeze_clock();
  gtk_widget_unmap(GTK_WIDGET(avatar));
  g_object_set(avatar, "shape", "star", "state", "thinking", NULL);
  gtk_widget_map(GTK_WIDGET(avatar));
  cr_assert(window_shows_still(avatar, "key=ada shape=star state=thinking"));
}

Test(motion, is_finalized_with_its_window)
{
  GtkWidget *avatar = g_object_ref_sink(mien_gtk_avatar_new());

  gtk_window_destroy(window_show(avatar));
  g_assert_finalize_object(avatar);

  /* A handler or a tick that was left behind would now touch freed memory. */
  window_set_animations(FALSE);
  window_show(gtk_label_new("Next"));
}

Test(motion, a_frozen_clock_gives_the_librarys_frames)
{
  mien_gtk_freeze_clock();

  MienGtkAvatar *avatar = show_avatar();
  g_autoptr(MienCharacter) twin = support_character("key=ada");

  mien_character_advance(twin, 0);
  for (int step = 1; step <= 3; step++) {
    mien_gtk_step_clock(SECOND / 10);
    mien_character_advance(twin, step * SECOND / 10);

    g_autoptr(MienImage) expected = support_render(twin, 48);
    g_autoptr(MienImage) shown = window_capture(avatar);
    cr_assert(support_images_match(expected, shown, 2), "step %d", step);
    cr_assert_not(window_is_ticking(avatar));
    g_object_set(avatar, "state", "thinking", NULL);
    support_direct(twin, "state=thinking");
  }
  mien_gtk_thaw_clock();
  cr_assert(window_is_ticking(avatar));
}

Test(motion, a_new_key_leaves_no_gesture_but_may_have_its_own)
{
  MienGtkActor *actor = MIEN_GTK_ACTOR(show_avatar());
  MienCharacter *character = mien_gtk_actor_get_character(actor);
  guint endings = 0;

  mien_gtk_freeze_clock();
  window_count(actor, "gesture-ended", &endings);
  assert_ok(mien_gtk_actor_play_gesture(actor, "wave", &error));
  assert_ok(mien_character_play_cue(character, "sad", NULL, &error));
  g_object_set(actor, "key", "grace", NULL);
  cr_assert_eq(endings, 1);
  cr_assert_null(mien_character_get_gesture(character));
  mien_gtk_step_clock(0);
  cr_assert(window_shows_still(actor, "key=grace"));

  g_object_set(actor, "key", "ada", NULL);
  assert_ok(mien_gtk_actor_play_gesture(actor, "nod", &error));
  g_object_set(actor, "state", "working", NULL);
  cr_assert_str_eq(mien_character_get_gesture(character), "nod");
}

Test(motion, a_new_key_leaves_no_cue_on_a_row_that_was_never_shown)
{
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "key", "ada", NULL);
  MienCharacter *character = mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar));

  mien_gtk_freeze_clock();
  assert_ok(mien_character_play_cue(character, "sad", NULL, &error));
  g_object_set(avatar, "key", "grace", NULL);
  window_show(avatar);
  cr_assert(window_shows_still(avatar, "key=grace"));
}

Test(motion, a_handler_may_destroy_the_avatar)
{
  GtkWidget *avatar = GTK_WIDGET(show_avatar());

  g_object_add_weak_pointer(G_OBJECT(avatar), (gpointer *)&avatar);
  g_signal_connect_swapped(avatar, "state-ended", G_CALLBACK(gtk_window_destroy),
                           gtk_widget_get_root(avatar));
  g_object_set(avatar, "state", "success", NULL);
  mien_character_end_state_after(mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar)), SECOND / 20);
  wait_until(!avatar);
}

/* Shows an avatar that nods, and goes with its window on a signal. */
static void
show_doomed_avatar(gpointer *avatar, const char *signal)
{
  *avatar = show_avatar();
  g_object_add_weak_pointer(*avatar, avatar);
  g_object_set(*avatar, "hud-json", "{\"kind\": \"progress\", \"value\": 0.3}", NULL);
  assert_ok(mien_gtk_actor_play_gesture(*avatar, "nod", &error));
  g_signal_connect_swapped(*avatar, signal, G_CALLBACK(gtk_window_destroy),
                           gtk_widget_get_root(*avatar));
}

Test(motion, a_handler_may_destroy_the_avatar_during_a_change)
{
  g_autofree char *path = support_source_path("demos/packages/quill");
  g_autoptr(MienPackage) package = mien_package_new_from_path(path, NULL);
  gpointer avatar;

  show_doomed_avatar(&avatar, "gesture-ended");
  assert_ok(mien_gtk_wearer_set_key(avatar, "grace", &error));
  cr_assert_null(avatar);

  show_doomed_avatar(&avatar, "gesture-ended");
  assert_ok(mien_gtk_actor_set_package(avatar, package, &error));
  cr_assert_null(avatar);

  show_doomed_avatar(&avatar, "notify::hud-json");
  assert_ok(mien_character_set_hud(mien_gtk_actor_get_character(avatar), NULL, &error));
  cr_assert_null(avatar);

  /* The state's end is due, but no frame has told of it yet. */
  show_doomed_avatar(&avatar, "state-ended");
  assert_ok(mien_gtk_actor_set_state(avatar, "working", &error));
  mien_character_end_state_after(mien_gtk_actor_get_character(avatar), 0);
  window_set_animations(FALSE);
  cr_assert_null(avatar);
}
