/* How clips and expressions take over from each other, and how loops wrap. */
#include "animation/player.h"
#include "motion/layers.h"
#include "rigs.h"

#define FRAME (1 / 60.0)

enum {
  HELD,
  OTHER,
  SAW,
  EYE,
  MOUTH,
  PARAMETER_COUNT,
};

static const MienParameter PARAMETERS[PARAMETER_COUNT] = {
  { "Held", 0, .max = 2 },
  { "Other", 0, .max = 1 },
  { "Saw", -30, .max = 30 },
  { "Eye", 0, 1, 0.5, .blinks = TRUE },
  { "Mouth", 0, 1, 0.5, .talks = TRUE },
};
static const MienBody BODY = { .parameters = PARAMETERS, .parameter_count = PARAMETER_COUNT };

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienLayers, mien_layers_free)

#define CURVE(target, id, segments)                                                                \
  "{'Target': '" target "', 'Id': '" id "', 'Segments': [" segments "]}"
#define HOLD(id, value) CURVE("Parameter", id, "0, " #value ", 0, 2, " #value)
#define CLIP(fade, curves)                                                                         \
  "{'Meta': {'Duration': 2, 'Fps': 30, 'FadeInTime': " #fade                                       \
  ", 'FadeOutTime': 0.5}, 'Curves': [" curves "]}"

static MienClip *
read_clip(const char *text)
{
  g_autoptr(GBytes) bytes = rigs_json(text);
  MienClip *clip = NULL;

  assert_ok(clip = mien_clip_read(bytes, "a", &error));
  return clip;
}

static void
play(MienLayers *layers, MienTrack track, const char *text, double now)
{
  g_autoptr(MienClip) clip = read_clip(text);
  MienPlayback playback = { .clips = &clip,
                            .clip_count = 1,
                            .loops = track != MIEN_TRACK_GESTURE,
                            .is_paused = track == MIEN_TRACK_SET_UP };

  mien_layers_play(layers, track, &playback, now, now == 0);
}

static void
express(MienLayers *layers, const char *text, double fade_in, double now)
{
  g_autoptr(GBytes) bytes = rigs_json(text);
  g_autoptr(MienExpression) expression = mien_expression_read(bytes, "a", NULL);
  MienPlayback playback = { .expression = expression, .fade_in = fade_in, .fade_out = 0.5 };

  mien_layers_play(layers, MIEN_TRACK_EXPRESSION, &playback, now, now == 0);
}

static double
value_at(const MienLayers *layers, guint parameter, double now)
{
  double values[PARAMETER_COUNT];

  for (guint i = 0; i < PARAMETER_COUNT; i++)
    values[i] = PARAMETERS[i].initial;
  mien_layers_apply(layers, now, FALSE, values);
  return values[parameter];
}

static void
assert_held(const MienLayers *layers, double from, double seconds)
{
  for (int frame = 0; frame * FRAME < seconds; frame++)
    assert_close(value_at(layers, HELD, from + frame * FRAME), 1);
}

Test(layers, what_two_states_hold_stays_and_the_rest_fades)
{
  g_autoptr(MienLayers) layers = mien_layers_new(&BODY);

  play(layers, MIEN_TRACK_STATE, CLIP(1, HOLD("Held", 1) "," HOLD("Other", 1)), 0);
  play(layers, MIEN_TRACK_STATE, CLIP(1, HOLD("Held", 1)), 1);
  assert_held(layers, 1, 3);
  assert_close(value_at(layers, OTHER, 1.25), 0.5);
  assert_close(value_at(layers, OTHER, 1.5), 0);
}

Test(layers, it_stays_through_quick_changes)
{
  g_autoptr(MienLayers) layers = mien_layers_new(&BODY);

  for (int i = 0; i < 20; i++) {
    play(layers, MIEN_TRACK_STATE, CLIP(1, HOLD("Held", 1)), i * 0.2);
    play(layers, MIEN_TRACK_STATE, i % 3 ? CLIP(1, HOLD("Held", 1)) : CLIP(0.1, HOLD("Held", 1)),
         i * 0.2);
    assert_held(layers, i * 0.2, 0.2);
  }
}

Test(layers, it_stays_from_gesture_to_gesture_and_then_goes_back)
{
  g_autoptr(MienLayers) layers = mien_layers_new(&BODY);

  play(layers, MIEN_TRACK_STATE, CLIP(1, HOLD("Held", 0.25)), 0);
  play(layers, MIEN_TRACK_GESTURE, CLIP(1, HOLD("Held", 1)), 1);
  play(layers, MIEN_TRACK_GESTURE, CLIP(1, HOLD("Held", 1)), 2.4);
  assert_held(layers, 2.4, 1.5);
  assert_close(value_at(layers, HELD, 4.15), 0.625);
  assert_close(value_at(layers, HELD, 4.4), 0.25);
}

Test(layers, it_stays_from_clip_to_clip_of_an_idle)
{
  g_autoptr(MienLayers) layers = mien_layers_new(&BODY);
  g_autoptr(MienClip) first = read_clip(CLIP(1, HOLD("Held", 1) "," HOLD("Other", 1)));
  g_autoptr(MienClip) second = read_clip(CLIP(5, HOLD("Held", 1) "," HOLD("Saw", 10)));
  MienPlayback playback = { .clips = (MienClip *[]){ first, second },
                            .clip_count = 2,
                            .loops = TRUE };

  mien_layers_play(layers, MIEN_TRACK_STATE, &playback, 0, TRUE);
  assert_held(layers, 0, 9);
  assert_close(value_at(layers, OTHER, 2.25), 0.5);
  assert_close(value_at(layers, SAW, 3.999), 10);
  assert_close(value_at(layers, SAW, 4.001), 10);
}

Test(layers, it_stays_from_expression_to_expression_by_any_blend)
{
  static const char *const texts[] = {
    "{'Parameters': [{'Id': 'Held', 'Value': 0.5}]}",
    "{'Parameters': [{'Id': 'Held', 'Value': 2, 'Blend': 'Multiply'}]}",
    "{'Parameters': [{'Id': 'Held', 'Value': 1, 'Blend': 'Overwrite'}]}",
  };
  g_autoptr(MienLayers) layers = mien_layers_new(&BODY);

  play(layers, MIEN_TRACK_STATE, CLIP(1, HOLD("Held", 0.5)), 0);
  for (int i = 0; i < 8; i++) {
    express(layers, texts[i / 2 % 3], i % 2 ? 0.1 : 1, i * 0.7);
    assert_held(layers, i * 0.7, 0.7);
  }
}

Test(layers, a_track_that_is_emptied_fades_out_and_rests)
{
  g_autoptr(MienLayers) layers = mien_layers_new(&BODY);

  play(layers, MIEN_TRACK_STATE, CLIP(1, HOLD("Held", 1)), 0);
  mien_layers_play(layers, MIEN_TRACK_STATE, NULL, 1, FALSE);
  mien_layers_play(layers, MIEN_TRACK_STATE, NULL, 1.1, FALSE);
  assert_close(value_at(layers, HELD, 1.25), 0.5);
  cr_assert(mien_layers_are_moving(layers, 1.4));
  cr_assert_not(mien_layers_are_moving(layers, 1.5));
}

Test(layers, the_set_up_is_only_what_its_clip_holds)
{
  g_autoptr(MienLayers) layers = mien_layers_new(&BODY);

  play(layers, MIEN_TRACK_SET_UP,
       CLIP(1, HOLD("Held", 1) "," CURVE("Parameter", "Saw", "0, -30, 0, 2, 30") "," CURVE(
                   "Model", "EyeBlink", "0, 0, 0, 2, 1")),
       0);
  assert_held(layers, 0, 1);
  assert_close(value_at(layers, SAW, 1), 0);
  assert_close(value_at(layers, EYE, 1), 0.5);
}

static double
looped(const char *text, guint parameter, double now)
{
  g_autoptr(MienLayers) layers = mien_layers_new(&BODY);

  play(layers, MIEN_TRACK_STATE, text, 0);
  return value_at(layers, parameter, now);
}

Test(layers, a_loop_runs_to_its_end_and_goes_back_in_one_more_frame)
{
  static const char saw[] = CLIP(0, CURVE("Parameter", "Saw", "0, -30, 0, 2, 30"));

  assert_close(looped(saw, SAW, 1.7), 21);
  assert_close(looped(saw, SAW, 1.8), 24);
  assert_close(looped(saw, SAW, 1.9), 27);
  assert_close(looped(saw, SAW, 2 + FRAME), 0);
  assert_close(looped(saw, SAW, 3 + 2 * FRAME), 0);
  assert_close(looped(CLIP(0, CURVE("Parameter", "Saw", "0, -30, 2, 2, 30")), SAW, 2 + FRAME), 30);
  assert_close(looped(CLIP(0, CURVE("Parameter", "Saw", "0, -30, 3, 2, 30")), SAW, 2 + FRAME), -30);
}

Test(layers, a_loop_that_ends_as_it_starts_does_not_stall)
{
  assert_close(looped(CLIP(0, CURVE("Parameter", "Saw", "0, 0, 0, 1, 30, 0, 2, 0")), SAW, 2.1), 3);
}

Test(layers, a_cubism_2_loop_holds_its_last_sample_for_a_frame)
{
  static const char saw[] = "$fps=10\nSaw=0,10,20";

  assert_close(looped(saw, SAW, 0.15), 15);
  assert_close(looped(saw, SAW, 0.29), 20);
  assert_close(looped(saw, SAW, 0.35), 5);
}

#define BLINK_AND_TALK CURVE("Model", "EyeBlink", "0, 0.8") "," CURVE("Model", "LipSync", "0, 0.2")

Test(layers, a_model_curve_acts_on_a_parameters_own_or_stands_for_it)
{
  assert_close(looped(CLIP(0, BLINK_AND_TALK), EYE, 1), 0.8);
  assert_close(looped(CLIP(0, BLINK_AND_TALK), MOUTH, 1), 0.2);
  assert_close(looped(CLIP(0, BLINK_AND_TALK "," HOLD("Eye", 0.25)), EYE, 1), 0.2);
  assert_close(looped(CLIP(0, BLINK_AND_TALK "," HOLD("Mouth", 0.25)), MOUTH, 1), 0.45);
}

/* The scripts in tests/fixtures/live2d describe these models. */
#define MODEL(name) BUILD_ROOT "/tests/live2d/" name

static MienCharacter *
new_model(const char *path)
{
  MienCharacter *character = mien_character_new(NULL);
  g_autoptr(MienPackage) package = NULL;

  assert_ok(package = mien_package_new_from_path(path, &error));
  assert_ok(mien_character_set_package(character, package, &error));
  mien_character_set_framing(character, MIEN_FRAMING_WHOLE);
  return character;
}

static void
assert_only_the_raised_arm_shows(MienCharacter *character)
{
  g_autoptr(MienImage) image = support_render(character, 200);

  cr_assert_eq(support_pixel(image, 122, 75)[3], 255);
  cr_assert_eq(support_pixel(image, 122, 125)[3], 0);
}

Test(layers, with_no_pose_file_a_curve_is_its_parts_opacity)
{
  g_autoptr(MienCharacter) character = new_model(MODEL("doll-unposed"));

  assert_only_the_raised_arm_shows(character);
}

Test(layers, what_a_models_idle_holds_lasts_through_its_other_states)
{
  static const char *const states[] = { "state=listening", "state=thinking", "state=idle" };
  g_autoptr(MienCharacter) character = new_model(MODEL("doll-unposed"));
  gint64 time = 0;

  mien_character_advance(character, time);
  for (gsize i = 0; i < G_N_ELEMENTS(states); i++) {
    support_direct(character, states[i]);
    for (int frame = 0; frame < 10; frame++) {
      time += SECOND / 10;
      mien_character_advance(character, time);
      assert_close(mien_character_get_parameter(character, "Hair"), 1);
      assert_only_the_raised_arm_shows(character);
    }
  }
}

Test(layers, with_no_pose_groups_a_visible_curve_is_its_parts_opacity)
{
  g_autoptr(MienCharacter) posed = new_model(MODEL("tess"));
  g_autoptr(MienCharacter) unposed = new_model(MODEL("tess-unposed"));
  g_autoptr(MienImage) expected = support_render(posed, 100);
  g_autoptr(MienImage) actual = support_render(unposed, 100);

  cr_assert(support_images_match(expected, actual, 0));
}

Test(layers, a_recorded_loop_of_a_model_ends_as_it_starts)
{
  g_autoptr(MienCharacter) character = new_model(SOURCE_ROOT "/demos/packages/sorrel");
  g_autoptr(GBytes) bytes = rigs_json("[{'at': 0.5, 'state': 'thinking'}]");
  g_autoptr(MienScript) script = mien_script_read(bytes, "a", character, NULL);
  g_auto(MienPlayer) player = { 0 };

  mien_player_init(&player, character, script, 4 * SECOND);
  mien_player_advance(&player, 0);

  g_autoptr(MienImage) first = support_render(player.character, 48);
  mien_player_advance(&player, 2 * SECOND);

  g_autoptr(MienImage) middle = support_render(player.character, 48);
  mien_player_advance(&player, 4 * SECOND);

  g_autoptr(MienImage) last = support_render(player.character, 48);
  cr_assert_not(support_images_match(first, middle, 1));
  cr_assert(support_images_match(first, last, 1));
}
