/* A model held still, to be measured as it loads. */
#pragma once

#include "bodies/live2d/model.h"
#include "director/clip-library.h"

typedef struct {
  const MienModel *model;
  double *values;   /* of the rig's parameters; change them freely */
  float *opacities; /* of its parts */
  MienEvaluator *evaluator;
  GPtrArray *textures; /* the model's, or opaque ones if it was only scanned */
} MienStillPose;

/* The clip that a model plays at rest, or NULL. `vtube` may be NULL. */
const MienClip *mien_idle_clip_find(const MienClipLibrary *library, const cJSON *vtube);

/* Each parameter has its median over `idle`, which may be NULL. */
MienStillPose *mien_still_pose_new(const MienModel *model, const MienClip *idle);
MienStillPose *mien_still_pose_copy(const MienStillPose *pose);
void mien_still_pose_free(MienStillPose *pose);

/* The frame lasts until the next call on this pose. */
MienMeshFrame mien_still_pose_evaluate(MienStillPose *pose);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienStillPose, mien_still_pose_free)
