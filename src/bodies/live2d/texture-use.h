/* Measures how a model's meshes use its textures, so that frames and mipmaps cost no more than
 * they must. */
#pragma once

#include "bodies/live2d/model.h"

/* Finds the meshes that are blank, and sets each texture's area. `idle` may be NULL. */
void mien_model_measure_texture_use(MienModel *model, const MienClip *idle);
