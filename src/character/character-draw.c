#include "character/character-private.h"

#include "base/limit.h"
#include "formats/cairo-sink.h"
#include "formats/terminal.h"
#include "overlay/overlay.h"
#include "raster/pixel-sink.h"

/* Cairo's coordinates end at about eight million. */
#define FARTHEST_COORDINATE 1e6
#define TEXT_CELLS 48

gboolean
mien_character_can_scale(int side, double scale)
{
  return scale > 0 && side / scale > 0 && side / scale < FARTHEST_COORDINATE;
}

gboolean
mien_character_compose(MienCharacter *self, MienView view, MienScene *scene)
{
  MienMixer *mixer = mien_character_mixer(self);
  MienMoment moment = mien_mixer_moment(mixer);

  mien_scene_begin_frame(scene, view.size, view.size);
  mien_overlay_draw_body(mien_mixer_body(mixer), &moment, mien_mixer_values(mixer), view, scene);
  return mien_scene_end_frame(scene);
}

const MienScene *
mien_character_scene(MienCharacter *self, MienView view)
{
  static GPrivate key = G_PRIVATE_INIT((GDestroyNotify)mien_scene_free);
  MienScene *scene = g_private_get(&key);

  if (!scene) {
    scene = mien_scene_new();
    g_private_set(&key, scene);
  }
  mien_character_compose(self, view, scene);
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
    mien_cairo_draw_scene(
        cr, mien_character_scene(self, (MienView){ size, mien_cairo_scale(cr), 0 }), x, y);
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

  mien_pixel_sink_draw(mien_character_scene(self, (MienView){ side / scale, scale, 0 }),
                       (MienPixels){ pixels, side, side, stride / sizeof *pixels },
                       mien_span_fastest_kernels());
}

/**
 * mien_character_to_text:
 * @self: a character
 *
 * Gets the current frame as text, with no newline at its end. For a mark that is its kaomoji,
 * such as `(•ᴗ•)`. The pixel series and other bodies give lines of half-blocks, in 24-bit colors.
 * A mark's unread count follows it, as in `(•ᴗ•) [3]`.
 *
 * Returns: (transfer full): the text
 */
char *
mien_character_to_text(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), NULL);

  MienMixer *mixer = mien_character_mixer(self);
  const MienBody *body = mien_mixer_body(mixer);
  MienMoment moment = mien_mixer_moment(mixer);
  GString *text = g_string_new(NULL);

  if (body->klass->write) {
    body->klass->write(body, &moment, mien_mixer_values(mixer), text);
    mien_count_write(mien_character_get_count(self), text);
  } else {
    mien_terminal_write_scene(mien_character_scene(self, (MienView){ TEXT_CELLS, 1, 0 }), text);
  }
  return g_string_free(text, FALSE);
}
