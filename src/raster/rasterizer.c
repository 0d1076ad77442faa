#include "raster/rasterizer.h"

/* How far a polygon may stray from its curve, in pixels. */
#define TOLERANCE 0.03F

/* A curve that needs more lines is halved, so that a half off the screen can be skipped. */
#define MOST_STEPS 64
/* Keeps squares of lengths finite. Nothing so far out can be placed to a pixel anyway. */
#define FARTHEST 1e9F
#define SHORTEST_STEP 1e-3F
#define DEEPEST_ARC 10

typedef struct {
  MienRasterizer *rasterizer;
  MienCoverage *coverage;
  MienViewport viewport;
  float radius; /* half the pen, in pixels */
} Job;

void
mien_rasterizer_clear(MienRasterizer *rasterizer)
{
  g_free(rasterizer->spine.at);
  g_free(rasterizer->sides[0].at);
  g_free(rasterizer->sides[1].at);
  *rasterizer = (MienRasterizer){ 0 };
}

static inline MienPoint
step(MienPoint from, MienPoint way, float distance)
{
  return (MienPoint){ from.x + way.x * distance, from.y + way.y * distance };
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

  return (MienPoint){ CLAMP(x, -FARTHEST, FARTHEST), CLAMP(y, -FARTHEST, FARTHEST) };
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
  float bulge = count > 1 ? -0.5F * stride / (float)(count - 1) : 0;
  MienPoint speed = step(curve[1], curve[0], -1);
  MienPoint jerk = step(late, early, -1);

  for (int i = 1; i < count; i++) {
    float t = (float)i * stride;
    MienPoint on_curve = step(curve[0], step(speed, step(early, jerk, t / 3), t), 3 * t);

    mien_points_append(&job->rasterizer->spine, step(on_curve, step(early, jerk, t), bulge));
  }
  mien_points_append(&job->rasterizer->spine, curve[3]);
}

static void
flatten_subpath(const Job *job, MienPathView subpath)
{
  MienPoints *spine = &job->rasterizer->spine;

  spine->count = 0;
  for (guint i = 0; i < subpath.length; i++) {
    const MienSegment *segment = &subpath.segments[i];

    if (segment->verb == MIEN_VERB_CURVE)
      flatten(job,
              (MienPoint[]){ spine->at[spine->count - 1], to_pixels(job, segment->first_handle),
                             to_pixels(job, segment->second_handle), to_pixels(job, segment->to) });
    else
      mien_points_append(spine, to_pixels(job, segment->to));
  }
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

  return (Leg){ { way.x / length, way.y / length }, length };
}

static inline MienPoint
normal_of(Leg leg, float side)
{
  return (MienPoint){ side * leg.ahead.y, -side * leg.ahead.x };
}

/* Appends the points between two directions from a centre, which are a right angle apart at most.
 */
static void
append_arc(const Job *job, MienPoints *points, MienPoint centre, MienPoint from, MienPoint to,
           int depth)
{
  MienPoint middle = halfway(from, to);
  float length = sqrtf(dot(middle, middle));

  if (job->radius * (1 - length) <= TOLERANCE || depth == DEEPEST_ARC)
    return;
  middle = (MienPoint){ middle.x / length, middle.y / length };
  append_arc(job, points, centre, from, middle, depth + 1);
  mien_points_append(points, step(centre, middle, job->radius));
  append_arc(job, points, centre, middle, to, depth + 1);
}

/* Goes round a centre, by way of `tip`. */
static void
append_bend(const Job *job, MienPoints *points, MienPoint centre, MienPoint from, MienPoint tip,
            MienPoint to)
{
  mien_points_append(points, step(centre, from, job->radius));
  append_arc(job, points, centre, from, tip, 0);
  mien_points_append(points, step(centre, tip, job->radius));
  append_arc(job, points, centre, tip, to, 0);
  mien_points_append(points, step(centre, to, job->radius));
}

static void
append_join(const Job *job, MienPoint corner, Leg in, Leg out)
{
  float radius = job->radius;
  float cosine = dot(in.ahead, out.ahead);
  float sine = in.ahead.x * out.ahead.y - in.ahead.y * out.ahead.x;
  /* A mitre is one point, and leaves no crossing to find. */
  gboolean inner_mitre_fits =
      cosine > -0.99F && 2 * radius * fabsf(sine) <= (1 + cosine) * MIN(in.length, out.length);
  gboolean outer_mitre_fits = radius * (1 - cosine) <= 2 * TOLERANCE * (1 + cosine) && cosine > 0;

  for (int i = 0; i < 2; i++) {
    MienPoints *points = &job->rasterizer->sides[i];
    float side = i == 0 ? 1 : -1;
    MienPoint from = normal_of(in, side);
    MienPoint to = normal_of(out, side);
    gboolean is_outer = (sine >= 0) == (i == 0);

    if (is_outer ? outer_mitre_fits : inner_mitre_fits) {
      mien_points_append(points, step(corner, step(from, to, 1), radius / (1 + cosine)));
    } else if (is_outer) {
      MienPoint tip = cosine > 0 ? leg_between((MienPoint){ 0, 0 }, halfway(from, to)).ahead
                                 : leg_between(out.ahead, in.ahead).ahead;

      append_bend(job, points, corner, from, tip, to);
    } else {
      mien_points_append(points, step(corner, from, radius));
      mien_points_append(points, corner);
      mien_points_append(points, step(corner, to, radius));
    }
  }
}

/* Caps go on the first side, which is walked forwards. */
static void
append_cap(const Job *job, MienPoint end, Leg leg, float outwards)
{
  append_bend(job, &job->rasterizer->sides[0], end, normal_of(leg, outwards),
              step((MienPoint){ 0, 0 }, leg.ahead, outwards), normal_of(leg, -outwards));
  mien_points_append(&job->rasterizer->sides[1], step(end, normal_of(leg, -1), job->radius));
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

/* Leaves the points as they were. */
static void
add_contour(const Job *job, MienPoints *points, gboolean is_stroke)
{
  mien_points_append(points, points->at[0]);
  mien_coverage_add_contour(job->coverage, points, is_stroke);
  points->count--;
}

static void
add_stroke(const Job *job, gboolean is_closed)
{
  MienPoints *spine = &job->rasterizer->spine;
  MienPoints *sides = job->rasterizer->sides;

  drop_repeats(spine, is_closed);

  const MienPoint *at = spine->at;
  guint last = spine->count - 1;
  gboolean is_ring = is_closed && last > 1;
  Leg in = last == 0 ? (Leg){ { 1, 0 }, 0 }
                     : (is_ring ? leg_between(at[last], at[0]) : leg_between(at[0], at[1]));

  sides[0].count = sides[1].count = 0;
  if (!is_ring)
    append_cap(job, at[0], in, -1);
  for (guint i = is_ring ? 0 : 1; i < (is_ring ? last + 1 : last); i++) {
    Leg out = leg_between(at[i], at[i == last ? 0 : i + 1]);

    append_join(job, at[i], in, out);
    in = out;
  }
  /* A ring's two sides are a contour each. */
  if (is_ring) {
    add_contour(job, &sides[0], TRUE);
    sides[0].count = 0;
  } else {
    append_cap(job, at[last], in, 1);
  }

  for (guint i = sides[1].count; i-- > 0;)
    mien_points_append(&sides[0], sides[1].at[i]);
  add_contour(job, &sides[0], TRUE);
}

void
mien_rasterizer_cover(MienRasterizer *rasterizer, MienPathView path, const MienStyle *style,
                      MienViewport viewport, MienCoverage *coverage)
{
  float radius = style->pen * (viewport.scale_x + viewport.scale_y) / 4;
  const Job job = { rasterizer, coverage, viewport, MIN(radius, FARTHEST) };
  MienPathView subpath;

  while (mien_path_next_subpath(&path, &subpath)) {
    if (subpath.length < 2)
      continue;
    flatten_subpath(&job, subpath);
    if (style->filled)
      add_contour(&job, &rasterizer->spine, FALSE);
    if (style->pen > 0)
      add_stroke(&job, subpath.segments[subpath.length - 1].verb == MIEN_VERB_CLOSE);
  }
  mien_coverage_fill(coverage, style->is_even_odd);
}
