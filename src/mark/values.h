/* The parameters of a mark. The mixer sees an array, and the mark these fields, all doubles. */
#pragma once

#include "face/features.h"
#include "mark/inks.h"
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
} MienMarkValues;

#define MIEN_MARK_PARAMETER_COUNT (sizeof(MienMarkValues) / sizeof(double))

extern const MienParameter mien_mark_parameters[MIEN_MARK_PARAMETER_COUNT];

/* A mark is all head, so what is asked of its body becomes a part of its pose. */
MienMarkValues mien_mark_values_new(const double *parameters);
