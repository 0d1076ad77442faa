#include "rest.h"

#define PLAY_TIME (5 * G_TIME_SPAN_SECOND)
#define NUDGE_TIME (1500 * G_TIME_SPAN_MILLISECOND)
#define NUDGE_INTERVAL (30 * G_TIME_SPAN_SECOND)

/* Moods and sleep are kinds of `idle`. */
static const char *const RESTFUL_STATES[] = { "idle", "success", "error", "waiting_user", NULL };

/* Nudges keep to the clock, so that all who wait share their frames. */
static MienGtkSpell
waiting_spell_at(gint64 first_rest, gint64 time)
{
  gint64 nudge = time - time % NUDGE_INTERVAL;

  if (nudge <= first_rest)
    return (MienGtkSpell){ TRUE, first_rest, nudge + NUDGE_INTERVAL };
  if (time < nudge + NUDGE_TIME)
    return (MienGtkSpell){ FALSE, nudge, nudge + NUDGE_TIME };
  return (MienGtkSpell){ TRUE, nudge + NUDGE_TIME, nudge + NUDGE_INTERVAL };
}

MienGtkSpell
mien_gtk_spell_at(MienCharacter *character, gint64 woken_at, gint64 time)
{
  const char *state = mien_character_get_core_state(character);
  gint64 first_rest = woken_at + PLAY_TIME;

  if (!g_strv_contains(RESTFUL_STATES, state))
    return (MienGtkSpell){ FALSE, woken_at, MIEN_NEVER };
  if (time < first_rest)
    return (MienGtkSpell){ FALSE, woken_at, first_rest };
  if (g_str_equal(state, "waiting_user"))
    return waiting_spell_at(first_rest, time);
  return (MienGtkSpell){ TRUE, first_rest, MIEN_NEVER };
}
