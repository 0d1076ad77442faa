#include "window.h"

TestSuite(motion, .init = window_init_gtk);

static MienGtkAvatar *
show_avatar(void)
{
  MienGtkAvatar *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "key", "ada", "animation",
                                       MIEN_GTK_ANIMATION_ALWAYS, NULL);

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
