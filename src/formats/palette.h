/* Chooses a few colors to stand for many. Colors are 0xRRGGBB. */
#pragma once

#include "raster/image.h"

#define MIEN_PALETTE_MOST_COLORS 255

typedef struct {
  guint32 colors[MIEN_PALETTE_MOST_COLORS];
  guint count;
} MienPalette;

/* How often each color occurs. Its memory has a bound, however many it is shown. */
typedef GHashTable MienHistogram;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienHistogram, g_hash_table_unref)

MienHistogram *mien_histogram_new(void);
void mien_histogram_add(MienHistogram *histogram, guint32 color, guint count);

/* Has at least one color. */
MienPalette mien_histogram_choose_palette(MienHistogram *histogram);

/* Finds a palette's entry for a pixel. A color between two entries gets a pattern of both, which
 * is fixed to the picture: gradients do not band, and what holds still does not flicker. */
typedef struct MienDither MienDither;

/* Free it with g_free(). */
MienDither *mien_dither_new(const MienPalette *palette);

guint8 mien_dither_pick(MienDither *dither, guint32 color, int x, int y);

/* The slow half of mien_dither_shows(). */
gboolean mien_dither_shows_translucent(const MienImage *image, const guint8 *pixel, int x, int y);

/* Whether the pixel at (x, y) is drawn, where each must be clear or opaque. An edge is cut where it
 * covers half a pixel, and an area that is less than half opaque gets the pattern. */
static inline gboolean
mien_dither_shows(const MienImage *image, const guint8 *pixel, int x, int y)
{
  return pixel[3] == 255 || (pixel[3] > 0 && mien_dither_shows_translucent(image, pixel, x, y));
}
