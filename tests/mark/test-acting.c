/* How a mark acts: its hands and props, its timing, and emotions over states. */
#include "face/state.h"
#include "support/probe.h"
#include "support/shuffle.h"
#include "support/support.h"

#define SIZE 96
#define MILLISECOND (SECOND / 1000)

static GPtrArray *
nodes_of(MienCharacter *character)
{
  return probe_nodes(mien_scene_nodes(mien_character_scene(character, (MienView){ SIZE, 1, 0 })));
}

static guint
count_nodes(const char *words)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(GPtrArray) nodes = nodes_of(character);

  return nodes->len;
}

static double
parameter_of(const char *words, const char *id)
{
  g_autoptr(MienCharacter) character = support_character(words);

  return probe_parameter(character, id);
}

Test(acting, only_the_cute_face_has_hands_and_props_unasked)
{
  cr_expect_gt(parameter_of("state=success", "leftHandSize"), 0.9);
  cr_expect_eq(parameter_of("state=success acting=quiet", "leftHandSize"), 0);
  cr_expect_eq(parameter_of("state=success face=line", "leftHandSize"), 0);
  cr_expect_gt(parameter_of("state=success face=line acting=full", "leftHandSize"), 0.9);
  cr_expect_eq(count_nodes("state=listening face=eyes badge=never"), count_nodes("face=eyes"));
  cr_expect_gt(count_nodes("state=listening face=eyes badge=never acting=full"),
               count_nodes("face=eyes"));
}

Test(acting, every_emotion_has_a_pose)
{
  /* The first is neutral. */
  for (const char *const *name = mien_emotion_names + 1; *name; name++)
    cr_expect_not_null(mien_table_find(&mien_emotions_table, *name, NULL), "%s", *name);
  cr_expect_eq(g_strv_length((char **)mien_table_names(&mien_emotions_table)), 16);
}

Test(acting, an_emotion_takes_the_face_and_leaves_a_busy_state_its_hands)
{
  cr_expect_eq(parameter_of("state=error emotion=love", "leftEyeCross"), 0);
  cr_expect_eq(parameter_of("state=error emotion=love", "leftEyeHeart"), 1);
  cr_expect_gt(parameter_of("state=error emotion=love", "ParamMarkSquash"), 0.1);
  cr_expect_eq(parameter_of("state=waiting_user emotion=excited", "leftHandGlove"), 1);
  cr_expect_eq(parameter_of("state=waiting_user emotion=excited", "rightHandSize"), 0);
  cr_expect_gt(parameter_of("emotion=excited", "rightHandSize"), 0.5);
}

Test(acting, the_resting_mouth_and_lids_give_way_to_a_state)
{
  cr_expect_eq(parameter_of("rest-mouth=cat", "mouthCat"), 1);
  cr_expect_eq(parameter_of("rest-mouth=cat state=error", "mouthCat"), 0);
  cr_expect_gt(parameter_of("eye-style=mellow", "leftEyeLid"), 0.1);
  cr_expect_eq(parameter_of("eye-style=mellow state=waiting_user", "leftEyeLid"), 0);
}

/* The milliseconds until a parameter has gone a tenth of the way to its value in another state. */
static int
time_to_start(const char *state, const char *id)
{
  g_autoptr(MienCharacter) character = support_character("");
  double from = probe_parameter(character, id);
  double to = parameter_of(state, id);
  int time = 0;

  mien_character_advance(character, 0);
  support_direct(character, state);
  while (time < 1000 && fabs(probe_parameter(character, id) - from) < fabs(to - from) / 10)
    mien_character_advance(character, ++time * MILLISECOND);
  return time;
}

Test(acting, the_eyes_lead_the_body_follows_and_the_hands_come_last)
{
  int eyes = time_to_start("state=thinking", MIEN_ID_EYE_BALL_Y);
  int body = time_to_start("state=thinking", "lean");
  int hand = time_to_start("state=thinking", "rightHandSize");

  cr_expect(eyes < 20 && body > 40 && body < 90 && hand > 160 && hand < 220, "%d, %d and %d ms",
            eyes, body, hand);
}

typedef struct {
  double value;
  int time;
} Peak;

/* The most of a parameter, times a sign, between two times in milliseconds after a change. */
static Peak
find_peak(const char *state, const char *id, double sign, int from, int to)
{
  g_autoptr(MienCharacter) character = support_character("");
  Peak peak = { -HUGE_VAL, 0 };

  mien_character_advance(character, 0);
  support_direct(character, state);
  for (int time = from; time < to; time += 5) {
    mien_character_advance(character, time * MILLISECOND);
    if (sign * probe_parameter(character, id) > peak.value)
      peak = (Peak){ sign * probe_parameter(character, id), time };
  }
  return peak;
}

Test(acting, success_crouches_hops_and_lands_and_its_hat_trails)
{
  Peak top = find_peak("state=success", "ParamMarkLift", 1, 0, 1000);

  cr_expect(top.value > 8 && top.time > 280 && top.time < 400);
  cr_expect_gt(find_peak("state=success", "ParamMarkSquash", 1, 0, 160).value, 0.1);
  cr_expect_gt(find_peak("state=success", "ParamMarkSquash", -1, 160, 480).value, 0.12);
  cr_expect_gt(find_peak("state=success", "ParamMarkSquash", 1, 480, 700).value, 0.06);
  cr_expect_gt(find_peak("state=success", "hatLift", 1, top.time, 700).value, 2);
}

Test(acting, an_error_stretches_before_it_sinks)
{
  cr_expect_gt(find_peak("state=error", "ParamMarkSquash", -1, 0, 300).value, 0.02);
  cr_expect_gt(find_peak("state=error", "ParamMarkSquash", 1, 500, 700).value, 0.16);
}

Test(acting, hands_swing_past_their_pose)
{
  cr_expect_gt(find_peak("state=thinking", "rightHandSize", 1, 0, 600).value,
               1.1 * parameter_of("state=thinking", "rightHandSize"));
}

Test(acting, an_idle_mark_fidgets_now_and_then)
{
  g_autoptr(MienCharacter) character = support_character("key=restless");
  double last = 0;
  int count = 0;

  for (int tenth = 0; tenth < 3000; tenth++) {
    double now = tenth / 10.0;

    mien_character_advance(character, tenth * SECOND / 10);
    /* The drift and the glances of idle stay under these. */
    if (now - last > 4 && (fabs(probe_parameter(character, "ParamMarkSquash")) > 0.01 ||
                           fabs(probe_parameter(character, MIEN_ID_ANGLE_Z)) > 2.5 ||
                           fabs(probe_parameter(character, MIEN_ID_ANGLE_X)) > 8)) {
      cr_expect(now - last >= 12 && now - last <= 25, "one came after %g s", now - last);
      last = now;
      count++;
    }
  }
  cr_expect_geq(count, 12);
}

static guint
count_badge_nodes(const char *words)
{
  g_autofree char *with = g_strconcat(words, " badge=always", NULL);
  g_autofree char *without = g_strconcat(words, " badge=never", NULL);

  return count_nodes(with) - count_nodes(without);
}

Test(acting, a_badge_replaces_a_prop_that_repeats_it)
{
  cr_expect_neq(count_badge_nodes("state=speaking"),
                count_badge_nodes("state=speaking acting=quiet"));
  cr_expect_eq(count_badge_nodes("state=working"), count_badge_nodes("state=working acting=quiet"));
}

Test(acting, nothing_is_ever_translucent_between_states_emotions_and_accessories)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(15);
  g_autoptr(MienCharacter) character = support_character("badge=never");
  gint64 now = 0;

  for (int round = 0; round < 600; round++) {
    g_autofree char *words = g_strdup_printf(
        "state=%s emotion=%s accessory=%s", shuffle_name(shuffle, MIEN_KIND_STATE),
        shuffle_name(shuffle, MIEN_KIND_EMOTION), shuffle_name(shuffle, MIEN_KIND_ACCESSORY));

    support_direct(character, words);
    mien_character_advance(character, now += g_rand_int_range(shuffle->rand, 0, SECOND / 3));

    g_autoptr(GPtrArray) nodes = nodes_of(character);
    for (guint i = 0; i < nodes->len; i++)
      cr_assert_eq(((const MienNode *)nodes->pdata[i])->style.opacity, 1, "on the way to %s",
                   words);
  }
}

/* The most that any pixel's channel changes in a quarter of a millisecond, over a change. */
static int
largest_step(const char *from, const char *to)
{
  g_autoptr(MienCharacter) character = support_character(from);
  int largest = 0;

  mien_character_advance(character, 0);
  support_direct(character, to);

  g_autoptr(MienImage) last = support_render(character, 40);
  for (gint64 now = 0; now < SECOND / 6; now += MILLISECOND / 4) {
    mien_character_advance(character, now);

    MienImage *image = support_render(character, 40);
    while (!support_images_match(last, image, (guint)largest))
      largest += 8;
    mien_image_unref(last);
    last = image;
  }
  return largest;
}

Test(acting, crosses_hearts_and_stars_blend_in)
{
  static const char *const eyes[] = { "eyes=dizzy", "emotion=love", "eyes=excited", "eyes=squint",
                                      "eyes=happy" };
  static const char *const faces[] = { "face=cute badge=never",
                                       "face=eyes badge=never face-color=white",
                                       "face=line badge=never face-color=white" };

  for (gsize i = 0; i < G_N_ELEMENTS(eyes) * G_N_ELEMENTS(faces); i++) {
    const char *face = faces[i % G_N_ELEMENTS(faces)];
    const char *goal = eyes[i / G_N_ELEMENTS(faces)];

    cr_expect_leq(largest_step(face, goal), 80, "%s steps by %d to %s", face,
                  largest_step(face, goal), goal);
  }
}
