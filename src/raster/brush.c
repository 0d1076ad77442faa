#include "raster/brush.h"

#define LANES 1
#define INLINE static inline

#include "raster/blend-lanes.h"
#include "raster/span.h"
#include "raster/triangle-lanes.h"

#define EVEN 0x00ff00ffU

static MienBrushMethod
method_of(MienColorMode color_mode, MienAlphaMode alpha_mode)
{
  if (color_mode == MIEN_COLOR_MODE_ADDITIVE)
    return MIEN_BRUSH_ADDITIVE;
  if (color_mode == MIEN_COLOR_MODE_MULTIPLICATIVE)
    return MIEN_BRUSH_MULTIPLICATIVE;
  if (alpha_mode == MIEN_ALPHA_MODE_OUT)
    return MIEN_BRUSH_OUT;
  if (color_mode == MIEN_COLOR_MODE_NORMAL && alpha_mode == MIEN_ALPHA_MODE_OVER)
    return MIEN_BRUSH_OVER;
  if (color_mode == MIEN_COLOR_MODE_NORMAL && alpha_mode == MIEN_ALPHA_MODE_ATOP)
    return MIEN_BRUSH_ATOP;
  return MIEN_BRUSH_FLOATS;
}

void
mien_brush_set_modes(MienBrush *brush, MienColorMode color_mode, MienAlphaMode alpha_mode)
{
  MienBrushMethod method = method_of(color_mode, alpha_mode);

  brush->color_mode = color_mode;
  brush->alpha_mode = alpha_mode;
  brush->method = method;
  brush->needs_backdrop = method == MIEN_BRUSH_FLOATS
                              ? alpha_mode == MIEN_ALPHA_MODE_ATOP
                              : method != MIEN_BRUSH_OVER && method != MIEN_BRUSH_ADDITIVE;
}

/* `amount` is in 256ths. */
static inline guint32
mix(guint32 from, guint32 to, guint32 amount)
{
  guint32 even = (from & EVEN) * (256 - amount) + (to & EVEN) * amount + 0x00800080;
  guint32 odd = (from >> 8 & EVEN) * (256 - amount) + (to >> 8 & EVEN) * amount + 0x00800080;

  return (even >> 8 & EVEN) | (odd & ~EVEN);
}

static inline guint32
sample(const MienMipmap *mipmap, guint32 u, guint32 v)
{
  int x = CLAMP((gint32)u >> TEXEL_BITS, -1, mipmap->width - 1);
  int y = CLAMP((gint32)v >> TEXEL_BITS, -1, mipmap->height - 1);
  const guint32 *upper = mipmap->texels + (gssize)y * mipmap->stride + x;
  const guint32 *lower = upper + mipmap->stride;
  guint32 down = v >> 8 & 0xff;

  return mix(mix(upper[0], lower[0], down), mix(upper[1], lower[1], down), u >> 8 & 0xff);
}

static inline guint32
multiply_channels(guint32 a, guint32 b)
{
  guint32 product = 0;

  for (int shift = 0; shift < 32; shift += 8)
    product |= mien_pixel_scale(a >> shift & 0xff, b >> shift & 0xff) << shift;
  return product;
}

/* No channel goes past 255. */
static inline guint32
add_channels(guint32 a, guint32 b)
{
  guint32 even = (a & EVEN) + (b & EVEN);
  guint32 odd = (a >> 8 & EVEN) + (b >> 8 & EVEN);

  return ((even | (even >> 8 & EVEN) * 255) & EVEN) | ((odd | (odd >> 8 & EVEN) * 255) & EVEN) << 8;
}

static guint32
tint(const MienBrush *brush, guint32 color)
{
  guint32 multiplied = multiply_channels(color, brush->multiply);
  guint32 to_white = ~add_channels(~((color >> 24) * 0x01010101), multiplied);

  return add_channels(multiplied, multiply_channels(to_white, brush->screen));
}

static inline guint32
blend(const MienBrush *brush, guint32 below, guint32 above)
{
  guint32 showing = ~above >> 24;

  switch (brush->method) {
  case MIEN_BRUSH_OVER:
    return add_channels(mien_pixel_scale(below, showing), above);
  case MIEN_BRUSH_UNDER:
    return add_channels(below, mien_pixel_scale(above, ~below >> 24));
  case MIEN_BRUSH_ATOP:
    return add_channels(mien_pixel_scale(below, showing), mien_pixel_scale(above, below >> 24));
  case MIEN_BRUSH_OUT:
    return mien_pixel_scale(below, showing);
  case MIEN_BRUSH_ADDITIVE:
    return add_channels(below, above & 0xffffff);
  case MIEN_BRUSH_MULTIPLICATIVE:
    return multiply_channels(below, add_channels(above, showing * 0x01010101));
  default:
    return (guint32)blend_in_floats(brush->color_mode, brush->alpha_mode, (Words){ (gint32)below },
                                    (Words){ (gint32)above })[0];
  }
}

static inline void
put(const MienBrush *brush, gssize index, guint32 color)
{
  guint32 opacity = brush->opacity;

  if (color == 0)
    return;
  if (mien_brush_tints(brush))
    color = tint(brush, color);
  if (brush->mask)
    opacity = mien_pixel_scale(brush->mask[index] >> 24 ^ brush->mask_inversion, opacity);
  if (opacity < 255)
    color = mien_pixel_scale(color, opacity);
  brush->target[index] = blend(brush, brush->target[index], color);
}

static void
draw_triangle(const MienBrush *brush, const Batch *batch, guint i, const MienMipmap *mipmap)
{
  for (int y = batch->first_row[i]; y < batch->end_row[i]; y++) {
    Spans span = spans_of(batch, i, (Words){ y }, brush->area.columns);

    for (int x = span.first[0]; x < span.end[0]; x++)
      put(brush, brush->origin + y * brush->stride + x,
          sample(mipmap, ramp_at(&batch->u, i, (Words){ x }, (Words){ y })[0],
                 ramp_at(&batch->v, i, (Words){ x }, (Words){ y })[0]));
  }
}

static void
draw(const MienBrush *brush, const MienTriangles *triangles)
{
  Batch batch;

  for (guint first = 0; first < triangles->count; first += BATCH) {
    guint count =
        set_up_batch(&batch, triangles, first, brush->method == MIEN_BRUSH_UNDER, brush->area);

    for (guint i = 0; i < count; i++)
      draw_triangle(brush, &batch, i, &triangles->mipmaps[batch.level[i]]);
  }
}

static void
lay(const MienBrush *brush, const guint32 *layer)
{
  for (int y = brush->area.rows.first; y < brush->area.rows.end; y++) {
    gssize row = brush->origin + y * brush->stride;

    for (int x = brush->area.columns.first; x < brush->area.columns.end; x++)
      put(brush, row + x, layer[row + x]);
  }
}

static void
raise_alpha(guint32 *words, int count)
{
  for (int i = 0; i < count; i++) {
    guint32 word = words[i];
    guint32 high = MAX(word >> 24, word >> 16 & 0xff);
    guint32 low = MAX(word >> 8 & 0xff, word & 0xff);

    words[i] = MAX(high, low) << 24 | (word & 0xffffff);
  }
}

const MienBrushKernels mien_brush_scalar_kernels = { draw, lay, raise_alpha };
