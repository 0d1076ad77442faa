/* Animated PNG. libpng has no part of it, so this frames libdeflate's output itself. */
#pragma once

#include "paint/encoder.h"

MienEncoder *mien_apng_encoder_new(MienReel reel, MienOutput *output, GError **error);
