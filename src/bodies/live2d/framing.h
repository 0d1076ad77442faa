/* Where a model's face is, found by watching what moves when it blinks. */
#pragma once

#include "bodies/live2d/model.h"

/* In the rig's units. */
typedef struct {
  MienBox face;     /* round the eyes and the mouth */
  MienBox portrait; /* a square round the head and shoulders */
  MienBox close_up; /* a tighter one, for when there are few pixels */
} MienLandmarks;

/* `part_opacities` are those of the model at rest. */
MienLandmarks mien_landmarks_find(const MienModel *model, MienEvaluator *evaluator,
                                  const float *part_opacities);

/* Round a mesh's vertices. Empty if it is not active. */
MienBox mien_mesh_frame_bounds(const MienMeshFrame *frame, guint mesh);
