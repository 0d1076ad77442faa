/* What each kind of dial looks like. */
#pragma once

#include "motion/life.h"
#include "overlay/dial-pen.h"
#include "overlay/dial-reading.h"

typedef struct {
  void (*draw)(const MienDialPen *pen, const MienReading *reading, const MienMoment *moment);
  double room_radius, room_y; /* the disc that it leaves for the body */
} MienDialArt;

const MienDialArt *mien_dial_art(MienHudKind kind);

/* The accent, turned to the color of a reading's warning. */
MienColor mien_dial_ink(MienColor accent, const MienReading *reading);
