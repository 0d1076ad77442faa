/* A source keeps pixels and cells from frame to frame, which must never show. */
#include <string.h>

#include "bodies/mark/pixel-grid.h"
#include "character/character.h"
#include "raster/pixel-sink.h"
#include "support/support.h"

#define FRAMES 90

static const char *const STATES[] = { "idle", "thinking", "speaking", "error", "success" };

static void
change_at_random(MienCharacter *character, GRand *rand)
{
  g_autoptr(MienHud) hud = mien_hud_new("progress", NULL);

  mien_hud_set_number(hud, "value", g_rand_double(rand), NULL);
  mien_character_set_hud(character, g_rand_boolean(rand) ? hud : NULL, NULL);
  mien_character_set_state(character, STATES[g_rand_int_range(rand, 0, G_N_ELEMENTS(STATES))],
                           NULL);
  mien_character_set_count(character, g_rand_boolean(rand) ? 7 : 0);
  mien_character_set_breathing(character, g_rand_boolean(rand));
}

static void
expect_fresh_frames(const char *face, const char *variant, int side)
{
  gsize size = (gsize)side * (gsize)side * sizeof(guint32);
  g_autoptr(GRand) rand = g_rand_new_with_seed((guint32)side + g_str_hash(face));
  g_autoptr(MienLook) look = mien_look_new_for_key(variant, NULL);
  g_autofree guint32 *fresh = g_malloc(size);

  cr_assert(mien_look_set_face(look, face, NULL) &&
            mien_look_set_trait(look, "variant", variant, NULL));

  g_autoptr(MienCharacter) character = mien_character_new(look);
  g_autoptr(MienSource) source = mien_source_new(character);
  for (int frame = 0; frame < FRAMES; frame++) {
    g_autoptr(MienScene) scene = mien_scene_new();

    if (frame % 30 == 0)
      change_at_random(character, rand);
    mien_character_advance(character, frame * G_GINT64_CONSTANT(110000));
    mien_source_draw(source, side, 1);
    mien_character_compose(character, (MienView){ side, 1, 0 }, scene);
    mien_pixel_sink_draw(scene, (MienPixels){ fresh, side, side, (gsize)side },
                         mien_span_fastest_kernels());
    cr_assert(memcmp(mien_source_get_pixels(source, NULL), fresh, size) == 0,
              "%s, %s, %d px, frame %d", face, variant, side, frame);
  }
}

Test(redraw, rounding_does_not_move_art_that_is_halfway_between_cells)
{
  cr_expect_eq(mien_snap_to_grid(20 - 1e-5, 21), mien_snap_to_grid(20 + 1e-5, 21));
  cr_expect_eq(mien_snap_to_grid(1 - 1e-5, 21), mien_snap_to_grid(1 + 1e-5, 21));
}

Test(redraw, a_source_gives_the_pixels_of_a_new_scene)
{
  static const char *const faces[] = { "cute", "eyes", "line" };

  for (gsize i = 0; i < G_N_ELEMENTS(faces); i++) {
    expect_fresh_frames(faces[i], "solid", 48);
    expect_fresh_frames(faces[i], "solid", 200);
    expect_fresh_frames(faces[i], "outline", 150);
    expect_fresh_frames(faces[i], "crisp", 48);
  }
}
