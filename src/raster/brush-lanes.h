/* The kernels of brush.h for any processor's vectors.
 *
 * Whoever includes this defines LANES, INLINE and KERNEL, and the operations of pixel-lanes.h. */
#pragma once

#include "raster/blend-lanes.h"
#include "raster/brush.h"
#include "raster/pixel-lanes.h"
#include "raster/triangle-lanes.h"

/* Runs wait in a queue. Each stage of drawing them is then a loop that the shapes of the triangles
 * cannot make the processor mispredict, and texels have time to come from memory. */
#define QUEUED_RUNS 192

/* Each is up to a vector of pixels in a row, and all are of one batch and one mipmap. Those with a
 * count of 0 or less are empty. */
typedef struct {
  gint32 index[QUEUED_RUNS], count[QUEUED_RUNS];
  guint32 u[QUEUED_RUNS], v[QUEUED_RUNS];
  guint32 triangle[QUEUED_RUNS];
  Vector u_offsets[BATCH], v_offsets[BATCH]; /* of each lane from the first, for each triangle */
  const MienMipmap *mipmap;
} Runs;

/* The pixels of the runs that can change anything, end to end. Most runs of a small picture would
 * leave half of the lanes idle. */
typedef struct {
  gint32 index[QUEUED_RUNS], count[QUEUED_RUNS], start[QUEUED_RUNS];
  int run_count, length;
  guint32 u[(QUEUED_RUNS + 1) * LANES], v[(QUEUED_RUNS + 1) * LANES];
  guint32 colors[(QUEUED_RUNS + 1) * LANES];
} Samples;

/* The compiler makes a loop for each. */
typedef enum {
  VARIANT_PLAIN, /* normal, opaque, and with no tint or mask */
  VARIANT_PLAIN_UNDER,
  VARIANT_INTEGERS,
  VARIANT_FLOATS,
} Variant;

INLINE Channels
mix(Channels from, Channels to, Halves amounts)
{
  return (Channels){ interpolate(from.even, to.even, amounts),
                     interpolate(from.odd, to.odd, amounts) };
}

/* The four texels round each lane's place, as load_pairs() gives them. */
typedef struct {
  Vector upper[2], lower[2];
} Texels;

INLINE Texels
fetch(const guint32 *upper, const guint32 *lower, const gint32 *at)
{
  return (Texels){ { load_pairs(upper, at), load_pairs(upper, at + 2) },
                   { load_pairs(lower, at), load_pairs(lower, at + 2) } };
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
  if (method == MIEN_BRUSH_UNDER)
    return add_pixels(pixels, join(scale_channels(above, transparency_of(below))));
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
put(const MienBrush *brush, Variant variant, gssize index, Vector colors, int count)
{
  Channels color = split(colors & (Vector)(lane_numbers() < count));
  guint32 *pixels = brush->target + index;

  if (variant < VARIANT_INTEGERS) {
    store(pixels, blend_in_integers(variant == VARIANT_PLAIN ? MIEN_BRUSH_OVER : MIEN_BRUSH_UNDER,
                                    load(pixels), color));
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
  if (brush->mask || brush->opacity < 255 || mien_brush_tints(brush))
    return VARIANT_INTEGERS;
  if (brush->method == MIEN_BRUSH_UNDER)
    return VARIANT_PLAIN_UNDER;
  return brush->method == MIEN_BRUSH_OVER ? VARIANT_PLAIN : VARIANT_INTEGERS;
}

/* Whether the mask and the target let the brush change any of the first `count` lanes. */
INLINE gboolean
can_change(const MienBrush *brush, Variant variant, gssize index, int count)
{
  Vector open = (Vector)(lane_numbers() < count);

  if (variant == VARIANT_PLAIN)
    return count > 0;
  if (variant == VARIANT_PLAIN_UNDER || brush->method == MIEN_BRUSH_UNDER)
    open &= ~load(brush->target + index) >> 24;
  else if (brush->needs_backdrop)
    open &= load(brush->target + index);
  if (variant >= VARIANT_INTEGERS && brush->mask)
    open &= (Vector)(load(brush->mask + index) >> 24 != brush->mask_inversion);
  return !is_zero(open);
}

/* Takes the runs from `first`, by their bits. */
INLINE void
add_samples(Samples *samples, const Runs *runs, int first, guint64 bits)
{
  int taken = samples->run_count;
  int length = samples->length;

  for (; bits != 0; bits &= bits - 1, taken++) {
    int run = first + __builtin_ctzll(bits);
    int count = MIN(runs->count[run], LANES);
    Vector u = runs->u[run] + runs->u_offsets[runs->triangle[run]];
    Vector v = runs->v[run] + runs->v_offsets[runs->triangle[run]];

    samples->index[taken] = runs->index[run];
    samples->count[taken] = count;
    samples->start[taken] = length;
    store(samples->u + length, u);
    store(samples->v + length, v);
    length += count;
  }
  samples->run_count = taken;
  samples->length = length;
}

/* Finds each sample's top left texel, and asks for the memory at both ends of each vector. */
INLINE void
locate(const Samples *samples, MienMipmap mipmap, gint32 *at)
{
  Halves last = (Halves)everywhere((guint32)((mipmap.height - 1) << 16 | (mipmap.width - 1)));
  Halves steps = (Halves)everywhere((guint32)(mipmap.stride << 16 | 1));
  const guint32 *lower = mipmap.texels + mipmap.stride;

  for (int i = 0, length = samples->length; i < length; i += LANES) {
    Vector places = load(samples->u + i) >> 16 | (load(samples->v + i) & 0xffff0000);

    store(at + i,
          dot_halves(clamp_halves((Halves)places, (Halves)everywhere(G_MAXUINT32), last), steps));
    __builtin_prefetch(mipmap.texels + at[i]);
    __builtin_prefetch(lower + at[i]);
    __builtin_prefetch(mipmap.texels + at[i + LANES - 1]);
    __builtin_prefetch(lower + at[i + LANES - 1]);
  }
}

KERNEL void
find_colors(Samples *samples, MienMipmap mipmap)
{
  gint32 at[QUEUED_RUNS * LANES];
  int length = samples->length;

  store(samples->u + length, everywhere(0));
  store(samples->v + length, everywhere(0));
  locate(samples, mipmap, at);
  for (int i = 0; i < length; i += LANES) {
    Texels texels = fetch(mipmap.texels, mipmap.texels + mipmap.stride, at + i);

    store(samples->colors + i, join(filter(texels, load(samples->u + i), load(samples->v + i))));
  }
}

INLINE void
draw_runs_as(MienBrush brush, Variant variant, const Runs *runs, int count)
{
  Samples samples;

  samples.run_count = samples.length = 0;
  for (int first = 0; first < count; first += 64) {
    guint64 bits = 0;

    for (int run = MIN(first + 64, count); run-- > first;)
      bits = 2 * bits + (guint64)can_change(&brush, variant, runs->index[run], runs->count[run]);
    add_samples(&samples, runs, first, bits);
  }
  find_colors(&samples, *runs->mipmap);
  for (int i = 0, taken = samples.run_count; i < taken; i++)
    put(&brush, variant, samples.index[i], load(samples.colors + samples.start[i]),
        samples.count[i]);
}

KERNEL void
draw_runs(const MienBrush *brush, const Runs *runs, int count)
{
  Variant variant = variant_of(brush);

  if (variant == VARIANT_PLAIN)
    draw_runs_as(*brush, VARIANT_PLAIN, runs, count);
  else if (variant == VARIANT_PLAIN_UNDER)
    draw_runs_as(*brush, VARIANT_PLAIN_UNDER, runs, count);
  else if (variant == VARIANT_INTEGERS)
    draw_runs_as(*brush, VARIANT_INTEGERS, runs, count);
  else
    draw_runs_as(*brush, VARIANT_FLOATS, runs, count);
}

/* Queues up to a vector of a triangle's rows, from `row`. Returns how many runs then wait. */
INLINE int
queue_rows(const MienBrush *restrict brush, const Batch *batch, guint i, int row, Runs *runs,
           int queued)
{
  int row_count = MIN(batch->end_row[i] - row, LANES);
  Words rows = row + lane_numbers();
  Spans spans = spans_of(batch, i, rows, brush->area.columns);
  Vector index =
      (guint32)brush->origin + (Vector)rows * (guint32)brush->stride + (Vector)spans.first;
  Words count = (spans.end - spans.first) & (lane_numbers() < row_count);
  Vector u = ramp_at(&batch->u, i, spans.first, rows);
  Vector v = ramp_at(&batch->v, i, spans.first, rows);
  Vector goes_on;

  do {
    store(runs->index + queued, index);
    store(runs->count + queued, (Vector)count);
    store(runs->u + queued, u);
    store(runs->v + queued, v);
    store(runs->triangle + queued, everywhere(i));
    queued += row_count;
    if (G_UNLIKELY(queued > QUEUED_RUNS - LANES)) {
      draw_runs(brush, runs, queued);
      queued = 0;
    }
    count -= LANES;
    goes_on = (Vector)(count > 0);
    index += goes_on & LANES;
    u += LANES * batch->u.across[i];
    v += LANES * batch->v.across[i];
  } while (!is_zero(goes_on));
  return queued;
}

INLINE void
draw_batch(const MienBrush *brush, const Batch *batch, guint count, const MienMipmap *mipmaps)
{
  Runs runs;
  int queued = 0;

  for (guint i = 0; i < count; i++) {
    if (batch->first_row[i] == batch->end_row[i])
      continue;
    if (queued > 0 && runs.mipmap != &mipmaps[batch->level[i]]) {
      draw_runs(brush, &runs, queued);
      queued = 0;
    }
    runs.mipmap = &mipmaps[batch->level[i]];
    runs.u_offsets[i] = (Vector)lane_numbers() * batch->u.across[i];
    runs.v_offsets[i] = (Vector)lane_numbers() * batch->v.across[i];
    for (int row = batch->first_row[i]; row < batch->end_row[i]; row += LANES)
      queued = queue_rows(brush, batch, i, row, &runs, queued);
  }
  if (queued > 0)
    draw_runs(brush, &runs, queued);
}

KERNEL void
draw(const MienBrush *restrict brush, const MienTriangles *restrict triangles)
{
  Batch batch;

  for (guint first = 0; first < triangles->count; first += BATCH) {
    guint count =
        set_up_batch(&batch, triangles, first, brush->method == MIEN_BRUSH_UNDER, brush->area);

    draw_batch(brush, &batch, count, triangles->mipmaps);
  }
}

INLINE void
lay_as(MienBrush brush, Variant variant, const guint32 *layer)
{
  MienExtent columns = brush.area.columns;

  for (int y = brush.area.rows.first; y < brush.area.rows.end; y++) {
    gssize row = brush.origin + y * brush.stride;

    for (int x = columns.first; x < columns.end; x += LANES) {
      Vector pixels = load(layer + (row + x));

      if (!is_zero(pixels) && can_change(&brush, variant, row + x, columns.end - x))
        put(&brush, variant, row + x, pixels, columns.end - x);
    }
  }
}

KERNEL void
lay(const MienBrush *brush, const guint32 *layer)
{
  if (variant_of(brush) == VARIANT_PLAIN)
    lay_as(*brush, VARIANT_PLAIN, layer);
  else if (variant_of(brush) == VARIANT_FLOATS)
    lay_as(*brush, VARIANT_FLOATS, layer);
  else
    lay_as(*brush, VARIANT_INTEGERS, layer);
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
