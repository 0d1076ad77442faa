#pragma once

#include "keyframes/track.h"

/* Decides which ticks of finished tracks hold, since a blend with the next would show
 * what Mien never draws. */
void mien_tracks_find_jumps(MienTracks *tracks);
