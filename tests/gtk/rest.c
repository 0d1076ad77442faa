/* What plays for a few seconds and then holds, and what goes on. */
#include "window.h"

TestSuite(rest, .init = window_init_gtk);

static MienGtkActor *
show_avatar(const char *state, int size)
{
  MienGtkActor *avatar =
      g_object_new(MIEN_GTK_TYPE_AVATAR, "key", "ada", "state", state, "size", size, NULL);

  mien_gtk_freeze_clock();
  window_show(avatar);
  mien_gtk_step_clock(0);
  return avatar;
}

static gboolean
holds(MienGtkActor *avatar)
{
  return mien_character_get_next_redraw(mien_gtk_actor_get_character(avatar)) == MIEN_NEVER;
}

static MienGtkActor *
show_resting_avatar(const char *state)
{
  MienGtkActor *avatar = show_avatar(state, 32);

  mien_gtk_step_clock(4 * SECOND);
  cr_assert_not(holds(avatar), "%s", state);
  mien_gtk_step_clock(3 * SECOND);
  cr_assert(holds(avatar), "%s", state);
  return avatar;
}

Test(rest, outcomes_moods_and_sleep_hold_their_stills)
{
  const char *const states[] = { "idle", "error", "success", "sleeping", "happy", "celebrating" };

  for (gsize i = 0; i < G_N_ELEMENTS(states); i++) {
    g_autofree char *words = g_strdup_printf("key=ada state=%s", states[i]);

    cr_assert(window_shows_still(show_resting_avatar(states[i]), words), "%s", words);
  }
  mien_gtk_thaw_clock();
  wait_until(window_is_asleep());
}

Test(rest, a_running_clock_brings_it_to_rest_too)
{
  MienGtkActor *avatar = show_avatar("error", 32);

  mien_gtk_step_clock(SECOND * 49 / 10);
  mien_gtk_thaw_clock();
  wait_until(window_is_asleep());
  cr_assert(window_shows_still(avatar, "key=ada state=error"));
}

Test(rest, a_busy_avatar_and_one_that_always_moves_never_rest)
{
  MienGtkActor *busy = show_avatar("reading", 32);
  MienGtkActor *restless = show_resting_avatar("error");

  mien_gtk_actor_set_animation(restless, MIEN_GTK_ANIMATION_MODE_ALWAYS);
  mien_gtk_step_clock(60 * SECOND);
  cr_assert_not(holds(busy));
  cr_assert_not(holds(restless));
}

Test(rest, a_large_avatar_goes_on_blinking)
{
  MienGtkActor *avatar = show_resting_avatar("idle");
  MienCharacter *character = mien_gtk_actor_get_character(avatar);

  mien_gtk_avatar_set_size(MIEN_GTK_AVATAR(avatar), 96);
  window_wait_for_paint(avatar);
  mien_gtk_step_clock(0);
  cr_assert(mien_character_get_resting(character));
  cr_assert_not(holds(avatar));
}

Test(rest, one_that_waits_nudges_now_and_then)
{
  MienGtkActor *avatar = show_resting_avatar("waiting_user");
  int moving_seconds = 0;

  for (int second = 0; second < 60; second++) {
    mien_gtk_step_clock(SECOND);
    moving_seconds += !window_shows_still(avatar, "key=ada state=waiting_user");
  }
  cr_assert(moving_seconds >= 2 && moving_seconds <= 6, "%d", moving_seconds);

  /* From 67 s to just before the next nudge, which a timer must start. */
  mien_gtk_step_clock(SECOND * 229 / 10);
  cr_assert(holds(avatar));
  mien_gtk_thaw_clock();
  wait_until(window_is_ticking(avatar));
}

Test(rest, only_a_real_change_wakes_it)
{
  MienGtkActor *avatar = show_resting_avatar("error");
  MienCharacter *character = mien_gtk_actor_get_character(avatar);

  assert_ok(mien_gtk_actor_set_state(avatar, "error", &error));
  cr_assert(holds(avatar));
  assert_ok(mien_gtk_actor_set_emotion(avatar, "sad", &error));
  cr_assert_not(mien_character_get_resting(character));
  mien_gtk_step_clock(7 * SECOND);
  cr_assert(holds(avatar));
  mien_gtk_actor_set_count(avatar, 2);
  cr_assert_not(mien_character_get_resting(character));
}

Test(rest, a_gesture_plays_and_ends_on_a_resting_avatar)
{
  MienGtkActor *avatar = show_resting_avatar("idle");
  guint endings = 0;

  window_count(avatar, "gesture-ended", &endings);
  assert_ok(mien_gtk_actor_play_gesture(avatar, "nod", &error));
  mien_gtk_step_clock(SECOND / 4);
  cr_assert_not(window_shows_still(avatar, "key=ada"));
  mien_gtk_thaw_clock();
  wait_until(endings == 1);
  mien_gtk_freeze_clock();
  mien_gtk_step_clock(7 * SECOND);
  cr_assert(holds(avatar));
}

Test(rest, speech_plays_and_ends_on_a_resting_avatar)
{
  MienGtkActor *avatar = show_resting_avatar("idle");
  MienCharacter *character = mien_gtk_actor_get_character(avatar);

  mien_character_say(character, "Ah, hallo");
  mien_gtk_step_clock(SECOND / 10);
  cr_assert_not(window_shows_still(avatar, "key=ada"));
  mien_gtk_thaw_clock();
  wait_until(!mien_character_is_saying(character));
  mien_gtk_freeze_clock();
  mien_gtk_step_clock(7 * SECOND);
  cr_assert(holds(avatar));
}

Test(rest, a_state_ends_on_time_while_it_rests)
{
  MienGtkActor *avatar = show_resting_avatar("success");

  mien_character_end_state_after(mien_gtk_actor_get_character(avatar), SECOND / 5);
  cr_assert(mien_character_get_resting(mien_gtk_actor_get_character(avatar)));
  mien_gtk_thaw_clock();
  wait_until(g_str_equal(mien_gtk_actor_get_state(avatar), "idle"));
}

Test(rest, a_reply_plays_to_its_end_on_a_resting_avatar)
{
  MienGtkActor *avatar = show_resting_avatar("idle");
  g_autoptr(MienReply) reply = mien_reply_new(mien_gtk_actor_get_character(avatar), "text", NULL);

  g_free(mien_reply_feed_text(reply, "Ah, hallo"));
  g_free(mien_reply_finish(reply));
  cr_assert_str_neq(mien_gtk_actor_get_state(avatar), "idle");
  for (int second = 0; second < 15; second++)
    mien_gtk_step_clock(SECOND);
  cr_assert(holds(avatar));
  cr_assert(window_shows_still(avatar, "key=ada"));
}

Test(rest, stacks_and_plates_rest_too)
{
  const char *const keys[] = { "ada", "bo", NULL };

  mien_gtk_freeze_clock();
  window_show(g_object_new(MIEN_GTK_TYPE_AVATAR_STACK, "keys", keys, NULL));
  window_show(g_object_new(MIEN_GTK_TYPE_HUD_PLATE, "state", "error", "hud-json",
                           "{\"kind\": \"progress\", \"value\": 0.3}", NULL));
  mien_gtk_step_clock(7 * SECOND);
  mien_gtk_thaw_clock();
  wait_until(window_is_asleep());
}
