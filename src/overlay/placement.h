/* Where a shape stands in its box, to make room for its overlay. */
#pragma once

#include "overlay/overlay.h"

typedef struct {
  MienPlacement placement; /* of the bare shape at rest */
  MienDisc ring;           /* the room in a dial or a belt, which the whole figure must stay in */
  double in_ring;          /* 0 to 1: how far that holds */
  double bead;             /* 0 to 1: how far the body has shrunk to a bead, as in a belt */
  double corner;           /* 0 to 1: how far a badge has the top right corner */
  MienDisc badge;          /* which the whole figure must keep off, as far as it has come in */
} MienPlace;

/* `shapes` is of MienShape. `headroom` is what their moves need, as more of a badge's radius. */
MienPlace mien_overlay_place(const MienOverlayFrame *frame, const MienCrossfade *shapes,
                             double headroom);
