#include "motion/beat.h"

#include "base/hash.h"

#define JITTER (2 / 3.0)

static double
beat_time(guint32 seed, double interval, gint64 index)
{
  if (index == 0)
    return 0;
  return ((double)index + JITTER * (mien_hash_unit(seed, index) - 0.5)) * interval;
}

MienBeat
mien_beat_at(guint32 seed, double interval, double time)
{
  gint64 index = (gint64)(time / interval + 0.5);

  if (beat_time(seed, interval, index) > time)
    index--;
  return (MienBeat){ index, time - beat_time(seed, interval, index),
                     beat_time(seed, interval, index + 1) - time };
}
