/* A PNG file from a font, which a scene shows as two textured triangles. */
#pragma once

#include "scene/scene.h"

typedef struct MienBitmap MienBitmap;

/* Returns NULL if the file is broken, or too large for a glyph. */
MienBitmap *mien_bitmap_new(gconstpointer png, gsize length);
void mien_bitmap_free(MienBitmap *bitmap);

/* Stretches it over a box, which goes through the matrix. */
void mien_bitmap_draw(const MienBitmap *bitmap, MienScene *scene, MienBox box,
                      const MienMatrix *matrix, double opacity);
