/* SVG's strokes, as the parts that a drawing can have. */
#pragma once

#include "svg/node.h"

typedef struct {
  MienPen pen;
  GArray *dashes; /* of doubles, which may be none */
  double dash_offset;
} SvgStroke;

/* A round stroke where that looks the same, or else a filled outline. The spine and the stroke are
 * in the units that the matrix takes to the canvas. It takes the paint. */
SvgNode *svg_stroke_to_part(MienPathView spine, const SvgStroke *stroke, const MienMatrix *matrix,
                            cairo_pattern_t *paint);
