#include "character/easel.h"

#include <stdatomic.h>

void
mien_easel_clear(MienEasel *easel)
{
  g_clear_pointer(&easel->scene, mien_scene_free);
  g_free(easel->pixels.words);
  mien_backdrop_clear(&easel->backdrop);
  *easel = (MienEasel){ 0 };
}

void
mien_easel_draw(MienEasel *easel, MienCharacter *character, int side, double scale)
{
  static atomic_uint_fast64_t last_serial;
  MienView view = { side / scale, scale, 0 };

  if (side != easel->pixels.width) {
    mien_easel_clear(easel);
    easel->scene = mien_scene_new();
    easel->pixels = (MienPixels){ g_malloc_n((gsize)side, (gsize)side * sizeof(guint32)), side,
                                  side, (gsize)side };
  }

  mien_scene_begin_frame(easel->scene, view.size, view.size);
  mien_mixer_draw(mien_character_mixer(character), view, easel->scene);
  if (mien_scene_end_frame(easel->scene)) {
    mien_pixel_sink_redraw(easel->scene, easel->pixels, &easel->backdrop);
    easel->serial = atomic_fetch_add(&last_serial, 1) + 1;
  }
}
