#include "face/drawing-map.h"

#include <stdlib.h>

#include "face/part-draw.h"

#define SIDE MIEN_MASK_SIDE
#define CELLS MIEN_MASK_CELLS

/* These are of 255. */
#define INKED_ALPHA 20
#define SOLID_ALPHA 150
/* Across two cells. Shading stays under it. */
#define CALM_STEP 26

/* What stands for each tone that a file can name, since no look is known yet. */
static const guint32 STAND_INS[] = { 0x3d7be1, 0xd9e6fb, 0x1c3f8f, 0x7ccb5c };

static MienStyle
style_of_part(const MienPart *part, gconstpointer without)
{
  MienPaint paint = mien_part_paint(part);

  if (!part->has_color)
    paint.start_color = paint.end_color = STAND_INS[part->tone] << 8 | 0xff;

  MienStyle style =
      mien_part_style(part, paint, *(const guint *)without & 1U << part->role ? 0 : part->opacity);
  /* A hairline would be too faint to count as ink. */
  if (style.pen > 0)
    style.pen = MAX(style.pen, (float)MIEN_MASK_CELL / 2);
  return style;
}

int
mien_cell_colors_differ(guint32 a, guint32 b)
{
  int most = 0;

  for (int shift = 0; shift < 32 && a != b; shift += 8)
    most = MAX(most, abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)));
  return most;
}

static gboolean
is_calm(const guint32 *at)
{
  /* The two sides of a thin line are alike, so the cell itself counts too. */
  return mien_cell_colors_differ(at[-1], at[1]) <= CALM_STEP &&
         mien_cell_colors_differ(at[-SIDE], at[SIDE]) <= CALM_STEP &&
         mien_cell_colors_differ(at[0], at[1]) <= CALM_STEP &&
         mien_cell_colors_differ(at[0], at[SIDE]) <= CALM_STEP;
}

MienDrawingMap *
mien_drawing_map_new(const MienShape *shape, guint without)
{
  MienDrawingMap *map = g_new0(MienDrawingMap, 1);

  mien_parts_render(shape, style_of_part, &without, map->colors, SIDE);
  for (int y = 1; y < SIDE - 1; y++) {
    for (int cell = y * SIDE + 1; cell < (y + 1) * SIDE - 1; cell++) {
      map->inked.cells[cell] = map->colors[cell] >> 24 >= INKED_ALPHA;
      map->solid.cells[cell] = map->colors[cell] >> 24 >= SOLID_ALPHA;
      map->calm.cells[cell] = (guint8)is_calm(&map->colors[cell]);
    }
  }
  return map;
}

static MienColor
straighten(guint32 word)
{
  double alpha = MAX(word >> 24, 1);

  return (MienColor){ (word >> 16 & 0xff) / alpha, (word >> 8 & 0xff) / alpha,
                      (word & 0xff) / alpha, 1 };
}

/* From 0 to 255. */
static int
luma_of(MienColor color)
{
  return (int)mien_clamp(54 * color.red + 183 * color.green + 18 * color.blue, 0, 255);
}

MienSwatch
mien_drawing_map_swatch(const MienDrawingMap *map, const MienMask *mask, double odd_share)
{
  int counts[256] = { 0 };
  guint32 examples[256] = { 0 };
  int tones[G_N_ELEMENTS(STAND_INS)] = { 0 };
  int solid = 0;
  int all = 0;

  for (int cell = 0; cell < CELLS; cell++) {
    guint32 word = map->colors[cell];

    if (!mask->cells[cell])
      continue;
    all++;
    if (!map->solid.cells[cell]) {
      tones[MIEN_TONE_INNER]++;
      continue;
    }

    int luma = luma_of(straighten(word));
    solid++;
    counts[luma]++;
    examples[luma] = word;
    for (gsize i = 0; i < G_N_ELEMENTS(STAND_INS); i++)
      tones[i] += word == (STAND_INS[i] | 0xff000000);
  }

  MienSwatch swatch = { .has_colors = solid > 0, .tone = MIEN_TONE_INNER };
  for (gsize i = 0; i < G_N_ELEMENTS(STAND_INS); i++) {
    if (tones[i] > all / 2)
      return (MienSwatch){ .tone = (MienTone)i };
  }
  for (int luma = 0, darker = 0; luma < 256; darker += counts[luma++]) {
    if (counts[luma] > 0 && darker <= odd_share * solid)
      swatch.dark = straighten(examples[luma]);
    if (counts[luma] > 0 && darker <= solid / 2)
      swatch.middle = straighten(examples[luma]);
    if (counts[luma] > 0 && darker <= (1 - odd_share) * solid)
      swatch.light = straighten(examples[luma]);
  }
  return swatch;
}

MienColor
mien_drawing_map_main_color(const MienDrawingMap *map)
{
  enum {
    STEPS = 6
  };
  struct {
    double weight;
    MienColor color;
  } bins[STEPS * STEPS * STEPS] = { 0 }, *best = bins;

  for (int cell = 0; cell < CELLS; cell++) {
    if (!map->inked.cells[cell])
      continue;

    MienColor color = straighten(map->colors[cell]);
    double most = MAX(color.red, MAX(color.green, color.blue));
    double least = MIN(color.red, MIN(color.green, color.blue));
    /* White is more often the paper than the subject. */
    double weight = (least > 0.93 ? 0.02 : 0.25) + most - least;
    int bin = 0;

    for (int i = 0; i < 3; i++) {
      double channel = i == 0 ? color.red : i == 1 ? color.green : color.blue;

      bin = bin * STEPS + (int)mien_clamp(channel * STEPS, 0, STEPS - 1);
    }
    weight *= map->calm.cells[cell] ? 1 : 0.2;
    bins[bin].weight += weight;
    bins[bin].color = mien_color_mix(bins[bin].color, color, weight / bins[bin].weight);
    if (bins[bin].weight > best->weight)
      best = &bins[bin];
  }
  return best->color;
}
