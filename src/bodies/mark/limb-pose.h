/* How a shape's own arms, ears and hat move with the acting. Each matrix is in the shape's units,
 * and comes before the body's pose. */
#pragma once

#include "bodies/mark/figure.h"
#include "face/limb.h"

MienMatrix mien_arm_pose(const MienShapeLimb *arm, const MienArmGoal *goal);

/* Needs the figure's hands. */
MienMatrix mien_limb_pose(const MienShapeLimb *limb, const MienShape *shape,
                          const MienFigure *figure, const MienLookValues *values);
