#include "paint/brush.h"

#ifdef __SSE2__

#include <emmintrin.h>

#define LANES 4
#define INLINE static inline __attribute__((always_inline))

/* Four pixels, with 16 bits for a channel: blue and red, and green and alpha. */
typedef struct {
  __m128i even, odd;
} Four;

INLINE __m128i
load(const void *address)
{
  return _mm_loadu_si128(address);
}

INLINE gboolean
is_zero(__m128i value)
{
  return _mm_movemask_epi8(_mm_cmpeq_epi8(value, _mm_setzero_si128())) == 0xffff;
}

INLINE Four
split(__m128i pixels)
{
  return (Four){ _mm_and_si128(pixels, _mm_set1_epi16(0xff)), _mm_srli_epi16(pixels, 8) };
}

INLINE __m128i
join(Four four)
{
  return _mm_or_si128(four.even, _mm_slli_epi16(four.odd, 8));
}

/* Copies the low or the high half of each lane over the other. */
INLINE __m128i
low_twice(__m128i lanes)
{
  return _mm_shufflehi_epi16(_mm_shufflelo_epi16(lanes, 0xa0), 0xa0);
}

INLINE __m128i
high_twice(__m128i lanes)
{
  return _mm_shufflehi_epi16(_mm_shufflelo_epi16(lanes, 0xf5), 0xf5);
}

INLINE __m128i
scale(__m128i channels, __m128i factors)
{
  return _mm_mulhi_epu16(_mm_add_epi16(_mm_mullo_epi16(channels, factors), _mm_set1_epi16(0x80)),
                         _mm_set1_epi16(0x101));
}

INLINE Four
multiply(Four a, Four b)
{
  return (Four){ scale(a.even, b.even), scale(a.odd, b.odd) };
}

INLINE __m128i
mix_channels(__m128i from, __m128i to, __m128i amounts)
{
  __m128i change = _mm_mullo_epi16(_mm_sub_epi16(to, from), amounts);

  return _mm_add_epi8(from, _mm_srli_epi16(_mm_add_epi16(change, _mm_set1_epi16(0x80)), 8));
}

INLINE Four
mix(Four from, Four to, __m128i amounts)
{
  return (Four){ mix_channels(from.even, to.even, amounts),
                 mix_channels(from.odd, to.odd, amounts) };
}

/* Two texels side by side, from each of two places. */
INLINE __m128
load_pairs(const guint32 *first, const guint32 *second)
{
  return _mm_loadh_pi(_mm_castsi128_ps(_mm_loadl_epi64((const void *)first)), (const void *)second);
}

typedef struct {
  const guint32 *upper, *lower; /* the first two rows */
  __m128i last, steps;          /* for x and y, in the halves of each lane */
} Sampler;

INLINE Sampler
sampler_of(const MienMipmap *mipmap)
{
  return (Sampler){ mipmap->texels, mipmap->texels + mipmap->stride,
                    _mm_set1_epi32((mipmap->height - 1) << 16 | (mipmap->width - 1)),
                    _mm_set1_epi32(mipmap->stride << 16 | 1) };
}

INLINE Four
sample(const Sampler *sampler, __m128i u, __m128i v)
{
  __m128i places = _mm_or_si128(_mm_srli_epi32(u, 16), _mm_andnot_si128(_mm_set1_epi32(0xffff), v));
  gint32 at[LANES];

  places = _mm_min_epi16(_mm_max_epi16(places, _mm_set1_epi16(-1)), sampler->last);
  _mm_storeu_si128((void *)at, _mm_madd_epi16(places, sampler->steps));

  __m128 upper_a = load_pairs(sampler->upper + at[0], sampler->upper + at[1]);
  __m128 upper_b = load_pairs(sampler->upper + at[2], sampler->upper + at[3]);
  __m128 lower_a = load_pairs(sampler->lower + at[0], sampler->lower + at[1]);
  __m128 lower_b = load_pairs(sampler->lower + at[2], sampler->lower + at[3]);
  __m128i down = low_twice(_mm_srli_epi16(v, 8));
  Four left = mix(split(_mm_castps_si128(_mm_shuffle_ps(upper_a, upper_b, 0x88))),
                  split(_mm_castps_si128(_mm_shuffle_ps(lower_a, lower_b, 0x88))), down);
  Four right = mix(split(_mm_castps_si128(_mm_shuffle_ps(upper_a, upper_b, 0xdd))),
                   split(_mm_castps_si128(_mm_shuffle_ps(lower_a, lower_b, 0xdd))), down);

  return mix(left, right, low_twice(_mm_srli_epi16(u, 8)));
}

INLINE __m128i
screen(__m128i channels, __m128i alphas, __m128i factors)
{
  return _mm_add_epi16(channels, scale(_mm_subs_epu16(alphas, channels), factors));
}

INLINE Four
tint(const MienBrush *brush, Four color)
{
  Four factors = split(_mm_set1_epi32((int)brush->screen));
  __m128i alphas = high_twice(color.odd);

  color = multiply(color, split(_mm_set1_epi32((int)brush->multiply)));
  return (Four){ screen(color.even, alphas, factors.even), screen(color.odd, alphas, factors.odd) };
}

INLINE Four
fade(const MienBrush *brush, gssize index, Four color)
{
  __m128i opacity = _mm_set1_epi16((short)brush->opacity);

  if (brush->mask)
    opacity = scale(_mm_xor_si128(high_twice(_mm_srli_epi16(load(brush->mask + index), 8)),
                                  _mm_set1_epi16((short)brush->mask_inversion)),
                    opacity);
  return multiply(color, (Four){ opacity, opacity });
}

INLINE __m128i
blend_classic(MienColorMode mode, __m128i below, Four above)
{
  __m128i showing = _mm_xor_si128(high_twice(above.odd), _mm_set1_epi16(0xff));

  if (mode == MIEN_COLOR_MODE_NORMAL)
    return _mm_adds_epu8(join(multiply(split(below), (Four){ showing, showing })), join(above));
  if (mode == MIEN_COLOR_MODE_ADDITIVE)
    return _mm_adds_epu8(below, _mm_and_si128(join(above), _mm_set1_epi32(0xffffff)));
  return join(multiply(split(below), (Four){ _mm_adds_epu8(above.even, showing),
                                             _mm_adds_epu8(above.odd, showing) }));
}

static void
blend_one_by_one(const MienBrush *brush, guint32 *pixels, __m128i above)
{
  guint32 colors[LANES];

  if (is_zero(above))
    return;
  _mm_storeu_si128((void *)colors, above);
  for (int i = 0; i < LANES; i++)
    pixels[i] = mien_blend_mode_apply(brush->color_mode, brush->alpha_mode, pixels[i], colors[i]);
}

/* Lays the first `count` of four. A transparent pixel changes nothing in any mode. */
INLINE void
put(const MienBrush *brush, gssize index, Four color, int count, gboolean is_plain)
{
  __m128i used = _mm_cmpgt_epi32(_mm_set1_epi32(count), _mm_set_epi32(3, 2, 1, 0));
  MienColorMode mode = is_plain ? MIEN_COLOR_MODE_NORMAL : brush->color_mode;
  guint32 *pixels = brush->target + index;

  color = (Four){ _mm_and_si128(color.even, used), _mm_and_si128(color.odd, used) };
  if (!is_plain && mien_brush_tints(brush))
    color = tint(brush, color);
  if (!is_plain)
    color = fade(brush, index, color);
  if (is_plain || mien_blend_mode_is_classic(mode, brush->alpha_mode))
    _mm_storeu_si128((void *)pixels, blend_classic(mode, load(pixels), color));
  else
    blend_one_by_one(brush, pixels, join(color));
}

INLINE __m128i
lane_steps(guint32 step)
{
  return _mm_set_epi32((int)(3 * step), (int)(2 * step), (int)step, 0);
}

INLINE void
draw_triangle(const MienBrush *brush, const MienTriangle *triangle, gboolean is_plain)
{
  const Sampler sampler = sampler_of(triangle->mipmap);
  const __m128i u_lanes = lane_steps(triangle->u.across);
  const __m128i v_lanes = lane_steps(triangle->v.across);
  const __m128i u_step = _mm_set1_epi32((int)(LANES * triangle->u.across));
  const __m128i v_step = _mm_set1_epi32((int)(LANES * triangle->v.across));

  for (int y = triangle->rows.first; y < triangle->rows.end; y++) {
    MienExtent span = mien_triangle_span(triangle, y, brush->area.columns);
    gssize row = brush->origin + y * brush->stride;
    __m128i u =
        _mm_add_epi32(_mm_set1_epi32((int)mien_ramp_at(triangle->u, span.first, y)), u_lanes);
    __m128i v =
        _mm_add_epi32(_mm_set1_epi32((int)mien_ramp_at(triangle->v, span.first, y)), v_lanes);

    for (int x = span.first; x < span.end; x += LANES) {
      put(brush, row + x, sample(&sampler, u, v), span.end - x, is_plain);
      u = _mm_add_epi32(u, u_step);
      v = _mm_add_epi32(v, v_step);
    }
  }
}

static void
draw(const MienBrush *shared, const MienTriangle *triangles, guint count)
{
  /* No store can reach a copy, so it stays in registers. */
  const MienBrush brush = *shared;
  gboolean is_plain = !brush.mask && brush.opacity == 255 && !mien_brush_tints(&brush) &&
                      brush.color_mode == MIEN_COLOR_MODE_NORMAL &&
                      brush.alpha_mode == MIEN_ALPHA_MODE_OVER;

  for (guint i = 0; i < count; i++) {
    if (is_plain)
      draw_triangle(&brush, &triangles[i], TRUE);
    else
      draw_triangle(&brush, &triangles[i], FALSE);
  }
}

static void
lay(const MienBrush *brush, const guint32 *layer)
{
  MienExtent columns = brush->area.columns;

  for (int y = brush->area.rows.first; y < brush->area.rows.end; y++) {
    gssize row = brush->origin + y * brush->stride;

    for (int x = columns.first; x < columns.end; x += LANES) {
      __m128i pixels = load(layer + (row + x));

      if (!is_zero(pixels))
        put(brush, row + x, split(pixels), columns.end - x, FALSE);
    }
  }
}

const MienBrushKernels mien_brush_sse2_kernels = { draw, lay };

#endif
