/* Composes a model's portrait and its full view, as a photographer would. */
#pragma once

#include "bodies/live2d/model.h"

/* Fills in `landmarks` and `face_meshes`, as the last step of loading. `idle` is the clip that the
 * model plays at rest, or NULL. */
void mien_model_find_landmarks(MienModel *model, const MienManifest *manifest,
                               const MienClip *idle);
