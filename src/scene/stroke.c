/* The outline follows one side of the spine forwards, and then the same side backwards. */
#include "scene/curve.h"

#define DEEPEST_SPLIT 8
/* A curve is offset in one piece if it turns less than about 40 degrees between these samples. */
#define SAMPLES 5
#define LEAST_COSINE 0.75F
/* Rounding may decide which way a sharper corner turns, so both sides go round its outside. */
#define U_TURN_COSINE (-0.95F)
/* How far a fitted curve may be ahead of its lines, in tolerances. */
#define MOST_SLIP 3

typedef struct {
  MienPath *path;
  float radius, tolerance;
  MienCap cap;
  float miter_limit;
  gboolean is_down;
  gboolean is_at_join;              /* between two curves of the spine, and not within one */
  MienPoint heading, first_heading; /* of length 1 */
} Pen;

static MienPoint
minus(MienPoint a, MienPoint b)
{
  return (MienPoint){ a.x - b.x, a.y - b.y };
}

static MienPoint
step(MienPoint from, MienPoint way, float distance)
{
  return (MienPoint){ from.x + way.x * distance, from.y + way.y * distance };
}

static float
dot(MienPoint a, MienPoint b)
{
  return a.x * b.x + a.y * b.y;
}

/* Of length 1, or 0 if the way is. */
static MienPoint
direction(MienPoint way)
{
  float length = sqrtf(dot(way, way));

  return length > 0 ? (MienPoint){ way.x / length, way.y / length } : (MienPoint){ 0, 0 };
}

/* The outline lies to the left of the heading. */
static MienPoint
offset(const Pen *pen, MienPoint point, MienPoint heading)
{
  return step(point, (MienPoint){ heading.y, -heading.x }, pen->radius);
}

/* Goes round a corner, by a right angle at most. */
static void
add_arc(const Pen *pen, MienPoint corner, MienPoint from, MienPoint to)
{
  float cosine = sqrtf((1 + dot(from, to)) / 2); /* of half the angle */
  float handle = pen->radius * 4 / 3 * sqrtf(MAX(1 - cosine, 0) / (1 + cosine));
  MienPoint end = offset(pen, corner, to);

  mien_path_curve_to(pen->path, step(offset(pen, corner, from), from, handle),
                     step(end, to, -handle), end);
}

/* Fails where a round join would look the same. */
static gboolean
add_sharp_join(const Pen *pen, MienPoint corner, MienPoint from, MienPoint to)
{
  float cosine = sqrtf(MAX(1 + dot(from, to), 0) / 2); /* of half the angle */

  if (pen->radius * (1 - cosine) <= pen->tolerance)
    return FALSE;
  if (from.x * to.y < from.y * to.x)
    mien_path_line_to(pen->path, corner);
  else if (cosine * pen->miter_limit >= 1)
    mien_path_line_to(pen->path, step(offset(pen, corner, from), from,
                                      pen->radius * sqrtf(1 - cosine * cosine) / cosine));
  mien_path_line_to(pen->path, offset(pen, corner, to));
  return TRUE;
}

/* A slight turn needs no join if what follows it has the `slack` to start a little off. */
static void
turn(Pen *pen, MienPoint corner, MienPoint to, float slack)
{
  MienPoint from = pen->heading;
  MienPoint change = minus(to, from);
  float jump = pen->radius * sqrtf(dot(change, change));
  gboolean is_sharp = pen->is_at_join && pen->miter_limit > 0;

  pen->is_at_join = FALSE;
  pen->heading = to;
  if (!pen->is_down) {
    pen->is_down = TRUE;
    pen->first_heading = to;
    mien_path_move_to(pen->path, offset(pen, corner, to));
  } else if ((is_sharp && add_sharp_join(pen, corner, from, to)) || jump <= pen->tolerance ||
             (jump <= slack &&
              jump * jump <= MIN(pen->tolerance, pen->radius / 8) * 2 * pen->radius)) {
    return;
  } else if (from.x * to.y < from.y * to.x && dot(from, to) > U_TURN_COSINE) {
    /* Any shorter way round the inside of a corner can leave part of the stroke out. */
    mien_path_line_to(pen->path, corner);
    mien_path_line_to(pen->path, offset(pen, corner, to));
  } else if (dot(from, to) > -1e-2F) {
    add_arc(pen, corner, from, to);
  } else {
    MienPoint middle = direction((MienPoint){ change.y, -change.x });

    add_arc(pen, corner, from, middle);
    add_arc(pen, corner, middle, to);
  }
}

static void
follow_line(Pen *pen, MienPoint from, MienPoint to)
{
  float length = (float)mien_point_distance(from, to);

  /* The heading of anything shorter is mostly rounding. */
  if (length < pen->tolerance / 16)
    return;
  turn(pen, from, direction(minus(to, from)), length / 2);
  mien_path_line_to(pen->path, offset(pen, to, pen->heading));
}

static inline MienPoint
heading_at(const Pen *pen, const MienCurve *curve, float t)
{
  MienPoint way = mien_curve_tangent(curve, t);

  /* A handle that lies on its end gives no heading, but a place just beside it does. */
  if (dot(way, way) < pen->tolerance * pen->tolerance / 256)
    way = mien_curve_tangent(curve, t + (t < 0.5F ? 0.02F : -0.02F));
  return direction(way);
}

/* Fails where one curve is not near enough, or the spine bends more tightly than the pen. */
static gboolean
follow_in_one_piece(Pen *pen, const MienCurve *curve)
{
  MienPoint points[SAMPLES];
  MienPoint headings[SAMPLES];
  MienPoint offsets[SAMPLES];

  /* Unrolled, the weights of each sample are constants. */
#pragma GCC unroll 5
  for (int i = 0; i < SAMPLES; i++) {
    points[i] = mien_curve_at(curve, (float)i / (SAMPLES - 1));
    headings[i] = heading_at(pen, curve, (float)i / (SAMPLES - 1));
    offsets[i] = offset(pen, points[i], headings[i]);
    if (i > 0 && (dot(headings[i], headings[i - 1]) < LEAST_COSINE ||
                  dot(minus(offsets[i], offsets[i - 1]), minus(points[i], points[i - 1])) <= 0))
      return FALSE;
  }

  /* Handles that grow with the chord are exact for an arc of a circle. */
  MienPoint from = offsets[0];
  MienPoint to = offsets[SAMPLES - 1];
  float chord = (float)mien_point_distance(from, to);
  float growth = chord / (float)mien_point_distance(curve->from, curve->to);
  MienCurve side = { from, step(from, minus(curve->first_handle, curve->from), growth),
                     step(to, minus(curve->second_handle, curve->to), growth), to };

#pragma GCC unroll 3
  for (int i = 1; i < SAMPLES - 1; i++) {
    MienPoint miss = minus(mien_curve_at(&side, (float)i / (SAMPLES - 1)), offsets[i]);
    float across = miss.x * headings[i].y - miss.y * headings[i].x;

    if (!(fabsf(across) + dot(miss, miss) / (2 * pen->radius) <= pen->tolerance))
      return FALSE;
  }
  turn(pen, curve->from, headings[0], chord / 16);
  mien_path_curve_to(pen->path, side.first_handle, side.second_handle, to);
  pen->heading = headings[SAMPLES - 1];
  return TRUE;
}

static void
follow(Pen *pen, MienCurve curve, int depth)
{
  gboolean is_line = mien_curve_is_line(&curve);

  if (!is_line && follow_in_one_piece(pen, &curve))
    return;
  if (is_line || depth == DEEPEST_SPLIT || mien_curve_count_steps(&curve, pen->tolerance) <= 1) {
    follow_line(pen, curve.from, curve.to);
  } else {
    follow(pen, mien_curve_part(&curve, 0, 0.5F), depth + 1);
    follow(pen, mien_curve_part(&curve, 0.5F, 1), depth + 1);
  }
}

static void
add_cap(Pen *pen, MienPoint end)
{
  MienPoint back = { -pen->heading.x, -pen->heading.y };

  pen->is_at_join = FALSE;
  if (!pen->is_down)
    return;
  if (pen->cap == MIEN_CAP_ROUND) {
    turn(pen, end, back, 0);
    return;
  }
  if (pen->cap == MIEN_CAP_SQUARE) {
    mien_path_line_to(pen->path, step(offset(pen, end, pen->heading), back, -pen->radius));
    mien_path_line_to(pen->path, step(offset(pen, end, back), back, -pen->radius));
  }
  mien_path_line_to(pen->path, offset(pen, end, back));
  pen->heading = back;
}

static void
close_outline(Pen *pen, MienPoint start)
{
  if (!pen->is_down)
    return;
  pen->is_at_join = TRUE;
  turn(pen, start, pen->first_heading, 0);
  mien_path_close(pen->path);
  pen->is_down = FALSE;
}

static float
length_of(const MienSegment *line)
{
  MienPoint run = minus(line->to, line[-1].to);

  return sqrtf(dot(run, run));
}

/* The point at a distance along `count` lines, which is more than 0. */
static MienPoint
point_on_lines(const MienSegment *lines, guint count, float distance)
{
  for (const MienSegment *line = lines; line < lines + count; line++) {
    float length = length_of(line);

    if (distance <= length)
      return mien_point_lerp(line[-1].to, line->to, distance / length);
    distance -= length;
  }
  return lines[count - 1].to;
}

/* A curve may run a little ahead of a line or behind it, which does not show. */
static gboolean
is_near(MienPoint miss, MienPoint heading, float tolerance)
{
  return fabsf(miss.x * heading.y - miss.y * heading.x) <= tolerance &&
         dot(miss, miss) <= MOST_SLIP * MOST_SLIP * tolerance * tolerance;
}

/* Tries the curve through the ends of some lines, and through the thirds of their length. A curve
 * that slowed where the lines are short would have no steady heading there. */
static gboolean
fit_curve(const MienSegment *lines, guint count, float tolerance, MienCurve *curve)
{
  float total = 0;

  for (guint i = 0; i < count; i++)
    total += length_of(&lines[i]);
  if (!(total > 0))
    return FALSE;

  MienPoint from = lines[-1].to;
  MienPoint chord = minus(lines[count - 1].to, from);
  MienPoint early = minus(point_on_lines(lines, count, total / 3), from);
  MienPoint late = minus(point_on_lines(lines, count, total * 2 / 3), from);
  MienPoint miss = { 0, 0 };
  float gone = 0;

  *curve = (MienCurve){ from, step(step(step(from, early, 3), late, -1.5F), chord, 1 / 3.0F),
                        step(step(step(from, early, -1.5F), late, 3), chord, -5 / 6.0F),
                        lines[count - 1].to };
  for (const MienSegment *line = lines; line < lines + count; line++) {
    float length = length_of(line);
    MienPoint heading = direction(minus(line->to, line[-1].to));
    MienPoint middle = step(line[-1].to, heading, length / 2);

    if (!is_near(miss, heading, tolerance) ||
        !is_near(minus(mien_curve_at(curve, (gone + length / 2) / total), middle), heading,
                 tolerance))
      return FALSE;
    gone += length;
    miss = minus(mien_curve_at(curve, gone / total), line->to);
    if (!is_near(miss, heading, tolerance))
      return FALSE;
  }
  return TRUE;
}

/* Features are sampled as short lines. As curves, their outlines are a fraction of the size. */
static void
add_lines(GArray *curves, const MienSegment *lines, guint count, float tolerance)
{
  MienCurve curve = mien_segment_curve(lines);

  if (count == 1 || fit_curve(lines, count, tolerance, &curve)) {
    g_array_append_val(curves, curve);
  } else {
    add_lines(curves, lines, count / 2, tolerance);
    add_lines(curves, lines + count / 2, count - count / 2, tolerance);
  }
}

static void
add_curves(GArray *curves, MienPathView spine, float tolerance)
{
  for (guint i = 1, count = 1; i < spine.length; i += count) {
    const MienSegment *first = &spine.segments[i];

    count = 1;
    while (first->verb == MIEN_VERB_LINE && i + count < spine.length &&
           first[count].verb == MIEN_VERB_LINE)
      count++;
    add_lines(curves, first, count, tolerance);
  }
}

/* For a closed subpath whose points and handles make a convex polygon, 1 if it runs clockwise and
 * -1 if not. Otherwise 0. */
static int
convex_way(MienPathView spine, float tolerance)
{
  /* Slanted, since rounding would decide the way of a leg at right angles to it. */
  const MienPoint axis = { 0.8F, 0.6F };
  MienPoint from = spine.segments[0].to;
  MienPoint heading = { 0, 0 };
  int turns[2] = { 0, 0 };
  int reversals = 0; /* along one axis, of which a single round has two */

  /* The first leg comes again, for the corner at the start. */
  for (guint i = 1; i <= spine.length; i++) {
    const MienSegment *segment = &spine.segments[i < spine.length ? i : 1];
    const MienPoint corners[] = { segment->first_handle, segment->second_handle, segment->to };

    for (int j = 0; j < (i < spine.length ? 3 : 1); j++) {
      MienPoint leg = minus(corners[j], from);

      if (dot(leg, leg) < tolerance * tolerance / 256)
        continue;
      leg = direction(leg);

      float sine = heading.x * leg.y - heading.y * leg.x;
      turns[sine > 0] += fabsf(sine) > 1e-3F;
      if (fabsf(sine) <= 1e-3F && dot(heading, leg) < 0)
        return 0;
      reversals += dot(heading, heading) > 0 && (dot(heading, axis) > 0) != (dot(leg, axis) > 0);
      heading = leg;
      from = corners[j];
    }
  }
  return reversals <= 2 ? (turns[0] == 0) - (turns[1] == 0) : 0;
}

static void
add_subpath(Pen *pen, MienPathView spine, gboolean is_filled, GArray *curves)
{
  MienPoint start = spine.segments[0].to;
  const MienSegment *last = &spine.segments[spine.length - 1];
  gboolean is_closed = last->verb == MIEN_VERB_CLOSE;
  /* The inner side is the costly one, and a convex fill hides it. */
  int way = is_closed && is_filled ? convex_way(spine, pen->tolerance) : 0;
  guint length = mien_path_view(pen->path).length;

  g_array_set_size(curves, 0);
  add_curves(curves, spine, pen->tolerance);
  for (guint i = 0; way >= 0 && i < curves->len; i++) {
    pen->is_at_join = TRUE;
    follow(pen, g_array_index(curves, MienCurve, i), 0);
  }
  if (is_closed)
    close_outline(pen, start);
  else
    add_cap(pen, last->to);

  for (guint i = curves->len; way <= 0 && i-- > 0;) {
    MienCurve curve = g_array_index(curves, MienCurve, i);

    pen->is_at_join = TRUE;
    follow(pen, (MienCurve){ curve.to, curve.second_handle, curve.first_handle, curve.from }, 0);
  }
  if (!is_closed)
    add_cap(pen, start);
  close_outline(pen, start);

  /* Cairo too draws a stroke with no length only if its caps are round. */
  if (mien_path_view(pen->path).length == length && pen->cap == MIEN_CAP_ROUND)
    mien_path_add_ellipse(pen->path, start, pen->radius, pen->radius);
}

static void
add_stroke(MienPath *path, MienPathView spine, const MienPen *pen, gboolean is_filled,
           double tolerance)
{
  Pen state = { .path = path,
                .radius = (float)pen->width / 2,
                .tolerance = (float)tolerance,
                .cap = pen->cap,
                .miter_limit = (float)pen->miter_limit };
  g_autoptr(GArray) curves = g_array_sized_new(FALSE, FALSE, sizeof(MienCurve), 16);
  MienPathView rest = spine;
  MienPathView subpath;

  while (mien_path_next_subpath(&rest, &subpath)) {
    /* Another subpath could make a hole in this one's fill. */
    if (subpath.length > 1)
      add_subpath(&state, subpath, is_filled && subpath.length == spine.length, curves);
  }
}

void
mien_path_add_stroke(MienPath *path, MienPathView spine, double pen, gboolean is_filled,
                     double tolerance)
{
  add_stroke(path, spine, &(MienPen){ .width = pen }, is_filled, tolerance);
}

void
mien_path_add_pen_stroke(MienPath *path, MienPathView spine, const MienPen *pen, double tolerance)
{
  add_stroke(path, spine, pen, FALSE, tolerance);
}
