/* Damped springs in closed form, so that no result depends on the frame rate. */
#pragma once

#include <glib.h>

typedef struct {
  double frequency; /* undamped, in radians a second */
  double damping;   /* above 0; 1 is critical and the most, and less overshoots */
} MienSpring;

/* Where a value is, and how fast it moves, relative to its target. */
typedef struct {
  double offset;
  double velocity;
} MienSwing;

/* The linear map from a swing to that swing some time later. One step serves any number of
 * values on the same spring. */
typedef struct {
  MienSwing from_offset;
  MienSwing from_velocity;
} MienSpringStep;

/* The seconds after which a swing is too small to see, and counts as zero. */
double mien_spring_duration(MienSpring spring);

MienSpringStep mien_spring_step(MienSpring spring, double seconds);

static inline MienSwing
mien_spring_apply(const MienSpringStep *step, MienSwing swing)
{
  return (MienSwing){
    step->from_offset.offset * swing.offset + step->from_velocity.offset * swing.velocity,
    step->from_offset.velocity * swing.offset + step->from_velocity.velocity * swing.velocity,
  };
}
