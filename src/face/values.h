/* The parameters of a body that wears a look. The mixer sees an array, and the body these fields,
 * all doubles. */
#pragma once

#include "face/eye.h"
#include "face/inks.h"
#include "face/mouth.h"
#include "face/style.h"
#include "motion/parameter.h"

/* The first are Live2D's standard ones, which modify the face's own. */
typedef struct {
  double turn, tilt, roll;
  double gaze_x, gaze_y;
  double eye_open[2], eye_smile[2];
  double eye_form;
  double brow_y[2], brow_angle[2];
  double mouth_form, mouth_open, mouth_spread;
  double cheek;

  double presence; /* how much of a face shows: 0 with the family `none`, and else 1 */
  MienFamilyParts has;
  double line_weight;
  MienLayout layout;
  MienEye eyes[2];
  MienLips lips;
} MienFaceValues;

/* A hand of a round body, in the units of art. The left one mirrors the right. */
typedef struct {
  double size;  /* 0 while it is away */
  double x, y;  /* outwards and down, from the middle of the face */
  double angle; /* of the fingers, in degrees outwards from straight up */
  double open;  /* 0 to 1: from a fist */
  double glove; /* 0 to 1 */
} MienHandPose;

typedef struct {
  MienFaceValues face;
  double breath;
  double body_angles[3];    /* turn, tilt and roll */
  double arms[2], hands[2]; /* how far a clip raises each, and waves it */
  MienHandPose hand_poses[2];
  double shift, lift;        /* to the right and up, in the box's units */
  double squash;             /* the share of its height that the body gives up for width */
  double lean;               /* in degrees: its top moves to the right, and its foot stays */
  double hat_lift, hat_roll; /* by which a hat trails the body */
  double ears[2];            /* from -1 to 1: a shape's own droop, or perk up */
  double headroom; /* what its moves need beside a badge, as more of that badge's radius */
  double hop_room; /* what they need above it */
  MienInks inks;
} MienLookValues;

/* The width that a body gains for the height that it loses. */
#define MIEN_SQUASH_WIDTH 0.65

#define MIEN_LOOK_PARAMETER_COUNT (sizeof(MienLookValues) / sizeof(double))
#define MIEN_LOOK_INDEX(field) (offsetof(MienLookValues, field) / sizeof(double))

extern const MienParameter mien_look_parameters[MIEN_LOOK_PARAMETER_COUNT];

static inline double *
mien_look_value(MienLookValues *values, gsize index)
{
  return (double *)((char *)values + index * sizeof(double));
}

/* Every parameter at its initial value. */
MienLookValues mien_look_values_new(void);

/* In degrees: where a clip's raised hand points, and how far its wave turns it. */
#define MIEN_RAISED_HAND_ANGLE 22.0
#define MIEN_HAND_WAVE 26.0

/* The act's pose of a hand, or a clip's as far as that raises the arm. */
MienHandPose mien_look_values_hand(const MienLookValues *values, int side);
