/* In place of pixbuf.c, in a build without gdk-pixbuf. */
#include "base/error.h"
#include "formats/pixbuf.h"

MienImage *
mien_pixbuf_decode(const MienImageHeader *header, int divisor, const char *source, GError **error)
{
  g_propagate_error(error, mien_error_new_unsupported(source, "JPEG and WebP pictures", "pixbuf"));
  return NULL;
}
