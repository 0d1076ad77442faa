/* SVG's gradients, as those that a drawing can have: padded, concentric and with few stops. */
#pragma once

#include "svg/node.h"

typedef struct {
  double offset;
  MienColor color;
} SvgStop;

GArray *svg_gradient_stops(cairo_pattern_t *gradient);
/* From the gradient's units to the canvas. */
MienMatrix svg_gradient_matrix(cairo_pattern_t *gradient);
/* How far along a gradient, in its own units, a point of the canvas lies. */
double svg_gradient_offset_at(cairo_pattern_t *gradient, double x, double y);

/* The nearest such gradient within a box. `is_exact` says whether the eye could not tell. */
cairo_pattern_t *svg_gradient_fit(cairo_pattern_t *gradient, MienBox box, gboolean *is_exact);
/* A gradient that has been fitted, with every stop opaque. */
cairo_pattern_t *svg_gradient_make_opaque(cairo_pattern_t *gradient);

static inline gboolean
svg_paint_is_gradient(cairo_pattern_t *paint)
{
  cairo_pattern_type_t type = cairo_pattern_get_type(paint);

  return type == CAIRO_PATTERN_TYPE_LINEAR || type == CAIRO_PATTERN_TYPE_RADIAL;
}
