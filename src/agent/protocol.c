#include "agent/protocol.h"

#include <string.h>

#include "base/name.h"

const char *const mien_protocol_names[] = {
  "opencode", "claude-code", "codex", "acp", "ag-ui", NULL,
};

static const MienProtocol *const PROTOCOLS[] = {
  &mien_opencode, &mien_claude_code, &mien_codex, &mien_acp, &mien_ag_ui,
};

G_STATIC_ASSERT(G_N_ELEMENTS(PROTOCOLS) + 1 == G_N_ELEMENTS(mien_protocol_names));

const MienProtocol *
mien_protocol_find(const char *name, GError **error)
{
  int index = mien_name_find(mien_protocol_names, name, "event format", error);

  return index < 0 ? NULL : PROTOCOLS[index];
}

static gboolean
fits_word(const cJSON *value, const char *word, gsize length)
{
  if (length == 0 || !value)
    return length == 0 && !value;
  if (*word == '*')
    return !cJSON_IsFalse(value);
  if (!cJSON_IsString(value))
    return FALSE;
  if (word[length - 1] == '*')
    return strncmp(value->valuestring, word, length - 1) == 0;
  return strncmp(value->valuestring, word, length) == 0 && !value->valuestring[length];
}

static gboolean
fits(const cJSON *value, const char *words)
{
  gsize length = strcspn(words, "|");

  return fits_word(value, words, length) || (words[length] && fits(value, words + length + 1));
}

static gboolean
meets_conditions(const cJSON *event, const MienCondition *conditions)
{
  for (int i = 0; i < MIEN_MOST_CONDITIONS && conditions[i].path; i++) {
    if (!fits(mien_event_find(event, conditions[i].path), conditions[i].words))
      return FALSE;
  }
  return TRUE;
}

const MienRule *
mien_protocol_match(const MienProtocol *protocol, const cJSON *event)
{
  const cJSON *type = mien_event_find(event, protocol->type_path);

  for (const MienRule *rule = protocol->rules; rule->type; rule++) {
    if (fits(type, rule->type) && meets_conditions(event, rule->when))
      return rule;
  }
  return NULL;
}

const char *
mien_protocol_conversation(const MienProtocol *protocol, const cJSON *event)
{
  for (const char *const *path = protocol->conversation_paths; *path; path++) {
    const char *id = mien_event_string(event, *path);

    if (id && *id)
      return id;
  }
  return NULL;
}
