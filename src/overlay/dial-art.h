/* What each kind of dial looks like. */
#pragma once

#include "motion/life.h"
#include "overlay/dial.h"

/* No dial reaches farther along either axis. */
#define MIEN_DIAL_EDGE 49.0

typedef struct {
  MienScene *scene;
  MienMatrix to_scene;
  MienPath *path;
  MienColor ink;
  double width;
  double left, right; /* how far its bottom corners are free of a count */
  gboolean is_coarse; /* there is room for only a few, large marks */
} MienDialPen;

typedef struct {
  void (*draw)(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment);
  /* It leaves a disc free, whose radius is `inside` less so many widths of the pen. */
  double inside, pens, room_y;
} MienDialArt;

const MienDialArt *mien_dial_art(MienHudKind kind);

/* The accent, turned to the color of a reading's warning. */
MienColor mien_dial_ink(MienColor accent, const MienReading *reading);
