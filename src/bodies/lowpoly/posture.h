/* Turns the parameters into a transform for each bone, from the rest pose to view space. */
#pragma once

#include "bodies/lowpoly/anatomy.h"
#include "face/values.h"

/* In the units of art. A mark is all head, so what it holds below this goes before a chest. */
#define MIEN_CHIN_LEVEL 25.0

/* The parameters of a low-poly body, all doubles. */
typedef struct {
  MienLookValues look;
  double sway[2]; /* the sine and cosine of the wave in its tail, or 0 and 0 to hold that still */
} MienPosture;

#define MIEN_POSTURE_PARAMETER_COUNT (sizeof(MienPosture) / sizeof(double))

void mien_posture_bend(const MienPosture *posture, const MienAnatomy *anatomy, MienAxes *bones);

/* How high the act's hops go. */
double mien_posture_hop_height(const MienLookValues *look, const MienAnatomy *anatomy);

/* The side of the arm that plays a hand, and the reverse. Acts raise things on the left of the
 * page, where an animal's flank would hide its paw, so a long body swaps them. */
int mien_posture_arm_side(const MienAnatomy *anatomy, int side);
/* Where an arm holds things, at rest. */
MienVector mien_posture_palm(const MienAnatomy *anatomy, const MienArm *arm);
