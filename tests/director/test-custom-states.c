/* A user's state refines a core one, for every body and for the arbiter. */
#include "director/rig.h"

#define SIZE 64
#define BODY_X "ParamBodyAngleX"

static gboolean
look_alike(MienCharacter *a, MienCharacter *b)
{
  g_autoptr(MienImage) first = support_render(a, SIZE);
  g_autoptr(MienImage) second = support_render(b, SIZE);

  return support_images_match(first, second, 0);
}

static gboolean
marks_look_alike(const char *words, const char *other)
{
  g_autoptr(MienCharacter) a = support_character(words);
  g_autoptr(MienCharacter) b = support_character(other);

  return look_alike(a, b);
}

static void
expect_steps(MienCharacter *character, const char *intent, const char *expected)
{
  g_autoptr(GString) steps = g_string_new(NULL);
  g_autoptr(MienTrace) trace = NULL;

  assert_ok(trace = mien_character_resolve(character, intent, &error));
  for (guint i = 0; i < mien_trace_get_length(trace); i++)
    g_string_append_printf(steps, "%s%s", i ? " " : "", mien_trace_get_step(trace, i, NULL, NULL));
  cr_expect_str_eq(steps->str, expected);
}

Test(custom_states, a_mark_shows_its_pose_or_else_its_badge)
{
  cr_assert_not(marks_look_alike("catalog=entries state=custom.deploying badge=never",
                                 "state=working badge=never"));
  cr_assert(marks_look_alike("catalog=entries state=custom.testing badge=never",
                             "state=working badge=never"));
  cr_assert(marks_look_alike("catalog=entries state=custom.testing",
                             "catalog=entries state=custom.testing badge=always"));
  cr_assert_not(
      marks_look_alike("catalog=entries state=custom.testing", "state=working badge=always"));
}

Test(custom_states, a_wrong_name_gets_advice)
{
  g_autoptr(MienCharacter) character = support_character("catalog=entries state=Custom.DEPLOYING");

  assert_fails(mien_character_set_state(character, "deploying", &error), MIEN_ERROR_UNKNOWN_NAME,
               "did you mean 'custom.deploying'");
  assert_fails(mien_character_set_state(character, "custom.tseting", &error),
               MIEN_ERROR_UNKNOWN_NAME, "did you mean 'custom.testing'");
  assert_fails(mien_character_set_state(character, "custom.x", &error), MIEN_ERROR_UNKNOWN_NAME,
               "load the file that defines it");
  cr_assert_str_eq(mien_character_get_state(character), "custom.deploying");
  cr_assert_str_eq(mien_character_get_core_state(character), "working");
}

Test(custom_states, its_own_binding_comes_before_that_of_its_core_state)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_clip(&rig, "state.working", BODY_X, 3);
  rig_bind_clip(&rig, "state.custom.deploying", BODY_X, 7);

  g_autoptr(MienCharacter) character = rig_character(&rig, "catalog=entries state=custom.testing");
  mien_character_advance(character, SECOND);
  cr_assert_float_eq(probe_parameter(character, BODY_X), 3, 0.01);
  support_direct(character, "state=custom.deploying");
  mien_character_advance(character, 2 * SECOND);
  cr_assert_float_eq(probe_parameter(character, BODY_X), 7, 0.01);
  expect_steps(character, "state.custom.testing", "state.working");
  expect_steps(character, "custom.deploying", "state.custom.deploying");
}

Test(custom_states, a_binding_with_no_clip_goes_on_to_the_core_state)
{
  g_auto(Rig) rig = rig_new();

  mien_profile_bind(rig.profile, "state.custom.deploying")->priority = MIEN_PRIORITY_INTERACTION;

  g_autoptr(MienCharacter) character =
      rig_character(&rig, "catalog=entries state=custom.deploying");
  expect_steps(character, "state.custom.deploying", "state.custom.deploying state.working");
  cr_assert_eq(mien_character_play_gesture(character, "nod", 0, NULL), MIEN_OUTCOME_LOST);
}

Test(custom_states, a_directive_shows_it_for_a_moment)
{
  static const char *const cues[][2] = { { "custom.deploying", NULL },
                                         { "neutral", "custom.deploying" } };

  for (gsize i = 0; i < G_N_ELEMENTS(cues); i++) {
    g_autoptr(MienCharacter) cued = support_character("catalog=entries");
    g_autoptr(MienCharacter) set = support_character("catalog=entries state=custom.deploying");

    assert_ok(mien_character_play_cue(cued, cues[i][0], cues[i][1], &error));
    cr_assert(look_alike(cued, set));
    mien_character_advance(cued, 0);
    mien_character_advance(cued, 2 * SECOND);
    cr_assert_null(mien_character_get_gesture(cued));
    cr_assert_str_eq(mien_character_get_state(cued), "idle");
  }
}

Test(custom_states, a_bound_gesture_keeps_its_name)
{
  g_auto(Rig) rig = rig_new();

  rig_bind_clip(&rig, "gesture.custom.deploying", BODY_X, 5);

  g_autoptr(MienCharacter) character = rig_character(&rig, "catalog=entries");
  assert_ok(mien_character_play_gesture(character, "custom.deploying", 0, &error));
  mien_character_advance(character, SECOND);
  cr_assert_float_eq(probe_parameter(character, BODY_X), 5, 0.01);
  expect_steps(character, "custom.deploying", "gesture.custom.deploying");
}

static void
note_name(MienCharacter *character, const char *name, char **noted)
{
  *noted = g_strdup(name);
}

Test(custom_states, one_with_a_duration_ends_by_its_name)
{
  g_autoptr(GBytes) bytes =
      support_bytes("{\"states\": {\"done\": {\"refines\": \"success\", \"duration\": 1}}}");
  g_autoptr(MienCharacter) character = support_character("catalog=entries");
  g_autofree char *ended = NULL;

  assert_ok(mien_catalog_load_bytes(mien_look_get_catalog(mien_character_get_look(character)),
                                    bytes, &error));
  support_direct(character, "state=custom.done");
  mien_character_set_look(character, NULL);
  g_signal_connect(character, "state-ended", G_CALLBACK(note_name), &ended);
  mien_character_advance(character, 0);
  mien_character_advance(character, 2 * SECOND);
  cr_assert_str_eq(ended, "custom.done");
}

Test(custom_states, the_arbiter_ranks_it_as_its_core_state)
{
  g_autoptr(MienArbiter) arbiter = mien_arbiter_new();
  MienCatalog *catalog = support_entries_catalog();

  assert_fails(mien_arbiter_report(arbiter, "a", "custom.deploying", &error),
               MIEN_ERROR_UNKNOWN_NAME, "custom.deploying");
  mien_arbiter_set_catalog(arbiter, catalog);
  assert_ok(mien_arbiter_report(arbiter, "a", "thinking", &error));
  assert_ok(mien_arbiter_report(arbiter, "b", "custom.deploying", &error));
  mien_arbiter_set_catalog(arbiter, NULL);
  g_assert_finalize_object(catalog);
  mien_arbiter_advance(arbiter, 0);
  mien_arbiter_advance(arbiter, SECOND);
  cr_assert_str_eq(mien_arbiter_get_state(arbiter), "custom.deploying");
  assert_ok(mien_arbiter_report(arbiter, "a", "listening", &error));
  mien_arbiter_advance(arbiter, 2 * SECOND);
  cr_assert_str_eq(mien_arbiter_get_state(arbiter), "listening");
}
