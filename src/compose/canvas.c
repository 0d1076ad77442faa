#include "compose/canvas.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/number.h"
#include "character/character.h"
#include "compose/describe.h"
#include "face/color-spec.h"
#include "formats/picture.h"

#define DEFAULT_SIZE 128
/* The share of a circle's diameter at which a body and its corner effect are inside it. */
#define SQUARE_IN_CIRCLE 0.76

/**
 * MienCanvas:
 *
 * How a still is framed: its size, scale, padding and background. The default is 128 px, with no
 * padding, on nothing. A setter that fails leaves the canvas as it was.
 */
G_DEFINE_BOXED_TYPE(MienCanvas, mien_canvas, mien_canvas_copy, mien_canvas_free)

/**
 * mien_canvas_new:
 *
 * Makes the default canvas.
 *
 * Returns: (transfer full): the canvas
 */
MienCanvas *
mien_canvas_new(void)
{
  return mien_canvas_copy(&(MienCanvas){ .size = DEFAULT_SIZE, .scale = 1 });
}

/**
 * mien_canvas_copy:
 * @self: a canvas
 *
 * Copies a canvas.
 *
 * Returns: (transfer full): the copy
 */
MienCanvas *
mien_canvas_copy(const MienCanvas *self)
{
  g_return_val_if_fail(self != NULL, NULL);

  return g_memdup2(self, sizeof *self);
}

/**
 * mien_canvas_free:
 * @self: (transfer full) (nullable): a canvas
 *
 * Frees a canvas.
 */
void
mien_canvas_free(MienCanvas *self)
{
  g_free(self);
}

gboolean
mien_check_side(const char *what, int side, GError **error)
{
  if (side > MIEN_MAX_OUTPUT_SIDE)
    return mien_fail(error, MIEN_ERROR_LIMIT, "%s of %d is over the limit of %d px", what, side,
                     MIEN_MAX_OUTPUT_SIDE);
  return mien_check_range(what, side, 1, MIEN_MAX_OUTPUT_SIDE, error);
}

/**
 * mien_canvas_set_size:
 * @self: a canvas
 * @size: the side in logical pixels, padding included, from 1 to 8192
 * @error: return location for an error
 *
 * Sets the size. A small character is drawn more simply and boldly, not only smaller.
 *
 * Returns: whether it was taken
 */
gboolean
mien_canvas_set_size(MienCanvas *self, int size, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);

  if (!mien_check_side("the size", size, error))
    return FALSE;
  self->size = size;
  return TRUE;
}

/**
 * mien_canvas_set_scale:
 * @self: a canvas
 * @scale: device pixels to a logical one, from 1 to 64
 * @error: return location for an error
 *
 * Makes files larger without changing what they show. Size 24 at scale 2 is the 24 px drawing in
 * 48 pixels, for a dense screen.
 *
 * Returns: whether it was taken
 */
gboolean
mien_canvas_set_scale(MienCanvas *self, double scale, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);

  if (!mien_check_range("the scale", scale, 1, MIEN_MAX_SCALE, error))
    return FALSE;
  self->scale = scale;
  return TRUE;
}

/**
 * mien_canvas_set_padding:
 * @self: a canvas
 * @padding: logical pixels to keep free on each side
 * @error: return location for an error
 *
 * Sets the padding, which comes out of the size.
 *
 * Returns: whether it was taken
 */
gboolean
mien_canvas_set_padding(MienCanvas *self, double padding, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);

  if (!mien_check_range("the padding", padding, 0, MIEN_MAX_OUTPUT_SIDE / 2.0, error))
    return FALSE;
  self->padding = padding;
  return TRUE;
}

/**
 * mien_canvas_set_background:
 * @self: a canvas
 * @color: (nullable): a CSS color or a gradient of two, or `NULL` or `none` for no background
 * @error: return location for an error
 *
 * Sets the background. Names are those of CSS, not of the palette.
 *
 * Returns: whether it was taken
 */
gboolean
mien_canvas_set_background(MienCanvas *self, const char *color, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);

  gboolean has_background = color && g_ascii_strcasecmp(color, "none") != 0;

  if (has_background && !mien_color_spec_parse(color, FALSE, &self->background, error))
    return FALSE;
  self->has_background = has_background;
  return TRUE;
}

/**
 * mien_canvas_set_circle:
 * @self: a canvas
 * @circle: whether the canvas is round
 *
 * Makes the background a disc, and shrinks the character to fit in it. Without a background, this
 * gives a still that a site can crop to a circle.
 */
void
mien_canvas_set_circle(MienCanvas *self, gboolean circle)
{
  g_return_if_fail(self != NULL);

  self->is_circle = circle;
}

/**
 * mien_canvas_set_id_prefix:
 * @self: a canvas
 * @prefix: (nullable): a letter, then up to 63 letters, digits, `-` and `_`
 * @error: return location for an error
 *
 * Sets the start of every id in an SVG file. Only gradients have ids, and those never clash. But
 * two copies of one picture in a page share theirs, and if the first copy is not displayed, the
 * second shows each gradient as its middle color.
 *
 * Returns: whether it was taken
 */
gboolean
mien_canvas_set_id_prefix(MienCanvas *self, const char *prefix, GError **error)
{
  g_return_val_if_fail(self != NULL, FALSE);

  const char *text = prefix ? prefix : "";
  gsize length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");

  if (*text && (text[length] || length >= sizeof self->id_prefix || !g_ascii_isalpha(*text))) {
    g_autofree char *quoted = mien_quote(text);

    return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                     "%s is not an id prefix: use a letter, then up to %d letters, digits, '-' "
                     "and '_'",
                     quoted, MIEN_MAX_NAME_BYTES - 1);
  }
  g_strlcpy(self->id_prefix, text, sizeof self->id_prefix);
  return TRUE;
}

gboolean
mien_canvas_check_padding(const MienCanvas *self, double side, GError **error)
{
  if (side - 2 * self->padding >= 1)
    return TRUE;
  return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "a padding of %s leaves nothing of %s px",
                   mien_number_text(self->padding).text, mien_number_text(side).text);
}

gboolean
mien_canvas_view(const MienCanvas *self, MienView *view, GError **error)
{
  double free_size = self->size - 2 * self->padding;

  if (!mien_canvas_check_padding(self, self->size, error))
    return FALSE;

  /* A margin of whole device pixels keeps the pixel series sharp. */
  double pixels = round(self->size * self->scale);
  double scale = pixels / self->size;
  double margin = (self->size - free_size * (self->is_circle ? SQUARE_IN_CIRCLE : 1)) / 2;
  double margin_pixels = fmin(ceil(margin * scale - 1e-9), floor((pixels - 1) / 2));
  *view = (MienView){ self->size - 2 * margin_pixels / scale, scale,
                      self->is_circle ? free_size / 2 : 0 };
  return TRUE;
}

static void
draw_background(const MienCanvas *self, MienScene *scene)
{
  MienBox box = { 0, 0, mien_scene_width(scene), self->size };
  MienPaint paint = mien_color_spec_paint(&self->background, box);
  MienPath *path = mien_scene_scratch(scene);

  if (self->is_circle && box.right > box.bottom)
    mien_path_add_round_box(path, box, self->size / 2.0);
  else if (self->is_circle)
    mien_path_add_ellipse(path, mien_box_centre(box), self->size / 2.0, self->size / 2.0);
  else
    mien_path_add_box(path, box);
  mien_scene_draw(scene, mien_path_view(path), &MIEN_IDENTITY, mien_style_fill(paint, 1));
}

MienPicture *
mien_canvas_frame(const MienCanvas *self, const MienScene *subject, char *title, GError **error)
{
  double margin = (self->size - mien_scene_height(subject)) / 2;
  double extra_width = ceil(mien_scene_width(subject) - mien_scene_height(subject) - 1e-9);

  if (!self->has_background && margin == 0 && mien_scene_width(subject) == self->size)
    return mien_picture_new(mien_scene_copy(subject), self->scale, self->id_prefix, title, error);

  MienMatrix centred = mien_matrix_move(MIEN_IDENTITY, margin, margin);
  MienScene *scene = mien_scene_new();

  mien_scene_begin_frame(scene, self->size + extra_width, self->size);
  if (self->has_background)
    draw_background(self, scene);
  mien_scene_add_scene(scene, subject, &centred);
  mien_scene_end_frame(scene);
  return mien_picture_new(scene, self->scale, self->id_prefix, title, error);
}

/**
 * mien_character_snapshot:
 * @self: a character
 * @canvas: (nullable): how to frame it, or `NULL` for the default
 * @error: return location for an error
 *
 * Takes the current frame as a picture, to save or to keep.
 *
 * Returns: (transfer full): the picture, or `NULL` if the canvas has no room or is over the limit
 */
MienPicture *
mien_character_snapshot(MienCharacter *self, const MienCanvas *canvas, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  g_autoptr(MienCanvas) fallback = canvas ? NULL : mien_canvas_new();
  MienView view = { 0 };

  if (!canvas)
    canvas = fallback;
  if (!mien_canvas_view(canvas, &view, error))
    return NULL;
  return mien_canvas_frame(canvas, mien_character_scene(self, view), mien_describe_character(self),
                           error);
}
