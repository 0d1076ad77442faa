/* Animated GIF through giflib, with one palette for all frames so that none flickers. */
#pragma once

#include "formats/encoder.h"

/* Delays are in hundredths of a second, and browsers stretch a delay of one to ten. */
#define MIEN_GIF_MOST_FPS 50

MienEncoder *mien_gif_encoder_new(MienTimeline timeline, MienOutput *output, GError **error);
