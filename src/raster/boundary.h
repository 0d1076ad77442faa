/* Finds the boundary of what chains fill by the nonzero rule, so that an overlap is covered once.
 */
#pragma once

#include "raster/chains.h"

/* Memory that is kept from one path to the next. A zeroed one is ready. */
typedef struct {
  struct MienWalker *walkers;
  struct MienEntry *entries; /* three lists */
  guint room;
} MienBoundary;

void mien_boundary_clear(MienBoundary *boundary);

/* Covers all that the chains of fills or those of strokes enclose, and empties the chains. */
void mien_boundary_cover(MienBoundary *boundary, MienChains *chains, MienCoverage *coverage);
