#pragma once

#include <mien/mien-mouth.h>

#include "base/data.h"
#include "face/plate.h"

/* A mouth as it is drawn: the six public numbers, and one that only the cute face uses. */
typedef struct {
  MienMouth mouth;
  double cat; /* 0 to 1: splits the bow in two, as in "ω" */
} MienLips;

/* Both hold MienLips. */
extern MienTable mien_mouths_table;
extern MienTable mien_cute_mouths_table;

gboolean mien_mouth_check(const MienMouth *mouth, GError **error);

/* Appends the outline of a mouth that rests at (x, y) on a plate. Stroked and filled, it serves
 * for shut and open mouths alike. Returns whether there is an opening to fill. */
gboolean mien_mouth_add_path(MienPath *path, const MienLips *lips, const MienPlate *plate, double x,
                             double y);
