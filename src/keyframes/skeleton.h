/* Motion that paths share, as a tree of bones. A path on the right bone has few keyframes of its
 * own, and most have none. */
#pragma once

#include "keyframes/bone.h"

typedef struct MienSkeleton MienSkeleton;

/* The side and the tolerance are in the units of tracks. */
MienSkeleton *mien_skeleton_new(double side, double tolerance);
void mien_skeleton_free(MienSkeleton *skeleton);

typedef struct {
  const MienKeyedBone *bone; /* the skeleton's, or NULL */
  MienLocalPath path;        /* in the bone's space */
  MienChannel points;        /* likewise */
} MienBoneBinding;

/* Finds or makes the bone on which a path's track costs least. Bind those first that others are
 * likely to follow. The track takes on the bone's jumps. The path and the channel are the caller's.
 */
MienBoneBinding mien_skeleton_bind(MienSkeleton *skeleton, MienNodeTrack *track,
                                   MienTolerance tolerance);
