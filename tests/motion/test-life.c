#include "support/probe.h"
#include "support/support.h"

#define STEP (SECOND / 100)

typedef struct {
  double least, most;
  int falls; /* through the middle of 0 and 1 */
  gint64 first_fall;
} Watch;

static Watch
watch(const char *words, const char *id, int seconds)
{
  g_autoptr(MienCharacter) character = support_character(words);
  Watch seen = { .least = HUGE_VAL, .most = -HUGE_VAL };
  double last = probe_parameter(character, id);

  for (gint64 now = 0; now < seconds * SECOND; now += STEP) {
    mien_character_advance(character, now);

    double value = probe_parameter(character, id);
    if (last >= 0.5 && value < 0.5 && seen.falls++ == 0)
      seen.first_fall = now;
    seen.least = fmin(seen.least, value);
    seen.most = fmax(seen.most, value);
    last = value;
  }
  return seen;
}

Test(life, blinks_shut_rebound_and_keep_their_pace)
{
  Watch eye = watch("key=a", MIEN_ID_EYE_L_OPEN, 120);

  cr_assert_lt(eye.least, 0.01);
  cr_assert_gt(eye.most, 1.05);
  cr_assert(eye.falls >= 27 && eye.falls <= 40, "%d blinks", eye.falls);
}

Test(life, the_key_seeds_the_blinks)
{
  gint64 first = watch("key=a", MIEN_ID_EYE_L_OPEN, 8).first_fall;

  cr_assert_eq(watch("key=a shape=cat", MIEN_ID_EYE_L_OPEN, 8).first_fall, first);
  cr_assert_neq(watch("key=b", MIEN_ID_EYE_L_OPEN, 8).first_fall, first);
}

Test(life, a_character_that_keeps_changing_state_still_blinks)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  double least = 1;

  for (gint64 now = 0; now < 20 * SECOND; now += STEP) {
    mien_character_advance(character, now);
    assert_ok(
        mien_character_set_state(character, now / SECOND % 2 ? "working" : "thinking", &error));
    least = fmin(least, probe_parameter(character, MIEN_ID_EYE_L_OPEN));
  }
  cr_assert_lt(least, 0.05);
}

Test(life, it_breathes_and_glances)
{
  Watch breath = watch("key=a", MIEN_ID_BREATH, 40);
  Watch glance = watch("key=a", MIEN_ID_EYE_BALL_X, 40);
  Watch aimed = watch("key=a gaze=0.25,0", MIEN_ID_EYE_BALL_X, 40);

  cr_assert(breath.least < 0.01 && breath.most > 0.99 && breath.falls >= 8 && breath.falls <= 12);
  cr_assert(glance.least < -0.1 && glance.most > 0.1);
  cr_assert(aimed.least == 0.25 && aimed.most == 0.25);
}

Test(life, only_a_talking_state_pulses_the_mouth)
{
  Watch speaking = watch("state=speaking", MIEN_ID_MOUTH_OPEN_Y, 10);

  cr_assert(speaking.least < 0.05 && speaking.most > 0.95 && speaking.falls > 20);
  cr_assert_eq(watch("state=thinking", MIEN_ID_MOUTH_OPEN_Y, 10).most, 0);
}
