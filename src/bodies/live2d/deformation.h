/* Warps and rotations, which move the points of a rig. */
#pragma once

#include "bodies/live2d/rig-data.h"

/* A deformer in one frame: a map from its children's points straight to model space. */
typedef struct {
  const MienDeformer *deformer;
  MienPoint *grid; /* a warp's */
  /* The affine map: all of a rotation, and a warp's extrapolation far from its grid. */
  MienPoint origin, across, down;
  float scale; /* of the rotations down to this one */
} MienDeformation;

/* `form`, and a warp's grid, have been mixed in the space of `parent`, which may be NULL. */
void mien_deformation_resolve(MienDeformation *deformation, const MienKeyform *form,
                              const MienDeformation *parent);
void mien_deformation_apply(const MienDeformation *deformation, MienPoint *points, guint count);

/* In floats, as all of a rig is. */
static inline MienPoint
mien_rig_lerp_point(MienPoint a, MienPoint b, float along)
{
  return (MienPoint){ a.x + (b.x - a.x) * along, a.y + (b.y - a.y) * along };
}
