#include <stdlib.h>

#include "director/fallback.h"
#include "director/rig.h"
#include "face/state.h"

static const char *const HEAD[] = { "PARAM_ANGLE_X", "PARAM_ANGLE_Y", "PARAM_ANGLE_Z",
                                    "PARAM_MOUTH_FORM", NULL };
static const char *const NOTHING[] = { "Tail", NULL };

/* `expected` has the steps with spaces between, and "!" after one that is found. */
static void
expect_chain(const Rig *rig, const char *const *ids, const char *intent, const char *expected)
{
  MienBody *body = rig_body_new(ids);
  g_autoptr(MienLook) look = mien_look_new(NULL);
  g_autoptr(MienTrace) trace =
      mien_trace_new(&(MienCapabilities){ body, rig->profile, rig->clip_library },
                     &(MienDirection){ .look = look }, intent, NULL);
  g_autoptr(GString) steps = g_string_new(NULL);

  for (guint i = 0; i < mien_trace_get_length(trace); i++) {
    gboolean is_found;
    const char *step = mien_trace_get_step(trace, i, NULL, &is_found);

    g_string_append_printf(steps, "%s%s%s", i > 0 ? " " : "", step, is_found ? "!" : "");
  }
  cr_expect_str_eq(steps->str, expected, "%s gives %s", intent, steps->str);
  body->klass->free(body);
}

Test(fallback, a_state_that_refines_another_may_have_its_own_binding)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_clip(&rig, "state.working", "Tail", 1);
  rig_bind_clip(&rig, "state.searching", "Tail", 2);
  rig_bind_fallback(&rig, "state.reading", "state.searching");
  rig_bind_fallback(&rig, "state.writing", "state.error");
  expect_chain(&rig, HEAD, "searching", "state.searching!");
  expect_chain(&rig, HEAD, "reading", "state.reading state.searching!");
  expect_chain(&rig, HEAD, "writing", "state.writing state.error state.working!");
  expect_chain(&rig, HEAD, "running", "state.working!");
}

Test(fallback, each_step_of_the_thinking_chain_is_taken_in_turn)
{
  static const char *const chains[] = {
    "gesture.thinking!",
    "gesture.thinking state.thinking!",
    "gesture.thinking state.thinking emotion.focused!",
    "gesture.thinking state.thinking emotion.focused procedural.look_down!",
    "gesture.thinking state.thinking emotion.focused procedural.look_down state.idle!",
    "gesture.thinking state.thinking emotion.focused procedural.look_down state.idle",
  };

  for (int removed = 0; removed < 6; removed++) {
    g_auto(Rig) rig = rig_new();

    if (removed < 1)
      rig_bind_clip(&rig, "gesture.thinking", "Tail", 1);
    if (removed < 2)
      rig_bind_clip(&rig, "state.thinking", "Tail", 2);
    if (removed < 3)
      rig_bind_expression(&rig, "emotion.focused", "Tail", 3);
    if (removed < 5)
      rig_bind_clip(&rig, "state.idle", "Tail", 4);
    expect_chain(&rig, removed < 4 ? HEAD : NOTHING, "gesture.thinking", chains[removed]);
  }
}

Test(fallback, a_mark_keeps_its_own_state)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_fallback(&rig, "state.working", "state.idle");

  g_autoptr(MienCharacter) character = rig_character(&rig, "");
  g_autoptr(MienTrace) trace = mien_character_resolve(character, "state.working", NULL);
  cr_assert_eq(mien_trace_get_length(trace), 1);
}

Test(fallback, the_other_default_chains)
{
  g_auto(Rig) rig = rig_new();

  expect_chain(&rig, HEAD, "nod", "gesture.nod procedural.nod!");
  expect_chain(&rig, NOTHING, "Shake-Head", "gesture.shake_head procedural.shake_head state.idle");
  expect_chain(&rig, HEAD, "celebrate",
               "gesture.celebrate state.success emotion.happy procedural.bounce!");
  expect_chain(&rig, HEAD, "reading", "state.working state.idle");
  expect_chain(&rig, HEAD, "emotion.happy", "emotion.happy procedural.happy!");
  expect_chain(&rig, NOTHING, "emotion.happy", "emotion.happy procedural.happy emotion.neutral");
  expect_chain(&rig, HEAD, "gesture.custom.shrug", "gesture.custom.shrug state.idle");
  expect_chain(&rig, HEAD, "emotion.custom.smug", "emotion.custom.smug emotion.neutral");
}

Test(fallback, an_emotion_takes_the_binding_of_its_core_before_its_procedural_face)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_expression(&rig, "emotion.neutral", "Tail", 1);
  rig_bind_expression(&rig, "emotion.concerned", "Tail", 2);
  rig_bind_expression(&rig, "emotion.scared", "Tail", 3);
  rig_bind_expression(&rig, "emotion.custom.sad", "Tail", 4);
  rig_bind_fallback(&rig, "emotion.confused", "emotion.concerned");
  mien_profile_bind(rig.profile, "emotion.happy")->expression = g_strdup("gone");
  expect_chain(&rig, HEAD, "sad", "emotion.sad emotion.concerned!");
  expect_chain(&rig, HEAD, "scared", "emotion.scared!");
  expect_chain(&rig, HEAD, "emotion.custom.sad", "emotion.custom.sad!");
  expect_chain(&rig, HEAD, "surprised", "emotion.surprised emotion.confused emotion.concerned!");
  expect_chain(&rig, HEAD, "angry", "emotion.angry procedural.angry!");
  expect_chain(&rig, HEAD, "love", "emotion.love procedural.love!");
  expect_chain(&rig, HEAD, "sleepy", "emotion.sleepy procedural.sleepy!");
  expect_chain(&rig, NOTHING, "sleepy", "emotion.sleepy procedural.sleepy emotion.neutral!");

  rig_bind_fallback(&rig, "emotion.sad", "procedural.sad");
  expect_chain(&rig, HEAD, "sad", "emotion.sad procedural.sad!");
  expect_chain(&rig, NOTHING, "sad", "emotion.sad procedural.sad emotion.concerned!");
}

Test(fallback, a_profile_s_chain_replaces_the_default_and_a_cycle_ends_at_idle)
{
  g_auto(Rig) rig = rig_new();
  MienClipName absent = { .file = g_strdup("gone.mtn") };

  g_array_append_val(mien_profile_bind(rig.profile, "gesture.custom.a")->motions, absent);
  rig_bind_fallback(&rig, "gesture.nod", "gesture.custom.a procedural.bounce");
  rig_bind_fallback(&rig, "gesture.wave", "gesture.custom.b procedural.bounce");
  rig_bind_fallback(&rig, "gesture.custom.b", "gesture.wave");
  expect_chain(&rig, HEAD, "nod", "gesture.nod gesture.custom.a procedural.bounce!");
  expect_chain(&rig, HEAD, "wave", "gesture.wave gesture.custom.b state.idle");
}

Test(fallback, a_mark_needs_no_profile)
{
  static const struct {
    MienKind kind;
    const char *prefix;
  } kinds[] = { { MIEN_KIND_GESTURE, "gesture." },
                { MIEN_KIND_EMOTION, "emotion." },
                { MIEN_KIND_STATE, "state." } };
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_auto(GStrv) names = support_list(kinds[i].kind);

    for (char **name = names; *name; name++) {
      g_autofree char *intent = g_strconcat(kinds[i].prefix, *name, NULL);
      g_autoptr(MienTrace) trace = mien_character_resolve(character, intent, NULL);
      gboolean is_found;

      mien_trace_get_step(trace, 0, NULL, &is_found);
      cr_expect(is_found && mien_trace_get_length(trace) == 1, "%s", intent);
    }
  }
  assert_fails(mien_character_resolve(character, "gesture.nodd", &error), MIEN_ERROR_UNKNOWN_NAME,
               "'nod'");
  assert_fails(mien_character_resolve(character, "gesture.custom.", &error),
               MIEN_ERROR_INVALID_VALUE, "not a name");
}

Test(fallback, a_body_without_clips_shows_a_state_by_posture_and_emotion)
{
  g_autoptr(MienLook) look = mien_look_new(NULL);
  const MienState *error_state = mien_table_find(&mien_states_table, "error", NULL);
  MienDirection direction = { .look = look, .state = error_state };
  MienDirector *director = mien_director_new(rig_body_new(HEAD), &direction);
  MienMixer *mixer = mien_director_mixer(director);

  cr_assert_eq(mien_mixer_count_playing(mixer, MIEN_TRACK_POSTURE), 1);
  cr_assert_lt(mien_mixer_values(mixer)[1], -2, "its head hangs");
  cr_assert_lt(mien_mixer_values(mixer)[3], -0.3, "and it frowns");
  mien_director_free(director);
}

static void
count_picks(MienSelection selection, const double *weights, int *counts)
{
  g_auto(Rig) rig = rig_new();

  for (guint i = 0; i < 4; i++) {
    MienBinding *binding = rig_bind_clip(&rig, "gesture.nod", "ParamBodyAngleX", i + 1);

    binding->selection = selection;
    g_array_index(binding->motions, MienClipName, i).weight = weights[i];
    counts[i] = 0;
  }

  g_autoptr(MienCharacter) character = rig_character(&rig, "key=a");
  for (gint64 round = 0; round < 4000; round++) {
    mien_character_play_gesture(character, "nod", 0, NULL);
    mien_character_advance(character, (round + 1) * SECOND);
    counts[lround(probe_parameter(character, "ParamBodyAngleX")) - 1]++;
  }
}

Test(fallback, weighted_choice_matches_its_weights)
{
  const double weights[] = { 1, 0, 6, 3 };
  int counts[4];

  /* The bounds are four standard deviations. */
  count_picks(MIEN_SELECTION_WEIGHTED, weights, counts);
  cr_assert(abs(counts[0] - 400) < 76 && counts[1] == 0 && abs(counts[2] - 2400) < 124 &&
            abs(counts[3] - 1200) < 116);
  count_picks(MIEN_SELECTION_RANDOM, weights, counts);
  for (int i = 0; i < 4; i++)
    cr_assert_lt(abs(counts[i] - 1000), 110);
  count_picks(MIEN_SELECTION_FIRST, weights, counts);
  cr_assert_eq(counts[0], 4000);
}
