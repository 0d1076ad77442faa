#include "raster/brush.h"

#ifdef __SSE2__

#include <immintrin.h>
#include <string.h>

#define LANES 8
#define V(name) _mm256_##name
#define KERNEL static __attribute__((target("avx2")))
#define INLINE KERNEL inline __attribute__((always_inline))

typedef __m256i Vector;

INLINE Vector
load_pair_everywhere(const guint32 *texels)
{
  gint64 pair;

  memcpy(&pair, texels, sizeof pair);
  return _mm256_set1_epi64x(pair);
}

/* Two texels side by side, from each of the places at[0], at[1], at[4] and at[5]. This is faster
 * than a gather. */
INLINE __m256
load_pairs(const guint32 *texels, const gint32 *at)
{
  Vector low = _mm256_blend_epi32(load_pair_everywhere(texels + at[0]),
                                  load_pair_everywhere(texels + at[1]), 0xcc);
  Vector high = _mm256_blend_epi32(load_pair_everywhere(texels + at[4]),
                                   load_pair_everywhere(texels + at[5]), 0xcc);

  return (__m256)_mm256_blend_epi32(low, high, 0xf0);
}

#include "raster/brush-lanes.h"

const MienBrushKernels mien_brush_avx2_kernels = { draw, lay, raise_alpha };

#endif
