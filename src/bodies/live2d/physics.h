/* Pendulums that drive some of a rig's parameters from others, in either generation. */
#pragma once

#include "bodies/live2d/rig.h"

/* Immutable. The rig must outlast it. */
typedef struct MienPhysics MienPhysics;

MienPhysics *mien_physics_read(GBytes *bytes, const char *source, const MienRig *rig,
                               GError **error);
void mien_physics_free(MienPhysics *physics);

/* The seconds of one step: the file's own, within reason, or else 1/30. */
double mien_physics_step_length(const MienPhysics *physics);
gboolean mien_physics_reads(const MienPhysics *physics, guint parameter);
gboolean mien_physics_moves_something(const MienPhysics *physics);

/* One character's pendulums. `values` are the rig's parameters, in its order. Only the first of
 * these allocates. */
typedef struct MienPendulums MienPendulums;

/* In the initial state that the format gives. */
MienPendulums *mien_pendulums_new(const MienPhysics *physics);
void mien_pendulums_free(MienPendulums *pendulums);

/* Puts them at rest for these values. */
void mien_pendulums_rest(MienPendulums *pendulums, const double *values);
void mien_pendulums_step(MienPendulums *pendulums, const double *values, double seconds);
/* Writes the outputs, from those of the step before the last, at 0, to the last's, at 1. */
void mien_pendulums_apply(const MienPendulums *pendulums, double along, double *values);
/* Whether the outputs have stopped, so that more steps with the same values would show nothing. */
gboolean mien_pendulums_are_still(const MienPendulums *pendulums);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPhysics, mien_physics_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPendulums, mien_pendulums_free)
