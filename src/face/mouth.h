#pragma once

#include <mien/mien-mouth.h>

#include "base/data.h"
#include "face/plate.h"

/* A mouth as it is drawn: the six public numbers, and some that only poses set. */
typedef struct {
  MienMouth mouth;
  double cat;    /* 0 to 1: splits the bow in two, as in "ω" */
  double dx;     /* to the right */
  double tooth;  /* 0 to 1 */
  double tongue; /* how far it sticks out */
} MienLips;

/* Both hold MienLips: those that a host can name, and those that keys deal for idle faces. */
extern MienTable mien_mouths_table;
extern MienTable mien_rest_mouths_table;

gboolean mien_mouth_check(const MienMouth *mouth, GError **error);

/* Where a mouth rests on a plate, and the length there of the unit of its numbers. */
typedef struct {
  const MienLips *lips;
  const MienPlate *plate;
  MienPoint origin;
  double unit;
  gboolean has_few_pixels;
} MienPlacedMouth;

/* Appends its outline, which when stroked and filled serves for shut and open mouths alike. Returns
 * whether there is an opening to fill. */
gboolean mien_mouth_add_path(MienPath *path, const MienPlacedMouth *mouth);
/* Appends the tongue that shows in the lower part of the opening, to be filled. */
void mien_mouth_add_tongue(MienPath *path, const MienPlacedMouth *mouth);
/* The lowest point of the lower lip, on the plate. */
MienPoint mien_mouth_bottom(const MienPlacedMouth *mouth);
