#pragma once

#include <glib.h>
#include <math.h>

#define MIEN_TAU (2 * G_PI)

/* One instruction each, where fmin() and fmax() are calls. If either is NaN they give the second.
 */
static inline double
mien_min(double a, double b)
{
  return a < b ? a : b;
}

static inline double
mien_max(double a, double b)
{
  return a > b ? a : b;
}

static inline double
mien_lerp(double from, double to, double amount)
{
  return from + (to - from) * amount;
}

/* NaN gives `min`, so that the result is always safe to cast. */
static inline double
mien_clamp(double value, double min, double max)
{
  return value >= min ? MIN(value, max) : min;
}

/* 0 at `from` and 1 at `to`, flat at both and beyond them. */
static inline double
mien_smoothstep(double from, double to, double value)
{
  double t = mien_clamp((value - from) / (to - from), 0, 1);

  return t * t * (3 - 2 * t);
}

static inline double
mien_radians(double degrees)
{
  return degrees * (G_PI / 180);
}

static inline double
mien_fraction(double value)
{
  return value - floor(value);
}
