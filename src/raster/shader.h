/* The premultiplied colors of a paint, pixel by pixel. */
#pragma once

#include "raster/tracer.h"
#include "scene/scene.h"

#define MIEN_SHADES 256

typedef struct {
  guint32 shades[MIEN_SHADES]; /* from start to end; only the first is set for a flat color */
  gboolean is_flat, is_radial;
  MienPoint origin;
  MienPoint gain; /* shades for each pixel across and down */
} MienShader;

void mien_shader_init(MienShader *shader, const MienPaint *paint, float opacity,
                      MienViewport viewport);
/* For a gradient: the colors of some columns of a row, from `colors[0]` on. */
void mien_shader_fill(const MienShader *shader, int row, MienExtent columns, guint32 *colors);
