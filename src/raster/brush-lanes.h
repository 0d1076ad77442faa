/* The brush's kernels for x86's vectors.
 *
 * Whoever includes this defines LANES, the type Vector, V() for the name of an intrinsic, INLINE
 * and KERNEL for its processor, and load_pairs(). */
#pragma once

#include <string.h>

#include "raster/blend-lanes.h"
#include "raster/brush.h"

/* Runs wait in a queue while their texels come from memory. Drawing them is then a loop that the
 * shapes of the triangles cannot make the processor mispredict. */
#define QUEUED_RUNS 128

/* Pixels with 16 bits for a channel: blue and red, and green and alpha. */
typedef struct {
  Vector even, odd;
} Channels;

/* What the runs of a triangle share. */
typedef struct {
  Unsigned u_offsets, v_offsets; /* of each lane from the first */
  const guint32 *upper, *lower;  /* the mipmap's first two rows */
  int last, steps;               /* for x in the low half and y in the high */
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

INLINE Vector
load(const guint32 *words)
{
  Vector vector;

  memcpy(&vector, words, sizeof vector);
  return vector;
}

INLINE void
store(guint32 *words, Vector vector)
{
  memcpy(words, &vector, sizeof vector);
}

INLINE Unsigned
lane_numbers(void)
{
  static const guint32 numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7 };

  return (Unsigned)load(numbers);
}

INLINE gboolean
is_zero(Vector vector)
{
  return (guint32)V(movemask_epi8)(V(cmpeq_epi8)(vector, (Vector){ 0 })) ==
         G_MAXUINT32 >> (32 - 4 * LANES);
}

INLINE Channels
split(Vector pixels)
{
  return (Channels){ pixels & V(set1_epi16)(0xff), V(srli_epi16)(pixels, 8) };
}

INLINE Vector
join(Channels channels)
{
  return channels.even | V(slli_epi16)(channels.odd, 8);
}

/* These copy the low or the high half of each lane over the other. */

INLINE Vector
low_twice(Vector lanes)
{
  return V(shufflehi_epi16)(V(shufflelo_epi16)(lanes, 0xa0), 0xa0);
}

INLINE Vector
high_twice(Vector lanes)
{
  return V(shufflehi_epi16)(V(shufflelo_epi16)(lanes, 0xf5), 0xf5);
}

INLINE Vector
scale(Vector channels, Vector factors)
{
  return V(mulhi_epu16)(V(add_epi16)(V(mullo_epi16)(channels, factors), V(set1_epi16)(0x80)),
                        V(set1_epi16)(0x101));
}

INLINE Channels
multiply(Channels a, Channels b)
{
  return (Channels){ scale(a.even, b.even), scale(a.odd, b.odd) };
}

INLINE Vector
mix_half(Vector from, Vector to, Vector amounts)
{
  Vector change = V(mullo_epi16)(V(sub_epi16)(to, from), amounts);

  return V(add_epi8)(from, V(srli_epi16)(V(add_epi16)(change, V(set1_epi16)(0x80)), 8));
}

INLINE Channels
mix(Channels from, Channels to, Vector amounts)
{
  return (Channels){ mix_half(from.even, to.even, amounts), mix_half(from.odd, to.odd, amounts) };
}

/* The four texels round each lane's place, as load_pairs() gives them. */
typedef struct {
  Floats upper[2], lower[2];
} Texels;

INLINE Texels
fetch(const Sampler *sampler, const gint32 *at)
{
  return (Texels){ { load_pairs(sampler->upper, at), load_pairs(sampler->upper, at + 2) },
                   { load_pairs(sampler->lower, at), load_pairs(sampler->lower, at + 2) } };
}

INLINE Channels
filter(Texels texels, Unsigned u, Unsigned v)
{
  Vector down = low_twice(V(srli_epi16)((Vector)v, 8));
  Channels left = mix(split((Vector)V(shuffle_ps)(texels.upper[0], texels.upper[1], 0x88)),
                      split((Vector)V(shuffle_ps)(texels.lower[0], texels.lower[1], 0x88)), down);
  Channels right = mix(split((Vector)V(shuffle_ps)(texels.upper[0], texels.upper[1], 0xdd)),
                       split((Vector)V(shuffle_ps)(texels.lower[0], texels.lower[1], 0xdd)), down);

  return mix(left, right, low_twice(V(srli_epi16)((Vector)u, 8)));
}

INLINE Vector
screen(Vector channels, Vector alphas, Vector factors)
{
  return V(add_epi16)(channels, scale(V(subs_epu16)(alphas, channels), factors));
}

INLINE Channels
tint(const MienBrush *brush, Channels color)
{
  Channels factors = split(V(set1_epi32)((int)brush->screen));
  Vector alphas = high_twice(color.odd);

  color = multiply(color, split(V(set1_epi32)((int)brush->multiply)));
  return (Channels){ screen(color.even, alphas, factors.even),
                     screen(color.odd, alphas, factors.odd) };
}

INLINE Channels
fade(const MienBrush *brush, gssize index, Channels color)
{
  Vector opacity = V(set1_epi16)((short)brush->opacity);

  if (brush->mask)
    opacity = scale(high_twice(V(srli_epi16)(load(brush->mask + index), 8)) ^
                        V(set1_epi16)((short)brush->mask_inversion),
                    opacity);
  return multiply(color, (Channels){ opacity, opacity });
}

INLINE Vector
scale_pixels(Channels channels, Vector factors)
{
  return join(multiply(channels, (Channels){ factors, factors }));
}

INLINE Vector
blend_in_integers(MienBrushMethod method, Vector pixels, Channels above)
{
  Vector showing = high_twice(above.odd) ^ V(set1_epi16)(0xff);
  Channels below = split(pixels);

  if (method == MIEN_BRUSH_OVER)
    return V(adds_epu8)(scale_pixels(below, showing), join(above));
  if (method == MIEN_BRUSH_ATOP)
    return V(adds_epu8)(scale_pixels(below, showing), scale_pixels(above, high_twice(below.odd)));
  if (method == MIEN_BRUSH_OUT)
    return scale_pixels(below, showing);
  if (method == MIEN_BRUSH_ADDITIVE)
    return V(adds_epu8)(pixels, join(above) & V(set1_epi32)(0xffffff));
  return join(multiply(
      below, (Channels){ V(adds_epu8)(above.even, showing), V(adds_epu8)(above.odd, showing) }));
}

/* Lays the first `count` lanes. A transparent pixel changes nothing in any mode. */
INLINE void
put(const MienBrush *brush, Variant variant, gssize index, Channels color, int count)
{
  Vector used = (Vector)((Words)lane_numbers() < count);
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
  else if (!is_zero(color.odd))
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
  return (brush->mask && is_zero(V(srli_epi32)(load(brush->mask + index), 24) ^
                                 V(set1_epi32)((int)brush->mask_inversion))) ||
         (brush->needs_backdrop && is_zero(load(brush->target + index)));
}

/* Finds each lane's top left texel, and asks for the memory at both ends of the run. */
INLINE void
locate(const Run *run, gint32 *at)
{
  const Sampler *sampler = run->sampler;
  Vector places =
      (Vector)((run->u + sampler->u_offsets) >> 16 | ((run->v + sampler->v_offsets) & 0xffff0000));

  places = V(min_epi16)(V(max_epi16)(places, V(set1_epi16)(-1)), V(set1_epi32)(sampler->last));
  store((guint32 *)at, V(madd_epi16)(places, V(set1_epi32)(sampler->steps)));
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
    if (is_zero((Vector)texels.upper[0] | (Vector)texels.upper[1] | (Vector)texels.lower[0] |
                (Vector)texels.lower[1]))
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

  return (Sampler){ lane_numbers() * triangle->u.across,
                    lane_numbers() * triangle->v.across,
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
    Vector most = V(max_epu8)(own, V(slli_epi32)(own, 8));

    most = V(max_epu8)(most, V(slli_epi32)(most, 16));
    store(pixels + i, V(max_epu8)(own, V(slli_epi32)(V(srli_epi32)(most, 24), 24)));
  }
}
