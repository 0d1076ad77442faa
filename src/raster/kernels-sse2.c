#include "raster/span.h"

#ifdef MIEN_HAS_X86_KERNELS

#include <emmintrin.h>

#define LANES 4
#define V(name) _mm_##name
#define KERNEL static
#define INLINE static inline __attribute__((always_inline))

typedef __m128i Integers;

#include "raster/brush-lanes.h"
#include "raster/lanes-x86.h"
#include "raster/span-lanes.h"

INLINE gboolean
is_zero(Vector vector)
{
  return _mm_movemask_epi8((Integers)(vector == 0)) == 0xffff;
}

INLINE Vector
running_sums(Vector vector)
{
  vector += (Vector)_mm_slli_si128((Integers)vector, 4);
  return vector + (Vector)_mm_slli_si128((Integers)vector, 8);
}

INLINE Vector
last_everywhere(Vector vector)
{
  return (Vector)_mm_shuffle_epi32((Integers)vector, 0xff);
}

INLINE Vector
absolute(Words words)
{
  Vector signs = (Vector)(words >> 31);

  return ((Vector)words ^ signs) - signs;
}

INLINE Vector
at_most_255(Vector vector)
{
  return (vector | (Vector)((Words)vector > 255)) & 255;
}

INLINE Halves
interpolate(Halves from, Halves to, Halves amounts)
{
  return (Halves)((Bytes)from + (Bytes)(((to - from) * amounts + 0x80) >> 8));
}

INLINE Halves
low_twice(Halves halves)
{
  return (Halves)_mm_shufflehi_epi16(_mm_shufflelo_epi16((Integers)halves, 0xa0), 0xa0);
}

INLINE Halves
high_twice(Halves halves)
{
  return (Halves)_mm_shufflehi_epi16(_mm_shufflelo_epi16((Integers)halves, 0xf5), 0xf5);
}

INLINE Vector
load_pairs(const guint32 *texels, const gint32 *at)
{
  return (Vector)_mm_unpacklo_epi64(_mm_loadl_epi64((const void *)(texels + at[0])),
                                    _mm_loadl_epi64((const void *)(texels + at[1])));
}

const MienSpanKernels mien_span_sse2_kernels = SPAN_KERNELS("SSE2");

#endif
