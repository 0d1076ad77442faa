/* Vectors, affine transforms and bounding boxes in three dimensions. */
#pragma once

#include <math.h>

#include "base/maths.h"
#include "bodies/lowpoly/skinned-mesh.h"

/* An affine transform, as the origin and the axes that it maps to. */
typedef struct {
  MienVector origin, x, y, z;
} MienAxes;

static inline MienVector
mien_vector_add(MienVector a, MienVector b)
{
  return (MienVector){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline MienVector
mien_vector_subtract(MienVector a, MienVector b)
{
  return (MienVector){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline MienVector
mien_vector_scale(MienVector a, double factor)
{
  return (MienVector){ a.x * factor, a.y * factor, a.z * factor };
}

static inline MienVector
mien_vector_lerp(MienVector from, MienVector to, double amount)
{
  return mien_vector_add(from, mien_vector_scale(mien_vector_subtract(to, from), amount));
}

static inline double
mien_vector_dot(MienVector a, MienVector b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline MienVector
mien_vector_cross(MienVector a, MienVector b)
{
  return (MienVector){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline double
mien_vector_length(MienVector a)
{
  return sqrt(mien_vector_dot(a, a));
}

static inline double
mien_vector_distance(MienVector a, MienVector b)
{
  return mien_vector_length(mien_vector_subtract(a, b));
}

/* Zero, for a vector too short to have a direction. */
static inline MienVector
mien_vector_unit(MienVector a)
{
  double length = mien_vector_length(a);

  return mien_vector_scale(a, length > 1e-14 ? 1 / length : 0);
}

/* The component of a vector that is perpendicular to a unit vector. */
static inline MienVector
mien_vector_reject(MienVector a, MienVector unit)
{
  return mien_vector_subtract(a, mien_vector_scale(unit, mien_vector_dot(a, unit)));
}

static inline MienVector
mien_axes_place(const MienAxes *axes, MienVector local)
{
  MienVector across =
      mien_vector_add(mien_vector_scale(axes->x, local.x), mien_vector_scale(axes->y, local.y));

  return mien_vector_add(axes->origin,
                         mien_vector_add(across, mien_vector_scale(axes->z, local.z)));
}

/* The frame that places a bone's parts: Z runs along it, and Y to the front. It is left-handed. */
static inline MienAxes
mien_bone_axes(const MienBone *bone)
{
  MienVector z = mien_vector_unit(mien_vector_subtract(bone->tail, bone->head));
  MienVector front = mien_vector_reject((MienVector){ 0, 1, 0 }, z);

  if (mien_vector_length(front) < 0.001)
    front = mien_vector_reject((MienVector){ 0, 0, 1 }, z);

  MienVector y = mien_vector_unit(front);
  return (MienAxes){ bone->head, mien_vector_cross(z, y), y, z };
}

#define MIEN_AXES_IDENTITY ((MienAxes){ .x.x = 1, .y.y = 1, .z.z = 1 })

static inline MienVector
mien_axes_direction(const MienAxes *transform, MienVector v)
{
  return (MienVector){ transform->x.x * v.x + transform->y.x * v.y + transform->z.x * v.z,
                       transform->x.y * v.x + transform->y.y * v.y + transform->z.y * v.z,
                       transform->x.z * v.x + transform->y.z * v.y + transform->z.z * v.z };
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

/* A fraction of the shortest rotation from one unit vector to another. */
static inline MienAxes
mien_axes_swing(MienVector from, MienVector to, double share)
{
  MienVector axis = mien_vector_cross(from, to);
  double sine = mien_vector_length(axis);
  double degrees = atan2(sine, mien_vector_dot(from, to)) * 180 / G_PI;

  return mien_axes_rotation(
      sine > 1e-9 ? mien_vector_scale(axis, 1 / sine) : (MienVector){ 0, 0, 1 }, share * degrees);
}

/* The same transform about a pivot instead of the origin. */
static inline MienAxes
mien_axes_about(MienAxes transform, MienVector pivot)
{
  transform.origin = mien_vector_add(
      transform.origin, mien_vector_subtract(pivot, mien_axes_direction(&transform, pivot)));
  return transform;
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
