/* An arm, an ear or a hat: parts of a shape that move as one, about a pivot. */
#pragma once

#include "face/shape.h"

struct MienShapeLimb {
  MienPartRole role;
  int side;
  MienPoint pivot, tip;
  MienPoint hull[MIEN_HULL_POINTS]; /* a convex polygon round it */
  guint hull_count;
  gboolean slides; /* its file gave it a shoulder, which may move along the body's side */

  /* The rest is measured from the art, for one that does not slide. */
  MienPoint across;  /* from the pivot to one edge of the limb's root */
  MienPoint inwards; /* a unit vector from the pivot into the body */
  double depth;      /* of the pivot in the body */
  double steepest;   /* degrees above level, past which an arm's hand would meet the body */
  gboolean has_colors;
  MienColor hand, sleeve;
};

/* Sorts the parts into limbs and measures those. Needs the shape's seat. A path or a group that
 * holds several limbs is split. */
void mien_shape_find_limbs(MienShape *shape);

/* The arm that acts on a side, or NULL. */
const MienShapeLimb *mien_shape_arm(const MienShape *shape, int side);
