/* What a physics file of either generation is read into. */
#pragma once

#include "bodies/live2d/physics.h"
#include "bodies/live2d/rig-works.h"

typedef enum {
  MIEN_SWING_X,
  MIEN_SWING_Y,
  MIEN_SWING_ANGLE,
  MIEN_SWING_SPEED, /* of the angle; only an output */
} MienSwingKind;

/* An input or an output. A reflection is in the sign of its scale. */
typedef struct {
  guint parameter;
  MienSwingKind kind;
  double scale;
  double weight;  /* 1 for all */
  guint particle; /* of an output: within its pendulum, and not the first */
} MienPhysicsLink;

typedef struct {
  double radius, mobility, delay, acceleration;
} MienParticle;

typedef struct {
  double low, middle, high;
} MienNormalization;

/* In Cubism 2 it has two particles, of which only the second's radius counts. */
typedef struct {
  MienRigRange inputs, outputs, particles; /* the links in the order in which they act */
  MienNormalization position, angle;       /* Cubism 3 */
  double drag;                             /* Cubism 2, over the mass */
} MienPendulum;

struct MienPhysics {
  const MienRig *rig;
  MienGeneration generation;
  double step_length;
  GArray *pendulums, *inputs, *outputs, *particles;
  gboolean *reads; /* for each parameter */
};
