/* Chooses a few colors to stand for many. Colors are 0xRRGGBB. */
#pragma once

#include <glib.h>

#define MIEN_PALETTE_MOST_COLORS 255

typedef struct {
  guint32 colors[MIEN_PALETTE_MOST_COLORS];
  guint count;
} MienPalette;

/* How often each color occurs. Its memory has a bound, however many it is shown. */
typedef struct MienHistogram MienHistogram;

MienHistogram *mien_histogram_new(void);
void mien_histogram_free(MienHistogram *histogram);
void mien_histogram_add(MienHistogram *histogram, guint32 color, guint count);

/* Has at least one color. */
MienPalette mien_histogram_choose_palette(const MienHistogram *histogram);

/* Red is channel 0. */
static inline int
mien_rgb_channel(guint32 color, int channel)
{
  return (int)(color >> (16 - 8 * channel) & 0xff);
}
