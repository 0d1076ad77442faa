#include "raster/image.h"

#include <math.h>

#include "base/error.h"
#include "base/limit.h"
#include "raster/span.h"

/**
 * MienImage:
 *
 * Immutable pixels: 8-bit sRGB red, green, blue and straight alpha, in rows with no padding.
 *
 * An animated PNG gives its default image. [struct@Diff] compares its other frames too.
 */
G_DEFINE_BOXED_TYPE(MienImage, mien_image, mien_image_ref, mien_image_unref)

static gsize
byte_count(int width, int height)
{
  return (gsize)width * (gsize)height * MIEN_PIXEL_BYTES;
}

static MienImage *
image_take(int width, int height, GBytes *pixels)
{
  MienImage *self = g_atomic_rc_box_new(MienImage);

  *self = (MienImage){ .width = width, .height = height, .pixels = pixels };
  return self;
}

MienImage *
mien_image_allocate(int width, int height, guint8 **pixels, GError **error)
{
  *pixels = g_try_malloc0(byte_count(width, height));
  if (!*pixels) {
    mien_fail(error, MIEN_ERROR_LIMIT, "not enough memory for %d x %d pixels", width, height);
    return NULL;
  }
  return image_take(width, height, g_bytes_new_take(*pixels, byte_count(width, height)));
}

/**
 * mien_image_new:
 * @width: the width, from 1 to 16384
 * @height: the height, from 1 to 16384
 * @pixels: four bytes a pixel, as [struct@Image] describes
 * @error: return location for an error
 *
 * Wraps pixels from elsewhere, such as a screenshot to compare with a golden image.
 *
 * Returns: (transfer full): the image, or `NULL` if the sizes do not agree
 */
MienImage *
mien_image_new(int width, int height, GBytes *pixels, GError **error)
{
  g_return_val_if_fail(pixels != NULL, NULL);

  if (!mien_check_range("the width", width, 1, MIEN_MAX_INPUT_SIDE, error) ||
      !mien_check_range("the height", height, 1, MIEN_MAX_INPUT_SIDE, error))
    return NULL;
  if (g_bytes_get_size(pixels) != byte_count(width, height)) {
    mien_fail(error, MIEN_ERROR_INVALID_VALUE,
              "%d x %d pixels are %" G_GSIZE_FORMAT " bytes, not %" G_GSIZE_FORMAT, width, height,
              byte_count(width, height), g_bytes_get_size(pixels));
    return NULL;
  }
  return image_take(width, height, g_bytes_ref(pixels));
}

/**
 * mien_image_ref:
 * @self: an image
 *
 * Takes a reference.
 *
 * Returns: (transfer full): the image
 */
MienImage *
mien_image_ref(MienImage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_atomic_rc_box_acquire(self);
}

static void
image_clear(gpointer data)
{
  MienImage *self = data;

  g_bytes_unref(self->pixels);
  g_bytes_unref(self->apng);
}

/**
 * mien_image_unref:
 * @self: (transfer full): an image
 *
 * Drops a reference.
 */
void
mien_image_unref(MienImage *self)
{
  g_return_if_fail(self != NULL);

  g_atomic_rc_box_release_full(self, image_clear);
}

/**
 * mien_image_get_width:
 * @self: an image
 *
 * Gets the width.
 *
 * Returns: the width in pixels
 */
int
mien_image_get_width(const MienImage *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return self->width;
}

/**
 * mien_image_get_height:
 * @self: an image
 *
 * Gets the height.
 *
 * Returns: the height in pixels
 */
int
mien_image_get_height(const MienImage *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return self->height;
}

/**
 * mien_image_get_pixels:
 * @self: an image
 *
 * Gets the pixels. Their layout is `GDK_MEMORY_R8G8B8A8`, with a stride of four times the width.
 *
 * Returns: (transfer none): the pixels
 */
GBytes *
mien_image_get_pixels(const MienImage *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return self->pixels;
}

int
mien_image_side(double length, double scale)
{
  return (int)lround(fmax(length * scale, 1));
}

void
mien_pixels_straighten(guint8 *pixels, gsize length)
{
  mien_span_fastest_kernels()->straighten(pixels, length / MIEN_PIXEL_BYTES);
}
