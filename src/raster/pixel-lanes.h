/* What each processor's file must define for span-lanes.h and brush-lanes.h, and the arithmetic of
 * pixels that is built on that. */
#pragma once

#include "raster/lanes.h"

INLINE gboolean is_zero(Vector vector);
/* Each lane plus all those before it. */
INLINE Vector running_sums(Vector vector);
INLINE Vector last_everywhere(Vector vector);
INLINE Vector absolute(Words words);
/* For lanes under 1 << 31. */
INLINE Vector at_most_255(Vector vector);

/* These copy the low or the high half of each lane over the other. */
INLINE Halves low_twice(Halves halves);
INLINE Halves high_twice(Halves halves);
/* Multiplies by `factors` / 255, rounded. Neither is over 255. */
INLINE Halves scale(Halves channels, Halves factors);
/* Goes `amounts` / 256 of the way between two channels, rounded. None is over 255. */
INLINE Halves interpolate(Halves from, Halves to, Halves amounts);
INLINE Halves subtract_saturated(Halves a, Halves b);
/* These two take the halves as signed. The second sums the two products in each lane. */
INLINE Halves clamp_halves(Halves halves, Halves least, Halves most);
INLINE Vector dot_halves(Halves a, Halves b);

INLINE Bytes add_saturated(Bytes a, Bytes b);
INLINE Bytes greater_bytes(Bytes a, Bytes b);

/* Two texels side by side from half of the lanes' places; `at + 2` gives the other half. From the
 * two halves, the others take every lane's left or right texel, in the order of the lanes. */
INLINE Vector load_pairs(const guint32 *texels, const gint32 *at);
INLINE Vector lefts_of(Vector pairs, Vector other_pairs);
INLINE Vector rights_of(Vector pairs, Vector other_pairs);

/* Pixels with 16 bits for a channel: blue and red, and green and alpha. */
typedef struct {
  Halves even, odd;
} Channels;

INLINE Channels
split(Vector pixels)
{
  return (Channels){ (Halves)pixels & 0xff, (Halves)pixels >> 8 };
}

INLINE Vector
join(Channels channels)
{
  return (Vector)(channels.even | channels.odd << 8);
}

INLINE Channels
multiply(Channels a, Channels b)
{
  return (Channels){ scale(a.even, b.even), scale(a.odd, b.odd) };
}

INLINE Channels
scale_channels(Channels channels, Halves factors)
{
  return multiply(channels, (Channels){ factors, factors });
}

/* How much of what is below shows through each pixel. */
INLINE Halves
transparency_of(Channels channels)
{
  return high_twice(channels.odd) ^ 0xff;
}
