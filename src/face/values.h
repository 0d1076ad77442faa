/* The parameters of a body that wears a look. The mixer sees an array, and the body these fields,
 * all doubles. */
#pragma once

#include "face/features.h"
#include "face/inks.h"
#include "motion/parameter.h"

typedef struct {
  MienFaceValues face;
  double breath;
  double body_angles[3];    /* turn, tilt and roll */
  double arms[2], hands[2]; /* how far each is raised, and waved */
  double shift, lift;       /* to the right and up, in the box's units */
  double squash;            /* the share of its height that the body gives up for width */
  double headroom; /* what its moves need beside an effect, as more of that effect's radius */
  MienInks inks;
} MienLookValues;

#define MIEN_LOOK_PARAMETER_COUNT (sizeof(MienLookValues) / sizeof(double))

extern const MienParameter mien_look_parameters[MIEN_LOOK_PARAMETER_COUNT];
