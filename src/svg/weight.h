/* How much there is to draw in a file, with every <use> and every other reference expanded. */
#pragma once

#include "svg/rules.h"

typedef struct {
  double elements, path_bytes, pixels;
  double pictures; /* masks, patterns and bitmaps */
  double filter_steps;
} SvgWeight;

/* It fails at the first limit, so it takes no longer than for a file within them. */
gboolean svg_weigh(xmlNode *root, const SvgRules *rules, SvgWeight *weight, GError **error);

gboolean svg_check_limit(double count, double limit, const char *unit, GError **error);
/* What the header of a PNG or a JPEG in a data URI declares, or else 0. The URI may be NULL. */
double svg_count_pixels(const char *uri);
