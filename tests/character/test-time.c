/* The time contract. */
#include "support/probe.h"
#include "support/shuffle.h"
#include "support/support.h"

static gboolean
look_alike(MienCharacter *a, MienCharacter *b)
{
  g_autoptr(MienImage) first = support_render(a, 96);
  g_autoptr(MienImage) second = support_render(b, 96);

  return support_images_match(first, second, 0);
}

Test(time, the_first_frame_is_the_still_on_any_clock)
{
  const gint64 starts[] = { 0, -5 * SECOND, G_GINT64_CONSTANT(1) << 60 };
  g_autoptr(MienCharacter) still = support_character("key=a state=speaking");
  g_autoptr(MienCharacter) later = support_character("key=a state=speaking");

  mien_character_advance(later, 0);
  mien_character_advance(later, SECOND);
  cr_assert_not(look_alike(still, later));

  for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
    g_autoptr(MienCharacter) character = support_character("key=a state=speaking");

    cr_assert(mien_character_advance(character, starts[i]));
    cr_assert(look_alike(character, still));
    mien_character_advance(character, starts[i] + SECOND);
    cr_assert(look_alike(character, later));
    cr_assert_not(mien_character_advance(character, starts[i]), "time does not run backwards");
    cr_assert(look_alike(character, later));
  }
}

Test(time, settling_gives_the_still_whatever_came_before)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(14);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  for (gint64 round = 0; round < 40; round++) {
    mien_character_advance(character, round * 3 * SECOND);
    support_direct(character, round % 2 ? "shape=cat face=line" : "shape=star face=cute");
    assert_ok(mien_character_set_state(character, shuffle_name(shuffle, MIEN_KIND_STATE), &error));
    mien_character_settle(character);

    g_autoptr(MienCharacter) still = mien_character_new(mien_character_get_look(character));
    assert_ok(mien_character_set_state(still, mien_character_get_state(character), &error));
    cr_assert(look_alike(character, still));
    cr_assert_eq(probe_parameter(character, MIEN_ID_EYE_L_OPEN), 1);
  }
}

Test(time, the_longest_gap_is_one_step)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(15);

  for (char **state = shuffle->names[MIEN_KIND_STATE]; *state; state++) {
    g_autoptr(MienCharacter) character = mien_character_new(NULL);

    mien_character_advance(character, G_MININT64);
    assert_ok(mien_character_set_state(character, *state, &error));
    mien_character_advance(character, G_MAXINT64);
    shuffle_change(shuffle, character);

    g_autoptr(GArray) values = probe_parameters(character);
    for (guint i = 0; i < values->len; i++)
      cr_assert(isfinite(g_array_index(values, double, i)), "%s", *state);
  }
}

Test(time, under_reduced_motion_changes_jump_and_no_frame_is_asked_for)
{
  g_autoptr(MienCharacter) character = support_character("state=success");
  g_autoptr(MienCharacter) still = support_character("state=speaking shape=fox face=line");

  mien_character_advance(character, 0);
  mien_character_advance(character, SECOND / 3);
  mien_character_set_reduced_motion(character, TRUE);
  support_direct(character, "state=speaking shape=fox face=line");
  cr_assert(look_alike(character, still));
  cr_assert_eq(mien_character_get_next_redraw(character), MIEN_NEVER);

  cr_assert(mien_character_advance(character, SECOND));
  cr_assert_not(mien_character_advance(character, 5 * SECOND));
  cr_assert(look_alike(character, still));

  mien_character_set_reduced_motion(character, FALSE);
  cr_assert(look_alike(character, still));
  cr_assert_eq(mien_character_get_next_redraw(character), 5 * SECOND);
}

Test(time, nothing_moves_before_the_next_redraw)
{
  g_autoptr(MienCharacter) character = support_character("key=agent-42");
  int resting = 0;
  int moved = 0;
  g_autoptr(MienScene) scene = mien_scene_new();

  mien_character_set_breathing(character, FALSE);
  mien_character_advance(character, 0);
  mien_character_compose(character, (MienView){ 48, 1, 0 }, scene);

  for (int frame = 1; frame <= 3600; frame++) {
    gint64 now = frame * SECOND / 60;
    gboolean is_due = mien_character_get_next_redraw(character) <= now;

    cr_assert_eq(mien_character_advance(character, now), is_due);
    gboolean changed = mien_character_compose(character, (MienView){ 48, 1, 0 }, scene);
    cr_assert(is_due || !changed, "frame %d", frame);
    resting += !is_due;
    moved += changed;

    if (frame == 1800) {
      support_direct(character, "shape=cat");
      mien_character_compose(character, (MienView){ 48, 1, 0 }, scene);
    }
  }
  cr_assert_gt(resting, 2600);
  cr_assert_gt(moved, 300);
}

static void
log_end(MienCharacter *character, const char *state, GString *log)
{
  g_string_append_printf(log, "%s>%s;", state, mien_character_get_state(character));
}

Test(time, a_state_ends_at_its_deadline_however_late_the_host_is)
{
  g_autoptr(MienCharacter) prompt = support_character("state=success");
  g_autoptr(MienCharacter) late = support_character("state=success");
  g_autoptr(GString) log = g_string_new(NULL);

  g_signal_connect(late, "state-ended", G_CALLBACK(log_end), log);
  mien_character_end_state_after(prompt, 2 * SECOND);
  mien_character_advance(prompt, 10 * SECOND);
  mien_character_advance(late, 10 * SECOND);
  cr_assert_eq(mien_character_get_next_deadline(late), MIEN_NEVER);
  mien_character_end_state_after(late, 2 * SECOND);
  cr_assert_eq(mien_character_get_next_deadline(prompt), 12 * SECOND);
  cr_assert_eq(mien_character_get_next_redraw(late), 10 * SECOND);

  mien_character_advance(prompt, 12 * SECOND - 1);
  cr_assert_str_eq(mien_character_get_state(prompt), "success");
  mien_character_advance(prompt, 12 * SECOND);
  cr_assert_str_eq(mien_character_get_state(prompt), "idle");

  mien_character_advance(prompt, 12 * SECOND + SECOND / 10);
  mien_character_advance(late, 12 * SECOND + SECOND / 10);
  cr_assert(look_alike(prompt, late));
  mien_character_advance(late, 20 * SECOND);
  cr_assert_str_eq(log->str, "success>idle;");
  cr_assert_eq(mien_character_get_next_deadline(late), MIEN_NEVER);
}

Test(time, a_deadline_holds_under_reduced_motion_until_a_new_state_cancels_it)
{
  g_autoptr(MienCharacter) character = support_character("state=error");

  mien_character_set_reduced_motion(character, TRUE);
  mien_character_advance(character, 0);
  mien_character_end_state_after(character, SECOND);
  cr_assert_eq(mien_character_get_next_redraw(character), SECOND);
  assert_ok(mien_character_set_state(character, "working", &error));
  mien_character_advance(character, 2 * SECOND);
  cr_assert_str_eq(mien_character_get_state(character), "working");
}

static void
assert_rests_in_its_still(const char *words)
{
  g_autoptr(MienCharacter) still = support_character(words);
  g_autoptr(MienCharacter) character = support_character(words);

  mien_character_advance(character, 0);
  mien_character_advance(character, SECOND * 3 / 7);

  g_autoptr(MienImage) before = support_render(character, 32);
  mien_character_set_resting(character, TRUE);

  g_autoptr(MienImage) after = support_render(character, 32);
  cr_assert(support_images_match(before, after, 1), "%s jumps to rest", words);

  mien_character_advance(character, 2 * SECOND);
  cr_assert(look_alike(character, still), "%s", words);
  cr_assert_eq(mien_character_get_next_redraw(character), MIEN_NEVER, "%s", words);

  mien_character_set_resting(character, FALSE);
  cr_assert(look_alike(character, still), "%s jumps from rest", words);
  cr_assert_neq(mien_character_get_next_redraw(character), MIEN_NEVER, "%s", words);
}

Test(time, every_state_eases_into_its_still_to_rest_and_out_again)
{
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);

  for (char **state = states; *state; state++) {
    g_autofree char *words = g_strdup_printf("key=a badge=always state=%s", *state);

    /* These end by themselves. */
    if (!g_str_equal(*state, "waking") && !g_str_equal(*state, "arriving"))
      assert_rests_in_its_still(words);
  }
}
