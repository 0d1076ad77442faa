#pragma once

#include "keyframes/layer.h"

/* Rewrites a path's layer if it has a stroke in a gradient that fades. A player would draw that
 * twice where it lies on its own fill, and lottie-web would cut it to the box of its path. */
void mien_layer_replace_fading_stroke(MienKeyedLayer *layer);
