#include "formats/picture.h"

#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "formats/cairo-sink.h"
#include "formats/format.h"
#include "raster/pixel-sink.h"

/**
 * MienPicture:
 *
 * One finished frame, as immutable vector art. Any thread may draw or save it.
 */
G_DEFINE_BOXED_TYPE(MienPicture, mien_picture, mien_picture_ref, mien_picture_unref)

MienPicture *
mien_picture_new(MienScene *scene, double scale, const char *id_prefix, char *title, GError **error)
{
  g_autoptr(MienScene) owned = scene;
  g_autofree char *owned_title = title;
  double width = round(mien_scene_width(scene) * scale);
  double height = round(mien_scene_height(scene) * scale);

  if (MAX(width, height) > MIEN_MAX_OUTPUT_SIDE) {
    mien_fail(error, MIEN_ERROR_LIMIT, "%.0f x %.0f is over the limit of %d px a side", width,
              height, MIEN_MAX_OUTPUT_SIDE);
    return NULL;
  }

  MienPicture *self = g_atomic_rc_box_new(MienPicture);
  *self = (MienPicture){ g_steal_pointer(&owned), NULL, scale, g_strdup(id_prefix),
                         g_steal_pointer(&owned_title) };
  return self;
}

static MienScene *
copy_scene(const MienScene *scene, double width)
{
  MienScene *copy = mien_scene_new();

  mien_scene_begin_frame(copy, width, mien_scene_height(scene));
  mien_scene_add_scene(copy, scene, &MIEN_IDENTITY);
  mien_scene_end_frame(copy);
  return copy;
}

/**
 * mien_picture_new_auto_theme: (constructor)
 * @light: the picture for a light page, which also gives the title and the id prefix
 * @dark: the picture for a dark page
 * @error: return location for an error
 *
 * Joins two pictures into one whose SVG file follows the color scheme of the page that shows it.
 * Writing it in any other format is an error. [method@Picture.draw] and [method@Picture.render]
 * show @light.
 *
 * It is as wide as the wider of the two, since a theme can move the members of a stack.
 *
 * Returns: (transfer full): the picture, or `NULL` if the two differ in height or in scale
 *
 * Since: 1.1
 */
MienPicture *
mien_picture_new_auto_theme(const MienPicture *light, const MienPicture *dark, GError **error)
{
  g_return_val_if_fail(light != NULL, NULL);
  g_return_val_if_fail(dark != NULL, NULL);

  if (mien_scene_height(light->scene) != mien_scene_height(dark->scene) ||
      light->scale != dark->scale) {
    mien_fail(error, MIEN_ERROR_INVALID_VALUE,
              "the light and the dark picture must have the same height and scale");
    return NULL;
  }

  double width = fmax(mien_scene_width(light->scene), mien_scene_width(dark->scene));
  MienPicture *self = mien_picture_new(copy_scene(light->scene, width), light->scale,
                                       light->id_prefix, g_strdup(light->title), error);
  if (self) {
    self->dark = copy_scene(dark->dark ? dark->dark : dark->scene, width);
    mien_scene_note_missing(self->scene, mien_scene_missing(self->dark));
  }
  return self;
}

/**
 * mien_picture_ref:
 * @self: a picture
 *
 * Takes a reference.
 *
 * Returns: (transfer full): the picture
 */
MienPicture *
mien_picture_ref(MienPicture *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_atomic_rc_box_acquire(self);
}

static void
picture_clear(gpointer data)
{
  MienPicture *self = data;

  mien_scene_free(self->scene);
  g_clear_pointer(&self->dark, mien_scene_free);
  g_free(self->id_prefix);
  g_free(self->title);
}

/**
 * mien_picture_unref:
 * @self: (transfer full): a picture
 *
 * Drops a reference.
 */
void
mien_picture_unref(MienPicture *self)
{
  g_return_if_fail(self != NULL);

  g_atomic_rc_box_release_full(self, picture_clear);
}

/**
 * mien_picture_get_width:
 * @self: a picture
 *
 * Gets the width before any scale.
 *
 * Returns: the width in logical pixels
 */
int
mien_picture_get_width(const MienPicture *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return (int)mien_scene_width(self->scene);
}

/**
 * mien_picture_get_height:
 * @self: a picture
 *
 * Gets the height before any scale.
 *
 * Returns: the height in logical pixels
 */
int
mien_picture_get_height(const MienPicture *self)
{
  g_return_val_if_fail(self != NULL, 0);

  return (int)mien_scene_height(self->scene);
}

/**
 * mien_picture_get_missing_characters:
 * @self: a picture
 *
 * Gets the characters of the picture's text that no font has. They are drawn as boxes.
 *
 * Returns: each of them once, as UTF-8; the empty string if there are none
 *
 * Since: 1.1
 */
const char *
mien_picture_get_missing_characters(const MienPicture *self)
{
  g_return_val_if_fail(self != NULL, "");

  return mien_scene_missing(self->scene);
}

/**
 * mien_picture_draw:
 * @self: a picture
 * @cr: any Cairo context
 *
 * Draws the picture at the origin, one user unit to a logical pixel. The context's state and
 * current path stay as they were.
 */
void
mien_picture_draw(const MienPicture *self, cairo_t *cr)
{
  g_return_if_fail(self != NULL);
  g_return_if_fail(cr != NULL);

  mien_cairo_draw_scene(cr, self->scene, 0, 0);
}

/**
 * mien_picture_render:
 * @self: a picture
 * @error: return location for an error
 *
 * Turns the picture into pixels, at its canvas's scale.
 *
 * Returns: (transfer full): the image, or `NULL` if there is not the memory
 */
MienImage *
mien_picture_render(const MienPicture *self, GError **error)
{
  g_return_val_if_fail(self != NULL, NULL);

  return mien_pixel_sink_render(self->scene, self->scale, error);
}

static GBytes *
encode(const MienPicture *self, const MienFileFormat *format, GError **error)
{
  if (self->dark && !mien_file_format_check_auto_theme(format, error))
    return NULL;
  return format->encode(self, error);
}

/**
 * mien_picture_encode:
 * @self: a picture
 * @format: the file format
 * @error: return location for an error
 *
 * Writes the picture as a file in memory.
 *
 * Returns: (transfer full): the file's contents, or `NULL` on error
 */
GBytes *
mien_picture_encode(const MienPicture *self, MienPictureFormat format, GError **error)
{
  g_return_val_if_fail(self != NULL, NULL);

  g_autoptr(GPtrArray) formats = mien_file_formats_list(MIEN_STILL_FORMATS);

  g_return_val_if_fail((guint)format < formats->len, NULL);
  return encode(self, formats->pdata[format], error);
}

/**
 * mien_picture_save:
 * @self: a picture
 * @path: (type filename): the file to write, ending in `.png`, `.svg`, `.pdf` or `.webp`
 * @error: return location for an error
 *
 * Writes the picture to a file, atomically: a failure leaves an old file whole, and no new one.
 *
 * Returns: whether the file was written
 */
gboolean
mien_picture_save(const MienPicture *self, const char *path, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);
  g_return_val_if_fail(path != NULL, FALSE);

  g_autoptr(GPtrArray) formats = mien_file_formats_list(MIEN_STILL_FORMATS);
  const MienFileFormat *format = mien_file_formats_for_path(formats, path, error);
  g_autoptr(GBytes) bytes = format ? encode(self, format, error) : NULL;

  return bytes && mien_file_write(path, bytes, error);
}
