/* Pixels that know where they have been drawn on, so that none is cleared only to be covered. */
#pragma once

#include <string.h>

#include "raster/area.h"

/* Outside its drawn blocks it is transparent, whatever its words hold. */
typedef struct {
  guint32 *words; /* native, premultiplied 0xAARRGGBB */
  gsize stride;
  int width;
  int block_bits;
  MienBlocks *drawn; /* for each row */
  MienExtent rows;   /* no other has a drawn block */
} MienPixelLayer;

static inline guint32 *
mien_pixel_layer_row(const MienPixelLayer *layer, int row)
{
  return layer->words + (gsize)row * layer->stride;
}

static inline MienBlocks
mien_pixel_layer_all_blocks(const MienPixelLayer *layer)
{
  return mien_blocks_between(0, (layer->width - 1) >> layer->block_bits);
}

/* Zeroes those of these blocks that are not drawn, so that their words hold their pixels. */
static inline void
mien_pixel_layer_settle(const MienPixelLayer *layer, int row, MienBlocks blocks)
{
  for (MienBlocks blank = blocks & ~layer->drawn[row]; blank != 0;) {
    MienExtent run = mien_blocks_take_run(&blank, layer->block_bits, layer->width);

    memset(mien_pixel_layer_row(layer, row) + run.first, 0,
           (gsize)mien_extent_length(run) * sizeof *layer->words);
  }
  layer->drawn[row] |= blocks;
}
