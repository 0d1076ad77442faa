#include "cli/hook-outline.h"

#include <string.h>

#include "base/json-parse.h"
#include "cli/wire.h"

#define CALL "tool_use_id"
/* With ids of the usual length, this many fit in a line. */
#define MOST_CALLS 64

/* The strings that the rules of agent/claude-code.c and Codex's notification go by. */
static const char *const NAMES[] = {
  "hook_event_name", "type",   "session_id",        "thread-id",       "agent_id",
  "tool_name",       "source", "notification_type", "mcp_server_name", CALL,
};

static gboolean
is_plain(const char *id)
{
  for (const char *next = id; *next; next++) {
    if (!g_ascii_isprint(*next))
      return FALSE;
  }
  return strlen(id) <= WIRE_MAX_FIELD_BYTES;
}

char *
hook_outline_id(const char *id)
{
  return is_plain(id) ? g_strdup(id) : g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
}

static void
copy_name(cJSON *outline, MienEvent *event, const char *key)
{
  const char *name = mien_event_string(event, key);
  g_autofree char *id = name ? hook_outline_id(name) : NULL;

  if (id)
    cJSON_AddStringToObject(outline, key, id);
}

/* A permission request is matched with its call by their inputs, for which a digest will do. */
static void
copy_input_digest(cJSON *outline, MienEvent *event)
{
  if (!mien_event_find(event, "tool_input"))
    return;

  g_autofree char *digest =
      g_strdup_printf("%" G_GINT64_MODIFIER "x", mien_event_digest(event, "tool_input"));
  cJSON_AddStringToObject(outline, "tool_input", digest);
}

static void
copy_call_id(MienEvent *call, gpointer outline)
{
  cJSON *copies = cJSON_GetObjectItem(outline, "tool_calls");

  if (!copies)
    copies = cJSON_AddArrayToObject(outline, "tool_calls");
  if (!mien_event_string(call, CALL) || cJSON_GetArraySize(copies) == MOST_CALLS)
    return;

  cJSON *copy = cJSON_CreateObject();
  copy_name(copy, call, CALL);
  cJSON_AddItemToArray(copies, copy);
}

char *
hook_outline_event(MienEvent *event)
{
  g_autoptr(cJSON) outline = cJSON_CreateObject();

  for (gsize i = 0; i < G_N_ELEMENTS(NAMES); i++)
    copy_name(outline, event, NAMES[i]);
  if (mien_event_has(event, "is_interrupt"))
    cJSON_AddTrueToObject(outline, "is_interrupt");
  copy_input_digest(outline, event);
  mien_event_foreach(event, "tool_calls", copy_call_id, outline);

  char *printed = cJSON_PrintUnformatted(outline);
  char *text = g_strdup(printed);
  cJSON_free(printed);
  return text;
}
