#include "bodies/mark/series.h"

#include "bodies/mark/kaomoji.h"
#include "bodies/mark/pixel.h"
#include "bodies/mark/vector.h"

static const MienSeriesPainter PAINTERS[] = {
  { MIEN_VARIANT_SOLID, mien_vector_paint, mien_kaomoji_write },
  { MIEN_VARIANT_CRISP, mien_pixel_paint, mien_pixel_write },
  { MIEN_VARIANT_DOT, mien_pixel_paint, mien_pixel_write },
  { MIEN_VARIANT_BLOCK, mien_pixel_paint, mien_pixel_write },
  { MIEN_VARIANT_PLAIN, mien_kaomoji_paint, mien_kaomoji_write },
  { MIEN_VARIANT_BUBBLE, mien_kaomoji_paint, mien_kaomoji_write },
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
