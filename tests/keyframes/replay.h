/* Plays a timeline in Mien's own rasterizer, which leaves only the error of its keyframes. */
#pragma once

#include "keyframes/timeline.h"
#include "raster/image.h"

/* The time is in frames, and the side in pixels. */
MienImage *replay_draw(const MienTimeline *timeline, double time, int side);

/* The mean of 255, over premultiplied channels. */
double replay_difference(const MienImage *a, const MienImage *b);
