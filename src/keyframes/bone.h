/* Motion that paths share, as a tree of transforms. A path on the right bone has few keyframes of
 * its own, and most have none. */
#pragma once

#include "keyframes/track.h"

/* In a chain, whose errors add up. The last is kept for an elliptical gradient. */
#define MIEN_MOST_BONES 4
/* Angles are in tenths of a degree. */
#define MIEN_TENTHS 10
/* rlottie has no skew, so a bone shears by a scale along axes that are turned this far. */
#define MIEN_SHEAR_DEGREES 45

/* From its own space to its parent's, it shears, scales, turns and moves. */
typedef struct MienKeyedBone MienKeyedBone;
struct MienKeyedBone {
  const MienKeyedBone *parent; /* or NULL */
  guint depth;                 /* from 1 */
  MienChannel x, y, angle;
  MienChannel scale, shear; /* along two axes */
};

/* From its space to its parent's, as a player has it at any time in frames. */
MienMatrix mien_bone_evaluate(const MienKeyedBone *bone, double time);

typedef struct MienSkeleton MienSkeleton;

/* The side and the tolerance are in the units of tracks. */
MienSkeleton *mien_skeleton_new(double side, double tolerance);
void mien_skeleton_free(MienSkeleton *skeleton);

typedef struct {
  const MienKeyedBone *bone; /* the skeleton's, or NULL */
  MienChannel points;        /* in the bone's space */
  MienMatrix *to_bone;       /* for each tick */
  double magnification;      /* the most by which the bone enlarges */
} MienBoneBinding;

/* Finds or makes the bone on which a path's track costs least. Bind those first that others are
 * likely to follow. The channel and the matrices are the caller's. */
MienBoneBinding mien_skeleton_bind(MienSkeleton *skeleton, MienNodeTrack *track,
                                   MienTolerance tolerance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienSkeleton, mien_skeleton_free)
