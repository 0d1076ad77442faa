/* The kernels of brush.h for any processor's vectors.
 *
 * Whoever includes this defines LANES, INLINE and KERNEL, and the operations of pixel-lanes.h. */
#pragma once

#include "raster/blend-lanes.h"
#include "raster/brush.h"
#include "raster/pixel-lanes.h"

/* Runs wait in a queue while their texels come from memory. Drawing them is then a loop that the
 * shapes of the triangles cannot make the processor mispredict. */
#define QUEUED_RUNS 128

/* What the runs of a triangle share. */
typedef struct {
  Vector u_offsets, v_offsets;  /* of each lane from the first */
  const guint32 *upper, *lower; /* the mipmap's first two rows */
  int last, steps;              /* for x in the low half and y in the high */
} Sampler;

/* Up to a vector of pixels in a row. */
typedef struct {
  const Sampler *sampler;
  int index, count;
  guint32 u, v;
} Run;

/* The compiler makes a loop for each. */
typedef enum {
  VARIANT_PLAIN, /* normal, opaque, and with no tint or mask */
  VARIANT_INTEGERS,
  VARIANT_FLOATS,
} Variant;

INLINE Halves
mix_half(Halves from, Halves to, Halves amounts)
{
  return (Halves)((Bytes)from + (Bytes)(((to - from) * amounts + 0x80) >> 8));
}

INLINE Channels
mix(Channels from, Channels to, Halves amounts)
{
  return (Channels){ mix_half(from.even, to.even, amounts), mix_half(from.odd, to.odd, amounts) };
}

/* The four texels round each lane's place, as load_pairs() gives them. */
typedef struct {
  Vector upper[2], lower[2];
} Texels;

INLINE Texels
fetch(const Sampler *sampler, const gint32 *at)
{
  return (Texels){ { load_pairs(sampler->upper, at), load_pairs(sampler->upper, at + 2) },
                   { load_pairs(sampler->lower, at), load_pairs(sampler->lower, at + 2) } };
}

INLINE Channels
filter(Texels texels, Vector u, Vector v)
{
  Halves down = low_twice((Halves)v >> 8);
  Channels left = mix(split(lefts_of(texels.upper[0], texels.upper[1])),
                      split(lefts_of(texels.lower[0], texels.lower[1])), down);
  Channels right = mix(split(rights_of(texels.upper[0], texels.upper[1])),
                       split(rights_of(texels.lower[0], texels.lower[1])), down);

  return mix(left, right, low_twice((Halves)u >> 8));
}

INLINE Halves
screen(Halves channels, Halves alphas, Halves factors)
{
  return channels + scale(subtract_saturated(alphas, channels), factors);
}

INLINE Channels
tint(const MienBrush *brush, Channels color)
{
  Channels factors = split(everywhere(brush->screen));
  Halves alphas = high_twice(color.odd);

  color = multiply(color, split(everywhere(brush->multiply)));
  return (Channels){ screen(color.even, alphas, factors.even),
                     screen(color.odd, alphas, factors.odd) };
}

INLINE Channels
fade(const MienBrush *brush, gssize index, Channels color)
{
  Halves opacity = (Halves){ 0 } + (guint16)brush->opacity;

  if (brush->mask)
    opacity = scale(
        high_twice(split(load(brush->mask + index)).odd) ^ (guint16)brush->mask_inversion, opacity);
  return scale_channels(color, opacity);
}

/* No channel goes past 255. */
INLINE Vector
add_pixels(Vector a, Vector b)
{
  return (Vector)add_saturated((Bytes)a, (Bytes)b);
}

INLINE Vector
blend_in_integers(MienBrushMethod method, Vector pixels, Channels above)
{
  Halves showing = transparency_of(above);
  Channels below = split(pixels);

  if (method == MIEN_BRUSH_OVER)
    return add_pixels(join(scale_channels(below, showing)), join(above));
  if (method == MIEN_BRUSH_ATOP)
    return add_pixels(join(scale_channels(below, showing)),
                      join(scale_channels(above, high_twice(below.odd))));
  if (method == MIEN_BRUSH_OUT)
    return join(scale_channels(below, showing));
  if (method == MIEN_BRUSH_ADDITIVE)
    return add_pixels(pixels, join(above) & 0xffffff);
  return join(
      multiply(below, split(add_pixels(join(above), join((Channels){ showing, showing })))));
}

/* Lays the first `count` lanes. A transparent pixel changes nothing in any mode. */
INLINE void
put(const MienBrush *brush, Variant variant, gssize index, Channels color, int count)
{
  Halves used = (Halves)(lane_numbers() < count);
  guint32 *pixels = brush->target + index;

  color = (Channels){ color.even & used, color.odd & used };
  if (variant == VARIANT_PLAIN) {
    store(pixels, blend_in_integers(MIEN_BRUSH_OVER, load(pixels), color));
    return;
  }
  if (mien_brush_tints(brush))
    color = tint(brush, color);
  if (brush->mask || brush->opacity < 255)
    color = fade(brush, index, color);
  if (variant == VARIANT_INTEGERS)
    store(pixels, blend_in_integers(brush->method, load(pixels), color));
  else if (!is_zero((Vector)color.odd))
    store(pixels, (Vector)blend_in_floats(brush->color_mode, brush->alpha_mode, (Words)load(pixels),
                                          (Words)join(color)));
}

INLINE Variant
variant_of(const MienBrush *brush)
{
  if (brush->method == MIEN_BRUSH_FLOATS)
    return VARIANT_FLOATS;
  return brush->mask || brush->opacity < 255 || mien_brush_tints(brush) ||
                 brush->method != MIEN_BRUSH_OVER
             ? VARIANT_INTEGERS
             : VARIANT_PLAIN;
}

/* Whether the mask, or what is below, keeps the brush from changing a vector of pixels. */
INLINE gboolean
is_blocked(const MienBrush *brush, gssize index)
{
  return (brush->mask && is_zero(load(brush->mask + index) >> 24 ^ brush->mask_inversion)) ||
         (brush->needs_backdrop && is_zero(load(brush->target + index)));
}

/* Finds each lane's top left texel, and asks for the memory at both ends of the run. */
INLINE void
locate(const Run *run, gint32 *at)
{
  const Sampler *sampler = run->sampler;
  Vector places =
      (run->u + sampler->u_offsets) >> 16 | ((run->v + sampler->v_offsets) & 0xffff0000);
  Halves inside = clamp_halves((Halves)places, (Halves)everywhere(G_MAXUINT32),
                               (Halves)everywhere((guint32)sampler->last));

  store(at, dot_halves(inside, (Halves)everywhere((guint32)sampler->steps)));
  __builtin_prefetch(sampler->upper + at[0]);
  __builtin_prefetch(sampler->lower + at[0]);
  __builtin_prefetch(sampler->upper + at[LANES - 1]);
  __builtin_prefetch(sampler->lower + at[LANES - 1]);
}

INLINE void
draw_runs_as(MienBrush brush, Variant variant, const Run *runs, int count)
{
  gint32 at[QUEUED_RUNS][LANES];

  for (int i = 0; i < count; i++) {
    locate(&runs[i], at[i]);
    __builtin_prefetch(brush.target + runs[i].index + LANES - 1);
    if (variant != VARIANT_PLAIN && brush.mask)
      __builtin_prefetch(brush.mask + runs[i].index + LANES - 1);
  }
  for (int i = 0; i < count; i++) {
    const Run *run = &runs[i];

    if (variant != VARIANT_PLAIN && is_blocked(&brush, run->index))
      continue;

    Texels texels = fetch(run->sampler, at[i]);
    if (is_zero(texels.upper[0] | texels.upper[1] | texels.lower[0] | texels.lower[1]))
      continue;
    put(&brush, variant, run->index,
        filter(texels, run->u + run->sampler->u_offsets, run->v + run->sampler->v_offsets),
        run->count);
  }
}

KERNEL void
draw_runs(const MienBrush *brush, const Run *runs, int count)
{
  Variant variant = variant_of(brush);

  if (variant == VARIANT_PLAIN)
    draw_runs_as(*brush, VARIANT_PLAIN, runs, count);
  else if (variant == VARIANT_INTEGERS)
    draw_runs_as(*brush, VARIANT_INTEGERS, runs, count);
  else
    draw_runs_as(*brush, VARIANT_FLOATS, runs, count);
}

INLINE Sampler
sampler_of(const MienTriangle *triangle)
{
  const MienMipmap *mipmap = triangle->mipmap;

  return (Sampler){ (Vector)lane_numbers() * triangle->u.across,
                    (Vector)lane_numbers() * triangle->v.across,
                    mipmap->texels,
                    mipmap->texels + mipmap->stride,
                    (mipmap->height - 1) << 16 | (mipmap->width - 1),
                    mipmap->stride << 16 | 1 };
}

KERNEL void
draw(const MienBrush *brush, const MienTriangle *triangles, guint count)
{
  Sampler samplers[MIEN_BRUSH_BATCH];
  Run runs[QUEUED_RUNS];
  int queued = 0;

  for (guint i = 0; i < count; i++) {
    const MienTriangle *triangle = &triangles[i];

    samplers[i] = sampler_of(triangle);
    for (int y = triangle->rows.first; y < triangle->rows.end; y++) {
      MienExtent span = mien_triangle_span(triangle, y, brush->area.columns);
      Run run = { &samplers[i], (int)(brush->origin + y * brush->stride + span.first),
                  span.end - span.first, mien_ramp_at(triangle->u, span.first, y),
                  mien_ramp_at(triangle->v, span.first, y) };

      do {
        runs[queued] = run;
        queued += run.count > 0;
        if (queued == QUEUED_RUNS) {
          draw_runs(brush, runs, queued);
          queued = 0;
        }
        run = (Run){ run.sampler, run.index + LANES, run.count - LANES,
                     run.u + LANES * triangle->u.across, run.v + LANES * triangle->v.across };
      } while (run.count > 0);
    }
  }
  draw_runs(brush, runs, queued);
}

INLINE void
lay_as(MienBrush brush, Variant variant, const guint32 *layer)
{
  MienExtent columns = brush.area.columns;

  for (int y = brush.area.rows.first; y < brush.area.rows.end; y++) {
    gssize row = brush.origin + y * brush.stride;

    for (int x = columns.first; x < columns.end; x += LANES) {
      Vector pixels = load(layer + (row + x));

      if (!is_zero(pixels) && !is_blocked(&brush, row + x))
        put(&brush, variant, row + x, split(pixels), columns.end - x);
    }
  }
}

KERNEL void
lay(const MienBrush *brush, const guint32 *layer)
{
  if (variant_of(brush) == VARIANT_PLAIN)
    lay_as(*brush, VARIANT_PLAIN, layer);
  else if (variant_of(brush) == VARIANT_INTEGERS)
    lay_as(*brush, VARIANT_INTEGERS, layer);
  else
    lay_as(*brush, VARIANT_FLOATS, layer);
}

KERNEL void
raise_alpha(guint32 *pixels, int count)
{
  for (int i = 0; i < count; i += LANES) {
    Vector own = load(pixels + i);
    Vector most = (Vector)greater_bytes((Bytes)own, (Bytes)(own << 8));

    most = (Vector)greater_bytes((Bytes)most, (Bytes)(most << 16));
    store(pixels + i, (own & 0xffffff) | (most & 0xff000000));
  }
}

static const MienBrushKernels BRUSH_KERNELS = { draw, lay, raise_alpha };
