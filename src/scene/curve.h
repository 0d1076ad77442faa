/* One cubic curve. A line is a curve whose handles lie on its ends. */
#pragma once

#include "scene/path.h"

typedef struct {
  MienPoint from, first_handle, second_handle, to;
} MienCurve;

/* The segment must not be the first of its path. */
static inline MienCurve
mien_segment_curve(const MienSegment *segment)
{
  MienPoint from = segment[-1].to;

  return (MienCurve){ from, segment->verb == MIEN_VERB_CURVE ? segment->first_handle : from,
                      segment->second_handle, segment->to };
}

static inline gboolean
mien_curve_is_line(const MienCurve *curve)
{
  return mien_point_equal(curve->from, curve->first_handle) &&
         mien_point_equal(curve->to, curve->second_handle);
}

/* A box round its ends and handles, and so round the curve. */
static inline MienBox
mien_curve_loose_bounds(const MienCurve *curve)
{
  MienPoint a = curve->from;
  MienPoint b = curve->first_handle;
  MienPoint c = curve->second_handle;
  MienPoint d = curve->to;

  return (MienBox){ MIN(MIN(a.x, b.x), MIN(c.x, d.x)), MIN(MIN(a.y, b.y), MIN(c.y, d.y)),
                    MAX(MAX(a.x, b.x), MAX(c.x, d.x)), MAX(MAX(a.y, b.y), MAX(c.y, d.y)) };
}

static inline MienPoint
mien_curve_weigh(const MienCurve *curve, float a, float b, float c, float d)
{
  return (MienPoint){
    a * curve->from.x + b * curve->first_handle.x + c * curve->second_handle.x + d * curve->to.x,
    a * curve->from.y + b * curve->first_handle.y + c * curve->second_handle.y + d * curve->to.y,
  };
}

static inline MienPoint
mien_curve_at(const MienCurve *curve, float t)
{
  float u = 1 - t;

  return mien_curve_weigh(curve, u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t);
}

/* A third of the derivative, which at an end is the way to or from its handle. */
static inline MienPoint
mien_curve_tangent(const MienCurve *curve, float t)
{
  float u = 1 - t;

  return mien_curve_weigh(curve, -u * u, u * (u - 2 * t), t * (2 * u - t), t * t);
}

/* The part between two parameters. It runs backwards if `from` is the larger. */
static inline MienCurve
mien_curve_part(const MienCurve *curve, float from, float to)
{
  MienPoint start = mien_curve_at(curve, from);
  MienPoint end = mien_curve_at(curve, to);
  MienPoint out = mien_curve_tangent(curve, from);
  MienPoint in = mien_curve_tangent(curve, to);
  float share = to - from;

  return (MienCurve){ start,
                      { start.x + share * out.x, start.y + share * out.y },
                      { end.x - share * in.x, end.y - share * in.y },
                      end };
}

/* How many even steps always keep a line within `tolerance` of the curve, by Wang's formula. */
static inline double
mien_curve_count_steps(const MienCurve *curve, double tolerance)
{
  MienPoint a = curve->from;
  MienPoint b = curve->first_handle;
  MienPoint c = curve->second_handle;
  MienPoint d = curve->to;
  double early = mien_length(a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y);
  double late = mien_length(b.x - 2 * c.x + d.x, b.y - 2 * c.y + d.y);

  return ceil(sqrt(0.75 * MAX(early, late) / tolerance));
}
