/* A layer's channels as Lottie's properties and shapes. They are mostly numbers, so they are
 * written directly. An item of a list has a ',' after it until the list ends. */
#pragma once

#include "keyframes/layer.h"

void mien_lottie_end_list(GString *out, char bracket);

/* Members of a transform. A bone's are all but its shear, and end with no ','. */
void mien_lottie_write_bone(GString *out, const MienKeyedBone *bone);
void mien_lottie_write_scale(GString *out, const MienChannel *scale);
/* Shrinks a path to nothing, round its middle, where its opacity is 0. */
void mien_lottie_write_presence_as_scale(GString *out, const MienKeyedLayer *layer);
/* Ends a transform or a paint. Without a channel, it is opaque. */
void mien_lottie_write_opacity(GString *out, const MienChannel *opacity);

/* The last member of a path's layer. Its paints have the opacity, which may be NULL. */
void mien_lottie_write_shapes(GString *out, const MienKeyedLayer *layer,
                              const MienChannel *opacity);
