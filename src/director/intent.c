#include "director/intent.h"

#include <string.h>

#include "base/name.h"
#include "base/number.h"
#include "face/catalog.h"

static const char *const PREFIXES[] = { "state.", "gesture.", "emotion.", "procedural." };
static const char *const NOUNS[] = { "state", "gesture", "emotion", "procedural move" };
/* Moves, and then expressions. */
static const char *const PROCEDURALS[] = { "nod",       "shake_head", "wave",      "look_at_user",
                                           "look_down", "bounce",     "focused",   "happy",
                                           "concerned", "confused",   "annoyed",   "embarrassed",
                                           "sad",       "angry",      "surprised", "scared",
                                           "laughing",  "love",       "excited",   "proud",
                                           "playful",   "sleepy",     NULL };

const char *const *
mien_intent_names(MienIntentKind kind)
{
  const char *const *names[] = { [MIEN_INTENT_GESTURE] = mien_gesture_names,
                                 [MIEN_INTENT_EMOTION] = mien_emotion_names,
                                 [MIEN_INTENT_PROCEDURAL] = PROCEDURALS };

  return kind == MIEN_INTENT_STATE ? mien_table_names(&mien_states_table) : names[kind];
}

const char *
mien_intent_noun(MienIntentKind kind)
{
  return NOUNS[kind];
}

static const char *
skip_prefix(const char *text, const char *prefix)
{
  text = mien_skip_spaces(text);
  return g_ascii_strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

char *
mien_intent_parse_name(MienIntentKind kind, const char *name, GError **error)
{
  const char *custom = mien_custom_name(name);

  if (custom && kind != MIEN_INTENT_PROCEDURAL) {
    g_autofree char *own = g_strchomp(g_strdup(custom));

    return mien_name_check(own, error) ? g_strconcat(MIEN_CUSTOM_PREFIX, own, NULL) : NULL;
  }

  int index = mien_name_find(mien_intent_names(kind), name, NOUNS[kind], error);
  return index < 0 ? NULL : g_strdup(mien_intent_names(kind)[index]);
}

char *
mien_intent_parse(const char *text, MienIntentKind bare_kind, GError **error)
{
  MienIntentKind kind = bare_kind;

  for (gsize i = 0; i < G_N_ELEMENTS(PREFIXES); i++) {
    const char *rest = skip_prefix(text, PREFIXES[i]);

    if (rest) {
      kind = (MienIntentKind)i;
      text = rest;
      break;
    }
  }

  g_autofree char *name = mien_intent_parse_name(kind, text, error);
  return name ? mien_intent_join(kind, name) : NULL;
}

char *
mien_intent_join(MienIntentKind kind, const char *name)
{
  return g_strconcat(PREFIXES[kind], name, NULL);
}

MienIntentKind
mien_intent_kind(const char *intent)
{
  MienIntentKind kind = MIEN_INTENT_STATE;

  while (kind < MIEN_INTENT_PROCEDURAL && !g_str_has_prefix(intent, PREFIXES[kind]))
    kind++;
  return kind;
}

const char *
mien_intent_name(const char *intent)
{
  return intent + strlen(PREFIXES[mien_intent_kind(intent)]);
}

char *
mien_intent_core_state(const char *intent)
{
  const char *name = mien_intent_name(intent);
  const MienState *state = mien_intent_kind(intent) == MIEN_INTENT_STATE
                               ? mien_table_find(&mien_states_table, name, NULL)
                               : NULL;

  return state && !g_str_equal(state->core, name) ? mien_intent_join(MIEN_INTENT_STATE, state->core)
                                                  : NULL;
}

const MienState *
mien_intent_find_state(const MienDirection *direction, const char *name, GError **error)
{
  MienEntries *own = mien_catalog_entries(mien_look_get_catalog(direction->look));

  return mien_state_find(own, mien_catalog_entries(direction->package_catalog), name, error);
}
