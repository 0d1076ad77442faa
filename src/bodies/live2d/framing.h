/* Composes a model's portrait and its full view, as a photographer would. */
#pragma once

#include "bodies/live2d/face-finder.h"

/* Fills in `landmarks` and `face_meshes`, and returns the face that it framed. `idle` is the clip
 * that the model plays at rest, or NULL. */
MienModelFace mien_model_find_landmarks(MienModel *model, const MienManifest *manifest,
                                        const MienClip *idle);
