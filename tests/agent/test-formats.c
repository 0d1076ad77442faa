#include "agent/transcript.h"

/* An event, and the changes that it brings. */
typedef struct {
  const char *event, *changes;
} Line;

#define assert_follows(format, ...) follow(format, (const Line[]){ __VA_ARGS__, { NULL, NULL } })
#define END_OF_INPUT ""

/* A hook's event must bring the same changes as its outline. */
static void
follow(const char *format, const Line *lines)
{
  g_autoptr(Transcript) transcript = transcript_new(format, "report::change");
  g_autoptr(Transcript) outlined = transcript_new(format, "report::change");

  for (; lines->event; lines++) {
    g_autofree char *json = g_strdelimit(g_strdup(lines->event), "'", '"');

    transcript_feed(transcript, lines->event);
    transcript_feed(transcript, "\n");
    if (!*lines->event)
      mien_adapter_finish(transcript->adapter);
    transcript_expect(transcript, lines->changes);
    if (transcript_feed_outline(outlined, json))
      transcript_expect(outlined, lines->changes);
  }
}

/* clang-format off */
#define HOOK(name, rest) "{'session_id':'a','hook_event_name':'" name "'" rest "}"
#define TOOL(name, id) ",'tool_name':'" name "','tool_use_id':'" id "'"

Test(claude_code, a_turn_with_parallel_tools)
{
  assert_follows("claude-code",
    { HOOK("SessionStart", ",'source':'startup'"), "a:idle" },
    { HOOK("UserPromptSubmit", ""), "a:listening a:thinking" },
    { HOOK("PreToolUse", TOOL("Read", "1")), "a:working/reading" },
    { HOOK("PreToolUse", TOOL("WebSearch", "2")), "a:working/searching" },
    { HOOK("PreToolUse", TOOL("mcp__db__read", "3")), "a:working" },
    { HOOK("PostToolUse", TOOL("WebSearch", "2")), "" },
    { HOOK("PostToolUseFailure", TOOL("mcp__db__read", "3") ",'is_interrupt':false"),
      "a:working/reading" },
    { HOOK("PostToolBatch", ""), "a:thinking" },
    { HOOK("SomethingNew", ""), "" },
    { HOOK("MessageDisplay", ""), "a:speaking" },
    { HOOK("PreCompact", ""), "a:working" },
    { HOOK("SessionStart", ",'source':'compact'"), "" },
    { HOOK("PostCompact", ""), "a:speaking" },
    { HOOK("Stop", ""), "a:success" },
    { HOOK("PostToolUse", TOOL("Read", "1")), "" },
    { HOOK("Notification", ",'notification_type':'idle_prompt'"), "a:idle" });
}

Test(claude_code, a_permission_waits_for_its_own_call)
{
  assert_follows("claude-code",
    { HOOK("PreToolUse", TOOL("Bash", "1") ",'tool_input':{'command':'rm'}"), "a:working/running" },
    { HOOK("PreToolUse", TOOL("Bash", "2") ",'tool_input':{'command':'ls'}"), "" },
    { HOOK("PermissionRequest", ",'tool_name':'Bash','tool_input':{'command':'rm'}"),
      "a:waiting_user" },
    { HOOK("Notification", ",'notification_type':'permission_prompt'"), "" },
    { HOOK("PostToolUse", TOOL("Bash", "2")), "" },
    { HOOK("PostToolUse", TOOL("Bash", "1")), "a:thinking" });
}

Test(claude_code, questions_and_endings)
{
  assert_follows("claude-code",
    { HOOK("PreToolUse", TOOL("AskUserQuestion", "1")), "a:waiting_user" },
    { HOOK("PermissionDenied", TOOL("AskUserQuestion", "1")), "a:thinking" },
    { HOOK("Notification", ",'notification_type':'auth_success'"), "" },
    { HOOK("Notification", ",'notification_type':'agent_needs_input'"), "a:waiting_user" },
    { HOOK("MessageDisplay", ""), "a:speaking" },
    { HOOK("Elicitation", ",'mcp_server_name':'db'"), "a:waiting_user" },
    { HOOK("ElicitationResult", ",'mcp_server_name':'db'"), "a:working" },
    { HOOK("PostToolUseFailure", TOOL("Bash", "2") ",'is_interrupt':true"), "a:idle" },
    { HOOK("StopFailure", ",'error':'rate_limit'"), "a:error" },
    { HOOK("SessionEnd", ""), "a:idle" });
}

Test(claude_code, a_subagent_leaves_its_parents_call_open)
{
  assert_follows("claude-code",
    { HOOK("PreToolUse", TOOL("Task", "1")), "a:working" },
    { HOOK("PreToolUse", TOOL("Edit", "2") ",'agent_id':'s'"), "a:working/writing" },
    { HOOK("PostToolBatch", ",'agent_id':'s','tool_calls':[{'tool_use_id':'2'}]"), "a:working" },
    { HOOK("SubagentStop", ",'agent_id':'s'"), "" },
    { HOOK("PostToolUse", TOOL("Task", "1")), "a:thinking" });
}

#define PROMPT HOOK("UserPromptSubmit", ""), "a:listening a:thinking"
#define WAKE HOOK("UserPromptSubmit", ",'prompt':'<task-notification>done'")
#define CHILD ",'agent_id':'s'"
#define TASKS(list) ",'background_tasks':[" list "]"
#define TASK(id, type) "{'id':'" id "','type':'" type "'}"
#define IDLE_PROMPT HOOK("Notification", ",'notification_type':'idle_prompt'")

Test(claude_code, a_turn_succeeds_once_after_its_subagent_and_its_question)
{
  assert_follows("claude-code",
    { PROMPT },
    { HOOK("SubagentStart", CHILD), "a:working" },
    { HOOK("PreToolUse", TOOL("Bash", "1") CHILD), "a:working/running" },
    { HOOK("PermissionRequest", ",'tool_name':'Bash'" CHILD), "a:waiting_user" },
    { HOOK("PostToolBatch", ""), "" },
    { HOOK("Stop", TASKS(TASK("s", "subagent"))), "" },
    { IDLE_PROMPT, "" },
    { HOOK("UserPromptSubmit", ""), "" },
    { HOOK("Interrupt", ""), "" },
    { HOOK("PostToolUse", TOOL("Bash", "1") CHILD), "a:thinking" },
    { HOOK("SubagentStop", CHILD TASKS(TASK("s", "subagent"))), "" },
    { WAKE, "" },
    { HOOK("Stop", TASKS("")), "a:success" });
}

Test(claude_code, a_result_that_is_not_yet_read_holds_the_success)
{
  assert_follows("claude-code",
    { PROMPT },
    { HOOK("SubagentStart", CHILD), "a:working" },
    { HOOK("PostToolBatch", ""), "" },
    { HOOK("SubagentStop", CHILD TASKS("")), "a:thinking" },
    { HOOK("Stop", TASKS("")), "" },
    { WAKE, "" },
    { HOOK("Stop", TASKS("")), "a:success" });
}

Test(claude_code, a_task_holds_its_own_turn_and_no_later_one)
{
  assert_follows("claude-code",
    { PROMPT },
    { HOOK("Stop", TASKS(TASK("server", "shell") "," TASK("build", "shell"))), "a:working" },
    { HOOK("MessageDisplay", ""), "" },
    { IDLE_PROMPT, "" },
    { WAKE, "a:thinking" },
    { HOOK("Stop", TASKS(TASK("server", "shell"))), "a:working" },
    { PROMPT },
    { HOOK("Stop", TASKS(TASK("server", "shell") "," TASK("log", "monitor"))), "a:success" });
}

Test(claude_code, an_interrupt_ends_a_subagent_in_the_foreground)
{
  assert_follows("claude-code",
    { HOOK("SubagentStart", CHILD), "a:working" },
    { HOOK("PermissionRequest", ",'tool_name':'Bash'" CHILD), "a:waiting_user" },
    { HOOK("Interrupt", ",'prompt_id':'p'"), "a:idle" },
    { HOOK("Stop", ",'prompt_id':'p'"), "" });
}

Test(claude_code, nothing_late_reopens_a_turn_or_repeats_its_outcome)
{
  assert_follows("claude-code",
    { PROMPT },
    { HOOK("Stop", ""), "a:success" },
    { HOOK("MessageDisplay", ""), "" },
    { HOOK("PostToolBatch", ""), "" },
    { HOOK("PreCompact", ""), "a:working" },
    { HOOK("SubagentStop", CHILD TASKS("")), "" },
    { HOOK("PostCompact", ""), "a:idle" },
    { PROMPT },
    { HOOK("StopFailure", ""), "a:error" },
    { IDLE_PROMPT, "" });
}

#define COMMAND(text) ",'tool_name':'Bash','tool_input':{'command':'" text "','description':'why'}"

Test(codex, hooks_of_a_subagent_and_of_parallel_questions)
{
  assert_follows("codex",
    { PROMPT },
    { HOOK("PreToolUse", TOOL("Bash", "1") ",'tool_input':{'command':'a'}"), "a:working/running" },
    { HOOK("PreToolUse", TOOL("Bash", "2") ",'tool_input':{'command':'b'}"), "" },
    { HOOK("PermissionRequest", COMMAND("a")), "a:waiting_user" },
    { HOOK("PermissionRequest", COMMAND("b")), "" },
    { HOOK("PostToolUse", TOOL("Bash", "2")), "" },
    { HOOK("PostToolUse", TOOL("Bash", "1")), "a:thinking" },
    { HOOK("SubagentStart", CHILD), "a:working" },
    { HOOK("UserPromptSubmit", CHILD), "" },
    { HOOK("Stop", ""), "" },
    { HOOK("SubagentStop", CHILD), "a:success" });
}

#define NOTIFY(thread, rest) "{'type':'agent-turn-complete','thread-id':'" thread "'" rest "}"

Test(codex, only_the_users_thread_is_notified_of)
{
  assert_follows("codex",
    { NOTIFY("title", ",'client':'c','input-messages':['Generate a concise, single-line task title.']"), "" },
    { NOTIFY("child", ""), "" },
    { NOTIFY("a", ",'client':'c','input-messages':['Generate a parser']"), "a:success" });
}

#define USE(name, input) ",'tool_name':'" name "','tool_input':{'a':'" input "'}"
#define NO_REPLY HOOK("AfterAgent", ",'prompt_response':'[no response text]'")

Test(gemini, turns)
{
  assert_follows("gemini",
    { HOOK("SessionStart", ",'timestamp':'now'"), "a:idle" },
    { HOOK("BeforeAgent", ""), "a:listening a:thinking" },
    { HOOK("PreCompress", ""), "" },
    { HOOK("BeforeTool", USE("read_file", "1")), "a:working/reading" },
    { HOOK("BeforeTool", USE("read_file", "2")), "" },
    { HOOK("AfterTool", USE("read_file", "2")), "" },
    { HOOK("AfterTool", USE("read_file", "1")), "a:thinking" },
    { HOOK("BeforeTool", USE("replace", "1")), "a:working/writing" },
    { HOOK("Notification", ",'notification_type':'ToolPermission'"), "a:waiting_user" },
    { HOOK("AfterTool", USE("replace", "edited")), "a:thinking" },
    { NO_REPLY, "a:idle" },
    { HOOK("BeforeAgent", ""), "a:listening a:thinking" },
    { NO_REPLY, "a:error" },
    { HOOK("AfterAgent", ",'prompt_response':'Built.'"), "a:success" });
}

#define SYSTEM(subtype, rest) "{'type':'system','session_id':'a','subtype':'" subtype "'" rest "}"
#define SAYS(role, block, rest) "{'type':'" role "','message':{'content':[" block "]}" rest "}"
#define STARTS(block) \
  "{'type':'stream_event','event':{'type':'content_block_start','content_block':" block "}}"
#define TEXT "{'type':'text'}"
#define TOOL_USE(name, id) "{'type':'tool_use','name':'" name "','id':'" id "'}"
#define TOOL_RESULT(id) "{'type':'tool_result','tool_use_id':'" id "'}"
#define RESULT(rest) "{'type':'result','subtype':'success'" rest "}"
#define WITHIN ",'parent_tool_use_id':'1'" CHILD

Test(claude_stream, partial_and_whole_messages_and_permissions)
{
  assert_follows("claude-stream",
    { SYSTEM("init", ""), "a:thinking" },
    { STARTS(TEXT), "a:speaking" },
    { SAYS("assistant", TEXT, ""), "" },
    { SYSTEM("api_retry", ""), "a:thinking" },
    { STARTS(TOOL_USE("Bash", "1")), "a:working/running" },
    { SAYS("assistant", TOOL_USE("Bash", "1"), ""), "" },
    { "{'type':'control_request','request_id':'q',"
      "'request':{'subtype':'can_use_tool','tool_use_id':'1'}}", "a:waiting_user" },
    { SAYS("user", TOOL_RESULT("1"), ""), "a:thinking" },
    { SAYS("assistant", TOOL_USE("Edit", "2"), ""), "a:working/writing" },
    { SYSTEM("permission_denied", ",'tool_use_id':'2'"), "a:thinking" },
    { SAYS("assistant", TEXT, ""), "a:speaking" },
    { RESULT(",'is_error':false"), "a:success" });
}

Test(claude_stream, subagents_and_endings)
{
  assert_follows("claude-stream",
    { SYSTEM("init", ""), "a:thinking" },
    { SYSTEM("task_started", ",'task_id':'s','is_backgrounded':true"), "" },
    { SYSTEM("task_started", ",'task_id':'w','is_backgrounded':true,'ambient':true"), "" },
    { SAYS("assistant", TOOL_USE("Read", "2"), WITHIN), "a:working/reading" },
    { RESULT(""), "" },
    { SAYS("user", TOOL_RESULT("2"), WITHIN), "a:thinking" },
    { SAYS("assistant", TEXT, WITHIN), "" },
    { SYSTEM("task_notification", ",'task_id':'s'"), "" },
    { SYSTEM("init", ""), "" },
    { RESULT(""), "a:success" },
    { SYSTEM("init", ""), "a:thinking" },
    { SAYS("assistant", TEXT, ",'error':'rate_limit'"), "" },
    { RESULT(",'is_error':true"), "a:error" },
    { RESULT(",'is_error':true,'terminal_reason':'aborted_tools'"), "a:idle" },
    { SYSTEM("init", ""), "a:thinking" },
    { SYSTEM("background_tasks_changed", ",'tasks':[{'task_id':'t','task_type':'local_bash'}]"), "" },
    { RESULT(""), "a:working" },
    { END_OF_INPUT, "a:success" });
}

#define EVENT(type, rest) "{'type':'" type "','properties':{'sessionID':'a'" rest "}}"
#define STATUS(type) EVENT("session.status", ",'status':{'type':'" type "'}")
#define MESSAGE(id, role) EVENT("message.updated", ",'info':{'id':'" id "','role':'" role "'}")
#define PART(type, rest) EVENT("message.part.updated", ",'part':{'type':'" type "'," rest "}")
#define CALL(status) PART("tool", "'callID':'c','tool':'grep','state':{'status':'" status "'}")

Test(opencode, a_turn)
{
  assert_follows("opencode",
    { "{'type':'server.connected','properties':{}}", "" },
    { MESSAGE("u", "user"), "" },
    { PART("text", "'id':'p0','messageID':'u'"), "" },
    { STATUS("busy"), "a:thinking" },
    { MESSAGE("m", "assistant"), "" },
    { PART("reasoning", "'id':'p1','messageID':'m'"), "" },
    { PART("text", "'id':'p2','messageID':'m','synthetic':true"), "" },
    { PART("text", "'id':'p3','messageID':'m','synthetic':false"), "a:speaking" },
    { STATUS("busy"), "" },
    { EVENT("message.part.delta", ",'partID':'p1'"), "a:thinking" },
    { EVENT("message.part.delta", ",'partID':'p2'"), "" },
    { EVENT("message.part.delta", ",'partID':'p3'"), "a:speaking" },
    { CALL("pending"), "a:working/searching" },
    { EVENT("permission.asked", ",'id':'q1'"), "a:waiting_user" },
    { EVENT("question.asked", ",'id':'q2'"), "" },
    { EVENT("permission.replied", ",'requestID':'q1'"), "" },
    { EVENT("question.rejected", ",'requestID':'q2'"), "a:working/searching" },
    { CALL("error"), "a:thinking" },
    { STATUS("idle"), "a:success" },
    { EVENT("session.idle", ""), "" });
}

Test(opencode, a_failed_or_aborted_turn_is_no_success)
{
  assert_follows("opencode",
    { STATUS("idle"), "a:idle" },
    { STATUS("retry"), "a:thinking" },
    { EVENT("session.error", ",'error':{'name':'APIError'}"), "a:error" },
    { STATUS("idle"), "" },
    { STATUS("busy"), "a:thinking" },
    { EVENT("session.error", ",'error':{'name':'MessageAbortedError'}"), "a:idle" },
    { CALL("error"), "" },
    { PART("reasoning", "'id':'p','time':{'end':2}"), "" },
    { STATUS("idle"), "" });
}

#define OVERFLOW EVENT("session.error", ",'error':{'name':'ContextOverflowError'}")

Test(opencode, only_a_turn_that_came_to_its_reply_succeeds)
{
  assert_follows("opencode",
    { STATUS("busy"), "a:thinking" },
    { EVENT("message.updated", ",'info':{'finish':'tool-calls'}"), "" },
    { STATUS("idle"), "a:idle" },
    { STATUS("retry"), "a:thinking" },
    { STATUS("idle"), "a:idle" },
    { STATUS("busy"), "a:thinking" },
    { OVERFLOW, "" },
    { STATUS("idle"), "a:error" },
    { STATUS("busy"), "a:thinking" },
    { OVERFLOW, "" },
    { PART("step-start", "'id':'p'"), "" },
    { STATUS("idle"), "a:success" });
}

#define IN(directory, session, status) \
  "{'directory':'" directory "','payload':{'type':'session.status'," \
  "'properties':{'sessionID':'" session "','status':{'type':'" status "'}}}}"

Test(opencode, directories_a_child_that_outlasts_its_parent_and_a_gap)
{
  assert_follows("opencode",
    { IN("/one", "a", "busy"), "a:thinking" },
    { IN("/two", "b", "busy"), "b:thinking" },
    { "{'type':'session.created','properties':{'info':{'id':'c','parentID':'b'}}}", "" },
    { IN("/two", "c", "busy"), "c:thinking" },
    { IN("/two", "b", "idle"), "b:working" },
    { IN("/two", "c", "idle"), "c:idle b:success" },
    { EVENT("question.asked", ",'id':'q'"), "a:waiting_user" },
    { "{'type':'server.connected'}", "" });
}

Test(opencode, older_releases_the_global_stream_and_children)
{
  assert_follows("opencode",
    { "{'payload':{'type':'message.part.updated',"
      "'properties':{'part':{'sessionID':'b','type':'step-start'}}}}", "b:thinking" },
    { "{'type':'session.created','properties':{'info':{'id':'a','parentID':'b'}}}", "" },
    { EVENT("permission.updated", ",'id':'q'"), "a:waiting_user" },
    { EVENT("permission.replied", ",'permissionID':'q'"), "a:thinking" },
    { EVENT("session.idle", ""), "a:idle" },
    { "{'type':'server.connected'}", "b:idle" });
}

#define ITEM(step, id, type) "{'type':'item." step "','item':{'id':'" id "','type':'" type "'}}"

Test(codex, turns)
{
  assert_follows("codex",
    { "{'type':'thread.started','thread_id':'a'}", "a:idle" },
    { "{'type':'turn.started'}", "a:thinking" },
    { ITEM("started", "0", "todo_list"), "" },
    { ITEM("started", "1", "command_execution"), "a:working/running" },
    { "{'type':'error','message':'Reconnecting... 2/5'}", "" },
    { "{'type':'error','message':'no route'}", "a:error" },
    { ITEM("completed", "2", "file_change"), "a:working/running" },
    { ITEM("completed", "1", "command_execution"), "a:thinking" },
    { ITEM("completed", "3", "error"), "" },
    { ITEM("completed", "4", "agent_message"), "a:speaking" },
    { "{'type':'turn.completed'}", "a:success" },
    { ITEM("completed", "5", "agent_message"), "" },
    { END_OF_INPUT, "" },
    { "{'type':'turn.failed'}", "a:error" },
    { "{'type':'turn.started'}", "a:thinking" },
    { END_OF_INPUT, "a:idle" },
    { "{'type':'agent-turn-complete','thread-id':'b'}", "b:success" },
    { HOOK("PreToolUse", TOOL("apply_patch", "5")), "a:working/writing" });
}

#define REQUEST(id, method, session) \
  "{'id':" id ",'method':'" method "','params':{'sessionId':'" session "'}}"
#define UPDATE(kind, rest) \
  "{'method':'session/update','params':{'sessionId':'a','update':{'sessionUpdate':'" kind "'" rest "}}}"
#define STOP(id, reason) "{'id':" id ",'result':{'stopReason':'" reason "'}}"

Test(acp, both_sides_may_use_one_id)
{
  assert_follows("acp",
    { REQUEST("1", "session/prompt", "a"), "a:listening a:thinking" },
    { UPDATE("tool_call", ",'toolCallId':'c','kind':'edit'"), "a:working/writing" },
    { REQUEST("1", "session/request_permission", "a"), "a:waiting_user" },
    { "{'id':1,'result':{'outcome':{'outcome':'selected'}}}", "a:working/writing" },
    { REQUEST("1", "fs/read_text_file", "a"), "" },
    { "{'id':1,'error':{'code':-32002}}", "" },
    { UPDATE("tool_call_update", ",'toolCallId':'c','status':'in_progress'"), "" },
    { UPDATE("tool_call_update", ",'toolCallId':'c','status':'failed'"), "a:thinking" },
    { UPDATE("agent_message_chunk", ""), "a:speaking" },
    { REQUEST("'1'", "session/prompt", "b"), "b:listening b:thinking" },
    { STOP("1", "end_turn"), "a:success" },
    { "{'id':'1','error':{'code':-32603}}", "b:error" });
}

Test(acp, only_a_new_call_starts_work_with_no_prompt)
{
  assert_follows("acp",
    { REQUEST("1", "session/prompt", "a"), "a:listening a:thinking" },
    { STOP("1", "end_turn"), "a:success" },
    { UPDATE("agent_message_chunk", ""), "" },
    { UPDATE("tool_call_update", ",'toolCallId':'old','status':'in_progress'"), "" },
    { UPDATE("tool_call", ",'toolCallId':'c'"), "a:working" },
    { UPDATE("usage_update", ",'_meta':{'_claude/origin':{'kind':'task-notification'}}"), "a:idle" });
}

Test(acp, history_is_muted)
{
  assert_follows("acp",
    { REQUEST("1", "session/load", "a"), "" },
    { UPDATE("tool_call", ",'toolCallId':'c'"), "" },
    { "{'id':1,'result':null}", "a:idle" },
    { UPDATE("user_message_chunk", ""), "a:listening" },
    { "{'method':'session/cancel','params':{'sessionId':'a'}}", "a:idle" });
}

Test(acp, the_agents_output_alone_is_enough)
{
  assert_follows("acp",
    { "{'id':0,'method':'session/request_permission',"
      "'params':{'sessionId':'a','toolCall':{'toolCallId':'c'}}}", "a:waiting_user" },
    { UPDATE("tool_call_update", ",'toolCallId':'c','status':'in_progress'"), "" },
    { UPDATE("tool_call_update", ",'toolCallId':'c','status':'completed'"), "a:thinking" },
    { STOP("2", "refusal"), "a:error" },
    { UPDATE("plan", ""), "a:thinking" },
    { STOP("3", "cancelled"), "a:idle" });
}

Test(ag_ui, runs)
{
  assert_follows("ag-ui",
    { "{'type':'RUN_STARTED','threadId':'a'}", "a:thinking" },
    { "{'type':'TEXT_MESSAGE_START','messageId':'u','role':'user'}", "" },
    { "{'type':'TEXT_MESSAGE_CONTENT','messageId':'u'}", "" },
    { "{'type':'TEXT_MESSAGE_CHUNK'}", "" },
    { "{'type':'TEXT_MESSAGE_START','messageId':'m'}", "a:speaking" },
    { "{'type':'TEXT_MESSAGE_END','messageId':'m'}", "a:thinking" },
    { "{'type':'TOOL_CALL_START','toolCallId':'c','toolCallName':'read_file'}",
      "a:working/reading" },
    { "{'type':'TOOL_CALL_END','toolCallId':'c'}", "" },
    { "{'type':'TOOL_CALL_RESULT','toolCallId':'c'}", "a:thinking" },
    { "{'type':'RUN_FINISHED','outcome':{'type':'interrupt'}}", "a:waiting_user" },
    { "{'type':'THINKING_TEXT_MESSAGE_START'}", "a:thinking" },
    { "{'type':'RUN_FINISHED','outcome':null}", "a:success" },
    { "{'type':'RUN_STARTED','threadId':'b'}", "b:thinking" },
    { "{'type':'RUN_FINISHED','outcome':{'type':'success','pendingToolCallIds':['c']}}", "b:working" },
    { "{'type':'RUN_ERROR'}", "b:error" });
}
/* clang-format on */

Test(adapter, repeats_a_state_that_goes_on_and_an_outcome_that_is_new)
{
  g_autoptr(Transcript) opencode = transcript_new("opencode", "report");
  g_autoptr(Transcript) hooks = transcript_new("claude-code", "report");

  transcript_feed(opencode, STATUS("busy") "\n" STATUS("busy") "\n");
  transcript_feed(opencode, STATUS("idle") "\n" STATUS("idle") "\n");
  transcript_expect(opencode, "a:thinking a:thinking a:success");
  transcript_feed(hooks, HOOK("Stop", "") "\n" HOOK("Stop", "") "\n");
  transcript_expect(hooks, "a:success a:success");
}

Test(adapter, offers_the_nearest_format)
{
  assert_fails(mien_adapter_new("codx", &error), MIEN_ERROR_UNKNOWN_NAME, "'codex'");
}
