/* Turns fills and strokes into the edges of polygons. */
#pragma once

#include "paint/coverage.h"
#include "scene/path.h"

typedef struct {
  MienPoint *at;
  guint count, room;
} MienPoints;

/* Memory that is kept from one path to the next. A zeroed one is ready. */
typedef struct {
  MienPoints spine, sides[2];
} MienTracer;

/* From a scene's units to a coverage's pixels. */
typedef struct {
  float scale_x, scale_y, top;
} MienViewport;

void mien_tracer_clear(MienTracer *tracer);

/* Adds a path's fill if `pen` is 0, and else its stroke, with round caps and joins. */
void mien_tracer_add(MienTracer *tracer, MienPathView path, float pen, MienViewport viewport,
                     MienCoverage *coverage);
