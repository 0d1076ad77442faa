#include "raster/image.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "formats/png-file.h"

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
 * mien_image_new_from_path:
 * @path: (type filename): a PNG file
 * @error: return location for an error
 *
 * Reads a PNG file of any color type and depth.
 *
 * Returns: (transfer full): the image, or `NULL` on error
 */
MienImage *
mien_image_new_from_path(const char *path, GError **error)
{
  g_return_val_if_fail(path != NULL, NULL);

  g_autoptr(GBytes) png = mien_file_read(path, MIEN_MAX_IMAGE_FILE_BYTES, error);
  g_autofree char *name = g_filename_display_name(path);

  return png ? mien_png_decode(png, name, error) : NULL;
}

/**
 * mien_image_new_from_bytes:
 * @png: the contents of a PNG file
 * @error: return location for an error
 *
 * Reads a PNG file from memory.
 *
 * Returns: (transfer full): the image, or `NULL` on error
 */
MienImage *
mien_image_new_from_bytes(GBytes *png, GError **error)
{
  g_return_val_if_fail(png != NULL, NULL);

  return mien_png_decode(png, "image", error);
}

/**
 * mien_image_new_from_resource:
 * @resource_path: the path of a PNG file in a registered `GResource`
 * @error: return location for an error
 *
 * Reads a PNG file from a resource.
 *
 * Returns: (transfer full): the image, or `NULL` on error
 */
MienImage *
mien_image_new_from_resource(const char *resource_path, GError **error)
{
  g_return_val_if_fail(resource_path != NULL, NULL);

  g_autoptr(GBytes) png = mien_file_read_resource(resource_path, MIEN_MAX_IMAGE_FILE_BYTES, error);

  return png ? mien_png_decode(png, resource_path, error) : NULL;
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

/**
 * mien_image_encode:
 * @self: an image
 * @error: return location for an error
 *
 * Writes the image as a still PNG file in memory.
 *
 * Returns: (transfer full): the file's contents, or `NULL` on error
 */
GBytes *
mien_image_encode(const MienImage *self, GError **error)
{
  g_return_val_if_fail(self != NULL, NULL);

  return mien_png_encode(self, error);
}

/**
 * mien_image_save:
 * @self: an image
 * @path: (type filename): the file to write
 * @error: return location for an error
 *
 * Writes the image as a still PNG file, atomically.
 *
 * Returns: whether the file was written
 */
gboolean
mien_image_save(const MienImage *self, const char *path, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);
  g_return_val_if_fail(path != NULL, FALSE);

  g_autoptr(GBytes) png = mien_png_encode(self, error);

  return png && mien_file_write(path, png, error);
}

int
mien_image_side(double length, double scale)
{
  return (int)lround(fmax(length * scale, 1));
}

/* Returns the four bytes as they lie in memory. */
static guint32
straighten(guint32 word)
{
  guint32 alpha = word >> 24;
  guint32 rgba = alpha;

  if (alpha == 0)
    return word;
  for (int shift = 0; shift < 24; shift += 8) {
    guint32 value = word >> shift & 0xff;

    rgba |= (alpha == 255 ? value : (value * 255 + alpha / 2) / alpha & 0xff) << (shift + 8);
  }
  return GUINT32_TO_BE(rgba);
}

void
mien_pixels_straighten(guint8 *pixels, gsize length)
{
  guint32 last = 0;
  guint32 straight = 0;

  for (guint8 *pixel = pixels; pixel < pixels + length; pixel += MIEN_PIXEL_BYTES) {
    guint32 word;

    memcpy(&word, pixel, sizeof word);
    if (G_UNLIKELY(word != last)) {
      last = word;
      straight = straighten(word);
    }
    memcpy(pixel, &straight, sizeof straight);
  }
}
