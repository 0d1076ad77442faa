/* Axes as maps of space, which take the usual ones to themselves, and boxes in space. */
#pragma once

#include "base/maths.h"
#include "bodies/lowpoly/space.h"

#define MIEN_AXES_IDENTITY ((MienAxes){ .x.x = 1, .y.y = 1, .z.z = 1 })

static inline MienVector
mien_axes_direction(const MienAxes *map, MienVector v)
{
  return (MienVector){ map->x.x * v.x + map->y.x * v.y + map->z.x * v.z,
                       map->x.y * v.x + map->y.y * v.y + map->z.y * v.z,
                       map->x.z * v.x + map->y.z * v.y + map->z.z * v.z };
}

static inline MienAxes
mien_axes_then(MienAxes first, MienAxes second)
{
  return (MienAxes){ mien_axes_place(&second, first.origin), mien_axes_direction(&second, first.x),
                     mien_axes_direction(&second, first.y), mien_axes_direction(&second, first.z) };
}

/* Counter-clockwise as seen from the tip of `axis`, whose length is 1. */
static inline MienAxes
mien_axes_rotation(MienVector axis, double degrees)
{
  double cosine = cos(mien_radians(degrees));
  MienVector s = mien_vector_scale(axis, sin(mien_radians(degrees)));
  MienVector t = mien_vector_scale(axis, 1 - cosine);

  return (MienAxes){ { 0, 0, 0 },
                     { t.x * axis.x + cosine, t.x * axis.y + s.z, t.x * axis.z - s.y },
                     { t.y * axis.x - s.z, t.y * axis.y + cosine, t.y * axis.z + s.x },
                     { t.z * axis.x + s.y, t.z * axis.y - s.x, t.z * axis.z + cosine } };
}

/* A share of the shortest turn from one direction to another. Both have a length of 1. */
static inline MienAxes
mien_axes_swing(MienVector from, MienVector to, double share)
{
  MienVector axis = mien_vector_cross(from, to);
  double sine = mien_vector_length(axis);
  double degrees = atan2(sine, mien_vector_dot(from, to)) * 180 / G_PI;

  return mien_axes_rotation(
      sine > 1e-9 ? mien_vector_scale(axis, 1 / sine) : (MienVector){ 0, 0, 1 }, share * degrees);
}

/* The same map, done about a pivot instead of the origin. */
static inline MienAxes
mien_axes_about(MienAxes map, MienVector pivot)
{
  map.origin =
      mien_vector_add(map.origin, mien_vector_subtract(pivot, mien_axes_direction(&map, pivot)));
  return map;
}

typedef struct {
  MienVector low, high;
} MienBounds;

#define MIEN_BOUNDS_EMPTY                                                                          \
  ((MienBounds){ { HUGE_VAL, HUGE_VAL, HUGE_VAL }, { -HUGE_VAL, -HUGE_VAL, -HUGE_VAL } })

static inline void
mien_bounds_add(MienBounds *bounds, MienVector point)
{
  bounds->low = (MienVector){ MIN(bounds->low.x, point.x), MIN(bounds->low.y, point.y),
                              MIN(bounds->low.z, point.z) };
  bounds->high = (MienVector){ MAX(bounds->high.x, point.x), MAX(bounds->high.y, point.y),
                               MAX(bounds->high.z, point.z) };
}

static inline MienVector
mien_bounds_centre(MienBounds bounds)
{
  return mien_vector_scale(mien_vector_add(bounds.low, bounds.high), 0.5);
}

static inline MienVector
mien_bounds_size(MienBounds bounds)
{
  return mien_vector_subtract(bounds.high, bounds.low);
}
