/* Animated PNG. libpng has no part of it, so this frames libdeflate's output itself. */
#pragma once

#include "formats/encoder.h"

MienEncoder *mien_apng_encoder_new(MienTimeline timeline, MienOutput *output, GError **error);
