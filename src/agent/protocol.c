#include "agent/protocol.h"

#include <string.h>

#include "base/name.h"

const char *const mien_protocol_names[] = {
  "opencode", "claude-code", "codex", "acp", "ag-ui", NULL,
};

static const MienProtocol *const PROTOCOLS[] = {
  &mien_opencode, &mien_claude_code, &mien_codex, &mien_acp, &mien_ag_ui,
};

G_STATIC_ASSERT(G_N_ELEMENTS(PROTOCOLS) == MIEN_PROTOCOL_COUNT);
G_STATIC_ASSERT(G_N_ELEMENTS(mien_protocol_names) == MIEN_PROTOCOL_COUNT + 1);

const MienProtocol *
mien_protocol_find(const char *name, GError **error)
{
  int index = mien_name_find(mien_protocol_names, name, "event format", error);

  return index < 0 ? NULL : PROTOCOLS[index];
}

static gboolean
fits_word(MienEvent *event, const char *path, const char *word, gsize length)
{
  if (length == 0)
    return !mien_event_find(event, path);
  if (*word == '*')
    return mien_event_has(event, path);

  const char *value = mien_event_string(event, path);
  if (!value)
    return FALSE;
  if (word[length - 1] == '*')
    return strncmp(value, word, length - 1) == 0;
  return strncmp(value, word, length) == 0 && !value[length];
}

static gboolean
fits(MienEvent *event, const char *path, const char *words)
{
  gsize length = strcspn(words, "|");

  return fits_word(event, path, words, length) ||
         (words[length] && fits(event, path, words + length + 1));
}

static gboolean
meets_conditions(MienEvent *event, const MienCondition *conditions)
{
  for (int i = 0; i < MIEN_MOST_CONDITIONS && conditions[i].path; i++) {
    if (!fits(event, conditions[i].path, conditions[i].words))
      return FALSE;
  }
  return TRUE;
}

MienEvent *
mien_protocol_unwrap(const MienProtocol *protocol, MienEvent *event)
{
  MienEvent *wrapped = mien_event_find(event, protocol->wrapper);

  return wrapped ? wrapped : event;
}

gboolean
mien_protocol_recognizes(const MienProtocol *protocol, MienEvent *event)
{
  for (int i = 0; i < MIEN_MOST_SIGNS && protocol->signs[i][0].path; i++) {
    if (meets_conditions(mien_protocol_unwrap(protocol, event), protocol->signs[i]))
      return TRUE;
  }
  return FALSE;
}

const MienRule *
mien_protocol_match(const MienProtocol *protocol, MienEvent *event)
{
  for (const MienRule *rule = protocol->rules; rule->type; rule++) {
    if (fits(event, protocol->type_path, rule->type) && meets_conditions(event, rule->when))
      return rule;
  }
  return NULL;
}

const char *
mien_protocol_conversation(const MienProtocol *protocol, MienEvent *event)
{
  for (const char *const *path = protocol->conversation_paths; *path; path++) {
    const char *id = mien_event_string(event, *path);

    if (id && *id)
      return id;
  }
  return NULL;
}
