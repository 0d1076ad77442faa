#include "raster/rasterizer.h"

/* How far a polygon may stray from its curve, in pixels. */
#define TOLERANCE 0.034F

/* A curve that needs more lines is halved, so that a half off the screen can be skipped. */
#define MOST_STEPS 64
/* Most curves need no more. Points that go unused cost less than a loop of unforeseen length. */
#define STEPS_AT_ONCE 8
/* Keeps squares of lengths finite. Nothing so far out can be placed to a pixel anyway. */
#define FARTHEST 1e9F
#define SHORTEST_STEP 1e-3F
#define FEWEST_ARC_STEPS 3
#define MOST_ARC_STEPS 2048
/* The cosine of the most that a stroke may turn from the way between its ends, and stay simple. */
#define LEAST_HEADING 0.1F
/* A path of more contours is not worth the search for those that lie apart. */
#define MOST_WAITING 12

/* A contour among the rasterizer's outlines. */
typedef struct {
  guint first;
  MienContour contour;
  int sense; /* 1 or -1 if it is known not to cross itself, as mien_coverage_fill_simple() has it */
  gboolean is_stroke;
} Outline;

/* How round caps and joins are cut into lines. */
typedef struct {
  int steps;      /* to a half turn */
  MienPoint turn; /* the cosine and sine of one */
  float radius;   /* of the points between, at which the lines cut off as much as they add */
} Rounding;

typedef struct {
  MienRasterizer *rasterizer;
  MienCoverage *coverage;
  MienViewport viewport;
  float radius; /* half the pen, in pixels */
  Rounding rounding;
  Outline waiting[MOST_WAITING];
  guint waiting_count;
  gboolean is_crowded; /* so none waits */
} Job;

void
mien_rasterizer_clear(MienRasterizer *rasterizer)
{
  g_free(rasterizer->spine.at);
  g_free(rasterizer->side.at);
  g_free(rasterizer->outlines.at);
  *rasterizer = (MienRasterizer){ 0 };
}

static inline MienPoint
step(MienPoint from, MienPoint way, float distance)
{
  return (MienPoint){ from.x + way.x * distance, from.y + way.y * distance };
}

static inline MienPoint
scaled(MienPoint way, float factor)
{
  return (MienPoint){ way.x * factor, way.y * factor };
}

static inline float
cross(MienPoint a, MienPoint b)
{
  return a.x * b.y - a.y * b.x;
}

static inline MienPoint
halfway(MienPoint a, MienPoint b)
{
  return (MienPoint){ (a.x + b.x) / 2, (a.y + b.y) / 2 };
}

static inline float
dot(MienPoint a, MienPoint b)
{
  return a.x * b.x + a.y * b.y;
}

static inline MienPoint
to_pixels(const Job *job, MienPoint point)
{
  float x = point.x * job->viewport.scale_x;
  float y = point.y * job->viewport.scale_y - job->viewport.top;

  x = MAX(x, -FARTHEST);
  y = MAX(y, -FARTHEST);
  return (MienPoint){ MIN(x, FARTHEST), MIN(y, FARTHEST) };
}

static gboolean
is_off_screen(const Job *job, const MienPoint *curve)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (int i = 0; i < 4; i++)
    mien_box_add(&box, curve[i], job->radius);
  return box.right < 0 || box.bottom < 0 || box.left > job->coverage->width ||
         box.top > job->coverage->height;
}

/* Appends a cubic curve as lines, but for its first point. */
static void
flatten(const Job *job, const MienPoint *curve)
{
  MienPoint early = step(step(curve[0], curve[1], -2), curve[2], 1);
  MienPoint late = step(step(curve[1], curve[2], -2), curve[3], 1);
  /* Wang's bound on the number of lines. */
  float steps = sqrtf(0.75F / TOLERANCE * sqrtf(MAX(dot(early, early), dot(late, late))));

  if (steps > MOST_STEPS && !is_off_screen(job, curve)) {
    MienPoint between = halfway(curve[1], curve[2]);
    MienPoint halves[7] = { curve[0],
                            halfway(curve[0], curve[1]), [5] = halfway(curve[2], curve[3]),
                            curve[3] };

    halves[2] = halfway(halves[1], between);
    halves[4] = halfway(between, halves[5]);
    halves[3] = halfway(halves[2], halves[4]);
    flatten(job, halves);
    flatten(job, halves + 3);
    return;
  }

  int count = steps > MOST_STEPS || steps < 0.3F ? 1 : MAX((int)steps + 1, 2);
  float stride = 1 / (float)count;
  /* Lines between points of a curve cut its corners. This moves them out by as much area. */
  float bulge = count > 1 ? -0.5F / (float)(count * (count - 1)) : 0;
  MienPoint speed = step(curve[1], curve[0], -1);
  MienPoint jerk = step(late, early, -1);

  MienPoints *spine = &job->rasterizer->spine;
  MienPoint *point = mien_points_reserve(spine, (guint)count + STEPS_AT_ONCE);
  /* The curve and the bulge, as one polynomial. */
  MienPoint start = step(curve[0], early, bulge);
  MienPoint linear = step(scaled(speed, 3), jerk, bulge);
  MienPoint square = scaled(early, 3);

  for (int done = 0; done < count - 1; done += STEPS_AT_ONCE) {
    for (int i = 0; i < STEPS_AT_ONCE; i++) {
      float t = (float)(done + i + 1) * stride;

      point[done + i] = step(start, step(linear, step(square, jerk, t), t), t);
    }
  }
  point[count - 1] = curve[3];
  spine->count += (guint)count;
}

static void
flatten_subpath(const Job *job, MienPathView subpath)
{
  MienPoints *spine = &job->rasterizer->spine;
  MienPoint from = { 0 };

  spine->count = 0;
  for (guint i = 0; i < subpath.length; i++) {
    const MienSegment *segment = &subpath.segments[i];
    MienPoint to = to_pixels(job, segment->to);

    if (segment->verb == MIEN_VERB_CURVE)
      flatten(job, (MienPoint[]){ from, to_pixels(job, segment->first_handle),
                                  to_pixels(job, segment->second_handle), to });
    else
      mien_points_append(spine, to);
    from = to;
  }
}

/* Contours. */

static MienContour
measure_contour(const MienPoint *at, guint count)
{
  MienContour contour = { at, count, *at, *at };

  for (guint i = 1; i < count; i++) {
    contour.least = (MienPoint){ MIN(contour.least.x, at[i].x), MIN(contour.least.y, at[i].y) };
    contour.most = (MienPoint){ MAX(contour.most.x, at[i].x), MAX(contour.most.y, at[i].y) };
  }
  return contour;
}

/* 1 or -1 if a contour goes once round its middle and never turns back, and so does not cross
 * itself. That is most shapes. For any other it is 0. */
static int
find_sense(const MienContour *contour)
{
  MienPoint middle = halfway(contour->least, contour->most);
  MienPoint from = step(contour->at[0], middle, -1);
  float least = 0;
  float most = 0;
  int crossings = 0;

  for (guint i = 1; i < contour->count; i++) {
    MienPoint to = step(contour->at[i], middle, -1);
    float turn = cross(from, to);

    least = MIN(least, turn);
    most = MAX(most, turn);
    crossings += (from.y < 0) != (to.y < 0);
    from = to;
  }
  return crossings == 2 ? (most > 0) - (least < 0) : 0;
}

static gboolean
lies_apart(const Job *job, const Outline *outline)
{
  const MienContour *a = &outline->contour;

  for (const Outline *other = job->waiting; other < job->waiting + job->waiting_count; other++) {
    const MienContour *b = &other->contour;

    if (other != outline && a->least.x < b->most.x && b->least.x < a->most.x &&
        a->least.y < b->most.y && b->least.y < a->most.y)
      return FALSE;
  }
  return !job->is_crowded;
}

/* Only contours that may overlap need to be swept. */
static void
cover_waiting(Job *job)
{
  for (Outline *outline = job->waiting; outline < job->waiting + job->waiting_count; outline++) {
    MienContour *contour = &outline->contour;
    int sense = 0;

    contour->at = job->rasterizer->outlines.at + outline->first;
    if (lies_apart(job, outline))
      sense = outline->sense != 0 ? outline->sense : find_sense(contour);
    if (sense != 0)
      mien_coverage_fill_simple(job->coverage, contour, sense);
    else
      mien_coverage_add_contour(job->coverage, contour, outline->is_stroke);
  }
  job->waiting_count = job->rasterizer->outlines.count = 0;
}

/* Ends the contour that starts at `first` among the outlines. */
static void
end_outline(Job *job, guint first, int sense, gboolean is_stroke)
{
  MienPoints *outlines = &job->rasterizer->outlines;

  mien_points_append(outlines, outlines->at[first]);
  job->waiting[job->waiting_count++] =
      (Outline){ first, measure_contour(outlines->at + first, outlines->count - first), sense,
                 is_stroke };
  if (job->waiting_count == MOST_WAITING) {
    job->is_crowded = TRUE;
    cover_waiting(job);
  }
}

static void
add_fill(Job *job)
{
  const MienPoints *spine = &job->rasterizer->spine;
  MienPoints *outlines = &job->rasterizer->outlines;

  memcpy(mien_points_reserve(outlines, spine->count), spine->at, spine->count * sizeof *spine->at);
  outlines->count += spine->count;
  end_outline(job, outlines->count - spine->count, 0, FALSE);
}

static void
cover_simple_fill(const Job *job)
{
  MienPoints *spine = &job->rasterizer->spine;

  mien_points_append(spine, spine->at[0]);

  MienContour contour = measure_contour(spine->at, spine->count);
  mien_coverage_fill_simple(job->coverage, &contour, 1);
}

/* Strokes. */

static Rounding
plan_rounding(float radius)
{
  float wanted = (float)G_PI * sqrtf(radius / (8 * TOLERANCE)) + 1;
  int steps = (int)CLAMP(wanted, FEWEST_ARC_STEPS, MOST_ARC_STEPS);
  float angle = (float)G_PI / (float)steps;

  return (Rounding){ steps,
                     { cosf(angle), sinf(angle) },
                     radius * (1 + angle * angle / 12 * (float)steps / (float)(steps - 1)) };
}

/* The straight way between two points of a spine. */
typedef struct {
  MienPoint ahead; /* of length 1 */
  float length;
} Leg;

static inline Leg
leg_between(MienPoint from, MienPoint to)
{
  MienPoint way = step(to, from, -1);
  float length = sqrtf(dot(way, way));

  return (Leg){ scaled(way, 1 / length), length };
}

/* The side is 1 for the left, or -1. */
static inline MienPoint
normal_of(Leg leg, float side)
{
  return (MienPoint){ side * leg.ahead.y, -side * leg.ahead.x };
}

/* Goes round a centre from one direction to another, by half a turn at most. That is clockwise on
 * the left side. */
static void
append_arc(const Job *job, MienPoints *points, MienPoint centre, MienPoint from, MienPoint to,
           float side)
{
  Rounding rounding = job->rounding;
  MienPoint *point = mien_points_reserve(points, (guint)rounding.steps + 1);
  float sine = side * rounding.turn.y;
  /* A last step that is a little long saves a point. */
  float near = rounding.turn.x - 0.2F * (1 - rounding.turn.x);

  *point++ = step(centre, from, job->radius);
  for (int i = 1; i < rounding.steps && dot(from, to) < near; i++) {
    from = (MienPoint){ from.x * rounding.turn.x - from.y * sine,
                        from.y * rounding.turn.x + from.x * sine };
    *point++ = step(centre, from, rounding.radius);
  }
  *point++ = step(centre, to, job->radius);
  points->count = (guint)(point - points->at);
}

/* Returns whether the side goes straight on, with no loop. */
G_ALWAYS_INLINE static inline gboolean
append_join(const Job *job, MienPoints *points, float side, MienPoint corner, Leg in, Leg out)
{
  float radius = job->radius;
  float cosine = dot(in.ahead, out.ahead);
  float sine = cross(in.ahead, out.ahead);
  MienPoint from = normal_of(in, side);
  MienPoint to = normal_of(out, side);
  gboolean is_outer = (sine >= 0) == (side > 0);

  /* A mitre is one point, and leaves no crossing to find. */
  if (is_outer ? radius * (1 - cosine) <= 2 * TOLERANCE * (1 + cosine) && cosine > 0
               : cosine > -0.99F &&
                     2 * radius * fabsf(sine) <= (1 + cosine) * MIN(in.length, out.length)) {
    mien_points_append(points, step(corner, step(from, to, 1), radius / (1 + cosine)));
  } else if (is_outer) {
    append_arc(job, points, corner, from, to, side);
  } else {
    mien_points_append(points, step(corner, from, radius));
    mien_points_append(points, corner);
    mien_points_append(points, step(corner, to, radius));
    return FALSE;
  }
  return TRUE;
}

static void
drop_repeats(MienPoints *spine, gboolean is_closed)
{
  guint kept = 1;

  for (guint i = 1; i < spine->count; i++) {
    MienPoint way = step(spine->at[i], spine->at[kept - 1], -1);

    if (dot(way, way) > SHORTEST_STEP * SHORTEST_STEP)
      spine->at[kept++] = spine->at[i];
  }
  /* A closed spine ends where it starts, or too near to tell. */
  spine->count = is_closed && kept > 1 ? kept - 1 : kept;
}

static void
append_reversed(MienPoints *points, const MienPoint *from, guint count)
{
  MienPoint *point = mien_points_reserve(points, count);

  points->count += count;
  while (count > 0)
    *point++ = from[--count];
}

/* One side of a closed spine's stroke. The right one is turned round, so that the two enclose it.
 */
static void
add_ring_side(Job *job, float side)
{
  MienRasterizer *rasterizer = job->rasterizer;
  const MienPoint *at = rasterizer->spine.at;
  guint last = rasterizer->spine.count - 1;
  guint first = rasterizer->outlines.count;
  MienPoints *points = side > 0 ? &rasterizer->outlines : &rasterizer->side;
  Leg in = leg_between(at[last], at[0]);

  rasterizer->side.count = 0;
  for (guint i = 0; i <= last; i++) {
    Leg out = leg_between(at[i], at[i == last ? 0 : i + 1]);

    append_join(job, points, side, at[i], in, out);
    in = out;
  }
  append_reversed(&rasterizer->outlines, rasterizer->side.at, rasterizer->side.count);
  end_outline(job, first, 0, TRUE);
}

/* One that heads one way, and has no loop on either side, does not cross itself. */
static void
add_open_stroke(Job *job)
{
  MienPoints *left = &job->rasterizer->outlines;
  MienPoints *right = &job->rasterizer->side;
  const MienPoint *at = job->rasterizer->spine.at;
  guint last = job->rasterizer->spine.count - 1;
  guint first = left->count;
  Leg in = last == 0 ? (Leg){ { 1, 0 }, 0 } : leg_between(at[0], at[1]);
  MienPoint heading = last <= 1 ? in.ahead : leg_between(at[0], at[last]).ahead;
  gboolean is_simple = dot(in.ahead, heading) > LEAST_HEADING;

  right->count = 0;
  append_arc(job, left, at[0], normal_of(in, -1), normal_of(in, 1), 1);
  for (guint i = 1; i < last; i++) {
    Leg out = leg_between(at[i], at[i + 1]);

    is_simple &= append_join(job, left, 1, at[i], in, out);
    is_simple &= append_join(job, right, -1, at[i], in, out);
    is_simple &= dot(out.ahead, heading) > LEAST_HEADING;
    in = out;
  }
  append_arc(job, left, at[last], normal_of(in, 1), normal_of(in, -1), 1);
  append_reversed(left, right->at, right->count);
  end_outline(job, first, is_simple, TRUE);
}

/* A subpath's fill may be a hole in another's, unless that is a mere line. */
static gboolean
has_one_area(MienPathView path)
{
  guint count = 0;

  for (guint i = 1; i < path.length; i++) {
    MienVerb verb = path.segments[i].verb;
    gboolean is_second = path.segments[i - 1].verb == MIEN_VERB_MOVE;

    count += is_second && verb != MIEN_VERB_MOVE &&
             (verb == MIEN_VERB_CURVE ||
              (i + 1 < path.length && path.segments[i + 1].verb != MIEN_VERB_MOVE));
  }
  return count == 1;
}

static void
add_stroked(Job *job, gboolean is_closed, gboolean is_filled, gboolean is_only_area)
{
  MienPoints *spine = &job->rasterizer->spine;
  int sense = 0;

  if (is_closed && is_only_area) {
    MienContour contour = measure_contour(spine->at, spine->count);

    sense = find_sense(&contour);
  }
  if (is_filled && sense == 0 && spine->count > 2)
    add_fill(job);
  drop_repeats(spine, is_closed);
  if (!is_closed || spine->count < 3) {
    add_open_stroke(job);
    return;
  }
  /* Round a fill that does not cross itself, the outer side alone encloses both. */
  if (sense >= 0)
    add_ring_side(job, 1);
  if (sense <= 0)
    add_ring_side(job, -1);
}

void
mien_rasterizer_cover(MienRasterizer *rasterizer, MienPathView path, const MienStyle *style,
                      MienViewport viewport, MienCoverage *coverage)
{
  gboolean is_stroked = style->pen > 0;
  gboolean is_only_area = is_stroked && style->filled && has_one_area(path);
  MienPathView subpath;
  Job job; /* its outlines are too many to clear for each path */

  job.rasterizer = rasterizer;
  job.coverage = coverage;
  job.viewport = viewport;
  job.radius = MIN(style->pen * (viewport.scale_x + viewport.scale_y) / 4, FARTHEST);
  job.rounding = is_stroked ? plan_rounding(job.radius) : (Rounding){ 0 };
  job.waiting_count = 0;
  job.is_crowded = FALSE;
  while (mien_path_next_subpath(&path, &subpath)) {
    if (subpath.length < 2)
      continue;
    flatten_subpath(&job, subpath);
    if (is_stroked)
      add_stroked(&job, subpath.segments[subpath.length - 1].verb == MIEN_VERB_CLOSE, style->filled,
                  is_only_area);
    else if (style->is_simple)
      cover_simple_fill(&job);
    else
      add_fill(&job);
  }
  cover_waiting(&job);
  mien_coverage_fill(coverage, style->is_even_odd);
}
