/* How much of a face is hidden by art that is drawn over it. */
#pragma once

#include "scene/mesh.h"

typedef struct MienOcclusion MienOcclusion;

/* What is over the face in `rest`, such as a fringe or a mask, is the model's look, and does not
 * count unless it grows much more opaque. A frame's steps from `first` on are those in front. */
MienOcclusion *mien_occlusion_new(const MienMeshFrame *rest, guint first, MienBox face);
void mien_occlusion_free(MienOcclusion *occlusion);

/* It uses the textures of `rest`. */
gboolean mien_occlusion_hides(const MienOcclusion *occlusion, const MienMeshFrame *frame,
                              guint first, MienBox face);
