/* An eye is a few numbers that shape a thick, round-ended stroke, so any blend of two is an eye. */
#pragma once

#include "base/data.h"
#include "scene/path.h"

/* Lengths are in eye radii. The left eye is the mirror image of the right, but for `dx`. */
typedef struct {
  double width, height; /* from the centre to the edge */
  double oval;          /* 0 to 1: from a capsule to an ellipse */
  double lid;           /* 0 to 1: flattens the top */
  double slope;         /* of that top; positive is lower towards the nose */
  double bow;           /* an arch's rise, of its half-width; negative sags */
  double peak;          /* 0 to 1: from a round arch to a pointed one */
  double angle;         /* in degrees; positive lowers the end by the nose */
  double cross;         /* 0 to 1: splits the stroke into an X */
  double star;          /* the radius of a four-pointed star */
  double dx, dy;
  double brow;       /* 0 to 1: how much of a brow shows */
  double brow_angle; /* as `angle` */
} MienEye;

/* As they are on the screen. */
enum {
  MIEN_LEFT,
  MIEN_RIGHT,
};

typedef struct MienEyes MienEyes;

struct MienEyes {
  const char *name;
  MienEye sides[2];
  const MienEyes *cute; /* the nearest that the cute face has */
};

extern MienTable mien_eyes_table;
extern MienTable mien_cute_eyes_table;

MienEye mien_eye_blend(const MienEye *from, const MienEye *to, double amount);

/* Appends the skeleton of a right eye, and returns the pen to stroke and fill it with. `frame`
 * maps eye radii to the path's space, and may mirror. No pen is under `least_pen`. */
double mien_eye_add_path(MienPath *path, const MienEye *eye, const MienMatrix *frame,
                         double least_pen);
void mien_eye_add_brow(MienPath *path, const MienEye *eye, double open_height,
                       const MienMatrix *frame);
