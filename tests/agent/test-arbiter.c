#include "base/limit.h"
#include "support/support.h"

#define MILLISECOND (SECOND / 1000)
#define EPOCH (86400 * SECOND)

typedef struct {
  gint64 milliseconds;
  const char *conversation, *state;
} Report;

#define assert_shows(expected, ...)                                                                \
  check_timeline(expected, (const Report[]){ __VA_ARGS__, { 0, NULL, NULL } })

static char *
dup_answer(MienArbiter *arbiter)
{
  const char *conversation = mien_arbiter_get_conversation(arbiter);

  return g_strdup_printf("%s:%s", conversation ? conversation : "",
                         mien_arbiter_get_state(arbiter));
}

/* Acts as a host with one timer, and writes down each new answer with its time. */
static void
check_timeline(const char *expected, const Report *reports)
{
  g_autoptr(MienArbiter) arbiter = mien_arbiter_new();
  g_autoptr(GString) log = g_string_new(NULL);
  g_autofree char *last = dup_answer(arbiter);

  while (reports->state || mien_arbiter_get_next_deadline(arbiter) != MIEN_NEVER) {
    gint64 next_report = reports->state ? EPOCH + reports->milliseconds * MILLISECOND : MIEN_NEVER;
    gint64 now = MIN(next_report, mien_arbiter_get_next_deadline(arbiter));

    mien_arbiter_advance(arbiter, now);
    if (now == next_report) {
      assert_ok(mien_arbiter_report(arbiter, reports->conversation, reports->state, &error));
      reports++;
    }

    char *answer = dup_answer(arbiter);
    if (!g_str_equal(answer, last))
      g_string_append_printf(log, ", %d %s", (int)((now - EPOCH) / MILLISECOND), answer);
    g_free(last);
    last = answer;
  }
  cr_assert_str_eq(log->str + 2, expected, "got '%s'", log->str + 2);
}

Test(arbiter, a_state_shows_long_enough_to_be_read)
{
  assert_shows("0 a:listening, 600 a:reading, 1200 :idle", { 0, "a", "listening" },
               { 0, "a", "thinking" }, { 100, "a", "Reading" }, { 700, "a", "idle" });
}

Test(arbiter, waiting_outranks_work_and_equals_keep_the_face)
{
  assert_shows("0 a:working, 2000 c:waiting_user, 4000 a:working, 5000 b:running, 6000 :idle",
               { 0, "a", "working" }, { 1000, "b", "running" }, { 2000, "c", "waiting_user" },
               { 3000, "a", "working" }, { 4000, "c", "idle" }, { 5000, "a", "idle" },
               { 6000, "b", "idle" });
}

Test(arbiter, outcomes_queue_and_end_by_themselves)
{
  assert_shows("0 a:success, 3000 b:error, 6000 :idle", { 0, "a", "success" }, { 10, "b", "error" },
               { 20, "b", "idle" }, { 30, "a", "success" });
}

Test(arbiter, an_outcome_gives_way_to_a_question_or_its_own_next_turn)
{
  assert_shows("0 a:error, 600 b:waiting_user, 1200 :idle", { 0, "a", "error" },
               { 10, "b", "waiting_user" }, { 700, "b", "idle" });
  assert_shows("0 a:thinking, 600 a:success, 1200 a:working, 1800 :idle", { 0, "a", "thinking" },
               { 10, "a", "success" }, { 20, "a", "working" }, { 1300, "a", "idle" });
}

Test(arbiter, silence_ends_thinking_but_no_question_tool_or_outcome)
{
  assert_shows("0 a:thinking, 900000 :idle", { 0, "a", "thinking" }, { 300000, "a", "thinking" });
  assert_shows("0 a:waiting_user, 9000000 b:success, 9003000 c:running", { 0, "a", "waiting_user" },
               { 10, "b", "success" }, { 20, "c", "running" }, { 30, "d", "speaking" },
               { 9000000, "a", "idle" });
}

Test(arbiter, its_times_can_be_set)
{
  g_autoptr(MienArbiter) arbiter = mien_arbiter_new();

  assert_ok(mien_arbiter_report(arbiter, "a", "thinking", &error));
  mien_arbiter_advance(arbiter, EPOCH);
  mien_arbiter_set_expiry_time(arbiter, MIEN_NEVER);
  cr_assert_eq(mien_arbiter_get_next_deadline(arbiter), MIEN_NEVER);

  mien_arbiter_set_hold_time(arbiter, 2 * SECOND);
  mien_arbiter_set_outcome_time(arbiter, 5 * SECOND);
  assert_ok(mien_arbiter_report(arbiter, "a", "error", &error));
  mien_arbiter_advance(arbiter, EPOCH + 3 * SECOND);
  mien_arbiter_advance(arbiter, G_MININT64);
  cr_assert_eq(mien_arbiter_get_next_deadline(arbiter), EPOCH + 7 * SECOND);
  mien_arbiter_advance(arbiter, G_MAXINT64);
  cr_assert_str_eq(mien_arbiter_get_state(arbiter), "idle");
}

Test(arbiter, refuses_rather_than_lose_an_outcome)
{
  g_autoptr(MienArbiter) arbiter = mien_arbiter_new();

  assert_fails(mien_arbiter_report(arbiter, "a", "thinkin", &error), MIEN_ERROR_UNKNOWN_NAME,
               "'thinking'");
  for (int i = 0; i <= MIEN_MAX_CONVERSATIONS; i++) {
    g_autofree char *id = g_strdup_printf("%d", i);

    assert_ok(mien_arbiter_report(arbiter, id, "success", &error));
  }
  assert_fails(mien_arbiter_report(arbiter, "a", "error", &error), MIEN_ERROR_LIMIT, "1024");
}

Test(arbiter, gives_the_same_however_often_it_is_advanced)
{
  static const char *const states[] = { "idle",     "thinking", "reading", "waiting_user",
                                        "speaking", "success",  "error" };
  g_autoptr(GRand) rand = g_rand_new_with_seed(8);
  g_autoptr(MienArbiter) seldom = mien_arbiter_new();
  g_autoptr(MienArbiter) often = mien_arbiter_new();
  gint64 now = 0;

  mien_arbiter_set_expiry_time(seldom, 7 * SECOND);
  mien_arbiter_set_expiry_time(often, 7 * SECOND);
  for (int round = 0; round < 2000; round++) {
    const char id[] = { (char)g_rand_int_range(rand, 'a', 'e'), '\0' };
    const char *state = states[g_rand_int_range(rand, 0, G_N_ELEMENTS(states))];
    g_autofree char *expected = dup_answer(seldom);
    g_autofree char *answer = dup_answer(often);

    cr_assert_str_eq(answer, expected);
    cr_assert_eq(mien_arbiter_get_next_deadline(often), mien_arbiter_get_next_deadline(seldom));
    mien_arbiter_report(seldom, id, state, NULL);
    mien_arbiter_report(often, id, state, NULL);
    mien_arbiter_advance(seldom, now);
    mien_arbiter_advance(often, now);
    for (int steps = g_rand_int_range(rand, 0, 80); steps > 0; steps--)
      mien_arbiter_advance(often, now += 70 * MILLISECOND);
    mien_arbiter_advance(seldom, now);
  }
}
