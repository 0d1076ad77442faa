/* Several states as one run of frames. Each has three markers: its way in from idle's still, its
 * loop, and its way back out. */
#pragma once

#include <mien/mien-character.h>

#include "formats/format.h"

/* A new array of MienState, as `model` finds them. "core" stands for the core states. */
GPtrArray *mien_states_find(MienCharacter *model, const char *const *names, GError **error);

typedef struct MienStatePlayer MienStatePlayer;

/* Takes `frames` to be one loop, and makes them the whole run. Their markers last as long as the
 * player, which `model` and `states` must outlast. */
MienStatePlayer *mien_state_player_new(MienCharacter *model, const GPtrArray *states,
                                       MienFrames *frames, GError **error);
void mien_state_player_free(MienStatePlayer *player);

/* The character in a frame of the run, from 0 to its count. It is valid until the next call. */
MienCharacter *mien_state_player_seek(MienStatePlayer *player, guint index);
/* The same in one marker's motion, from 0 to its count, which is where that motion ends. */
MienCharacter *mien_state_player_seek_in(MienStatePlayer *player, guint marker, guint offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienStatePlayer, mien_state_player_free)
