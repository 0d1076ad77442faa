#pragma once

#include "keyframes/track.h"

/* Decides which ticks of some paths' finished tracks hold, since a blend with the next would show
 * what Mien never draws. */
void mien_tracks_find_jumps(const GPtrArray *paths, guint frame_count, double side);
