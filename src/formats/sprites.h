/* A sprite sheet: every frame in one PNG file, row by row, and a JSON index of them. */
#pragma once

#include "base/transaction.h"
#include "formats/encoder.h"

typedef struct {
  MienTimeline timeline;
  guint columns, rows;
} MienSpriteGrid;

/* With 0 columns the grid is as square as can be. Fails if a side is over the limit. */
gboolean mien_sprite_grid_init(MienSpriteGrid *grid, MienTimeline timeline, guint columns,
                               GError **error);

MienEncoder *mien_sprite_encoder_new(const MienSpriteGrid *grid, MienOutput *output,
                                     GError **error);

/* Writes the index that goes beside a sheet's file: `walk.json` for `walk.png`. */
gboolean mien_sprite_index_save(const MienSpriteGrid *grid, const char *sheet_path,
                                MienTransaction *transaction, GError **error);
