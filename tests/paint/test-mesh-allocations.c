#include "support/allocations.h"
#include "tiles.h"

Test(allocations, a_steady_frame_of_meshes_has_none)
{
  static guint32 words[SKETCH_SIDE * SKETCH_SIDE];

  if (!allocations_are_counted())
    cr_skip_test("the allocator is not glibc's");

  g_autoptr(MienScene) scene = mien_scene_new();
  g_autoptr(Tiles) tiles = tiles_new();
  guint layer = tiles_begin_layer(tiles);
  guint mesh = tiles_add(tiles, (MienBox){ 0, 0, 9, 9 }, 0xff);
  gsize before = 0;

  tiles_end_layer(tiles, layer);
  tiles_mask(&tiles->set->meshes[mesh].blending, tiles_add_stencil(tiles, TILES_ALL, 0xff));
  for (int i = 0; i < 20; i++) {
    MienMeshFrame frame = tiles_frame(tiles);

    tiles->vertices[3].x++;
    mien_scene_begin_frame(scene, SKETCH_SIDE, SKETCH_SIDE);
    mien_scene_draw_meshes(scene, &frame, &MIEN_IDENTITY, TILES_ALL, 1);
    mien_scene_end_frame(scene);
    mien_pixel_sink_draw(scene, (MienPixels){ words, SKETCH_SIDE, SKETCH_SIDE, SKETCH_SIDE },
                         mien_span_fastest_kernels());
    if (i == 0)
      before = allocations_count();
  }
  cr_expect_eq(allocations_count(), before);
}
