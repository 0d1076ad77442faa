#include <mien/mien-source.h>

#include "base/limit.h"
#include "character/stage.h"

/**
 * MienSource:
 *
 * Draws a character's frames into pixels that it keeps: the fastest way to animate one.
 *
 * A frame that is the same as the last costs no pixels, what lies still beneath the motion is not
 * drawn again, and on a [class@Stage] characters that look the same are drawn once.
 *
 * ```c
 * mien_character_advance(character, now);
 * guint64 serial = mien_source_draw(source, 96, 2);
 * if (serial != shown)
 *   upload(mien_source_get_pixels(source, NULL));
 * shown = serial;
 * ```
 */
struct _MienSource {
  GObject parent_instance;
  MienCharacter *character;
  MienStage *stage;
  MienSpot *spot;
  MienFramebuffer framebuffer; /* empty while it has a spot */
};

G_DEFINE_FINAL_TYPE(MienSource, mien_source, G_TYPE_OBJECT)

static void
mien_source_finalize(GObject *object)
{
  MienSource *self = MIEN_SOURCE(object);

  mien_source_set_stage(self, NULL);
  mien_framebuffer_clear(&self->framebuffer);
  g_clear_object(&self->character);
  G_OBJECT_CLASS(mien_source_parent_class)->finalize(object);
}

static void
mien_source_class_init(MienSourceClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_source_finalize;
}

static void
mien_source_init(MienSource *self)
{
}

/**
 * mien_source_new:
 * @character: the character to draw, which the caller goes on directing and advancing
 *
 * Makes a source. It has no pixels until it first draws.
 *
 * Returns: (transfer full): the source
 */
MienSource *
mien_source_new(MienCharacter *character)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(character), NULL);

  MienSource *self = g_object_new(MIEN_TYPE_SOURCE, NULL);

  self->character = g_object_ref(character);
  return self;
}

/**
 * mien_source_set_stage:
 * @self: a source
 * @stage: (nullable): the stage to share pictures on, or `NULL` for none
 *
 * Joins or leaves a stage. The character changes its rhythm with a jump, so do this before it
 * shows.
 */
void
mien_source_set_stage(MienSource *self, MienStage *stage)
{
  g_return_if_fail(MIEN_IS_SOURCE(self));
  g_return_if_fail(!stage || (MIEN_IS_STAGE(stage) && self->character));

  if (self->stage == stage)
    return;
  mien_source_release(self);
  g_set_object(&self->stage, stage);
  mien_character_set_staged(self->character, stage != NULL);
}

/**
 * mien_source_get_stage:
 * @self: a source
 *
 * Gets the stage.
 *
 * Returns: (transfer none) (nullable): the stage, or `NULL` if it is on none
 */
MienStage *
mien_source_get_stage(MienSource *self)
{
  g_return_val_if_fail(MIEN_IS_SOURCE(self), NULL);

  return self->stage;
}

static const MienFramebuffer *
framebuffer_of(MienSource *self)
{
  return self->spot ? mien_spot_framebuffer(self->spot) : &self->framebuffer;
}

/**
 * mien_source_draw:
 * @self: a source
 * @side: the width and height in pixels, from 1 to 8192
 * @scale: the pixels to each logical one, such as a widget's scale factor
 *
 * Brings the pixels up to the character's current frame.
 *
 * Returns: a serial, which is never 0. Equal serials mean equal pixels, from any source
 */
guint64
mien_source_draw(MienSource *self, int side, double scale)
{
  g_return_val_if_fail(MIEN_IS_SOURCE(self) && self->character, 0);
  g_return_val_if_fail(side >= 1 && side <= MIEN_MAX_OUTPUT_SIDE, 0);
  g_return_val_if_fail(mien_character_can_scale(side, scale), 0);

  if (self->stage)
    self->spot = mien_stage_draw(self->stage, self->spot, self->character, side, scale);
  if (self->spot)
    mien_framebuffer_clear(&self->framebuffer);
  else
    mien_framebuffer_draw(&self->framebuffer, self->character, side, scale);
  return framebuffer_of(self)->serial;
}

/**
 * mien_source_get_pixels:
 * @self: a source
 * @size: (out) (optional): return location for their number of bytes
 *
 * Gets what was last drawn: rows with no gaps, of native words of premultiplied 0xAARRGGBB, as in
 * `CAIRO_FORMAT_ARGB32` and `GDK_MEMORY_DEFAULT`.
 *
 * Returns: (transfer none) (array length=size) (nullable): the pixels, until this source or
 *   another on its stage next draws; or `NULL` if there are none
 */
const guint8 *
mien_source_get_pixels(MienSource *self, gsize *size)
{
  g_return_val_if_fail(MIEN_IS_SOURCE(self), NULL);

  const MienPixels *pixels = &framebuffer_of(self)->pixels;

  if (size)
    *size = (gsize)pixels->height * pixels->stride * sizeof *pixels->words;
  return (const guint8 *)pixels->words;
}

/**
 * mien_source_release:
 * @self: a source
 *
 * Frees the pixels, as for a row that has gone out of view. The next draw makes them again.
 */
void
mien_source_release(MienSource *self)
{
  g_return_if_fail(MIEN_IS_SOURCE(self));

  mien_stage_leave(self->stage, g_steal_pointer(&self->spot));
  mien_framebuffer_clear(&self->framebuffer);
}
