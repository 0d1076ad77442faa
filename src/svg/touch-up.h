/* Brings a picture nearer to another with layers of flat, translucent color. */
#pragma once

#include "svg/patch.h"

/* What is left for all of one drawing, so that no file makes the work or the result too large. */
typedef struct {
  double pixels;
  double segments;
} SvgBudget;

/* The sum of the squares of the differences between two pictures. */
double svg_measure_error(const SvgPatch *patch, cairo_t *picture, cairo_t *target);

/* Returns the layers as a group, and draws them on the picture. The edges of `base` do not count.
 * The layers are clipped by the fill of a part, which may be NULL. */
SvgNode *svg_touch_up(const SvgPatch *patch, cairo_t *picture, cairo_t *target, cairo_t *base,
                      const SvgNode *clip, SvgBudget *budget);
