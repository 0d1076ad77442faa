/* The characters that the benchmarks move: keyed, and two in each core state. */
#pragma once

#include <mien/mien.h>

#define TEAM 16
#define FRAME_MICROSECONDS 16667

static inline const char *
team_state(int index)
{
  static const char *const states[] = { "idle",         "listening", "thinking", "working",
                                        "waiting_user", "speaking",  "success",  "error" };

  return states[index % (int)G_N_ELEMENTS(states)];
}

/* Its state never ends. */
static inline MienCharacter *
team_member_new(int index, const char *face)
{
  g_autofree char *key = g_strdup_printf("agent-%d", index);
  g_autoptr(MienLook) look = mien_look_new_for_key(key, NULL);

  mien_look_set_face(look, face, NULL);

  MienCharacter *character = mien_character_new(look);
  mien_character_set_state(character, team_state(index), NULL);
  mien_character_end_state_after(character, MIEN_NEVER);
  return character;
}
