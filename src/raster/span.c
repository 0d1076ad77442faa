/* The scalar kernels, which the others must match, and the choice among them all. */
#include "raster/span.h"

#include <string.h>

#include "raster/brush.h"

#define LANES 1
#define KERNEL static
#define INLINE G_GNUC_UNUSED static inline

#include "raster/coverage-lanes.h"

INLINE guint
lane_bits(Words condition)
{
  return condition[0] != 0;
}

static inline guint32
blend(guint32 below, guint32 above, gboolean erases)
{
  return mien_pixel_scale(below, 255 - (above >> 24)) + (erases ? 0 : above);
}

static inline guint32
shade_at(const MienShader *shader, int column, int row)
{
  MienPoint start = mien_shader_row_start(shader, row);
  float across = (float)column + 0.5F - shader->origin.x;
  float shade = across * shader->across.x + start.x;

  if (shader->is_radial) {
    float y = across * shader->across.y + start.y;

    shade = sqrtf(shade * shade + y * y);
  }
  return shader->shades[shade > 0 ? (int)(MIN(shade, MIEN_LAST_SHADE) + 0.5F) : 0];
}

static inline guint32
color_at(const MienSpanInk *ink, int column, int row)
{
  const MienPixelLayer *layer = ink->layer;

  if (ink->shader)
    return shade_at(ink->shader, column, row);
  if (!layer)
    return ink->color;
  return layer->drawn[row] >> (column >> layer->block_bits) & 1
             ? mien_pixel_layer_row(layer, row)[column]
             : 0;
}

static void
sweep_row(const MienPixelLayer *target, const MienCoverage *coverage, MienSpanInk ink, int row)
{
  MienBlocks touched = coverage->touched[row];
  MienBlocks blocks = mien_blocks_between(mien_blocks_first(touched), mien_blocks_last(touched));
  guint32 *pixels = mien_pixel_layer_row(target, row);
  gint32 *cells = mien_coverage_row(coverage, row);
  guint32 sum = 0;

  mien_pixel_layer_settle(target, row, blocks);

  MienExtent run = mien_blocks_take_run(&blocks, target->block_bits, target->width);
  for (int x = run.first; x < run.end; x++) {
    sum += (guint32)cells[x];
    cells[x] = 0;

    guint32 alpha = MIN((sum >> 31 ? -sum : sum) >> (MIEN_AREA_BITS - 8), 255);
    if (alpha > 0)
      pixels[x] = blend(pixels[x], mien_pixel_scale(color_at(&ink, x, row), alpha), ink.erases);
  }
  mien_coverage_end_row(coverage, row);
}

static void
sweep(const MienPixelLayer *target, const MienCoverage *coverage, const MienSpanInk *ink)
{
  for (int row = coverage->rows.first; row < coverage->rows.end; row++) {
    if (coverage->touched[row] != 0)
      sweep_row(target, coverage, *ink, row);
  }
}

static void
compose(guint32 *pixels, guint32 *run, int count, guint32 opacity)
{
  for (int i = 0; i < count; i++) {
    if (run[i] != 0)
      pixels[i] = blend(pixels[i], mien_pixel_scale(run[i], opacity), FALSE);
    run[i] = 0;
  }
}

static void
merge(const MienPixelLayer *target, const MienPixelLayer *layer, guint32 opacity)
{
  for (int row = layer->rows.first; row < layer->rows.end; row++) {
    mien_pixel_layer_settle(target, row, layer->drawn[row]);
    for (MienBlocks blocks = layer->drawn[row]; blocks != 0;) {
      MienExtent run = mien_blocks_take_run(&blocks, layer->block_bits, layer->width);

      compose(mien_pixel_layer_row(target, row) + run.first,
              mien_pixel_layer_row(layer, row) + run.first, mien_extent_length(run), opacity);
    }
  }
}

/* Two channels at a time, each rounded. `share` is of 255. */
static inline guint32
mix(guint32 start, guint32 end, guint32 share)
{
  const guint32 mask = 0x00ff00ff;
  guint32 even = (start & mask) * (255 - share) + (end & mask) * share + 0x00800080;
  guint32 odd = (start >> 8 & mask) * (255 - share) + (end >> 8 & mask) * share + 0x00800080;

  return ((even + (even >> 8 & mask)) >> 8 & mask) | ((odd + (odd >> 8 & mask)) & ~mask);
}

static void
ramp(guint32 *shades, MienExtent range, const MienStop *stops, float opacity)
{
  for (int i = range.first; i < range.end; i++) {
    float offset = (float)i / MIEN_LAST_SHADE;
    float share = 255 * (offset - stops[0].offset) / (stops[1].offset - stops[0].offset);

    shades[i] = mien_pixel_premultiply(mix(stops[0].color, stops[1].color, (guint32)(share + 0.5F)),
                                       opacity);
  }
}

/* Returns the four bytes as they lie in memory. */
static guint32
straighten_pixel(guint32 word)
{
  guint32 alpha = word >> 24;
  guint32 rgba = alpha;

  if (alpha == 0)
    return 0;
  for (int shift = 0; shift < 24; shift += 8) {
    guint32 value = word >> shift & 0xff;

    rgba |= (alpha == 255 ? value : (value * 255 + alpha / 2) / alpha & 0xff) << (shift + 8);
  }
  return GUINT32_TO_BE(rgba);
}

static void
straighten(guint8 *pixels, gsize count)
{
  guint32 last = 0;
  guint32 straight = 0;

  for (; count > 0; count--, pixels += sizeof last) {
    guint32 word;

    memcpy(&word, pixels, sizeof word);
    if (G_UNLIKELY(word != last)) {
      last = word;
      straight = straighten_pixel(word);
    }
    memcpy(pixels, &straight, sizeof straight);
  }
}

static const MienSpanKernels SCALAR_KERNELS = {
  "scalar", add_lines, sweep, merge, compose, ramp, straighten, &mien_brush_scalar_kernels,
};

const MienSpanKernels *
mien_span_scalar_kernels(void)
{
  return &SCALAR_KERNELS;
}

const MienSpanKernels *const *
mien_span_list_kernels(void)
{
  static const MienSpanKernels *const list[] = {
#ifdef MIEN_HAS_X86_KERNELS
    &mien_span_avx2_kernels, &mien_span_sse2_kernels,
#endif
#ifdef MIEN_HAS_NEON_KERNELS
    &mien_span_neon_kernels,
#endif
    &SCALAR_KERNELS,         NULL,
  };

#ifdef MIEN_HAS_X86_KERNELS
  if (!__builtin_cpu_supports("avx2"))
    return list + 1;
#endif
  return list;
}
