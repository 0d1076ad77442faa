/* How near Mien's picture of an imported SVG is to librsvg's. */
#pragma once

#include "formats/cairo-sink.h"

#define LIKENESS_SIDE 256

typedef struct {
  cairo_surface_t *ours, *theirs;
  /* The mean difference in 1/255, of premultiplied red, green, blue and alpha: over the box round
   * all that either picture covers, and over only the pixels that either covers. */
  double in_box, in_ink;
} Likeness;

/* librsvg draws the SVG's page. Mien draws the shape file as a still with no face, which is then
 * moved and scaled to its place on that page. */
gboolean likeness_measure(Likeness *self, GBytes *svg, GBytes *json, GError **error);
void likeness_clear(Likeness *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Likeness, likeness_clear)
