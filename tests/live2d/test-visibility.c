/* What Mien adds keeps a model's face in sight. tests/fixtures/live2d/make-wanderers.py describes
 * the models. */
#include <string.h>

#include "bodies/live2d/reach.h"
#include "face-check.h"
#include "support/support.h"

#define SIDE 48

static MienPackage *
load(const char *name)
{
  g_autofree char *path = g_build_filename(BUILD_ROOT "/tests/live2d/wanderers", name, NULL);
  MienPackage *package;

  assert_ok(package = mien_package_new_from_path(path, &error));
  return package;
}

static MienCharacter *
new_still(const char *name, const char *state)
{
  g_autoptr(MienPackage) package = load(name);

  return face_check_replay(package, state, -1);
}

static void
assert_keeps_face(const char *name, const char *state)
{
  g_autoptr(MienPackage) package = load(name);
  FaceResult result = face_check_state(package, state);

  cr_assert_eq(result.verdict, FACE_IN_FRAME, "%s, %s: verdict %d at %g s", name, state,
               result.verdict, result.seconds);
}

/* Whether the model's own clip or expression is what an intent gets. */
static gboolean
is_bound(MienCharacter *character, const char *intent)
{
  g_autoptr(MienTrace) trace = mien_character_resolve(character, intent, NULL);
  gboolean is_found;

  mien_trace_get_step(trace, 0, NULL, &is_found);
  return is_found;
}

Test(visibility, a_posture_stays_inside_the_keys)
{
  g_autoptr(MienCharacter) character = new_still("half-keyed", "listening");

  cr_assert_eq(mien_character_get_parameter(character, "ParamBodyAngleZ"), 0);
  cr_assert_lt(mien_character_get_parameter(character, "ParamAngleZ"), -20);
  assert_keeps_face("half-keyed", "listening");
}

Test(visibility, wide_eyes_stay_inside_the_keys)
{
  g_autoptr(MienCharacter) character = new_still("half-keyed", "idle");

  assert_ok(mien_character_set_emotion(character, "surprised", &error));
  cr_assert_float_eq(mien_character_get_parameter(character, "ParamEyeLOpen"), 1, 0.01);
}

Test(visibility, a_long_lean_is_shortened)
{
  g_autoptr(MienCharacter) character = new_still("long-lean", "listening");

  cr_assert_lt(mien_character_get_parameter(character, "ParamBodyAngleZ"), -0.3);
  cr_assert_lt(mien_character_get_parameter(character, "ParamAngleZ"), -20);
  assert_keeps_face("long-lean", "listening");
}

Test(visibility, small_moves_are_limited_in_sum)
{
  g_autoptr(MienCharacter) character = new_still("small-steps", "listening");
  double roll = mien_character_get_parameter(character, "ParamAngleZ");

  /* The posture has -24, which alone would be let through. */
  cr_assert(roll > -22 && roll < -10, "%g", roll);
  assert_keeps_face("small-steps", "success");
}

Test(visibility, gestures_emotes_and_gaze_are_limited)
{
  g_autoptr(MienCharacter) shaking = new_still("long-lean", "idle");
  g_autoptr(MienCharacter) dancing = new_still("long-lean", "idle");
  g_autoptr(MienCharacter) looking = new_still("long-lean", "idle");

  assert_ok(mien_character_play_gesture(shaking, "shake_head", 0, &error));
  assert_ok(mien_character_play_emote(dancing, "dance", 0, &error));
  assert_ok(mien_character_look_at(looking, 10 * SIDE, SIDE / 2.0, SIDE, &error));
  cr_assert_leq(face_check_frame(shaking, SIDE), FACE_ASLEEP);
  cr_assert_leq(face_check_frame(dancing, SIDE), FACE_ASLEEP);
  cr_assert_eq(face_check_frame(looking, SIDE), FACE_IN_FRAME);
  cr_assert_gt(mien_character_get_parameter(looking, "ParamAngleX"), 1);
}

Test(visibility, the_host_and_the_models_clips_are_not_limited)
{
  g_autoptr(MienCharacter) posed = new_still("long-lean", "idle");
  g_autoptr(MienCharacter) playing = new_still("long-lean", "idle");
  g_autoptr(MienCharacter) forced = new_still("half-keyed", "idle");

  assert_ok(mien_character_set_pose(posed, 25, 0, 0, &error));
  cr_assert_float_eq(mien_character_get_parameter(posed, "ParamAngleX"), 25, 1e-6);
  cr_assert_eq(face_check_frame(posed, SIDE), FACE_MISSING);

  assert_ok(mien_character_play_motion(playing, "Tap", 0, &error));
  mien_character_advance(playing, 0);
  mien_character_advance(playing, 2 * SECOND);
  cr_assert_float_eq(mien_character_get_parameter(playing, "ParamBodyAngleZ"), 10, 0.2);

  assert_ok(mien_character_set_parameter(forced, "ParamBodyAngleZ", -5, &error));
  cr_assert_eq(mien_character_get_parameter(forced, "ParamBodyAngleZ"), -5);
}

Test(visibility, what_loses_the_face_is_not_suggested)
{
  g_autoptr(MienCharacter) character = new_still("clip-leaves", "idle");

  cr_assert(is_bound(character, "state.thinking"));
  cr_assert(is_bound(character, "emotion.sad"));
  cr_assert_not(is_bound(character, "state.success"));
  cr_assert_not(is_bound(character, "state.error"));
  cr_assert_not(is_bound(character, "emotion.happy"));
  assert_keeps_face("clip-leaves", "success");
}

Test(visibility, a_still_takes_a_moment_with_the_face_in_it)
{
  g_autoptr(MienCharacter) character = new_still("clip-leaves", "idle");

  assert_ok(mien_character_play_motion(character, "Tap", 0, &error));
  cr_assert_gt(mien_character_get_parameter(character, "Duck"), 0.05);
  cr_assert_eq(face_check_frame(character, SIDE), FACE_IN_FRAME);
}

Test(visibility, a_still_and_a_rest_have_open_eyes)
{
  g_autoptr(MienCharacter) character = new_still("blinks-first", "idle");

  cr_assert_eq(face_check_frame(character, SIDE), FACE_IN_FRAME);
  mien_character_set_breathing(character, FALSE);
  mien_character_advance(character, 0);
  cr_assert_eq(face_check_frame(character, SIDE), FACE_IN_FRAME);
}

Test(visibility, an_idle_that_is_asleep_is_the_last_resort)
{
  g_autoptr(MienCharacter) sleeper = new_still("only-idle-asleep", "idle");

  assert_keeps_face("first-idle-asleep", "idle");
  cr_assert_eq(face_check_frame(sleeper, SIDE), FACE_ASLEEP);
}

static double
lid_with_emotion(const char *name, const char *emotion)
{
  g_autoptr(MienCharacter) character = new_still(name, "idle");

  assert_ok(mien_character_set_emotion(character, emotion, &error));
  return mien_character_get_parameter(character, "ParamEyeLOpen");
}

Test(visibility, a_lid_that_shuts_at_both_ends_is_open_in_the_middle)
{
  cr_assert_float_eq(lid_with_emotion("shut-at-both-ends", "neutral"), 0.5, 0.01);
  cr_assert_float_eq(lid_with_emotion("shut-at-both-ends", "surprised"), 0.5, 0.01);
  cr_assert_gt(lid_with_emotion("half-open", "surprised"), 0.8);
}

/* How far a parameter ranges in ten seconds of a state. */
static double
measure_swing(const char *name, const char *state, const char *id)
{
  g_autoptr(MienCharacter) character = new_still(name, state);
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  for (gint64 time = 0; time < 10 * SECOND; time += SECOND / 30) {
    mien_character_advance(character, time);
    least = fmin(least, mien_character_get_parameter(character, id));
    most = fmax(most, mien_character_get_parameter(character, id));
  }
  return most - least;
}

Test(visibility, a_lid_that_shuts_at_both_ends_blinks)
{
  cr_assert_float_eq(measure_swing("shut-at-both-ends-staring", "idle", "ParamEyeLOpen"), 0.5,
                     0.02);
}

Test(visibility, the_figure_that_shows_blinks_and_talks)
{
  cr_assert_gt(measure_swing("understudy", "idle", "Eyes"), 0.9);
  cr_assert_gt(measure_swing("understudy", "speaking", "Mouth"), 0.3);
  cr_assert_eq(measure_swing("understudy", "idle", "Lamp"), 0);
  cr_assert_eq(measure_swing("understudy", "speaking", "Tail"), 0);
}

static char *
scan(const char *name)
{
  g_autofree char *path = g_build_filename(BUILD_ROOT "/tests/live2d/wanderers", name, NULL);
  g_autoptr(MienScan) result = mien_scan_new_from_path(path);

  return mien_scan_to_json(result);
}

Test(visibility, lids_and_lips_that_stay_hidden_are_reported)
{
  g_autofree char *mended = scan("understudy");
  g_autofree char *hidden = scan("understudy-unrehearsed");

  cr_assert_null(strstr(mended, "nothing visible"));
  cr_assert_not_null(strstr(hidden, "the eye parameters move nothing visible"));
  cr_assert_not_null(strstr(hidden, "the mouth parameters move nothing visible"));
}

static void
assert_veil_hides(const char *name, gboolean hides)
{
  g_autoptr(MienCharacter) character = new_still(name, "idle");

  cr_assert_eq(is_bound(character, "state.error"), !hides, "%s", name);
  cr_assert_eq(is_bound(character, "emotion.happy"), !hides, "%s", name);
}

Test(visibility, what_covers_the_face_is_not_suggested)
{
  assert_veil_hides("veil-black", TRUE);
  assert_veil_hides("veil-multiplied", TRUE);
  assert_veil_hides("veil-flash", TRUE);
}

Test(visibility, art_that_lets_the_face_through_is_no_cover)
{
  assert_veil_hides("veil-behind", FALSE);
  assert_veil_hides("veil-clear", FALSE);
  assert_veil_hides("veil-thin", FALSE);
  assert_veil_hides("veil-tint", FALSE);
  assert_veil_hides("veil-glow", FALSE);
}

Test(visibility, an_emotion_stops_short_of_covering_the_face)
{
  g_autoptr(MienCharacter) character = new_still("veil-driven", "idle");

  assert_ok(mien_character_set_emotion(character, "embarrassed", &error));
  cr_assert_float_eq(mien_character_get_parameter(character, "ParamCheek"), 0.84, 0.02);
}

Test(visibility, what_is_worn_is_not_limited)
{
  g_autoptr(MienCharacter) character = new_still("long-lean", "idle");

  assert_ok(mien_character_set_wear(character, (const char *const[]){ "leaning", NULL }, &error));
  cr_assert_float_eq(mien_character_get_parameter(character, "ParamBodyAngleZ"), 1, 1e-6);
}

/* Returns how many ids it checked. Those that start with ParamMark are for marks alone. */
static guint
assert_ids_are_measured(const char *path)
{
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  g_autoptr(GRegex) pattern = g_regex_new("\"Id\":\\s*\"(Param(?!Mark)\\w+)\"", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *text = NULL;
  guint count = 0;

  for (const char *name; folder && (name = g_dir_read_name(folder));) {
    g_autofree char *child = g_build_filename(path, name, NULL);

    count += assert_ids_are_measured(child);
  }
  if (folder)
    return count;
  assert_ok(g_file_get_contents(path, &text, NULL, &error));
  for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match); count++) {
    g_autofree char *id = g_match_info_fetch(match, 1);

    cr_assert(g_strv_contains(MIEN_DRIVEN_IDS, id), "%s drives %s", path, id);
    g_match_info_next(match, NULL);
  }
  return count;
}

Test(visibility, all_that_the_built_in_files_drive_is_measured)
{
  cr_assert_gt(assert_ids_are_measured(SOURCE_ROOT "/faces"), 100);
}
