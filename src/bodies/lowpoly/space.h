/* Vectors and frames in three dimensions. */
#pragma once

#include <math.h>

#include "bodies/lowpoly/sculpture.h"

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

/* What is left of a vector without its part along a unit one. */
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
