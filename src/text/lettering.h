/* Text that has been laid out, in a form that needs no font. */
#pragma once

#include "scene/scene.h"

/* A PNG file from a font, which a scene shows as two textured triangles. */
typedef struct MienBitmap MienBitmap;

/* A bitmap glyph, or one layer of a color glyph. */
typedef struct {
  MienPath *path;     /* the layer's outline, or the bitmap's box */
  MienBitmap *bitmap; /* or NULL */
  gboolean has_color; /* otherwise a layer takes the text's */
  MienColor color;
} MienColorPiece;

typedef struct {
  MienPath *outlines; /* of the glyphs that take the text's color */
  GArray *pieces;     /* of MienColorPiece, which it owns */
  GString *missing;   /* the characters that became boxes */
} MienLettering;

MienLettering *mien_lettering_new(void);
void mien_lettering_free(MienLettering *lettering);

MienBox mien_lettering_bounds(const MienLettering *lettering);

/* Also notes the missing characters in the scene. */
void mien_lettering_draw(const MienLettering *lettering, MienScene *scene, const MienMatrix *matrix,
                         MienStyle style);
/* All of that but the outlines, for a caller that joins those of several into one path. */
void mien_lettering_draw_pieces(const MienLettering *lettering, MienScene *scene,
                                const MienMatrix *matrix, MienStyle style);

/* Returns NULL if the file is broken, or too large for a glyph. */
MienBitmap *mien_bitmap_new(gconstpointer png, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienLettering, mien_lettering_free)
