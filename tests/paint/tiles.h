/* Frames of meshes, made by hand. Colors are straight 0xRRGGBBAA, and pixels premultiplied
 * 0xAARRGGBB. */
#pragma once

#include "raster/mesh-sink.h"
#include "sketch.h"

#define TILES_MOST 128
/* The whole of a sketch. */
#define TILES_ALL ((MienBox){ 0, 0, SKETCH_SIDE, SKETCH_SIDE })

/* Each mesh is two clockwise triangles on four vertices, with a texture of its own. */
typedef struct {
  MienMeshSet *set;
  GPtrArray *textures;
  MienPoint vertices[4 * TILES_MOST];
  MienTint tints[TILES_MOST], layer_tints[TILES_MOST];
  MienMeshStep steps[3 * TILES_MOST];
  guint step_count, layer_count;
} Tiles;

Tiles *tiles_new(void);
void tiles_free(Tiles *tiles);

/* These add a step too, and return the index of the mesh or layer. */
guint tiles_add_picture(Tiles *tiles, MienBox box, const guint32 *colors, int width, int height);
guint tiles_add(Tiles *tiles, MienBox box, guint32 color);
guint tiles_begin_layer(Tiles *tiles);
void tiles_end_layer(Tiles *tiles, guint layer);

/* Adds a mesh that only masks. */
guint tiles_add_stencil(Tiles *tiles, MienBox box, guint32 color);
void tiles_mask(MienBlending *blending, guint mesh);

MienMeshFrame tiles_frame(const Tiles *tiles);
/* A sketch's pixels, with one sample each, after checking that all kernels give the same. */
guint32 *tiles_draw(const Tiles *tiles, MienMatrix matrix);
guint32 tiles_pixel(const Tiles *tiles, int x, int y);

int tiles_difference(guint32 a, guint32 b);

#define expect_pixel(actual, expected, tolerance)                                                  \
  do {                                                                                             \
    guint32 found = (actual);                                                                      \
    cr_expect_leq(tiles_difference(found, expected), tolerance, "%08x is not %08x", found,         \
                  (guint32)(expected));                                                            \
  } while (0)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tiles, tiles_free)
