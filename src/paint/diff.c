#include <mien/mien-diff.h>
#include <stdlib.h>
#include <string.h>

#include "paint/image.h"

/**
 * MienDiff:
 *
 * The result of comparing two images, pixel by pixel.
 *
 * A pixel differs if a channel, with straight alpha, is off by more than the tolerance. Two fully
 * transparent pixels are equal whatever their color. A pixel that only one image has differs.
 */
struct MienDiff {
  MienImage *expected, *actual;
  int width, height; /* enough for both */
  guint tolerance;
  guint pixel_count;
  guint largest;
};

G_DEFINE_BOXED_TYPE(MienDiff, mien_diff, mien_diff_ref, mien_diff_unref)

/* More than any tolerance allows. */
#define ABSENT 256U

static gboolean
has_pixel(const MienImage *image, int x, int y)
{
  return x < image->width && y < image->height;
}

static guint
difference_at(const MienDiff *self, int x, int y)
{
  if (!has_pixel(self->expected, x, y) || !has_pixel(self->actual, x, y))
    return has_pixel(self->expected, x, y) || has_pixel(self->actual, x, y) ? ABSENT : 0;

  const guint8 *expected = mien_image_pixel(self->expected, x, y);
  const guint8 *actual = mien_image_pixel(self->actual, x, y);
  int largest = 0;

  if (expected[3] == 0 && actual[3] == 0)
    return 0;
  for (int channel = 0; channel < MIEN_PIXEL_BYTES; channel++)
    largest = MAX(largest, abs(expected[channel] - actual[channel]));
  return (guint)largest;
}

/**
 * mien_diff_new:
 * @expected: the reference
 * @actual: the image to judge
 * @tolerance: how far a channel may be off, out of 255; see [const@DEFAULT_TOLERANCE]
 *
 * Compares two images.
 *
 * Returns: (transfer full): the result
 */
MienDiff *
mien_diff_new(MienImage *expected, MienImage *actual, guint tolerance)
{
  g_return_val_if_fail(expected != NULL, NULL);
  g_return_val_if_fail(actual != NULL, NULL);

  MienDiff *self = g_atomic_rc_box_new(MienDiff);

  *self = (MienDiff){
    .expected = mien_image_ref(expected),
    .actual = mien_image_ref(actual),
    .width = MAX(expected->width, actual->width),
    .height = MAX(expected->height, actual->height),
    .tolerance = MIN(tolerance, 255),
  };
  for (int y = 0; y < self->height; y++) {
    for (int x = 0; x < self->width; x++) {
      guint difference = difference_at(self, x, y);

      self->pixel_count += difference > self->tolerance;
      self->largest = MAX(self->largest, difference);
    }
  }
  return self;
}

/**
 * mien_diff_ref:
 * @self: a comparison
 *
 * Takes a reference.
 *
 * Returns: (transfer full): the comparison
 */
MienDiff *
mien_diff_ref(MienDiff *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_atomic_rc_box_acquire(self);
}

static void
diff_clear(gpointer data)
{
  MienDiff *self = data;

  mien_image_unref(self->expected);
  mien_image_unref(self->actual);
}

/**
 * mien_diff_unref:
 * @self: (transfer full): a comparison
 *
 * Drops a reference.
 */
void
mien_diff_unref(MienDiff *self)
{
  g_return_if_fail(self != NULL);

  g_atomic_rc_box_release_full(self, diff_clear);
}

/**
 * mien_diff_is_match:
 * @self: a comparison
 *
 * Tells whether the images have one size and no pixel differs.
 *
 * Returns: whether they match
 */
gboolean
mien_diff_is_match(const MienDiff *self)
{
  g_return_val_if_fail(self != NULL, FALSE);

  return self->pixel_count == 0;
}

/**
 * mien_diff_get_pixel_count:
 * @self: a comparison
 *
 * Counts the pixels that differ.
 *
 * Returns: the count
 */
guint
mien_diff_get_pixel_count(const MienDiff *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return self->pixel_count;
}

/**
 * mien_diff_get_largest_difference:
 * @self: a comparison
 *
 * Gets the largest difference in any channel, within the tolerance or not.
 *
 * Returns: the difference, from 0 to 255
 */
guint
mien_diff_get_largest_difference(const MienDiff *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return MIN(self->largest, 255);
}

/**
 * mien_diff_to_string:
 * @self: a comparison
 *
 * Describes the result for a person.
 *
 * Returns: (transfer full): one line of English
 */
char *
mien_diff_to_string(const MienDiff *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  if (mien_diff_is_match(self))
    return g_strdup("the images match");
  if (self->largest == ABSENT)
    return g_strdup_printf("the sizes differ: expected %d x %d, got %d x %d", self->expected->width,
                           self->expected->height, self->actual->width, self->actual->height);
  return g_strdup_printf("%u of %d pixels differ, by up to %u (tolerance %u)", self->pixel_count,
                         self->width * self->height, self->largest, self->tolerance);
}

static void
copy_pixel(guint8 *out, const MienImage *image, int x, int y)
{
  if (has_pixel(image, x, y))
    memcpy(out, mien_image_pixel(image, x, y), MIEN_PIXEL_BYTES);
}

/* Red where the images differ, over a pale copy of the expected one to find the place by. */
static void
mark_pixel(guint8 *out, const MienDiff *self, int x, int y)
{
  guint8 pixel[MIEN_PIXEL_BYTES] = { 0 };

  copy_pixel(pixel, self->expected, x, y);

  int darkness = 255 - (pixel[0] + pixel[1] + pixel[2]) / 3;
  guint8 pale = (guint8)(255 - darkness * pixel[3] / 255 / 4);
  gboolean differs = difference_at(self, x, y) > self->tolerance;

  out[0] = differs ? 255 : pale;
  out[1] = out[2] = differs ? 0 : pale;
  out[3] = 255;
}

/**
 * mien_diff_render:
 * @self: a comparison
 * @error: return location for an error
 *
 * Draws three panels side by side: expected, the differing pixels in red, and actual.
 *
 * Returns: (transfer full): the image, or `NULL` if there is not the memory
 */
MienImage *
mien_diff_render(const MienDiff *self, GError **error)
{
  g_return_val_if_fail(self != NULL, NULL);

  gsize panel_bytes = (gsize)self->width * MIEN_PIXEL_BYTES;
  guint8 *out;
  MienImage *panels = mien_image_allocate(3 * self->width, self->height, &out, error);

  for (int y = 0; panels && y < self->height; y++, out += 2 * panel_bytes) {
    for (int x = 0; x < self->width; x++, out += MIEN_PIXEL_BYTES) {
      copy_pixel(out, self->expected, x, y);
      mark_pixel(out + panel_bytes, self, x, y);
      copy_pixel(out + 2 * panel_bytes, self->actual, x, y);
    }
  }
  return panels;
}
