#include "raster/span.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "raster/brush.h"

#define ALPHA_SHIFT (MIEN_AREA_BITS - 8)

static inline guint32
blend(guint32 below, guint32 above, gboolean erases)
{
  return mien_pixel_scale(below, 255 - (above >> 24)) + (erases ? 0 : above);
}

static void
sweep_from(int first, guint32 sum, guint32 *pixels, gint32 *cells, int count,
           const MienSpanInk *ink)
{
  for (int i = first; i < count; i++) {
    sum += (guint32)cells[i];
    cells[i] = 0;

    guint32 alpha = MIN((sum >> 31 ? -sum : sum) >> ALPHA_SHIFT, 255);
    if (alpha > 0)
      pixels[i] =
          blend(pixels[i], mien_pixel_scale(ink->colors ? ink->colors[i] : ink->color, alpha),
                ink->erases);
  }
}

static void
sweep_scalar(guint32 *pixels, gint32 *cells, int count, const MienSpanInk *ink)
{
  sweep_from(0, 0, pixels, cells, count, ink);
}

static void
compose_scalar(guint32 *pixels, guint32 *layer, int count, guint32 opacity)
{
  for (int i = 0; i < count; i++) {
    if (layer[i] != 0)
      pixels[i] = blend(pixels[i], mien_pixel_scale(layer[i], opacity), FALSE);
    layer[i] = 0;
  }
}

const MienSpanKernels *
mien_span_scalar_kernels(void)
{
  static const MienSpanKernels kernels = { sweep_scalar, compose_scalar,
                                           &mien_brush_scalar_kernels };

  return &kernels;
}

#ifdef __SSE2__

/* A vector holds four pixels, or a number for each of them. */
#define LANES 4

static inline __m128i
load(const void *address)
{
  return _mm_loadu_si128(address);
}

static inline void
store(void *address, __m128i value)
{
  _mm_storeu_si128(address, value);
}

static inline gboolean
is_zero(__m128i value)
{
  return _mm_movemask_epi8(_mm_cmpeq_epi32(value, _mm_setzero_si128())) == 0xffff;
}

static inline __m128i
scale_channels(__m128i channels, __m128i factors)
{
  return _mm_mulhi_epu16(_mm_add_epi16(_mm_mullo_epi16(channels, factors), _mm_set1_epi16(0x80)),
                         _mm_set1_epi16(0x101));
}

static inline __m128i
scale_four(__m128i pixels, __m128i factors)
{
  __m128i twice = _mm_or_si128(factors, _mm_slli_epi32(factors, 16));
  __m128i even = scale_channels(_mm_and_si128(pixels, _mm_set1_epi16(0xff)), twice);
  __m128i odd = scale_channels(_mm_srli_epi16(pixels, 8), twice);

  return _mm_or_si128(even, _mm_slli_epi16(odd, 8));
}

static inline __m128i
blend_four(__m128i below, __m128i above, __m128i added_bits)
{
  __m128i showing = _mm_sub_epi32(_mm_set1_epi32(255), _mm_srli_epi32(above, 24));

  return _mm_add_epi32(scale_four(below, showing), _mm_and_si128(above, added_bits));
}

static inline __m128i
alphas_of(__m128i sums)
{
  __m128i signs = _mm_srai_epi32(sums, 31);
  __m128i alphas = _mm_srli_epi32(_mm_sub_epi32(_mm_xor_si128(sums, signs), signs), ALPHA_SHIFT);

  return _mm_and_si128(_mm_or_si128(alphas, _mm_cmpgt_epi32(alphas, _mm_set1_epi32(255))),
                       _mm_set1_epi32(255));
}

static void
sweep_sse2(guint32 *pixels, gint32 *cells, int count, const MienSpanInk *ink)
{
  const guint32 *colors = ink->colors;
  const __m128i color = _mm_set1_epi32((int)ink->color);
  const __m128i added_bits = _mm_set1_epi32(ink->erases ? 0 : -1);
  const gboolean is_opaque = !colors && ink->color >> 24 == 255;
  __m128i sums = _mm_setzero_si128();
  int i = 0;

  while (i + LANES <= count) {
    __m128i steps = load(cells + i);

    store(cells + i, _mm_setzero_si128());
    steps = _mm_add_epi32(steps, _mm_slli_si128(steps, 4));
    sums = _mm_add_epi32(sums, _mm_add_epi32(steps, _mm_slli_si128(steps, 8)));
    store(pixels + i,
          blend_four(load(pixels + i),
                     scale_four(colors ? load(colors + i) : color, alphas_of(sums)), added_bits));
    sums = _mm_shuffle_epi32(sums, _MM_SHUFFLE(3, 3, 3, 3));
    i += LANES;

    /* Between edges there is mostly nothing to draw, or nothing to blend. */
    int alpha = _mm_cvtsi128_si32(alphas_of(sums));
    if (alpha == 0) {
      while (i + LANES <= count && is_zero(load(cells + i)))
        i += LANES;
    } else if (alpha == 255 && is_opaque) {
      for (; i + LANES <= count && is_zero(load(cells + i)); i += LANES)
        store(pixels + i, _mm_and_si128(color, added_bits));
    }
  }
  sweep_from(i, (guint32)_mm_cvtsi128_si32(sums), pixels, cells, count, ink);
}

static void
compose_sse2(guint32 *pixels, guint32 *layer, int count, guint32 opacity)
{
  int i = 0;

  for (; i + LANES <= count; i += LANES) {
    __m128i above = load(layer + i);

    if (is_zero(above))
      continue;
    if (opacity < 255)
      above = scale_four(above, _mm_set1_epi32((int)opacity));
    store(pixels + i, blend_four(load(pixels + i), above, _mm_set1_epi32(-1)));
    store(layer + i, _mm_setzero_si128());
  }
  compose_scalar(pixels + i, layer + i, count - i, opacity);
}

#endif

const MienSpanKernels *
mien_span_fastest_kernels(void)
{
#ifdef __SSE2__
  static const MienSpanKernels sse2 = { sweep_sse2, compose_sse2, &mien_brush_sse2_kernels };
  static const MienSpanKernels avx2 = { sweep_sse2, compose_sse2, &mien_brush_avx2_kernels };

  return __builtin_cpu_supports("avx2") ? &avx2 : &sse2;
#else
  return mien_span_scalar_kernels();
#endif
}
