#pragma once

#include "keyframes/track.h"

/* Replaces runs of short lines in a path's track by curves, where those stay within a tolerance at
 * every tick. A mouth is drawn so, and would otherwise be most of a file. */
void mien_track_smooth_polylines(MienNodeTrack *track, double tolerance);
