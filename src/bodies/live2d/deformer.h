/* A deformer in one frame: a map from its children's points straight to the model's. */
#pragma once

#include "bodies/live2d/rig-works.h"

typedef struct {
  const MienDeformer *deformer;
  MienPoint *grid; /* a warp's */
  /* All of a rotation's map, and a warp's far from its grid. */
  MienPoint origin, across, down;
  float scale; /* of the rotations down to this one */
} MienDeformation;

/* `form`, and a warp's grid, have been mixed in the space of `parent`, which may be NULL. */
void mien_deformation_resolve(MienDeformation *deformation, const MienKeyform *form,
                              const MienDeformation *parent);
void mien_deformation_map(const MienDeformation *deformation, MienPoint *points, guint count);
