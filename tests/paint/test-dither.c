#include "formats/gif.h"
#include "sketch.h"

#define SIDE 8

/* In an image whose rows are all these colors, how many pixels of each column show. */
static char *
count_shown(const guint32 *row)
{
  guint32 colors[SIDE * SIDE];
  char *counts = g_strnfill(SIDE, '0');

  for (int i = 0; i < SIDE * SIDE; i++)
    colors[i] = row[i % SIDE];

  g_autoptr(MienImage) image = sketch_image(colors, SIDE, SIDE);
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      if (mien_gif_shows_pixel(image, mien_image_pixel(image, x, y), x, y))
        counts[x]++;
    }
  }
  return counts;
}

Test(dither, alpha_becomes_clear_or_opaque)
{
  static const struct {
    const char *name;
    guint32 color;
    guint8 alphas[SIDE];
    const char *shown;
  } cases[] = {
    { "an edge is cut at half", 0x3080f000, { 0, 120, 255, 255, 255, 135, 0, 0 }, "00888800" },
    { "a thin line stays whole", 0x3080f000, { 0, 0, 20, 140, 0, 0, 0, 0 }, "00080000" },
    { "so does a thin hole", 0x3080f000, { 255, 255, 235, 115, 255, 255, 255, 255 }, "88808888" },
    { "a tint is dotted", 0x3080f000, { 64, 64, 64, 64, 64, 64, 64, 64 }, "40404040" },
    { "a shadow is left out", 0x0d0d2600, { 255, 56, 56, 56, 23, 23, 23, 0 }, "80000000" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    guint32 row[SIDE];

    for (int x = 0; x < SIDE; x++)
      row[x] = cases[i].color | cases[i].alphas[x];

    g_autofree char *shown = count_shown(row);
    cr_expect_str_eq(shown, cases[i].shown, "%s: %s", cases[i].name, shown);
  }
}
