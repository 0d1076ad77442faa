/* What the container of a PNG, JPEG or WebP file says, without decoding a pixel. gdk-pixbuf takes a
 * file that is cut short for whole, and its WebP loader cannot be stopped after the header. */
#pragma once

#include <glib.h>

typedef enum {
  MIEN_IMAGE_PNG,
  MIEN_IMAGE_JPEG,
  MIEN_IMAGE_WEBP,
  MIEN_IMAGE_UNKNOWN,
} MienImageType;

typedef struct {
  int x, y, width, height;
} MienImageRectangle;

typedef struct {
  MienImageType type;
  int width, height;        /* as it is stored */
  int orientation;          /* EXIF's, from 1 to 8 */
  GBytes *still;            /* the file, or a file of an animated WebP's first frame alone */
  MienImageRectangle frame; /* where that lies in the picture */
} MienImageHeader;

/* Fails for any other type, for a side over the limit, and for a JPEG or WebP that is cut short. */
gboolean mien_image_header_read(MienImageHeader *header, GBytes *file, const char *source,
                                GError **error);
void mien_image_header_clear(MienImageHeader *header);

/* By its first bytes. */
MienImageType mien_image_type_of(GBytes *file);
/* "PNG", "JPEG" or "WebP". */
const char *mien_image_type_name(MienImageType type);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienImageHeader, mien_image_header_clear)
