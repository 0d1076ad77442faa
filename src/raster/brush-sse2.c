#include "raster/brush.h"

#ifdef __SSE2__

#include <emmintrin.h>

#define LANES 4
#define V(name) _mm_##name
#define KERNEL static
#define INLINE static inline __attribute__((always_inline))

typedef __m128i Vector;

/* Two texels side by side, from each of the places at[0] and at[1]. */
INLINE __m128
load_pairs(const guint32 *texels, const gint32 *at)
{
  return (__m128)_mm_unpacklo_epi64(_mm_loadl_epi64((const void *)(texels + at[0])),
                                    _mm_loadl_epi64((const void *)(texels + at[1])));
}

#include "raster/brush-lanes.h"

const MienBrushKernels mien_brush_sse2_kernels = { draw, lay, raise_alpha };

#endif
