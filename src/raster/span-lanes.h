/* The kernels of span.h for any processor's vectors.
 *
 * Whoever includes this defines LANES, INLINE and KERNEL, and the operations of pixel-lanes.h. */
#pragma once

#include "raster/coverage-lanes.h"
#include "raster/pixel-lanes.h"
#include "raster/span.h"

/* These two touch only the first `count` words, where those are fewer than a vector. */

INLINE Vector
load_some(const void *words, int count)
{
  Vector vector = { 0 };

  if (G_LIKELY(count >= LANES))
    return load(words);
#pragma GCC unroll 8
  for (int i = 0; i < LANES - 1; i++) {
    guint32 word = 0;

    if (i < count)
      memcpy(&word, (const guint8 *)words + 4 * (gsize)i, sizeof word);
    vector[i] = word;
  }
  return vector;
}

INLINE void
store_some(void *words, int count, Vector vector)
{
  if (G_LIKELY(count >= LANES)) {
    store(words, vector);
    return;
  }
#pragma GCC unroll 8
  for (int i = 0; i < LANES - 1; i++) {
    guint32 word = vector[i];

    if (i < count)
      memcpy((guint8 *)words + 4 * (gsize)i, &word, sizeof word);
  }
}

/* A row of a layer. */
typedef struct {
  guint32 *words;
  MienBlocks drawn;
  int block_bits;
} Row;

INLINE Row
row_of(const MienPixelLayer *layer, int y)
{
  return (Row){ mien_pixel_layer_row(layer, y), layer->drawn[y], layer->block_bits };
}

INLINE Vector
read_row(Row row, int x, int count)
{
  static const guint32 blank[LANES];

  return load_some(row.drawn >> (x >> row.block_bits) & 1 ? row.words + x : blank, count);
}

INLINE Vector
cut(Vector below, Channels above)
{
  return join(scale_channels(split(below), transparency_of(above)));
}

INLINE Vector
cover(Vector below, Channels above)
{
  return cut(below, above) + join(above);
}

/* The compiler makes a sweep for each. */
typedef enum {
  INK_PLAIN, /* flat, on rows of whole blocks of the least size */
  INK_FLAT,
  INK_FLAT_ERASER,
  INK_SHADER,
  INK_OTHER,
} InkKind;

/* An ink, along one row. */
typedef struct {
  Vector color;
  InkKind kind;
  gboolean erases;
  const MienShader *shader;
  MienPoint start; /* of the row, for the shader */
  Row source;
} Pen;

INLINE gboolean
is_flat(const Pen *pen)
{
  return pen->kind == INK_PLAIN || pen->kind == INK_FLAT || pen->kind == INK_FLAT_ERASER;
}

INLINE Vector
shades_at(const MienShader *shader, MienPoint start, int x)
{
  Floats across = to_floats(lane_numbers() + x) + 0.5F - shader->origin.x;
  Floats shades = across * shader->across.x + start.x;

  if (shader->is_radial) {
    Floats y = across * shader->across.y + start.y;

    shades = square_root(shades * shades + y * y);
  }
  return look_up(shader->shades,
                 round_down(lesser(greater(shades, all(0)), all(MIEN_LAST_SHADE)) + 0.5F));
}

INLINE Vector
colors_at(const Pen *pen, int x, int count)
{
  if (is_flat(pen))
    return pen->color;
  if (pen->kind == INK_SHADER || pen->shader)
    return shades_at(pen->shader, pen->start, x);
  return read_row(pen->source, x, count);
}

INLINE void
lay_colors(const Pen *pen, Row row, int x, int count, Channels colors)
{
  Vector below = read_row(row, x, count);

  store_some(row.words + x, count, pen->erases ? cut(below, colors) : cover(below, colors));
}

INLINE Halves
alphas_of(Vector sums)
{
  return low_twice((Halves)at_most_255(absolute((Words)sums) >> (MIEN_AREA_BITS - 8)));
}

/* Two short loops keep the processor busier than one in which each step waits for the last. */
INLINE void
lay_whole_colors(const Pen *pen, Row row, MienExtent run)
{
  Vector colors[32];

  while (run.first < run.end) {
    int count = MIN(mien_extent_length(run) / LANES, (int)G_N_ELEMENTS(colors));

    for (int i = 0; i < count; i++)
      colors[i] = colors_at(pen, run.first + i * LANES, LANES);
    for (int i = 0; i < count; i++, run.first += LANES)
      lay_colors(pen, row, run.first, LANES, split(colors[i]));
  }
}

/* Draws whole blocks that no edge crosses, and so have one alpha. Returns the row's drawn ones. */
INLINE MienBlocks
fill_blocks(const Pen *pen, Row row, MienExtent blocks, Halves alphas)
{
  MienBlocks filled = mien_blocks_between(blocks.first, blocks.end - 1);
  MienExtent run = { blocks.first << row.block_bits, blocks.end << row.block_bits };

  if (alphas[0] == 0)
    return row.drawn;
  if (is_flat(pen) && alphas[0] == 255 && pen->color[0] >> 24 == 255) {
    if (pen->erases)
      return row.drawn & ~filled;
    for (int x = run.first; x < run.end; x += LANES)
      store(row.words + x, pen->color);
  } else if (!is_flat(pen) && alphas[0] == 255) {
    lay_whole_colors(pen, row, run);
  } else {
    for (int x = run.first; x < run.end; x += LANES)
      lay_colors(pen, row, x, LANES, scale_channels(split(colors_at(pen, x, LANES)), alphas));
  }
  return row.drawn | filled;
}

/* Returns the row's drawn blocks. */
INLINE MienBlocks
sweep_row(const Pen *pen, Row row, int width, gint32 *cells, MienBlocks touched)
{
  Vector sums = { 0 };
  int next = mien_blocks_first(touched);

  for (MienBlocks left = touched; left != 0; left &= left - 1) {
    int block = mien_blocks_first(left);
    int x = block << row.block_bits;

    if (block > next)
      row.drawn = fill_blocks(pen, row, (MienExtent){ next, block }, alphas_of(sums));
    next = block + 1;
    for (int i = 0; i < 1 << row.block_bits; i += LANES, x += LANES) {
      int count = pen->kind == INK_PLAIN ? LANES : width - x;

      if (count <= 0)
        break;
      sums += running_sums(load(cells + x));
      store(cells + x, everywhere(0));
      lay_colors(pen, row, x, count,
                 scale_channels(split(colors_at(pen, x, count)), alphas_of(sums)));
      sums = last_everywhere(sums);
    }
  }
  return row.drawn | touched;
}

/* It takes copies, which the compiler knows that no store of a pixel changes. */
INLINE void
sweep_as(InkKind kind, MienPixelLayer target, MienCoverage coverage, MienSpanInk ink)
{
  Pen pen = {
    .kind = kind,
    .erases = kind == INK_OTHER ? ink.erases : kind == INK_FLAT_ERASER,
    .color = everywhere(ink.color),
    .shader = ink.shader,
  };

  if (kind == INK_PLAIN)
    target.block_bits = coverage.block_bits = mien_block_bits(MIEN_LEAST_BLOCK);
  for (int y = coverage.rows.first; y < coverage.rows.end; y++) {
    if (coverage.touched[y] == 0)
      continue;
    if (!is_flat(&pen) && ink.shader)
      pen.start = mien_shader_row_start(ink.shader, y);
    else if (!is_flat(&pen))
      pen.source = row_of(ink.layer, y);
    target.drawn[y] = sweep_row(&pen, row_of(&target, y), target.width,
                                mien_coverage_row(&coverage, y), coverage.touched[y]);
    mien_coverage_end_row(&coverage, y);
  }
}

KERNEL void
sweep(const MienPixelLayer *target, const MienCoverage *coverage, const MienSpanInk *ink)
{
  if (ink->layer || (ink->shader && ink->erases))
    sweep_as(INK_OTHER, *target, *coverage, *ink);
  else if (ink->shader)
    sweep_as(INK_SHADER, *target, *coverage, *ink);
  else if (ink->erases)
    sweep_as(INK_FLAT_ERASER, *target, *coverage, *ink);
  else if (1 << target->block_bits == MIEN_LEAST_BLOCK && target->width % MIEN_LEAST_BLOCK == 0)
    sweep_as(INK_PLAIN, *target, *coverage, *ink);
  else
    sweep_as(INK_FLAT, *target, *coverage, *ink);
}

INLINE Channels
faded(Vector pixels, guint32 opacity)
{
  return opacity < 255 ? scale_channels(split(pixels), (Halves){ 0 } + (guint16)opacity)
                       : split(pixels);
}

KERNEL void
merge(const MienPixelLayer *target, const MienPixelLayer *layer, guint32 opacity)
{
  int width = layer->width;

  for (int y = layer->rows.first; y < layer->rows.end; y++) {
    Row below = row_of(target, y);
    Row above = row_of(layer, y);

    target->drawn[y] |= above.drawn;
    while (above.drawn != 0) {
      MienExtent run = mien_blocks_take_run(&above.drawn, above.block_bits, width);

      for (int x = run.first; x < run.end; x += LANES)
        store_some(below.words + x, width - x,
                   cover(read_row(below, x, width - x),
                         faded(load_some(above.words + x, width - x), opacity)));
    }
  }
}

KERNEL void
compose(guint32 *pixels, guint32 *run, int count, guint32 opacity)
{
  for (int i = 0; i < count; i += LANES) {
    Vector above = load_some(run + i, count - i);

    if (is_zero(above))
      continue;
    store_some(pixels + i, count - i,
               cover(load_some(pixels + i, count - i), faded(above, opacity)));
    store_some(run + i, count - i, everywhere(0));
  }
}

/* `shares` are of 255. */
INLINE Halves
mix_channels(Halves start, Halves end, Halves shares)
{
  Halves sums = start * (255 - shares) + end * shares + 0x80;

  return (sums + (sums >> 8)) >> 8;
}

KERNEL void
ramp(guint32 *shades, MienExtent range, const MienStop *stops, float opacity)
{
  Channels start = split(everywhere(stops[0].color));
  Channels end = split(everywhere(stops[1].color));

  for (int i = range.first; i < range.end; i += LANES) {
    Floats offsets = to_floats(lane_numbers() + i) / MIEN_LAST_SHADE;
    Halves shares = low_twice((Halves)round_down(
        255 * (offsets - stops[0].offset) / (stops[1].offset - stops[0].offset) + 0.5F));
    Vector rgba = join((Channels){ mix_channels(start.even, end.even, shares),
                                   mix_channels(start.odd, end.odd, shares) });
    Vector alphas = round_down(to_floats((Words)rgba & 0xff) * opacity + 0.5F);

    store(shades + i,
          join(scale_channels(split(rgba >> 8 | 0xff000000), low_twice((Halves)alphas))));
  }
}

/* The numbers are small enough that a float's quotient rounds down as the true one does. */
INLINE Vector
divide_channel(Vector pixels, int shift)
{
  Vector alphas = pixels >> 24;
  Floats quotients = to_floats((Words)((pixels >> shift & 0xff) * 255 + alphas / 2)) /
                     greater(to_floats((Words)alphas), all(1));

  return (round_down(quotients) & (Vector)(alphas != 0) & 0xff) << shift;
}

INLINE Vector
straighten_vector(Vector pixels)
{
  Vector alphas = pixels & 0xff000000;

  if (!is_zero((Vector)(pixels != 0) & (alphas ^ 0xff000000)))
    pixels =
        alphas | divide_channel(pixels, 16) | divide_channel(pixels, 8) | divide_channel(pixels, 0);
  return (pixels & 0xff00ff00) | (pixels >> 16 & 0xff) | (pixels & 0xff) << 16;
}

KERNEL void
straighten(guint8 *pixels, gsize count)
{
  int rest = (int)(count % LANES);

  for (; count >= LANES; count -= LANES, pixels += sizeof(Vector))
    store(pixels, straighten_vector(load(pixels)));
  store_some(pixels, rest, straighten_vector(load_some(pixels, rest)));
}

#define SPAN_KERNELS(name)                                                                         \
  {                                                                                                \
    name, add_lines, sweep, merge, compose, ramp, straighten, &BRUSH_KERNELS                       \
  }
