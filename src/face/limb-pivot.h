/* Finds where a limb joins its body, from the cells that each covers. */
#pragma once

#include "face/drawing-map.h"
#include "face/limb.h"

/* All of a shape that is not a limb. */
typedef struct {
  MienMask mask;
  float *depths;    /* of each cell inside it */
  float *distances; /* from it, of each cell outside */
} MienTrunk;

MienTrunk *mien_trunk_new(const MienMask *mask);
void mien_trunk_free(MienTrunk *trunk);

/* Measures a limb whose role and side are set. `map` has the limb alone, and some ink. */
void mien_limb_find_pivot(MienShapeLimb *limb, const MienDrawingMap *map, const MienTrunk *trunk,
                          gboolean is_in_front);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienTrunk, mien_trunk_free)
