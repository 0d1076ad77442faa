#include "golden/diff.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/apng.h"

/**
 * MienDiff:
 *
 * The result of comparing what can be seen of two images, pixel by pixel.
 *
 * The difference of two pixels is the most that a channel is off when both lie on black, or both on
 * white. No other background shows more. They differ if that is over the tolerance, and so does a
 * pixel that only one image has.
 *
 * Animated PNG files are compared at every moment, and the result is that of the worst one.
 */
G_DEFINE_BOXED_TYPE(MienDiff, mien_diff, mien_diff_ref, mien_diff_unref)

/* More than any tolerance allows. */
#define ABSENT 256U
/* Frames that end this close together, in seconds, end at one time. */
#define TIME_TOLERANCE 0.001

static const guint8 RED[MIEN_PIXEL_BYTES] = { 255, 0, 0, 255 };

static gboolean
has_pixel(const MienImage *image, int x, int y)
{
  return x < image->width && y < image->height;
}

static int
on_black(const guint8 *pixel, int channel)
{
  return (pixel[channel] * pixel[3] + 127) / 255;
}

static guint
visible_difference(const guint8 *a, const guint8 *b)
{
  int largest = 0;

  if (memcmp(a, b, MIEN_PIXEL_BYTES) == 0)
    return 0;
  for (int channel = 0; channel < 3; channel++) {
    int black = on_black(a, channel) - on_black(b, channel);
    int white = black - (a[3] - b[3]);

    largest = MAX(largest, MAX(abs(black), abs(white)));
  }
  return (guint)largest;
}

guint
mien_diff_get_difference_at(const MienDiff *self, int x, int y)
{
  if (!has_pixel(self->expected, x, y) || !has_pixel(self->actual, x, y))
    return has_pixel(self->expected, x, y) || has_pixel(self->actual, x, y) ? ABSENT : 0;
  return visible_difference(mien_image_pixel(self->expected, x, y),
                            mien_image_pixel(self->actual, x, y));
}

/* Counts the pixels that differ where both images are, and notes the largest difference. */
static guint
compare_pixels(MienDiff *self, const MienImage *expected, const MienImage *actual)
{
  gsize length = (gsize)MIN(expected->width, actual->width) * MIEN_PIXEL_BYTES;
  guint count = 0;

  for (int y = 0; y < MIN(expected->height, actual->height); y++) {
    const guint8 *a = mien_image_pixel(expected, 0, y);
    const guint8 *b = mien_image_pixel(actual, 0, y);

    if (memcmp(a, b, length) == 0)
      continue;
    for (gsize i = 0; i < length; i += MIEN_PIXEL_BYTES) {
      guint difference = visible_difference(a + i, b + i);

      count += difference > self->tolerance;
      self->largest = MAX(self->largest, difference);
    }
  }
  return count;
}

/* Counts the pixels that only one image has. */
static guint
count_unshared(const MienImage *a, const MienImage *b)
{
  int shared = MIN(a->width, b->width) * MIN(a->height, b->height);

  return (guint)(a->width * a->height + b->width * b->height - 2 * shared);
}

static gboolean
replace_by_copy(MienImage **image, const MienImage *frame, GError **error)
{
  guint8 *pixels;
  MienImage *copy = mien_image_allocate(frame->width, frame->height, &pixels, error);

  if (!copy)
    return FALSE;
  memcpy(pixels, mien_image_pixel(frame, 0, 0), g_bytes_get_size(frame->pixels));
  mien_image_unref(*image);
  *image = copy;
  return TRUE;
}

static gboolean
keep_if_worst(MienDiff *self, const MienApngFrame *expected, const MienApngFrame *actual,
              GError **error)
{
  guint count = compare_pixels(self, expected->image, actual->image);

  if (count <= self->pixel_count)
    return TRUE;
  self->pixel_count = count;
  self->time = MAX(expected->start, actual->start);
  return replace_by_copy(&self->expected, expected->image, error) &&
         replace_by_copy(&self->actual, actual->image, error);
}

/* The last frame stays for as long as the other animation goes on. */
static gboolean
ends_first(const MienApngFrame *frame, const MienApngFrame *other)
{
  return !frame->is_last && (other->is_last || frame->end <= other->end + TIME_TOLERANCE);
}

static char *
compare_timing(const MienApngFrame *expected, const MienApngFrame *actual)
{
  if (fabs(expected->end - actual->end) > TIME_TOLERANCE)
    return g_strdup_printf("the lengths differ: expected %.0f ms, got %.0f ms",
                           expected->end * 1000, actual->end * 1000);
  if (expected->plays != actual->plays)
    return g_strdup_printf("the counts of plays differ: expected %u, got %u (0 is a loop)",
                           expected->plays, actual->plays);
  return NULL;
}

/* This goes by time, since some programs join frames that are the same. */
static gboolean
compare_frames(MienDiff *self, GError **error)
{
  gboolean both_move = self->expected->apng && self->actual->apng;
  g_autoptr(MienApngFrame) a = mien_apng_open(self->expected, "the expected image");
  g_autoptr(MienApngFrame) b = mien_apng_open(self->actual, "the actual image");

  while (!a->is_last || !b->is_last) {
    gboolean a_ends = ends_first(a, b);
    gboolean b_ends = ends_first(b, a);

    if ((a_ends && !mien_apng_advance(a, error)) || (b_ends && !mien_apng_advance(b, error)) ||
        !keep_if_worst(self, a, b, error))
      return FALSE;
  }
  if (both_move)
    self->mismatch = compare_timing(a, b);
  return TRUE;
}

static gboolean
is_same_apng(const MienImage *a, const MienImage *b)
{
  return a->apng && b->apng && g_bytes_equal(a->apng, b->apng);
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
  g_autoptr(GError) unread = NULL;

  *self = (MienDiff){
    .expected = mien_image_ref(expected),
    .actual = mien_image_ref(actual),
    .width = MAX(expected->width, actual->width),
    .height = MAX(expected->height, actual->height),
    .tolerance = MIN(tolerance, 255),
  };

  guint unshared = count_unshared(expected, actual);

  self->pixel_count = compare_pixels(self, expected, actual) + unshared;
  if (unshared > 0) {
    self->largest = 255;
    self->mismatch =
        g_strdup_printf("the sizes differ: expected %d x %d, got %d x %d", expected->width,
                        expected->height, actual->width, actual->height);
  } else if (!is_same_apng(expected, actual) && !compare_frames(self, &unread)) {
    self->mismatch = g_strdup(unread->message);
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
  g_free(self->mismatch);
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

gboolean
mien_diff_is_within(const MienDiff *self, guint max_pixels)
{
  return !self->mismatch && self->pixel_count <= max_pixels;
}

/**
 * mien_diff_is_match:
 * @self: a comparison
 *
 * Tells whether the images have one size and one timing, and no pixel differs.
 *
 * Returns: whether they match
 */
gboolean
mien_diff_is_match(const MienDiff *self)
{
  g_return_val_if_fail(self != NULL, FALSE);

  return mien_diff_is_within(self, 0);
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
 * Gets the largest difference that can be seen, within the tolerance or not.
 *
 * Returns: the difference, from 0 to 255
 */
guint
mien_diff_get_largest_difference(const MienDiff *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return self->largest;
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
  if (self->mismatch)
    return g_strdup(self->mismatch);

  g_autofree char *when = self->time > 0 ? g_strdup_printf(" at %.0f ms", self->time * 1000) : NULL;
  return g_strdup_printf("%u of %d pixels differ%s, by up to %u (tolerance %u)", self->pixel_count,
                         self->width * self->height, when ? when : "", self->largest,
                         self->tolerance);
}

static void
copy_pixel(guint8 *out, const MienImage *image, int x, int y)
{
  if (has_pixel(image, x, y))
    memcpy(out, mien_image_pixel(image, x, y), MIEN_PIXEL_BYTES);
}

static void
make_pale(guint8 *out, const guint8 *pixel)
{
  int darkness = 255 - (pixel[0] + pixel[1] + pixel[2]) / 3;

  memset(out, 255 - darkness * pixel[3] / 255 / 4, 3);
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
      if (mien_diff_get_difference_at(self, x, y) > self->tolerance)
        memcpy(out + panel_bytes, RED, sizeof RED);
      else
        make_pale(out + panel_bytes, out);
      copy_pixel(out + 2 * panel_bytes, self->actual, x, y);
    }
  }
  return panels;
}

gboolean
mien_image_is_diff_panels(const MienImage *image)
{
  int width = image->width / 3;
  gboolean has_red = FALSE;

  if (image->width % 3 != 0)
    return FALSE;
  for (int y = 0; y < image->height; y++) {
    for (int x = 0; x < width; x++) {
      const guint8 *left = mien_image_pixel(image, x, y);
      const guint8 *middle = mien_image_pixel(image, width + x, y);
      const guint8 *right = mien_image_pixel(image, 2 * width + x, y);
      /* A clear pixel may be one that the smaller image lacks. */
      gboolean may_differ = left[3] == 0 || memcmp(left, right, MIEN_PIXEL_BYTES) != 0;
      guint8 pale[MIEN_PIXEL_BYTES];

      make_pale(pale, left);
      if (may_differ && memcmp(middle, RED, sizeof RED) == 0)
        has_red = TRUE;
      else if (memcmp(middle, pale, sizeof pale) != 0)
        return FALSE;
    }
  }
  return has_red;
}
