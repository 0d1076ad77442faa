/* A transform with keyframes, and how one is fitted to the way that a path moves. */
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

void mien_bone_clear(MienKeyedBone *bone);
/* From its space to its parent's, as a player has it at any time in frames. */
MienMatrix mien_bone_evaluate(const MienKeyedBone *bone, double time);
/* As mien_channel_cost(). */
double mien_bone_cost(const MienKeyedBone *bone);

/* A path's samples, in a space that moves. */
typedef struct {
  const MienNodeTrack *track;
  const MienSampleTime *ticks;
  guint count, point_count;
  MienMatrix *to_scene; /* for each tick */
  MienPoint *points;    /* likewise */
  double magnification; /* the most by which the space enlarges */
} MienLocalPath;

/* Takes the matrices. */
MienLocalPath mien_local_path_new(const MienNodeTrack *track, MienMatrix *to_scene);
void mien_local_path_clear(MienLocalPath *path);

/* How far a bone may go in following a path. */
typedef enum {
  MIEN_FREEDOM_MOVE,
  MIEN_FREEDOM_TURN, /* and grow */
  MIEN_FREEDOM_ANY,
  MIEN_FREEDOM_PIVOT,    /* the same, round the point that moves least */
  MIEN_FREEDOM_GRADIENT, /* it follows the gradient, which is then round */
} MienFreedom;

/* Returns a matrix for each tick, from a space in which the path is nearly still to its own. */
MienMatrix *mien_local_path_follow(const MienLocalPath *path, MienFreedom freedom);

/* Sets a bone's channels to those matrices. `outer` is the path that they follow, and `own` is the
 * same in their space, of which nothing past `reach` in the scene shows. Returns whether a player
 * would go between the frames as the path does. */
gboolean mien_bone_fit(MienKeyedBone *bone, const MienLocalPath *outer, const MienLocalPath *own,
                       const MienMatrix *matrices, MienTolerance tolerance, double reach);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienLocalPath, mien_local_path_clear)
