/* In place of webp-encoder.c, in a build without libwebp. */
#include "base/error.h"
#include "formats/webp-encoder.h"

GBytes *
mien_webp_encode_exact(const MienImage *image, MienArea area, GError **error)
{
  g_propagate_error(error, mien_error_new_unsupported(NULL, "WebP output", "webp"));
  return NULL;
}

GBytes *
mien_webp_encode_lossy(const MienImage *image, MienArea area, int quality, GError **error)
{
  return mien_webp_encode_exact(image, area, error);
}
