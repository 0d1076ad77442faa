/* Unions and differences of paths, as paths. Curves stay curves. */
#pragma once

#include "scene/scene.h"

/* Coverage is told apart in this many steps, from none at 0 to full. */
#define MIEN_FULL_COVERAGE 63

/* What a path covers in its style, whose paint does not count. It is laid over the operands before
 * it, or erased from them, by the style's opacity. */
typedef struct {
  MienPathView path;
  MienStyle style;
  gboolean erases;
} MienOperand;

/* The region where operands leave a coverage from `least`, which is not 0, to `most`. */
typedef struct {
  const MienOperand *operands;
  guint count;
  int least, most;
  double tolerance;
} MienRegion;

typedef struct {
  guint64 coverages; /* has a bit for each that occurs */
  gboolean is_cut;   /* whether any operand erases anything */
} MienRegionFacts;

/* Returns a path that does not cross itself, and runs clockwise round the region. Returns NULL, and
 * leaves the facts alone, if the operands are too tangled for that to be quick and right. */
MienPath *mien_region_outline(const MienRegion *region, MienRegionFacts *facts);
