/* Turns the parameters into a transform for each bone, from the rest pose to view space. */
#pragma once

#include "bodies/lowpoly/anatomy.h"
#include "face/values.h"

/* The parameters of a low-poly body, all doubles. */
typedef struct {
  MienLookValues look;
  double sway[2]; /* the sine and cosine of the wave in its tail, or 0 and 0 to hold that still */
} MienPosture;

#define MIEN_POSTURE_PARAMETER_COUNT (sizeof(MienPosture) / sizeof(double))

void mien_posture_bend(const MienPosture *posture, const MienAnatomy *anatomy, MienAxes *bones);
