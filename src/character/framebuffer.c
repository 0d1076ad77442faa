#include "character/framebuffer.h"

#include <stdatomic.h>

void
mien_framebuffer_clear(MienFramebuffer *framebuffer)
{
  g_clear_pointer(&framebuffer->scene, mien_scene_free);
  g_free(framebuffer->pixels.words);
  mien_backdrop_clear(&framebuffer->backdrop);
  *framebuffer = (MienFramebuffer){ 0 };
}

void
mien_framebuffer_draw(MienFramebuffer *framebuffer, MienCharacter *character, int side,
                      double scale)
{
  static atomic_uint_fast64_t last_serial;
  MienView view = { side / scale, scale, 0 };

  if (side != framebuffer->pixels.width) {
    mien_framebuffer_clear(framebuffer);
    framebuffer->scene = mien_scene_new();
    framebuffer->pixels = (MienPixels){ g_malloc_n((gsize)side, (gsize)side * sizeof(guint32)),
                                        side, side, (gsize)side };
  }

  if (mien_character_compose(character, view, framebuffer->scene)) {
    mien_pixel_sink_redraw(framebuffer->scene, framebuffer->pixels, &framebuffer->backdrop);
    framebuffer->serial = atomic_fetch_add(&last_serial, 1) + 1;
  }
}
