#include "model.h"
#include "support/support.h"

static CompanionModel *model;

static void
make_model(void)
{
  model = companion_model_new();
}

static void
free_model(void)
{
  companion_model_free(model);
}

TestSuite(model, .init = make_model, .fini = free_model);

static void
take(WireKind kind, const char *id, const char *body, gint64 time)
{
  companion_model_take(model, &(WireMessage){ kind, id, "", "", body }, time);
  companion_model_advance(model, time);
}

static const char *
state_at(const char *id, gint64 time)
{
  companion_model_advance(model, time);

  const CompanionConversation *conversation = companion_model_find(model, id);
  return conversation ? conversation->state : "gone";
}

Test(model, silence_ends_thinking_and_then_the_conversation)
{
  take(WIRE_STATE, "a", "thinking", 0);
  take(WIRE_STATE, "a", "thinking", SECOND);
  take(WIRE_EVENT, "b", "{\"hook_event_name\":\"PreCompact\"}", SECOND);
  cr_assert_str_eq(state_at("a", COMPANION_STALL_TIME), "thinking");
  cr_assert_eq(companion_model_get_next_deadline(model), SECOND + COMPANION_STALL_TIME);
  cr_assert_str_eq(state_at("a", SECOND + COMPANION_STALL_TIME), "idle");
  cr_assert_str_eq(state_at("b", SECOND + COMPANION_STALL_TIME), "idle");

  cr_assert_str_eq(state_at("a", SECOND + COMPANION_SILENCE_TIME), "gone");
  cr_assert_str_eq(companion_model_get_face_state(model), "idle");
  cr_assert_eq(companion_model_get_next_deadline(model), MIEN_NEVER);
}

Test(model, silence_ends_no_question_and_no_tool)
{
  take(WIRE_EVENT, "a",
       "{\"hook_event_name\":\"Notification\",\"notification_type\":\"ToolPermission\"}", 0);
  take(WIRE_STATE, "b", "running", 0);
  cr_assert_str_eq(state_at("a", 100 * COMPANION_SILENCE_TIME), "waiting_user");
  cr_assert_str_eq(state_at("b", 100 * COMPANION_SILENCE_TIME), "running");
  cr_assert_str_eq(companion_model_get_face_state(model), "waiting_user");
  cr_assert_eq(companion_model_get_next_deadline(model), MIEN_NEVER);
}

Test(model, a_conversation_ends_with_its_process)
{
  g_autoptr(GSubprocess) agent = g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE, NULL, "cat", NULL);
  g_autofree char *path = g_strdup_printf("/proc/%s/stat", g_subprocess_get_identifier(agent));
  g_autofree char *text = NULL;

  assert_ok(g_file_get_contents(path, &text, NULL, &error));

  g_auto(GStrv) fields = g_strsplit(text, " ", -1);
  g_autofree char *stamp = g_strjoin(" ", fields[0], fields[21], NULL);
  g_autofree char *other = g_strjoin(" ", fields[0], "1", NULL);

  take(WIRE_STATE, "a", "waiting_user", 0);
  take(WIRE_PROCESS, "a", stamp, 0);
  take(WIRE_STATE, "bad", "error", 0);
  take(WIRE_PROCESS, "bad", stamp, 0);
  take(WIRE_STATE, "unseen", "waiting_user", 0);
  take(WIRE_PROCESS, "unseen", other, 0);
  cr_assert_str_eq(state_at("a", COMPANION_WATCH_TIME), "waiting_user");
  cr_assert_eq(companion_model_get_next_deadline(model), 2 * COMPANION_WATCH_TIME);

  g_subprocess_force_exit(agent);
  assert_ok(g_subprocess_wait(agent, NULL, &error));
  cr_assert_str_eq(state_at("a", 2 * COMPANION_WATCH_TIME), "idle");
  cr_assert_str_eq(state_at("a", 2 * COMPANION_WATCH_TIME + COMPANION_LINGER_TIME), "gone");
  cr_assert_str_eq(state_at("unseen", COMPANION_SILENCE_TIME), "waiting_user");
  cr_assert_str_eq(state_at("bad", COMPANION_SILENCE_TIME), "error");
}

Test(model, an_ended_conversation_lingers_with_its_outcome)
{
  take(WIRE_STATE, "done", "success", 0);
  take(WIRE_STATE, "cut", "running", 0);
  take(WIRE_STATE, "resumed", "idle", 0);
  take(WIRE_END, "done", "", 0);
  take(WIRE_END, "cut", "", 0);
  take(WIRE_END, "resumed", "", 0);
  take(WIRE_END, "unknown", "", 0);
  take(WIRE_STATE, "resumed", "thinking", 0);

  cr_assert_str_eq(state_at("done", SECOND), "success");
  cr_assert_str_eq(state_at("cut", SECOND), "idle");
  cr_assert_str_eq(state_at("resumed", COMPANION_LINGER_TIME), "thinking");
  cr_assert_eq(companion_model_get_conversations(model)->len, 1);
}

Test(model, success_calms_down_and_an_error_stays)
{
  take(WIRE_STATE, "good", "success", 0);
  take(WIRE_STATE, "bad", "error", 0);
  cr_assert_str_eq(state_at("good", COMPANION_OUTCOME_TIME - 1), "success");
  cr_assert_eq(companion_model_get_next_deadline(model), COMPANION_OUTCOME_TIME);
  cr_assert_str_eq(state_at("good", COMPANION_OUTCOME_TIME), "idle");
  cr_assert_str_eq(state_at("bad", COMPANION_OUTCOME_TIME), "error");
}

Test(model, an_error_outlasts_silence_and_its_session_until_it_is_dismissed)
{
  const gint64 late = 100 * COMPANION_SILENCE_TIME;

  take(WIRE_STATE, "silent", "error", 0);
  take(WIRE_STATE, "ended", "error", 0);
  take(WIRE_EVENT, "ended", "{\"hook_event_name\":\"SessionEnd\"}", 0);
  take(WIRE_STATE, "ended", "idle", 0);
  take(WIRE_END, "ended", "", 0);
  take(WIRE_STATE, "later", "idle", late);
  cr_assert_str_eq(state_at("silent", late), "error");
  cr_assert_str_eq(state_at("ended", late), "error");

  companion_model_dismiss_error(model, "silent");
  cr_assert_str_eq(state_at("silent", late), "gone");
  cr_assert_str_eq(companion_model_get_face_state(model), "error");
  cr_assert_str_eq(companion_model_get_face_owner(model)->id, "ended");

  companion_model_dismiss_error(model, "ended");
  cr_assert_str_eq(state_at("ended", late), "gone");
  cr_assert_str_eq(companion_model_get_face_state(model), "idle");
  cr_assert_str_eq(companion_model_get_face_owner(model)->id, "later");
}

Test(model, dismissing_calms_the_face_at_once_and_touches_nothing_else)
{
  take(WIRE_STATE, "bad", "error", 0);
  take(WIRE_STATE, "busy", "running", 0);
  companion_model_dismiss_error(model, "bad");
  companion_model_dismiss_error(model, "busy");
  companion_model_dismiss_error(model, "unknown");
  cr_assert_str_eq(state_at("bad", 0), "idle");
  cr_assert_str_eq(companion_model_get_face_state(model), "running");
}

Test(model, a_prompt_dismisses_an_error_and_other_work_does_not)
{
  take(WIRE_STATE, "a", "error", 0);
  take(WIRE_STATE, "a", "waiting_user", 0);
  cr_assert_str_eq(state_at("a", 0), "waiting_user");
  take(WIRE_STATE, "a", "success", 0);
  cr_assert_str_eq(state_at("a", COMPANION_OUTCOME_TIME), "error");

  take(WIRE_EVENT, "a", "{\"hook_event_name\":\"UserPromptSubmit\"}", COMPANION_OUTCOME_TIME);
  take(WIRE_STATE, "a", "idle", COMPANION_OUTCOME_TIME);
  cr_assert_str_eq(state_at("a", COMPANION_OUTCOME_TIME), "idle");
}

Test(model, an_error_keeps_its_place_in_a_full_list)
{
  take(WIRE_STATE, "bad", "error", 0);
  for (int i = 1; i <= COMPANION_MAX_CONVERSATIONS; i++) {
    g_autofree char *id = g_strdup_printf("other-%d", i);

    take(WIRE_STATE, id, "thinking", i);
  }
  cr_assert_str_eq(state_at("bad", SECOND), "error");
  cr_assert_str_eq(state_at("other-1", SECOND), "gone");
}

Test(model, nonsense_makes_no_conversation_and_costs_no_later_event)
{
  take(WIRE_STATE, "a", "juggling", 0);
  take(WIRE_EVENT, "a", "{\"hook_event_name\":\"Unheard\"}", 0);
  take(WIRE_EVENT, "a", "{\"hook_event_name\":", 0);
  take(WIRE_EVENT, "a", "{", 0);
  cr_assert_eq(companion_model_get_conversations(model)->len, 0);

  take(WIRE_EVENT, "a", "{\"hook_event_name\":\"UserPromptSubmit\"}", 0);
  cr_assert_str_eq(state_at("a", 0), "thinking");
}

Test(model, a_flood_keeps_the_question_and_leaves_no_queue_of_outcomes)
{
  take(WIRE_STATE, "asking", "waiting_user", 0);
  for (int i = 0; i < 1500; i++) {
    g_autofree char *id = g_strdup_printf("flood-%d", i);

    take(WIRE_STATE, id, "success", i);
  }
  cr_assert_eq(companion_model_get_conversations(model)->len, COMPANION_MAX_CONVERSATIONS);
  cr_assert_str_eq(state_at("asking", SECOND), "waiting_user");

  take(WIRE_STATE, "asking", "writing", 2 * SECOND);
  cr_assert_str_eq(companion_model_get_face_state(model), "writing");
  cr_assert_str_eq(companion_model_get_face_owner(model)->id, "asking");
}
