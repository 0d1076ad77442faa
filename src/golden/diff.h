#pragma once

#include <mien/mien-diff.h>

#include "raster/image.h"

struct MienDiff {
  MienImage *expected, *actual; /* of animations, the frames that differ most */
  double time;                  /* when those show, in seconds */
  int width, height;            /* enough for both */
  guint tolerance;
  guint pixel_count;
  guint largest;
  char *mismatch; /* what is wrong apart from pixels, such as the size, or NULL */
};

/* Whether the images match, but for at most so many pixels. */
gboolean mien_diff_is_within(const MienDiff *self, guint max_pixels);
/* Over 255 for a pixel that only one image has. */
guint mien_diff_get_difference_at(const MienDiff *self, int x, int y);

/* Whether it is what mien_diff_render() draws of images whose pixels differ. */
gboolean mien_image_is_diff_panels(const MienImage *image);
