/* The operations that SSE2 and AVX2 spell alike.
 *
 * Whoever includes this defines the type Integers, and V() for an intrinsic's name. */
#pragma once

#include "raster/coverage-lanes.h"
#include "raster/pixel-lanes.h"

INLINE guint
lane_bits(Words condition)
{
  return (guint)V(movemask_ps)((Floats)condition);
}

INLINE Halves
scale(Halves channels, Halves factors)
{
  return (Halves)V(mulhi_epu16)((Integers)(channels * factors + 0x80), V(set1_epi16)(0x101));
}

INLINE Halves
subtract_saturated(Halves a, Halves b)
{
  return (Halves)V(subs_epu16)((Integers)a, (Integers)b);
}

INLINE Halves
clamp_halves(Halves halves, Halves least, Halves most)
{
  return (Halves)V(min_epi16)(V(max_epi16)((Integers)halves, (Integers)least), (Integers)most);
}

INLINE Vector
dot_halves(Halves a, Halves b)
{
  return (Vector)V(madd_epi16)((Integers)a, (Integers)b);
}

INLINE Bytes
add_saturated(Bytes a, Bytes b)
{
  return (Bytes)V(adds_epu8)((Integers)a, (Integers)b);
}

INLINE Bytes
greater_bytes(Bytes a, Bytes b)
{
  return (Bytes)V(max_epu8)((Integers)a, (Integers)b);
}

INLINE Vector
lefts_of(Vector pairs, Vector other_pairs)
{
  return (Vector)V(shuffle_ps)((Floats)pairs, (Floats)other_pairs, 0x88);
}

INLINE Vector
rights_of(Vector pairs, Vector other_pairs)
{
  return (Vector)V(shuffle_ps)((Floats)pairs, (Floats)other_pairs, 0xdd);
}
