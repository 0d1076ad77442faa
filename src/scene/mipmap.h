/* A picture at one of its sizes, and how that is made from a larger one. */
#pragma once

#include <glib.h>

/* Native words of premultiplied 0xAARRGGBB. A border of one texel repeats the edge, so columns run
 * from -1 to `width`, and rows likewise. */
typedef struct {
  guint32 *texels; /* at (0, 0), or NULL until it is made */
  int width, height;
  int stride; /* in words */
} MienMipmap;

/* These give texels to a mipmap that has its sides, each the mean of the area that it covers. No
 * side may shrink to less than a quarter. They fail if there is not the memory. */

/* Takes packed rows of red, green, blue and straight alpha, from g_malloc(). */
gboolean mien_mipmap_take_pixels(MienMipmap *mipmap, guint8 *straight_rgba, int width, int height);
gboolean mien_mipmap_shrink(MienMipmap *mipmap, const MienMipmap *larger);

/* Frees its texels, if it has any. */
void mien_mipmap_clear(MienMipmap *mipmap);
