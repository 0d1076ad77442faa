#include "base/spring.h"

#include <math.h>

/* After this many time constants, less than 0.01% of a step is left. */
#define TIME_CONSTANTS 12.0

double
mien_spring_duration(MienSpring spring)
{
  return TIME_CONSTANTS / (spring.frequency * spring.damping);
}

MienSpringStep
mien_spring_step(MienSpring spring, double seconds)
{
  if (seconds >= mien_spring_duration(spring))
    return (MienSpringStep){ 0 };

  double decay = spring.frequency * spring.damping;
  double ringing = spring.frequency * sqrt(1 - spring.damping * spring.damping);
  double envelope = exp(-decay * seconds);
  double cosine = envelope * cos(ringing * seconds);
  /* sin(wt) / w tends to t at critical damping. */
  double sine = envelope * (ringing > 0 ? sin(ringing * seconds) / ringing : seconds);

  return (MienSpringStep){
    .from_offset = { cosine + decay * sine, -spring.frequency * spring.frequency * sine },
    .from_velocity = { sine, cosine - decay * sine },
  };
}
