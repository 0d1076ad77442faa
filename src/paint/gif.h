/* Animated GIF through giflib, with one palette for all frames so that none flickers. */
#pragma once

#include "paint/encoder.h"

/* Delays are in hundredths of a second, and browsers stretch a delay of one to ten. */
#define MIEN_GIF_MOST_FPS 50

/* A GIF's pixel is clear or opaque, so those between are laid on `matte`, which is 0xRRGGBB. */
MienEncoder *mien_gif_encoder_new(MienReel reel, guint32 matte, MienOutput *output, GError **error);
