/* Textured triangles, as a brush takes them. */
#pragma once

#include "raster/area.h"
#include "scene/geometry.h"
#include "scene/texture.h"

/* A mesh among pixels. */
typedef struct {
  const MienPoint *corners, *uvs;
  const guint32 *indices; /* three to a triangle */
  guint count;
  const MienMipmap *mipmaps;
  int first_level;    /* no larger mipmap is read */
  int hidden_winding; /* 1 for clockwise, -1 for the other way, or 0 */
} MienTriangles;

/* A corner is in pixels, to 1/256, with the centre of the first at (0, 0). One that is too far away
 * is not a number. Returns the pixels that triangles between them can cover. */
MienArea mien_corners_place(const MienPoint *points, guint count, const MienMatrix *to_pixels,
                            MienPoint *corners);

/* The level of mipmap for a pixel that covers this many texels of the first. */
int mien_triangle_level(double texels);
