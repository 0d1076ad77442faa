#pragma once

#include "base/data.h"
#include "face/plate.h"

#define MIEN_NOSE_POINTS 16

/* An unclosed line from the bridge to the tip. */
typedef struct {
  const char *name;
  MienPoint points[MIEN_NOSE_POINTS];
} MienNose;

extern MienTable mien_noses_table;

/* Appends a nose with its origin at a point of a plate, where its unit has some length. */
void mien_nose_add_path(MienPath *path, const MienNose *nose, const MienPlate *plate,
                        MienPoint origin, double unit);
