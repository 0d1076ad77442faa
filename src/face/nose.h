#pragma once

#include "base/data.h"
#include "face/plate.h"

#define MIEN_NOSE_POINTS 16

/* An unclosed line from the bridge to the tip, in eye radii. */
typedef struct {
  const char *name;
  MienPoint points[MIEN_NOSE_POINTS];
} MienNose;

extern MienTable mien_noses_table;

/* Appends a nose whose origin is at (x, y) on a plate. */
void mien_nose_add_path(MienPath *path, const MienNose *nose, const MienPlate *plate, double x,
                        double y);
