/* Finds the best file of an animation that is no larger than a number of bytes. */
#pragma once

#include "animation/animation.h"

/* Writes the frames a few times, and leaves them with the count, rate and loss of the file that it
 * returns. It reports the progress of the whole search, so their `draw` must report none. */
GBytes *mien_budget_fit(MienFrames *frames, const MienRecording *recording, guint64 max_bytes,
                        GError **error);

/* "quality 40 and 12.5 frames a second". A rate of 0 is left out, as is a loss of 0. */
char *mien_budget_describe(const MienFileFormat *format, double loss, double fps);
