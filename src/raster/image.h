#pragma once

#include <mien/mien-image.h>

#define MIEN_PIXEL_BYTES 4

struct MienImage {
  int width, height;
  GBytes *pixels; /* RGBA with straight alpha, rows packed */
  GBytes *apng;   /* the file, if this is the default image of an animation */
};

/* A transparent image, with its pixels to fill in. Fails if there is not the memory. */
MienImage *mien_image_allocate(int width, int height, guint8 **pixels, GError **error);

/* The whole pixels that a length comes to at a scale. */
int mien_image_side(double length, double scale);

/* From native, premultiplied ARGB words to straight RGBA bytes, in place. */
void mien_pixels_straighten(guint8 *pixels, gsize length);

static inline const guint8 *
mien_image_pixel(const MienImage *image, int x, int y)
{
  const guint8 *pixels = g_bytes_get_data(image->pixels, NULL);

  return pixels + ((gsize)y * (gsize)image->width + (gsize)x) * MIEN_PIXEL_BYTES;
}
