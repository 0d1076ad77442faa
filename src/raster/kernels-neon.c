#include "raster/span.h"

#ifdef MIEN_HAS_NEON_KERNELS

#include <arm_neon.h>

#define LANES 4
#define KERNEL static
#define INLINE static inline __attribute__((always_inline))

#include "raster/brush-lanes.h"
#include "raster/span-lanes.h"

INLINE guint
lane_bits(Words condition)
{
  return vaddvq_u32((Vector)condition & (Vector){ 1, 2, 4, 8 });
}

INLINE gboolean
is_zero(Vector vector)
{
  return vmaxvq_u32(vector) == 0;
}

INLINE Vector
running_sums(Vector vector)
{
  vector += vextq_u32(everywhere(0), vector, 3);
  return vector + vextq_u32(everywhere(0), vector, 2);
}

INLINE Vector
last_everywhere(Vector vector)
{
  return vdupq_laneq_u32(vector, LANES - 1);
}

INLINE Vector
absolute(Words words)
{
  return (Vector)vabsq_s32(words);
}

INLINE Vector
at_most_255(Vector vector)
{
  return vminq_u32(vector, everywhere(255));
}

INLINE Halves
interpolate(Halves from, Halves to, Halves amounts)
{
  return from + (Halves)vqrdmulhq_s16((int16x8_t)(to - from), (int16x8_t)(amounts << 7));
}

INLINE Halves
low_twice(Halves halves)
{
  return vtrn1q_u16(halves, halves);
}

INLINE Halves
high_twice(Halves halves)
{
  return vtrn2q_u16(halves, halves);
}

INLINE Halves
scale(Halves channels, Halves factors)
{
  Halves products = channels * factors;

  return vrshrq_n_u16(vrsraq_n_u16(products, products, 8), 8);
}

INLINE Halves
subtract_saturated(Halves a, Halves b)
{
  return vqsubq_u16(a, b);
}

INLINE Halves
clamp_halves(Halves halves, Halves least, Halves most)
{
  return (Halves)vminq_s16(vmaxq_s16((int16x8_t)halves, (int16x8_t)least), (int16x8_t)most);
}

INLINE Vector
dot_halves(Halves a, Halves b)
{
  return (Vector)vpaddq_s32(vmull_s16(vget_low_s16((int16x8_t)a), vget_low_s16((int16x8_t)b)),
                            vmull_high_s16((int16x8_t)a, (int16x8_t)b));
}

INLINE Bytes
add_saturated(Bytes a, Bytes b)
{
  return vqaddq_u8(a, b);
}

INLINE Bytes
greater_bytes(Bytes a, Bytes b)
{
  return vmaxq_u8(a, b);
}

INLINE Vector
load_pairs(const guint32 *texels, const gint32 *at)
{
  return vcombine_u32(vld1_u32(texels + at[0]), vld1_u32(texels + at[1]));
}

INLINE Vector
lefts_of(Vector pairs, Vector other_pairs)
{
  return vuzp1q_u32(pairs, other_pairs);
}

INLINE Vector
rights_of(Vector pairs, Vector other_pairs)
{
  return vuzp2q_u32(pairs, other_pairs);
}

const MienSpanKernels mien_span_neon_kernels = SPAN_KERNELS("NEON");

#endif
