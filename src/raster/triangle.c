#include "raster/triangle.h"

#define LANES 1
#define INLINE static inline

#include "raster/triangle-lanes.h"

/* In subpixels. */
#define FARTHEST (1 << 28)

/* The first pixel whose centre is not before a place. */
static inline int
pixel_from(gint32 subpixel)
{
  return (subpixel + SUBPIXELS - 1) >> SUBPIXEL_BITS;
}

/* Rounds to the nearest, without a call. */
static inline gint32
snap(double subpixels)
{
  return (gint32)(subpixels + (FARTHEST + 0.5)) - FARTHEST;
}

MienArea
mien_corners_place(const MienPoint *points, guint count, const MienMatrix *to_pixels,
                   MienPoint *corners)
{
  MienMatrix matrix = mien_matrix_scale(mien_matrix_move(*to_pixels, -0.5, -0.5), SUBPIXELS,
                                        SUBPIXELS, (MienPoint){ 0, 0 });
  MienExtent across = { FARTHEST, -FARTHEST };
  MienExtent down = across;

  for (guint i = 0; i < count; i++) {
    double x = matrix.xx * points[i].x + matrix.xy * points[i].y + matrix.x0;
    double y = matrix.yx * points[i].x + matrix.yy * points[i].y + matrix.y0;

    if (!(fabs(x) + fabs(y) < FARTHEST)) {
      corners[i] = (MienPoint){ NAN, NAN };
      continue;
    }
    corners[i] = (MienPoint){ (float)snap(x) / SUBPIXELS, (float)snap(y) / SUBPIXELS };
    mien_extent_add(&across, snap(x), snap(x));
    mien_extent_add(&down, snap(y), snap(y));
  }
  return (MienArea){ { pixel_from(across.first), pixel_from(across.end) },
                     { pixel_from(down.first), pixel_from(down.end) } };
}

int
mien_triangle_level(double texels)
{
  return level_for(all((float)fmin(fmax(texels, 0), G_MAXFLOAT)))[0];
}
