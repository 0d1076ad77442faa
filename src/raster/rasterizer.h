/* Turns fills and strokes into polygons, and covers those. */
#pragma once

#include "raster/coverage.h"
#include "scene/scene.h"

/* Memory that is kept from one path to the next. A zeroed one is ready. */
typedef struct {
  MienPoints spine, side; /* of the subpath at hand */
  MienPoints outlines;    /* of those that wait to be covered */
} MienRasterizer;

/* From a scene's units to a coverage's pixels. */
typedef struct {
  float scale_x, scale_y, top;
} MienViewport;

void mien_rasterizer_clear(MienRasterizer *rasterizer);

/* Covers a path's fill, its stroke with round caps and joins, or the union of the two. */
void mien_rasterizer_cover(MienRasterizer *rasterizer, MienPathView path, const MienStyle *style,
                           MienViewport viewport, MienCoverage *coverage);
