#include "raster/span.h"

#ifdef MIEN_HAS_X86_KERNELS

#include <immintrin.h>

#define LANES 8
#define V(name) _mm256_##name
#define KERNEL static __attribute__((target("avx2")))
#define INLINE KERNEL inline __attribute__((always_inline))

typedef __m256i Integers;

#include "raster/brush-lanes.h"
#include "raster/lanes-x86.h"
#include "raster/span-lanes.h"

INLINE gboolean
is_zero(Vector vector)
{
  return _mm256_testz_si256((Integers)vector, (Integers)vector);
}

/* A shift stays within each four lanes, so the sum of the first four is added last. */
INLINE Vector
running_sums(Vector vector)
{
  vector += (Vector)_mm256_slli_si256((Integers)vector, 4);
  vector += (Vector)_mm256_slli_si256((Integers)vector, 8);

  Integers totals = _mm256_shuffle_epi32((Integers)vector, 0xff);
  return vector + (Vector)_mm256_permute2x128_si256(totals, totals, 0x08);
}

INLINE Vector
last_everywhere(Vector vector)
{
  return (Vector)_mm256_permutevar8x32_epi32((Integers)vector, _mm256_set1_epi32(LANES - 1));
}

INLINE Vector
absolute(Words words)
{
  return (Vector)_mm256_abs_epi32((Integers)words);
}

INLINE Vector
at_most_255(Vector vector)
{
  return (Vector)_mm256_min_epu32((Integers)vector, _mm256_set1_epi32(255));
}

/* `order` says which of a lane's own bytes each of them becomes. */
INLINE Halves
shuffle_bytes(Halves halves, gint32 order)
{
  return (Halves)_mm256_shuffle_epi8((Integers)halves,
                                     (Integers)(lane_numbers() * 0x04040404 + order));
}

INLINE Halves
interpolate(Halves from, Halves to, Halves amounts)
{
  return from + (Halves)_mm256_mulhrs_epi16((Integers)(to - from), (Integers)(amounts << 7));
}

INLINE Halves
low_twice(Halves halves)
{
  return shuffle_bytes(halves, 0x01000100);
}

INLINE Halves
high_twice(Halves halves)
{
  return shuffle_bytes(halves, 0x03020302);
}

INLINE Integers
load_pair_everywhere(const guint32 *texels)
{
  gint64 pair;

  memcpy(&pair, texels, sizeof pair);
  return _mm256_set1_epi64x(pair);
}

/* This is faster than a gather. */
INLINE Vector
load_pairs(const guint32 *texels, const gint32 *at)
{
  Integers low = _mm256_blend_epi32(load_pair_everywhere(texels + at[0]),
                                    load_pair_everywhere(texels + at[1]), 0xcc);
  Integers high = _mm256_blend_epi32(load_pair_everywhere(texels + at[4]),
                                     load_pair_everywhere(texels + at[5]), 0xcc);

  return (Vector)_mm256_blend_epi32(low, high, 0xf0);
}

const MienSpanKernels mien_span_avx2_kernels = SPAN_KERNELS("AVX2");

#endif
