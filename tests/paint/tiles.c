#include "tiles.h"

#include <stdlib.h>

#include "raster/brush.h"

static const MienTint plain = { TRUE, 1, { 1, 1, 1 }, { 0, 0, 0 } };

Tiles *
tiles_new(void)
{
  Tiles *tiles = g_new0(Tiles, 1);

  tiles->set = mien_mesh_set_new(TILES_MOST, TILES_MOST, 4 * TILES_MOST);
  tiles->textures = g_ptr_array_new_with_free_func((GDestroyNotify)mien_texture_unref);
  return tiles;
}

void
tiles_free(Tiles *tiles)
{
  mien_mesh_set_unref(tiles->set);
  g_ptr_array_unref(tiles->textures);
  g_free(tiles);
}

guint
tiles_add_picture(Tiles *tiles, MienBox box, const guint32 *colors, int width, int height)
{
  static const guint32 indices[] = { 0, 1, 2, 2, 1, 3 };
  g_autoptr(MienImage) image = sketch_image(colors, width, height);
  guint mesh = tiles->textures->len;

  g_ptr_array_add(tiles->textures,
                  mien_texture_new(mien_image_pixel(image, 0, 0), width, height, NULL));
  tiles->set->meshes[mesh] = (MienMesh){ .texture = mesh,
                                         .first_vertex = 4 * mesh,
                                         .vertex_count = 4,
                                         .indices = g_memdup2(indices, sizeof indices),
                                         .index_count = G_N_ELEMENTS(indices) };
  for (guint i = 0; i < 4; i++) {
    tiles->set->uvs[4 * mesh + i] = mien_point(i & 1, i >> 1);
    tiles->vertices[4 * mesh + i] =
        mien_point(i & 1 ? box.right : box.left, i & 2 ? box.bottom : box.top);
  }
  tiles->tints[mesh] = plain;
  tiles->steps[tiles->step_count++] = (MienMeshStep){ MIEN_MESH_STEP_DRAW, mesh };
  return mesh;
}

guint
tiles_add(Tiles *tiles, MienBox box, guint32 color)
{
  return tiles_add_picture(tiles, box, &color, 1, 1);
}

guint
tiles_begin_layer(Tiles *tiles)
{
  tiles->layer_tints[tiles->layer_count] = plain;
  tiles->steps[tiles->step_count++] =
      (MienMeshStep){ MIEN_MESH_STEP_BEGIN_LAYER, tiles->layer_count };
  return tiles->layer_count++;
}

void
tiles_end_layer(Tiles *tiles, guint layer)
{
  tiles->steps[tiles->step_count++] = (MienMeshStep){ MIEN_MESH_STEP_END_LAYER, layer };
}

guint
tiles_add_stencil(Tiles *tiles, MienBox box, guint32 color)
{
  guint mesh = tiles_add(tiles, box, color);

  tiles->tints[mesh].opacity = 0;
  return mesh;
}

void
tiles_mask(MienBlending *blending, guint mesh)
{
  blending->masks = g_renew(guint, blending->masks, blending->mask_count + 1);
  blending->masks[blending->mask_count++] = mesh;
}

MienMeshFrame
tiles_frame(const Tiles *tiles)
{
  return (MienMeshFrame){ tiles->set,         tiles->textures, tiles->vertices,  tiles->tints,
                          tiles->layer_tints, tiles->steps,    tiles->step_count };
}

static guint32 *
draw_with(const Tiles *tiles, MienMatrix matrix, const MienSpanKernels *kernels)
{
  MienMeshFrame frame = tiles_frame(tiles);
  MienMeshView view = { &frame, matrix, { { 0, SKETCH_SIDE }, { 0, SKETCH_SIDE } }, .samples = 1 };
  guint32 *words = g_new0(guint32, (gsize)SKETCH_SIDE * SKETCH_SIDE);

  mien_mesh_sink_draw(&view, 1, (MienPixels){ words, SKETCH_SIDE, SKETCH_SIDE, SKETCH_SIDE }, 0, 0,
                      kernels);
  return words;
}

guint32 *
tiles_draw(const Tiles *tiles, MienMatrix matrix)
{
  guint32 *scalar = draw_with(tiles, matrix, mien_span_scalar_kernels());

  for (const MienSpanKernels *const *kernels = mien_span_list_kernels(); kernels[1]; kernels++) {
    g_autofree guint32 *words = draw_with(tiles, matrix, *kernels);

    cr_assert_arr_eq(scalar, words, sizeof(guint32[SKETCH_SIDE][SKETCH_SIDE]), "%s differs",
                     (*kernels)->name);
  }
  return scalar;
}

guint32
tiles_pixel(const Tiles *tiles, int x, int y)
{
  g_autofree guint32 *words = tiles_draw(tiles, MIEN_IDENTITY);

  return words[y * SKETCH_SIDE + x];
}

int
tiles_difference(guint32 a, guint32 b)
{
  int most = 0;

  for (int shift = 0; shift < 32; shift += 8)
    most = MAX(most, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
  return most;
}
