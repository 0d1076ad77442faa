/* By a real pointer. There is one to a display, so these run one at a time on their own. */
#include "window.h"

TestSuite(pointer, .init = window_init_gtk);

static void
xdotool(const char *arguments)
{
  g_autofree char *command = g_strconcat("xdotool ", arguments, NULL);
  int status;

  assert_ok(g_spawn_command_line_sync(command, NULL, NULL, &status, &error));
  cr_assert_eq(status, 0);
}

/* With no window manager, the window is in the screen's corner, as the avatar is in the window's.
 */
static void
show(GtkWidget *widget)
{
  xdotool("mousemove 400 400");
  window_show(widget);
}

Test(pointer, on_hover_it_moves_only_under_the_pointer)
{
  GtkWidget *avatar = g_object_new(MIEN_GTK_TYPE_AVATAR, "animation",
                                   MIEN_GTK_ANIMATION_MODE_ON_HOVER, "state", "thinking", NULL);

  show(avatar);
  wait_until(window_is_asleep());
  xdotool("mousemove 24 24");
  wait_until(window_is_ticking(avatar));
  xdotool("mousemove 150 150");
  wait_until(window_is_asleep() && !window_is_ticking(avatar));
  cr_assert(window_shows_still(avatar, "state=thinking"));
}

Test(pointer, the_pointer_wakes_a_resting_avatar)
{
  GtkWidget *avatar = mien_gtk_avatar_new();
  MienCharacter *character = mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar));

  mien_gtk_freeze_clock();
  show(avatar);
  mien_gtk_step_clock(10 * SECOND);
  cr_assert(mien_character_get_resting(character));
  xdotool("mousemove 24 24");
  wait_until(!mien_character_get_resting(character));
}

/* The mean column of the holes that the eyes are, across the middle of the body. */
static double
eyes_x(GtkWidget *avatar)
{
  double sum = 0;
  double weight = 0;

  mien_gtk_step_clock(0);
  mien_character_settle(mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar)));

  g_autoptr(MienImage) image = window_capture(avatar);
  for (int y = 32; y < 64; y++) {
    for (int x = 16; x < 80; x++) {
      weight += 255 - support_pixel(image, x, y)[3];
      sum += (255 - support_pixel(image, x, y)[3]) * (x + 0.5);
    }
  }
  return sum / weight;
}

static void
assert_follows(GtkTextDirection direction)
{
  GtkWidget *avatar =
      g_object_new(MIEN_GTK_TYPE_AVATAR, "follows-pointer", TRUE, "face", "eyes", "size", 96, NULL);

  mien_gtk_freeze_clock();
  gtk_widget_set_direction(avatar, direction);
  show(avatar);
  gtk_widget_set_halign(avatar, direction == GTK_TEXT_DIR_RTL ? GTK_ALIGN_END : GTK_ALIGN_START);
  window_wait_for_paint(avatar);

  double ahead = eyes_x(avatar);
  xdotool("mousemove 190 48");
  wait_until(eyes_x(avatar) > ahead + 3);
  xdotool("mousemove 1 48");
  wait_until(eyes_x(avatar) < ahead - 3);
  xdotool("mousemove 400 400");
  wait_until(eyes_x(avatar) == ahead);
}

Test(pointer, the_eyes_follow_it)
{
  assert_follows(GTK_TEXT_DIR_LTR);
}

Test(pointer, the_eyes_follow_it_when_mirrored)
{
  assert_follows(GTK_TEXT_DIR_RTL);
}

Test(pointer, a_click_is_answered_on_request_and_still_reaches_a_button)
{
  GtkWidget *avatar = mien_gtk_avatar_new();
  MienCharacter *character = mien_gtk_actor_get_character(MIEN_GTK_ACTOR(avatar));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", avatar, NULL);
  guint clicks = 0;

  mien_gtk_freeze_clock();
  window_count(button, "clicked", &clicks);
  show(button);
  xdotool("mousemove 30 30 click 1");
  wait_until(clicks == 1);
  cr_assert_null(mien_character_get_gesture(character));

  g_object_set(avatar, "reacts-to-click", TRUE, NULL);
  xdotool("click 1");
  wait_until(clicks == 2);
  cr_assert_not_null(mien_character_get_gesture(character));
}
