/* A mark has no arms at rest. They come out to act, unless its shape has arms of its own. */
#pragma once

#include "bodies/mark/figure.h"
#include "face/limb.h"

/* In the units of art. */
#define MIEN_HAND_RADIUS 13.8
#define MIEN_FINGER_PEN 6.4F
#define MIEN_ARM_PEN 10.5

/* Needs the figure's pose. `corner` is how far a badge has the corner above the right hand. */
MienHand mien_hand_new(const MienFigure *figure, const MienMarkFrame *frame, int side,
                       double corner);

/* Appends the hand in its own frame, to be filled and stroked with the fingers' pen. */
void mien_hand_add_path(const MienHand *hand, MienPath *path);
/* These are to be stroked: the lines between the fingers, and the cuff of a glove. */
void mien_hand_add_creases(const MienHand *hand, MienPath *path);
void mien_hand_add_cuff(const MienHand *hand, MienPath *path);
/* Appends a share of the arm, from the wrist back, to be stroked. */
void mien_hand_add_arm(const MienHand *hand, double share, MienPath *path);

/* The drawn arm that a hand stands in for and takes its colors from, or NULL. */
static inline const MienShapeLimb *
mien_hand_model(const MienHand *hand)
{
  return hand->own_arm && hand->own_arm->has_colors ? hand->own_arm : NULL;
}
