#include "character/character-private.h"

#include "base/limit.h"
#include "compose/canvas.h"
#include "compose/describe.h"
#include "formats/cairo-sink.h"
#include "raster/pixel-sink.h"

/* Cairo's coordinates end at about eight million. */
#define FARTHEST_COORDINATE 1e6

gboolean
mien_character_can_scale(int side, double scale)
{
  return scale > 0 && side / scale > 0 && side / scale < FARTHEST_COORDINATE;
}

static gboolean
draw_scene(MienCharacter *self, MienView view, MienScene *scene)
{
  mien_scene_begin_frame(scene, view.size, view.size);
  mien_mixer_draw(mien_character_mixer(self), view, scene);
  return mien_scene_end_frame(scene);
}

const MienScene *
mien_character_scene(MienCharacter *self, MienView view, gboolean *changed)
{
  if (!self->scene)
    self->scene = mien_scene_new();

  gboolean differs = draw_scene(self, view, self->scene);
  if (changed)
    *changed = differs;
  return self->scene;
}

/* Lasts until this thread's next. A scene of its own would be half of a character's memory. */
static const MienScene *
passing_scene(MienCharacter *self, MienView view)
{
  static GPrivate key = G_PRIVATE_INIT((GDestroyNotify)mien_scene_free);
  MienScene *scene = g_private_get(&key);

  if (!scene) {
    scene = mien_scene_new();
    g_private_set(&key, scene);
  }
  draw_scene(self, view, scene);
  return scene;
}

/**
 * mien_character_draw:
 * @self: a character
 * @cr: any Cairo context
 * @x: the left of the square to draw in
 * @y: its top
 * @size: its side; one user unit counts as a logical pixel
 *
 * Draws the current frame. The context's state and current path stay as they were. A square that
 * is empty or not finite draws nothing.
 */
void
mien_character_draw(MienCharacter *self, cairo_t *cr, double x, double y, double size)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));
  g_return_if_fail(cr != NULL);

  if (size > 0 && size < FARTHEST_COORDINATE && isfinite(x) && isfinite(y))
    mien_cairo_draw_scene(cr, passing_scene(self, (MienView){ size, mien_cairo_scale(cr), 0 }), x,
                          y);
}

/**
 * mien_character_draw_pixels: (skip)
 * @self: a character
 * @pixels: @side rows of native words of premultiplied 0xAARRGGBB, as in `CAIRO_FORMAT_ARGB32`
 * @side: the width and height in pixels, from 1 to 8192
 * @stride: the bytes from one row to the next, a multiple of 4
 * @scale: the pixels to each logical one, such as a widget's scale factor
 *
 * Replaces the pixels with the current frame, several times faster than [method@Character.draw].
 */
void
mien_character_draw_pixels(MienCharacter *self, guint32 *pixels, int side, gsize stride,
                           double scale)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));
  g_return_if_fail(pixels != NULL);
  g_return_if_fail(side >= 1 && side <= MIEN_MAX_OUTPUT_SIDE);
  g_return_if_fail(stride % sizeof *pixels == 0 && stride >= (gsize)side * sizeof *pixels);
  g_return_if_fail(mien_character_can_scale(side, scale));

  mien_pixel_sink_draw(passing_scene(self, (MienView){ side / scale, scale, 0 }),
                       (MienPixels){ pixels, side, side, stride / sizeof *pixels },
                       mien_span_fastest_kernels());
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
  return mien_canvas_frame(canvas, passing_scene(self, view), mien_describe_character(self), error);
}

/**
 * mien_character_to_text:
 * @self: a character
 *
 * Gets the current frame as text, with no newline at its end. In the pixel series that is lines
 * of half-blocks in 24-bit terminal colors; in any other it is the kaomoji, such as `(•ᴗ•)`.
 *
 * Returns: (transfer full): the text
 */
char *
mien_character_to_text(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  GString *text = g_string_new(NULL);

  mien_mixer_write(mien_character_mixer(self), text);
  return g_string_free(text, FALSE);
}
