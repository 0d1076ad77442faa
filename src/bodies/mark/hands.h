/* A mark has no arms, but a hand comes out beside it when a clip raises one. */
#pragma once

#include "face/shape.h"
#include "face/values.h"

/* In the shape's units. */
typedef struct {
  MienPoint centre;
  double angle; /* in degrees, clockwise from the right */
  double size;  /* 0 while it is away */
} MienHand;

/* `arm` is from 0 to 1, and `wave` from -1 to 1. */
MienHand mien_hand_new(int side, double arm, double wave, const MienPoint *hull);

/* Both take the pair. */
void mien_hands_widen_hull(const MienHand *hands, MienPoint *hull);
void mien_hands_add_path(const MienHand *hands, MienPath *path);
