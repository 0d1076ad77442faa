#include "bodies/image/photo.h"

#include <string.h>

#include "raster/reducer.h"
#include "scene/texture.h"

/* A soft shadow is no part of the subject. */
#define OPAQUE_ALPHA 128

/* A tall picture loses this share of its spare height at the top, and no more than this share of
 * its width, since a head is near the top. */
#define TOP_SHARE 0.2
#define MOST_TOP_CUT 0.1
/* A picture that is round already has a soft edge, which the disc stays inside. */
#define ROUND_INSET 0.985
#define LEAST_COVER 0.99
#define OBLONG 1.1
/* A bust has at least this share of its width along the bottom, and half as much at the top. */
#define BUST_BASE 0.3
#define HEAD_SHARE 0.3
/* These are shares of the disc's diameter. */
#define BUST_HEADROOM 0.1
#define BUST_WIDTH 0.9
#define WHOLE_FILL 0.86

static const MienPoint UNIT_SQUARE[] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };
static const guint32 TRIANGLES[] = { 0, 1, 2, 0, 2, 3 };

/* What is opaque in a picture. */
typedef struct {
  const guint8 *pixels;
  int width, height;
  MienBox bounds;
  MienColor edge;
} Subject;

static const guint8 *
pixel_at(const Subject *subject, int x, int y)
{
  return subject->pixels + ((gssize)y * subject->width + x) * MIEN_PIXEL_BYTES;
}

static gboolean
is_opaque(const Subject *subject, int x, int y)
{
  return x >= 0 && y >= 0 && x < subject->width && y < subject->height &&
         pixel_at(subject, x, y)[3] >= OPAQUE_ALPHA;
}

static gboolean
is_on_outline(const Subject *subject, int x, int y)
{
  return is_opaque(subject, x, y) &&
         !(is_opaque(subject, x - 1, y) && is_opaque(subject, x + 1, y) &&
           is_opaque(subject, x, y - 1) && is_opaque(subject, x, y + 1));
}

static Subject
find_subject(const MienImage *image)
{
  Subject subject = { mien_image_pixel(image, 0, 0), image->width, image->height,
                      .bounds = MIEN_BOX_EMPTY };
  double count = 0;

  for (int y = 0; y < subject.height; y++) {
    for (int x = 0; x < subject.width; x++) {
      if (!is_on_outline(&subject, x, y))
        continue;

      const guint8 *pixel = pixel_at(&subject, x, y);
      MienColor color = { pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, 1 };
      subject.edge = mien_color_mix(subject.edge, color, 1 / ++count);
      mien_box_add(&subject.bounds, mien_point(x + 0.5, y + 0.5), 0.5);
    }
  }
  if (count == 0)
    subject.bounds = (MienBox){ 0, 0, subject.width, subject.height };
  return subject;
}

/* Of the opaque pixels in some rows. */
typedef struct {
  double width;  /* in a row, on average */
  double middle; /* their mean x */
} Band;

static Band
measure_band(const Subject *subject, double top, double bottom)
{
  double count = 0;
  double sum = 0;

  for (int y = (int)top; y < (int)ceil(bottom); y++) {
    for (int x = 0; x < subject->width; x++) {
      if (is_opaque(subject, x, y)) {
        count++;
        sum += x + 0.5;
      }
    }
  }
  return (Band){ count / (ceil(bottom) - floor(top)), sum / fmax(count, 1) };
}

static gboolean
covers(const Subject *subject, MienCrop crop)
{
  double count = 0;
  double covered = 0;

  for (int y = (int)(crop.centre.y - crop.radius); y < (int)ceil(crop.centre.y + crop.radius);
       y++) {
    double across = y + 0.5 - crop.centre.y;
    double half = sqrt(fmax(crop.radius * crop.radius - across * across, 0));

    for (long x = lround(crop.centre.x - half); x < lround(crop.centre.x + half); x++) {
      count++;
      covered += is_opaque(subject, (int)x, y);
    }
  }
  return covered >= LEAST_COVER * count;
}

static MienCrop
crop_inside(MienBox box)
{
  double side = fmin(mien_box_width(box), mien_box_height(box));
  double cut = fmin(TOP_SHARE * (mien_box_height(box) - side), MOST_TOP_CUT * side);

  return (MienCrop){ mien_point(mien_box_centre(box).x, box.top + cut + side / 2), side / 2 };
}

static MienCrop
crop_around(const Subject *subject, double fill)
{
  MienPoint centre = mien_box_centre(subject->bounds);
  double square = 0;

  for (int y = 0; y < subject->height; y++) {
    double down = fabs(y + 0.5 - centre.y) + 0.5;

    for (int x = 0; x < subject->width; x++) {
      double across = fabs(x + 0.5 - centre.x) + 0.5;

      if (is_opaque(subject, x, y))
        square = MAX(square, across * across + down * down);
    }
  }
  return (MienCrop){ centre, (square > 0 ? sqrt(square) : mien_length(centre.x, centre.y)) / fill };
}

/* A figure that the picture's bottom edge cuts off, and so the disc must too. */
static gboolean
is_bust(const Subject *subject)
{
  MienBox box = subject->bounds;
  double base = measure_band(subject, subject->height - 1, subject->height).width;

  return base >= BUST_BASE * mien_box_width(box) &&
         measure_band(subject, box.top, box.top + 1).width < base / 2;
}

static MienCrop
crop_bust(const Subject *subject)
{
  MienBox box = subject->bounds;
  double side = fmin(mien_box_height(box) / (1 - BUST_HEADROOM), mien_box_width(box) / BUST_WIDTH);
  Band head = measure_band(subject, box.top, box.top + HEAD_SHARE * side);

  return (MienCrop){ mien_point(head.middle, box.top + (0.5 - BUST_HEADROOM) * side), side / 2 };
}

static void
choose_crops(MienPhoto *photo, const MienImage *image)
{
  Subject subject = find_subject(image);
  MienBox box = subject.bounds;
  MienCrop inside = crop_inside(box);
  gboolean has_corner = is_opaque(&subject, (int)box.left, (int)box.top);
  /* An oval logo covers the circle in its middle too, but would lose its ends. */
  gboolean is_oblong = fmax(mien_box_width(box), mien_box_height(box)) > OBLONG * 2 * inside.radius;

  if (!has_corner)
    inside.radius *= ROUND_INSET;
  photo->edge = subject.edge;
  photo->is_cut_out = (is_oblong && !has_corner) || !covers(&subject, inside);
  photo->whole = crop_around(&subject, photo->is_cut_out ? WHOLE_FILL : 1);
  if (!photo->is_cut_out)
    photo->usual = inside;
  else
    photo->usual = is_bust(&subject) ? crop_bust(&subject) : photo->whole;
}

static MienMeshSet *
new_meshes(void)
{
  MienMeshSet *set = mien_mesh_set_new(2, 0, G_N_ELEMENTS(UNIT_SQUARE));

  memcpy(set->uvs, UNIT_SQUARE, sizeof UNIT_SQUARE);
  for (guint i = 0; i < set->mesh_count; i++)
    set->meshes[i] = (MienMesh){ .vertex_count = set->vertex_count,
                                 .indices = g_memdup2(TRIANGLES, sizeof TRIANGLES),
                                 .index_count = G_N_ELEMENTS(TRIANGLES),
                                 .is_double_sided = TRUE };
  set->meshes[1].blending =
      (MienBlending){ .color_mode = MIEN_COLOR_MODE_COLOR, .alpha_mode = MIEN_ALPHA_MODE_ATOP };
  return set;
}

MienPhoto *
mien_photo_new(const MienImage *image, GError **error)
{
  int divisor = mien_side_divisor(MIN(image->width, image->height), MIEN_PHOTO_SIDE);
  g_auto(MienReducer) reducer = { 0 };

  if (divisor > 1) {
    if (!mien_reducer_init(&reducer, image->width, image->height, divisor, error))
      return NULL;
    for (int y = 0; y < image->height; y++)
      mien_reducer_add_row(&reducer, mien_image_pixel(image, 0, y));
    image = reducer.image;
  }

  MienTexture *texture =
      mien_texture_new(mien_image_pixel(image, 0, 0), image->width, image->height, error);
  if (!texture)
    return NULL;

  MienPhoto *photo = g_new(MienPhoto, 1);
  *photo = (MienPhoto){
    .width = image->width,
    .height = image->height,
    .meshes = new_meshes(),
    .textures = g_ptr_array_new_with_free_func((GDestroyNotify)mien_texture_unref),
  };
  g_ptr_array_add(photo->textures, texture);
  choose_crops(photo, image);
  return photo;
}

void
mien_photo_free(MienPhoto *photo)
{
  mien_mesh_set_unref(photo->meshes);
  g_ptr_array_unref(photo->textures);
  g_free(photo);
}

GBytes *
mien_photo_encode(const MienPhoto *photo, GError **error)
{
  const MienMipmap *mipmap = mien_texture_mipmaps(photo->textures->pdata[0]);
  gsize row_bytes = (gsize)mipmap->width * MIEN_PIXEL_BYTES;
  guint8 *pixels;
  g_autoptr(MienImage) image = mien_image_allocate(mipmap->width, mipmap->height, &pixels, error);

  if (!image)
    return NULL;
  for (gssize y = 0; y < mipmap->height; y++)
    memcpy(pixels + (gsize)y * row_bytes, mipmap->texels + y * mipmap->stride, row_bytes);
  mien_pixels_straighten(pixels, g_bytes_get_size(image->pixels));
  return mien_image_encode(image, error);
}
