#include "agent/hooks.h"

#include <string.h>

#include "base/json-parse.h"

#define TOOL "tool_name"
#define MOST_ID_BYTES 128
/* With ids of the usual length, this many fit in a line to the companion. */
#define MOST_ITEMS 64

/* What an outline keeps: names and ids as they are, */
static const char *const NAMES[] = {
  "hook_event_name", "type",    "session_id", "thread-id",   "agent_id", "prompt_id",
  "turn_id",         "turn-id", TOOL,         "tool_use_id", "source",   "notification_type",
  "mcp_server_name", "id",
};
/* whether these are set, */
static const char *const FLAGS[] = { "is_interrupt", "client" };
/* the names and ids of each item of these, */
static const char *const LISTS[] = { "tool_calls", "background_tasks" };
/* and the words of each of these that holds, in place of the text. */
static const MienCondition STOCK_TEXTS[] = {
  MIEN_CLAUDE_TASK_RESULT,
  MIEN_CODEX_TITLE_THREAD,
  MIEN_GEMINI_NO_REPLY,
};

const MienProtocol *
mien_hook_protocol(MienEvent *event)
{
  if (mien_event_string(event, "hook_event_name"))
    return mien_protocol_recognizes(&mien_gemini, event) ? &mien_gemini : &mien_claude_code;
  return g_strcmp0(mien_event_string(event, "type"), "agent-turn-complete") == 0 ? &mien_codex
                                                                                 : NULL;
}

char *
mien_hook_plain_id(const char *id)
{
  gsize length = 0;

  while (g_ascii_isprint(id[length]))
    length++;
  return !id[length] && length <= MOST_ID_BYTES
             ? g_strdup(id)
             : g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
}

/* Codex adds its reason to the input when it asks to run a command. */
static MienDigest
digest_input(MienEvent *event)
{
  MienDigest command = mien_event_digest(event, "tool_input.command");

  return command ? command : mien_event_digest(event, "tool_input");
}

static cJSON *
copy_names(MienEvent *event)
{
  cJSON *copy = cJSON_CreateObject();

  for (gsize i = 0; i < G_N_ELEMENTS(NAMES); i++) {
    const char *name = mien_event_string(event, NAMES[i]);
    g_autofree char *id = name ? mien_hook_plain_id(name) : NULL;

    if (id)
      cJSON_AddStringToObject(copy, NAMES[i], id);
  }
  return copy;
}

static void
copy_item(MienEvent *item, gpointer list)
{
  if (cJSON_GetArraySize(list) == MOST_ITEMS)
    return;

  cJSON *copy = copy_names(item);
  cJSON_DeleteItemFromObject(copy, TOOL); /* no rule reads it here, and it can be long */
  cJSON_AddItemToArray(list, copy);
}

static void
add_at_path(cJSON *object, const char *path, const char *text)
{
  gsize length = strcspn(path, ".");
  g_autofree char *key = g_strndup(path, length);

  if (path[length])
    add_at_path(cJSON_AddObjectToObject(object, key), path + length + 1, text);
  else
    cJSON_AddStringToObject(object, key, text);
}

char *
mien_hook_outline(MienEvent *event)
{
  g_autoptr(cJSON) outline = copy_names(event);

  for (gsize i = 0; i < G_N_ELEMENTS(FLAGS); i++) {
    if (mien_event_has(event, FLAGS[i]))
      cJSON_AddTrueToObject(outline, FLAGS[i]);
  }
  for (gsize i = 0; i < G_N_ELEMENTS(LISTS); i++) {
    if (mien_event_has(event, LISTS[i]))
      mien_event_foreach(event, LISTS[i], copy_item, cJSON_AddArrayToObject(outline, LISTS[i]));
  }
  for (gsize i = 0; i < G_N_ELEMENTS(STOCK_TEXTS); i++) {
    if (mien_condition_holds(&STOCK_TEXTS[i], event))
      add_at_path(outline, STOCK_TEXTS[i].path, STOCK_TEXTS[i].words);
  }
  /* Inputs are only compared, for which a digest will do. */
  if (mien_event_find(event, "tool_input")) {
    g_autofree char *digest = g_strdup_printf("%" G_GINT64_MODIFIER "x", digest_input(event));

    cJSON_AddStringToObject(outline, "tool_input", digest);
  }
  return mien_json_print(outline);
}

static MienDigest
digest_tool(MienEvent *event)
{
  return mien_digest_pair(mien_event_digest(event, "agent_id"), mien_event_digest(event, TOOL));
}

MienDigest
mien_hook_digest_use(MienEvent *event)
{
  return mien_digest_pair(digest_tool(event), digest_input(event));
}

void
mien_hook_open_call(const MienStep *step, MienDigest call)
{
  mien_id_map_set(&step->conversation->notes, digest_tool(step->event), call);
  mien_id_map_set(&step->conversation->notes, mien_hook_digest_use(step->event), call);
  mien_conversation_open_call(step->conversation, call, mien_event_string(step->event, TOOL));
}

MienDigest
mien_hook_find_call(const MienStep *step)
{
  const MienIdMap *notes = &step->conversation->notes;
  MienDigest last = mien_id_map_get(notes, digest_tool(step->event), MIEN_NO_DIGEST);
  MienDigest call = mien_id_map_get(notes, mien_hook_digest_use(step->event), last);

  return mien_id_map_find(&step->conversation->calls, call) ? call : MIEN_NO_DIGEST;
}
