/* What a drawing cannot have, traced from its pixels as parts that it can. */
#pragma once

#include "svg/touch-up.h"

/* Filters are drawn at this share of the canvas's size. */
#define SVG_FILTER_SCALE 0.5

typedef struct {
  MienBox canvas;
  SvgBudget budget;
} SvgTracer;

/* Each of these takes its last argument, and returns what goes in its place. */

/* Looks like `target`. `base` is much like it already and is kept if it can be, or is NULL. */
SvgNode *svg_trace(SvgTracer *self, const SvgNode *target, SvgNode *base);
/* Looks like a node that is blended with what `stage` has before `end`. */
SvgNode *svg_trace_blend(SvgTracer *self, const SvgNode *stage, const SvgNode *end,
                         cairo_operator_t blend, SvgNode *node);
/* Looks like a node under a mask. One that is not `is_soft` is just a clip. */
SvgNode *svg_trace_mask(SvgTracer *self, const SvgNode *mask, gboolean *is_soft, SvgNode *node);

/* Looks like the result of a filter, with the content of a group as its base, which it takes. If
 * the filter drew nothing, as one does that librsvg does not know, it is NULL and takes nothing. */
SvgNode *svg_trace_filter(SvgTracer *self, const SvgNode *target, SvgNode *group);
