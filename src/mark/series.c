#include "mark/series.h"

#include "mark/vector.h"

static const MienSeriesPainter PAINTERS[] = {
  { MIEN_VARIANT_SOLID, mien_vector_paint },
};

const MienSeriesPainter *
mien_series_painter(MienVariant variant)
{
  for (gsize i = 1; i < G_N_ELEMENTS(PAINTERS); i++) {
    if (PAINTERS[i].variant == variant)
      return &PAINTERS[i];
  }
  return &PAINTERS[0];
}
