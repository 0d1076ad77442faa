#pragma once

#include "formats/format.h"

/* Appends the frames as Lottie 1.0, with their markers. */
gboolean mien_lottie_write(MienFrames *frames, GString *json, GError **error);
