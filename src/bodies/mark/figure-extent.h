#pragma once

#include "bodies/mark/figure.h"

/* What the whole figure covers, through a matrix from the stage. */
typedef struct {
  MienMatrix matrix;
  MienBox box;
  MienPoint centre;
  double reach, gap;  /* from that centre to the farthest point, and to the nearest */
  double pixel;       /* the least pen */
  gboolean needs_gap; /* for which the points along each side count too, and not only corners */
} MienFigureExtent;

/* `hull` has the MIEN_HULL_POINTS of its body, before the pose. */
MienFigureExtent mien_figure_measure(const MienFigure *figure, const MienMarkFrame *frame,
                                     const MienPoint *hull, MienMatrix matrix, MienPoint centre,
                                     gboolean needs_gap);
