#include "raster/triangle.h"

#define SUBPIXELS (1 << MIEN_SUBPIXEL_BITS)
/* In subpixels. The products of an edge and of an area have room for this. */
#define FARTHEST (1 << 28)
/* The fewest texels that a pixel has of a small mipmap. Fewer would blur, and
 * many more would shimmer. */
#define LEAST_TEXELS 1.5
/* A squeezed triangle gets a smaller mipmap than its area asks for, from this ratio of its axes. */
#define SQUEEZE 3.0

typedef struct {
  double across, down;
} Slope;

/* The first pixel whose centre is not before a place. */
static inline int
pixel_from(gint32 subpixel)
{
  return (subpixel + SUBPIXELS - 1) >> MIEN_SUBPIXEL_BITS;
}

/* Rounds to the nearest, without a call. */
static inline gint32
snap(double subpixels)
{
  return (gint32)(subpixels + (FARTHEST + 0.5)) - FARTHEST;
}

MienArea
mien_corners_place(const MienPoint *points, guint count, const MienMatrix *to_pixels,
                   MienCorner *corners)
{
  MienMatrix matrix = mien_matrix_scale(mien_matrix_move(*to_pixels, -0.5, -0.5), SUBPIXELS,
                                        SUBPIXELS, (MienPoint){ 0, 0 });
  MienCorner least = { FARTHEST, FARTHEST };
  MienCorner most = { -FARTHEST, -FARTHEST };

  for (guint i = 0; i < count; i++) {
    double x = matrix.xx * points[i].x + matrix.xy * points[i].y + matrix.x0;
    double y = matrix.yx * points[i].x + matrix.yy * points[i].y + matrix.y0;

    if (!(fabs(x) + fabs(y) < FARTHEST)) {
      corners[i] = (MienCorner){ MIEN_CORNER_LOST, 0 };
      continue;
    }

    MienCorner corner = { snap(x), snap(y) };
    corners[i] = corner;
    least = (MienCorner){ MIN(least.x, corner.x), MIN(least.y, corner.y) };
    most = (MienCorner){ MAX(most.x, corner.x), MAX(most.y, corner.y) };
  }
  return (MienArea){ { pixel_from(least.x), pixel_from(most.x) },
                     { pixel_from(least.y), pixel_from(most.y) } };
}

/* An edge depends on its ends alone, so the triangles on its two sides meet exactly. It errs to the
 * left, which leaves a centre that lies on it to the triangle on its right. */
static inline MienTriangleEdge
edge_between(MienCorner top, MienCorner bottom)
{
  const gint64 subpixel = (gint64)1 << (32 - MIEN_SUBPIXEL_BITS);
  int row = pixel_from(top.y);
  gint64 step = (gint64)((bottom.x - top.x) * 0x1p32 / MAX(bottom.y - top.y, 1)) - 1;
  gint64 x = top.x * subpixel + (step >> MIEN_SUBPIXEL_BITS) * (row * SUBPIXELS - top.y);

  return (MienTriangleEdge){ (guint64)x + G_MAXUINT32 - (guint64)step * (guint64)row,
                             (guint64)step };
}

/* With its y in the high half, a corner is sorted without a branch. */
static inline gint64
pack(MienCorner corner)
{
  return (gint64)((guint64)corner.y << 32 | (guint32)corner.x);
}

static inline MienCorner
unpack(gint64 packed)
{
  return (MienCorner){ (gint32)packed, (gint32)(packed >> 32) };
}

static inline gboolean
set_up_edges(MienTriangle *triangle, MienCorner a, MienCorner b, MienCorner c, MienArea area)
{
  gint64 upper = MIN(pack(a), pack(b));
  gint64 lower = MAX(pack(a), pack(b));
  gint64 rest = MAX(upper, pack(c));
  MienCorner top = unpack(MIN(upper, pack(c)));
  MienCorner middle = unpack(MIN(lower, rest));
  MienCorner bottom = unpack(MAX(lower, rest));
  gint32 left = MIN(a.x, b.x);
  gint32 right = MAX(a.x, b.x);

  left = MIN(left, c.x);
  right = MAX(right, c.x);
  area = mien_area_intersect(area, (MienArea){ { pixel_from(left), pixel_from(right) },
                                               { pixel_from(top.y), pixel_from(bottom.y) } });
  if (left == MIEN_CORNER_LOST || mien_area_is_empty(area))
    return FALSE;

  triangle->rows = area.rows;
  triangle->middle_row = pixel_from(middle.y);
  triangle->long_edge = edge_between(top, bottom);
  triangle->short_edges[0] = edge_between(top, middle);
  triangle->short_edges[1] = edge_between(middle, bottom);
  return TRUE;
}

/* The slopes are in whole textures to a pixel. */
static inline const MienMipmap *
choose_mipmap(const MienMipmap *mipmaps, Slope u, Slope v)
{
  u = (Slope){ u.across * mipmaps->width, u.down * mipmaps->width };
  v = (Slope){ v.across * mipmaps->height, v.down * mipmaps->height };

  double area = fabs(u.across * v.down - u.down * v.across);
  double squares = u.across * u.across + u.down * u.down + v.across * v.across + v.down * v.down;
  double texels = MAX(area, squares * (1 / (SQUEEZE + 1 / SQUEEZE)));
  /* There is no mipmap between the whole size and the half, so those two share its range. */
  double share = texels < 2 * G_SQRT2 ? 1 : MAX(texels * (1 / LEAST_TEXELS), 4);
  guint whole = (guint)MIN(share, 1 << (MIEN_MIPMAP_COUNT - 1));

  return &mipmaps[g_bit_storage(whole) - 1];
}

static inline guint32
to_fixed(double value)
{
  return (guint32)(gint64)value;
}

/* The sum is anchored at a pixel by the triangle, where the slope's rounding has not added up. */
static inline MienRamp
ramp_through(MienCorner corner, double value, Slope slope, int texels)
{
  const double scale = (double)texels * (1 << MIEN_TEXEL_BITS);
  double offset =
      slope.across * (corner.x & (SUBPIXELS - 1)) + slope.down * (corner.y & (SUBPIXELS - 1));
  MienRamp ramp = { 0, to_fixed(slope.across * scale), to_fixed(slope.down * scale) };
  /* A sample has 8 bits between texels, which this rounds to the nearest. */
  guint32 anchor =
      to_fixed((value - offset * (1.0 / SUBPIXELS)) * scale) - (1 << (MIEN_TEXEL_BITS - 1)) + 0x80;

  ramp.start =
      anchor - mien_ramp_at(ramp, corner.x >> MIEN_SUBPIXEL_BITS, corner.y >> MIEN_SUBPIXEL_BITS);
  return ramp;
}

static inline gboolean
set_up(const MienTriangleSource *source, const guint32 *indices, MienTriangle *triangle)
{
  MienCorner a = source->corners[indices[0]];
  MienCorner b = source->corners[indices[1]];
  MienCorner c = source->corners[indices[2]];

  if (!set_up_edges(triangle, a, b, c, source->area))
    return FALSE;

  MienCorner ab = { b.x - a.x, b.y - a.y };
  MienCorner ac = { c.x - a.x, c.y - a.y };
  gint64 winding = (gint64)ab.x * ac.y - (gint64)ab.y * ac.x;
  if (winding == 0 || winding * source->hidden_winding > 0)
    return FALSE;

  double scale = SUBPIXELS / (double)winding;
  MienPoint uv = source->uvs[indices[0]];
  MienPoint to_b = { source->uvs[indices[1]].x - uv.x, source->uvs[indices[1]].y - uv.y };
  MienPoint to_c = { source->uvs[indices[2]].x - uv.x, source->uvs[indices[2]].y - uv.y };
  Slope u = { ((double)to_b.x * ac.y - (double)to_c.x * ab.y) * scale,
              ((double)to_c.x * ab.x - (double)to_b.x * ac.x) * scale };
  Slope v = { ((double)to_b.y * ac.y - (double)to_c.y * ab.y) * scale,
              ((double)to_c.y * ab.x - (double)to_b.y * ac.x) * scale };
  double size = fabs(u.across) + fabs(u.down) + fabs(v.across) + fabs(v.down);
  if (!(size + fabsf(uv.x) + fabsf(uv.y) < FARTHEST))
    return FALSE;

  triangle->mipmap = choose_mipmap(source->mipmaps, u, v);
  triangle->u = ramp_through(a, uv.x, u, triangle->mipmap->width);
  triangle->v = ramp_through(a, uv.y, v, triangle->mipmap->height);
  return TRUE;
}

guint
mien_triangles_set_up(const MienTriangleSource *source, const guint32 *indices, guint count,
                      MienTriangle *triangles)
{
  guint shown = 0;

  for (guint i = 0; i < count; i++, indices += 3)
    shown += (guint)set_up(source, indices, &triangles[shown]);
  return shown;
}
