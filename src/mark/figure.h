/* One frame's body: the blend of the shapes that show, posed in the box. */
#pragma once

#include "mark/optics.h"
#include "mark/values.h"

/* Everything that a frame of a mark depends on. */
typedef struct {
  MienMarkValues values;
  const MienCrossfade *shapes, *noses, *effects;
  double age;
  MienOptics optics;
} MienMarkFrame;

typedef struct {
  MienBox bounds;
  MienSeat seat;
  double snout_height;
  double rim;        /* the outline's pen, in the shape's units */
  double pixel;      /* likewise */
  MienMatrix to_box; /* from the shape's units */
} MienFigure;

MienFigure mien_figure_new(const MienMarkFrame *frame);

/* The outline: the shape's own at rest, and during a morph one built in `scratch`. */
MienPathView mien_figure_outline(const MienMarkFrame *frame, MienPath *scratch);
