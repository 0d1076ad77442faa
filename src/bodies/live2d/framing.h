/* Where a model's face is, found by watching what moves when it blinks. */
#pragma once

#include "bodies/live2d/model.h"

/* Fills in `landmarks` and `face_meshes`, as the last step of loading. */
void mien_model_find_landmarks(MienModel *model);

/* Round a mesh's vertices. Empty if it is not active. */
MienBox mien_mesh_frame_bounds(const MienMeshFrame *frame, guint mesh);
