/* A small picture of part of the canvas, and fields of numbers over its pixels. */
#pragma once

#include "svg/node.h"

/* Blue, green, red and then alpha. */
#define SVG_ALPHA 3
#define SVG_CHANNELS 4

/* Which pixels a picture has. It keeps a clear margin, which contours need. */
typedef struct {
  int left, top, width, height;
  double scale; /* from the canvas */
} SvgPatch;

SvgPatch svg_patch_around(MienBox box, MienBox canvas, double scale);
/* A clear picture, and a context on it in the canvas's units. */
cairo_t *svg_patch_begin(const SvgPatch *patch);
/* The same, with a node drawn, which may be NULL. */
cairo_t *svg_patch_draw(const SvgPatch *patch, const SvgNode *node);
/* Premultiplied, with no gaps between the rows. */
const guint32 *svg_patch_pixels(cairo_t *picture);
/* Whether a pixel is only partly covered, as one on the outline of a shape is. Many filters spoil
 * such pixels, which must not be traced as a rim. */
gboolean svg_patch_is_edge(const SvgPatch *patch, const guint32 *pixels, int index);
/* A box on the canvas round all that shows in a picture. */
MienBox svg_patch_find_ink(const SvgPatch *patch, cairo_t *picture);

float *svg_field_new(const SvgPatch *patch);
/* Averages each value with those round it. */
void svg_field_blur(const SvgPatch *patch, float *field);
/* Appends the outlines of where a field is over a level, which hold under either fill rule. The
 * field is followed for `reach` to either side of that. */
void svg_field_trace(const SvgPatch *patch, const float *field, double level, double reach,
                     double tolerance, MienPath *path);

static inline int
svg_patch_area(const SvgPatch *patch)
{
  return patch->width * patch->height;
}

static inline float
svg_channel(guint32 pixel, int channel)
{
  return (float)(pixel >> 8 * channel & 0xff) * (1 / 255.0F);
}
