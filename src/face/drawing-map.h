/* A drawing as cells of color. Mien's own rasterizer paints them, so a drawing measures the same
 * whichever Cairo is installed. */
#pragma once

#include "face/mask.h"

typedef struct {
  guint32 colors[MIEN_MASK_CELLS]; /* premultiplied 0xAARRGGBB */
  MienMask inked;                  /* however faintly */
  MienMask solid;
  MienMask calm; /* no edge between two colors is near, though a gradient may be */
} MienDrawingMap;

/* It leaves out snouts, and the parts whose roles have a bit in `without`. Free it with g_free().
 */
MienDrawingMap *mien_drawing_map_new(const MienShape *shape, guint without);

/* The largest difference in any channel, from 0 to 255. */
int mien_cell_colors_differ(guint32 a, guint32 b);

/* The colors of the cells in a mask, but for a share of the darkest and of the lightest. A clear
 * cell counts as the backing. */
MienSwatch mien_drawing_map_swatch(const MienDrawingMap *map, const MienMask *mask,
                                   double odd_share);
/* The color that a glance would name: the commonest, where a vivid one counts for more. */
MienColor mien_drawing_map_main_color(const MienDrawingMap *map);
