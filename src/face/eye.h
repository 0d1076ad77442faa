/* An eye is a few numbers, and any blend of two is an eye: an outline, cut by two lids that meet in
 * an arch when it shuts. Lengths are in eye radii. The left eye mirrors the right. */
#pragma once

#include "scene/path.h"

/* What a pose sets. */
typedef struct {
  double size;
  double lid, cheek;         /* the shares of the height that are cut from above and from below */
  double slope;              /* of the upper lid; positive is lower towards the nose */
  double heavy;              /* 0 to 1: how far the upper lid itself shows */
  double shut;               /* 0 to 1 */
  double bow;                /* the rise of the shut eye; negative sags */
  double peak;               /* 0 to 1: from a round arch to a pointed one */
  double angle;              /* of the shut eye, in degrees; positive lowers the end by the nose */
  double cross;              /* 0 to 1: shuts it, and splits it into an X */
  double heart, star;        /* 0 to 1: of the pupil, or of an eye that has none */
  double pupil;              /* its size */
  double dx, dy;             /* to the right on either side, and down */
  double brow;               /* 0 to 1: how much of a brow shows */
  double brow_y, brow_angle; /* up, and as `angle` */
} MienEye;

/* As they are on the screen. */
enum {
  MIEN_LEFT,
  MIEN_RIGHT,
};

typedef struct {
  MienPoint centre;
  double width, height; /* from the centre to the edge */
  double square;        /* 0 to 1: from an ellipse to nearly a box */
  double heart, star;
} MienOval;

/* A curve across an eye: y = level + slope·x + sag·bend(x / width). */
typedef struct {
  double level, slope, sag;
  double peak, width;
} MienLid;

double mien_lid_at(const MienLid *lid, double x);
/* Appends the part of a lid between two x, as an open line. */
void mien_lid_add_path(MienPath *path, const MienLid *lid, double from, double to);

/* Appends what lies of an oval below one lid and above another, which may be nothing. */
void mien_oval_add_path(MienPath *path, const MienOval *oval, const MienLid *upper,
                        const MienLid *lower);

/* Gives a pair of nearly one size the same. In cells or glyphs, the difference would look like a
 * mistake. */
static inline void
mien_eyes_even_out(MienEye eyes[2])
{
  if (fabs(eyes[MIEN_LEFT].size - eyes[MIEN_RIGHT].size) < 0.16)
    eyes[MIEN_LEFT].size = eyes[MIEN_RIGHT].size =
        (eyes[MIEN_LEFT].size + eyes[MIEN_RIGHT].size) / 2;
}
