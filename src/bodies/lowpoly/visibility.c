#include "bodies/lowpoly/visibility.h"

#include <math.h>
#include <string.h>

/* A triangle gains a corner with each cut at most, and few get past six. */
#define MOST_FRAGMENT_CORNERS 12

typedef struct {
  double x, y;
} Point;

/* A convex piece of a facet. */
typedef struct {
  guint count;
  Point corners[MOST_FRAGMENT_CORNERS]; /* counter-clockwise */
} Fragment;

/* A linear function of screen position. As a half-plane, it is where the function is above 0. */
typedef struct {
  double per_x, per_y, at_origin;
} Linear;

static inline Point
lerp_point(Point from, Point to, double amount)
{
  return (Point){ from.x + amount * (to.x - from.x), from.y + amount * (to.y - from.y) };
}

static inline double
linear_at(const Linear *linear, Point corner)
{
  return linear->per_x * corner.x + linear->per_y * corner.y + linear->at_origin;
}

/* Values nearer to 0 count as on the line, so that facets do not cut their neighbors. */
#define ON_THE_LINE 1e-6

/* A segment of the line where `line` is 0. `line` is roughly the signed distance from it. */
typedef struct {
  Linear line;
  Point from, to;
} Cut;

static inline void
add_corner(Fragment *fragment, Point corner)
{
  if (fragment->count < MOST_FRAGMENT_CORNERS)
    fragment->corners[fragment->count++] = corner;
}

static inline double
along(const Linear *line, Point corner)
{
  return line->per_x * corner.y - line->per_y * corner.x;
}

/* Whether the fragment has corners on both sides of the line, and is not beyond either end. */
static inline gboolean
straddles(const Fragment *fragment, const Linear *line, double start, double end, double *distances)
{
  double least = 0;
  double most = 0;
  double first = HUGE_VAL;
  double last = -HUGE_VAL;

  for (guint i = 0; i < fragment->count; i++) {
    double distance = distances[i] = linear_at(line, fragment->corners[i]);
    double place = along(line, fragment->corners[i]);

    least = MIN(least, distance);
    most = MAX(most, distance);
    first = MIN(first, place);
    last = MAX(last, place);
  }
  return (least < -ON_THE_LINE) & (most > ON_THE_LINE) & (first < end) & (last > start);
}

/* If a cut passes through a fragment, leaves the part on one side of its line, writes the other to
 * `rest`, and returns TRUE. */
static gboolean
split_fragment(Fragment *fragment, const Cut *cut, Fragment *rest)
{
  double distances[MOST_FRAGMENT_CORNERS];
  double from = along(&cut->line, cut->from);
  double to = along(&cut->line, cut->to);
  double chord_start = HUGE_VAL;
  double chord_end = -HUGE_VAL;
  Fragment kept;

  if (!straddles(fragment, &cut->line, MIN(from, to), MAX(from, to), distances))
    return FALSE;

  kept.count = rest->count = 0;
  for (guint i = 0; i < fragment->count; i++) {
    guint next = i + 1 < fragment->count ? i + 1 : 0;

    add_corner(distances[i] > 0 ? &kept : rest, fragment->corners[i]);
    if ((distances[i] > 0) != (distances[next] > 0)) {
      Point crossing = lerp_point(fragment->corners[i], fragment->corners[next],
                                  distances[i] / (distances[i] - distances[next]));
      double place = along(&cut->line, crossing);

      chord_start = MIN(chord_start, place);
      chord_end = MAX(chord_end, place);
      add_corner(&kept, crossing);
      add_corner(rest, crossing);
    }
  }

  if (MAX(from, to) < chord_start + ON_THE_LINE || MIN(from, to) > chord_end - ON_THE_LINE)
    return FALSE;
  *fragment = kept;
  return TRUE;
}

/* The mean of its corners. */
static Point
fragment_center(const Fragment *fragment)
{
  Point sum = { 0, 0 };

  for (guint i = 0; i < fragment->count; i++)
    sum = (Point){ sum.x + fragment->corners[i].x, sum.y + fragment->corners[i].y };
  return (Point){ sum.x / fragment->count, sum.y / fragment->count };
}

/* The broad phase. Space is quantized into steps, and each step along each axis has a bit set of
 * the boxes that start before it, so a few ANDs find the boxes that may hide a box. */

#define STEPS 128

/* Each side is measured from the opposite side of the scene, so that all five compare alike. */
enum {
  LEFT,
  RIGHT,
  BOTTOM,
  TOP,
  NEAR,
  SIDE_COUNT
};

typedef struct {
  guint8 own[SIDE_COUNT];
  guint8 limits[SIDE_COUNT]; /* the last step at which another box's side lets it hide this one */
} Steps;

typedef struct {
  guint words; /* in a set */
  Steps *steps;
  guint64 *sets; /* for each side and step, the boxes whose side is at or before that step */
} BoxGrid;

static inline guint64 *
set_at(const BoxGrid *grid, guint side, guint step)
{
  return grid->sets + (gsize)(side * STEPS + step) * grid->words;
}

static inline guint8
step_of(double distance, double per_unit)
{
  return (guint8)mien_clamp(distance * per_unit, 0, STEPS - 1);
}

static Steps
quantize(const MienBounds *box, const MienBounds *all, MienVector per_unit)
{
  const guint8 last = STEPS - 1;
  guint8 left = step_of(box->low.x - all->low.x, per_unit.x);
  guint8 right = step_of(box->high.x - all->low.x, per_unit.x);
  guint8 bottom = step_of(box->low.y - all->low.y, per_unit.y);
  guint8 top = step_of(box->high.y - all->low.y, per_unit.y);

  return (Steps){
    { left, last - right, bottom, last - top, step_of(all->high.z - box->high.z, per_unit.z) },
    { right, last - left, top, last - bottom, step_of(all->high.z - box->low.z, per_unit.z) },
  };
}

static void
fill_grid(BoxGrid *grid, const MienBounds *boxes, guint count)
{
  MienBounds all = MIEN_BOUNDS_EMPTY;

  for (guint i = 0; i < count; i++) {
    mien_bounds_add(&all, boxes[i].low);
    mien_bounds_add(&all, boxes[i].high);
  }

  MienVector size = mien_bounds_size(all);
  MienVector per_unit = { STEPS / fmax(size.x, 1e-9), STEPS / fmax(size.y, 1e-9),
                          STEPS / fmax(size.z, 1e-9) };
  guint words = grid->words = count / 64 + 1;

  memset(grid->sets, 0, sizeof(guint64) * SIDE_COUNT * STEPS * words);
  for (guint i = 0; i < count; i++) {
    grid->steps[i] = quantize(&boxes[i], &all, per_unit);
    for (guint side = 0; side < SIDE_COUNT; side++)
      set_at(grid, side, grid->steps[i].own[side])[i / 64] |= (guint64)1 << i % 64;
  }
  for (guint side = 0; side < SIDE_COUNT; side++) {
    guint64 *sets = set_at(grid, side, 0);

    for (guint i = words; i < STEPS * words; i++)
      sets[i] |= sets[i - words];
  }
}

/* Writes, in order, the boxes that overlap `box` in x and y and reach nearer than its far side, and
 * some that almost do. Returns their count. */
static guint
find_in_grid(const BoxGrid *grid, guint box, guint *found)
{
  const guint64 *sets[SIDE_COUNT];
  guint count = 0;

  for (guint side = 0; side < SIDE_COUNT; side++)
    sets[side] = set_at(grid, side, grid->steps[box].limits[side]);
  for (guint i = 0; i < grid->words; i++) {
    guint64 bits = sets[LEFT][i] & sets[RIGHT][i] & sets[BOTTOM][i] & sets[TOP][i] & sets[NEAR][i];

    for (; bits != 0; bits &= bits - 1)
      found[count++] = 64 * i + (guint)__builtin_ctzll(bits);
  }
  return count;
}

/* Occlusion can only begin at a contour edge, where a surface in front turns away, or where another
 * facet intersects. So a facet is cut along those alone, and one point decides for each
 * fragment. */

/* In square pixels. A facet that is seen edge on has no depth to compare. */
#define LEAST_AREA 1e-7
/* Of two facets in one plane, the later counts as this many pixels nearer. */
#define TIE_BREAK 1e-4
/* Of the window's side. Triangles that overlap by less only touch, as neighbors do. */
#define TOUCHING 4e-6
#define MOST_FRAGMENTS_A_FACET 256
#define MOST_TESTS 4000000

/* A front-facing facet, in screen space. */
typedef struct {
  Point corners[3];
  Linear sides[3]; /* roughly the distance inwards from each */
  Linear depth;
  guint facet;
  guint contours; /* a bit for each side with no front-facing neighbor */
} Triangle;

typedef float Lanes __attribute__((vector_size(16), aligned(4)));
typedef guint64 LaneMask __attribute__((vector_size(16)));

/* A triangle in single precision, with one side in each SIMD lane, for a quick overlap test. */
typedef struct {
  Lanes per_x, per_y, at_origin;
  float x[3], y[3];
} FastTriangle;

typedef struct {
  const MienVisibility *visibility;
  guint8 *open_edges; /* for each facet: IN_SET, and a bit for each edge yet to be walked */
  guint *facing;
  Point *loop, *spare_loop;
  MienSegment *segments;
  guint length, room;
} Outliner;

struct MienVisibilityScratch {
  Outliner outliner;
  Fragment *fragments;
  FastTriangle *fast;
  Triangle *triangles;
  MienBounds *boxes;
  guint *occluders;
  guint triangle_count, fragment_count, fragment_room, tests;
  BoxGrid grid;
};

MienVisibility *
mien_visibility_new(const MienRenderMesh *mesh)
{
  MienVisibility *visibility = g_new(MienVisibility, 1);
  gsize count = mesh->facet_count;
  guint fragment_room = 2 * mesh->facet_count + 4 * MOST_FRAGMENTS_A_FACET;
  guint segment_room = 2 * mesh->facet_count + 64;
  /* Clipping to each side of the window can add half as many corners again. */
  gsize longest_loop = 16 * count + 6 * (gsize)MOST_FRAGMENT_CORNERS;

  *visibility = (MienVisibility){ .mesh = mesh,
                                  .points = g_new0(MienVector, mesh->vertex_count),
                                  .facets = g_new0(MienFacetVisibility, count),
                                  .scratch = g_new(MienVisibilityScratch, 1) };
  *visibility->scratch = (MienVisibilityScratch){
    .triangles = g_new(Triangle, count),
    .fast = g_new(FastTriangle, count),
    .boxes = g_new(MienBounds, count),
    .occluders = g_new(guint, count),
    .fragments = g_new(Fragment, fragment_room),
    .fragment_room = fragment_room,
    .grid = { 0, g_new(Steps, count), g_new(guint64, (count / 64 + 1) * SIDE_COUNT * STEPS) },
    .outliner = { visibility, g_new0(guint8, count), g_new(guint, count),
                  g_new(Point, longest_loop), g_new(Point, longest_loop),
                  g_new(MienSegment, segment_room), 0, segment_room },
  };
  return visibility;
}

void
mien_visibility_free(MienVisibility *visibility)
{
  g_free(visibility->scratch->grid.steps);
  g_free(visibility->scratch->grid.sets);
  g_free(visibility->scratch->triangles);
  g_free(visibility->scratch->fast);
  g_free(visibility->scratch->boxes);
  g_free(visibility->scratch->occluders);
  g_free(visibility->scratch->fragments);
  g_free(visibility->scratch->outliner.open_edges);
  g_free(visibility->scratch->outliner.facing);
  g_free(visibility->scratch->outliner.loop);
  g_free(visibility->scratch->outliner.spare_loop);
  g_free(visibility->scratch->outliner.segments);
  g_free(visibility->scratch);
  g_free(visibility->points);
  g_free(visibility->facets);
  g_free(visibility);
}

static inline Linear
left_of(MienVector from, MienVector to)
{
  double scale = 1 / (fabs(to.x - from.x) + fabs(to.y - from.y));
  double per_x = (from.y - to.y) * scale;
  double per_y = (to.x - from.x) * scale;

  return (Linear){ per_x, per_y, -per_x * from.x - per_y * from.y };
}

static void
add_triangle(MienVisibility *visibility, guint facet)
{
  MienVisibilityScratch *scratch = visibility->scratch;
  const guint *at = visibility->mesh->facets[facet].corners;
  MienVector a = visibility->points[at[0]];
  MienVector b = visibility->points[at[1]];
  MienVector c = visibility->points[at[2]];
  MienVector normal = mien_vector_cross(mien_vector_subtract(b, a), mien_vector_subtract(c, a));
  MienBounds box = { a, a };

  visibility->facets[facet] = (MienFacetVisibility){ .is_facing = normal.z > 0 };
  if (!(normal.z > LEAST_AREA))
    return;
  mien_bounds_add(&box, b);
  mien_bounds_add(&box, c);
  if (box.high.x < visibility->window.left || box.low.x > visibility->window.right ||
      box.high.y < visibility->window.top || box.low.y > visibility->window.bottom)
    return;

  double per_x = -normal.x / normal.z;
  double per_y = -normal.y / normal.z;
  scratch->boxes[scratch->triangle_count] = box;
  scratch->triangles[scratch->triangle_count++] = (Triangle){
    { { a.x, a.y }, { b.x, b.y }, { c.x, c.y } },
    { left_of(a, b), left_of(b, c), left_of(c, a) },
    { per_x, per_y, a.z - per_x * a.x - per_y * a.y },
    facet,
    0,
  };
  visibility->facets[facet].is_whole = TRUE;
}

/* At this point `is_whole` means that a facet has a triangle. */
static void
find_contours(const MienVisibility *visibility, Triangle *triangle)
{
  const guint *twins = visibility->mesh->facets[triangle->facet].twins;

  for (guint side = 0; side < 3; side++)
    triangle->contours |=
        (guint)(twins[side] == MIEN_NO_TWIN || !visibility->facets[twins[side] / 3].is_whole)
        << side;
}

static void
make_fast_triangle(const Triangle *triangle, double touching, FastTriangle *fast)
{
  const Linear *sides = triangle->sides;

  fast->per_x = (Lanes){ (float)sides[0].per_x, (float)sides[1].per_x, (float)sides[2].per_x, 0 };
  fast->per_y = (Lanes){ (float)sides[0].per_y, (float)sides[1].per_y, (float)sides[2].per_y, 0 };
  fast->at_origin =
      (Lanes){ (float)(sides[0].at_origin - touching), (float)(sides[1].at_origin - touching),
               (float)(sides[2].at_origin - touching), 1 };
  for (int i = 0; i < 3; i++) {
    fast->x[i] = (float)triangle->corners[i].x;
    fast->y[i] = (float)triangle->corners[i].y;
  }
}

static inline LaneMask
sides_outside(const FastTriangle *fast, const FastTriangle *other, int corner)
{
  return (LaneMask)(other->per_x * fast->x[corner] + other->per_y * fast->y[corner] +
                        other->at_origin <
                    0);
}

/* The separating axis test. It has no branches, because they would be unpredictable. */
static inline gboolean
are_apart(const FastTriangle *a, const FastTriangle *b)
{
  LaneMask sides = (sides_outside(a, b, 0) & sides_outside(a, b, 1) & sides_outside(a, b, 2)) |
                   (sides_outside(b, a, 0) & sides_outside(b, a, 1) & sides_outside(b, a, 2));

  return (sides[0] | sides[1]) != 0;
}

static inline double
highest_on(const Linear *linear, const Triangle *triangle)
{
  double first = linear_at(linear, triangle->corners[0]);
  double second = linear_at(linear, triangle->corners[1]);
  double third = linear_at(linear, triangle->corners[2]);
  double most = MAX(first, second);

  return MAX(most, third);
}

static inline Linear
where_nearer(const Triangle *occluder, const Triangle *triangle)
{
  return (Linear){ occluder->depth.per_x - triangle->depth.per_x,
                   occluder->depth.per_y - triangle->depth.per_y,
                   occluder->depth.at_origin - triangle->depth.at_origin +
                       (occluder > triangle ? TIE_BREAK : -TIE_BREAK) };
}

/* Lists the triangles that overlap this one and are nearer somewhere. Returns their count. */
static guint
find_occluders(MienVisibilityScratch *scratch, const Triangle *triangle)
{
  guint *occluders = scratch->occluders;
  guint index = (guint)(triangle - scratch->triangles);
  guint found = find_in_grid(&scratch->grid, index, occluders);
  const FastTriangle fast = scratch->fast[index];
  guint overlapping = 0;
  guint count = 0;

  scratch->tests += found;
  for (guint i = 0; i < found; i++) {
    guint occluder = occluders[overlapping] = occluders[i];

    overlapping += (guint)((occluder != index) & !are_apart(&fast, &scratch->fast[occluder]));
  }
  for (guint i = 0; i < overlapping; i++) {
    const Triangle *occluder = &scratch->triangles[occluders[i]];
    Linear nearer = where_nearer(occluder, triangle);

    occluders[count] = occluders[i];
    count += (guint)(highest_on(&nearer, occluder) > 0 && highest_on(&nearer, triangle) > 0);
  }
  return count;
}

/* This facet's fragments are the last in the list, so they can grow in place. */
static void
cut_fragments(MienVisibility *visibility, MienFacetVisibility *seen, Cut cut)
{
  Fragment *fragments = visibility->scratch->fragments + seen->first_fragment;

  visibility->scratch->tests += seen->fragment_count;
  for (guint i = seen->fragment_count; i-- > 0 && seen->fragment_count < MOST_FRAGMENTS_A_FACET;)
    seen->fragment_count +=
        (guint)split_fragment(&fragments[i], &cut, &fragments[seen->fragment_count]);
}

static void
cut_by_occluder(MienVisibility *visibility, const Triangle *triangle, const Triangle *occluder)
{
  MienFacetVisibility *seen = &visibility->facets[triangle->facet];
  Linear nearer = where_nearer(occluder, triangle);
  Point crossings[2];
  guint crossing_count = 0;
  double depth_gaps[3];

  for (guint i = 0; i < 3; i++)
    depth_gaps[i] = linear_at(&nearer, occluder->corners[i]);
  if (occluder->contours == 0 &&
      (depth_gaps[0] > 0) + (depth_gaps[1] > 0) + (depth_gaps[2] > 0) == 3)
    return;
  for (guint side = 0; side < 3; side++) {
    guint next = side < 2 ? side + 1 : 0;
    Point ends[2] = { occluder->corners[side], occluder->corners[next] };

    if ((depth_gaps[side] > 0) != (depth_gaps[next] > 0)) {
      crossings[crossing_count] =
          lerp_point(ends[0], ends[1], depth_gaps[side] / (depth_gaps[side] - depth_gaps[next]));
      ends[depth_gaps[side] > 0] = crossings[crossing_count++];
    }
    if (occluder->contours & 1U << side && MAX(depth_gaps[side], depth_gaps[next]) > 0)
      cut_fragments(visibility, seen, (Cut){ occluder->sides[side], ends[0], ends[1] });
  }
  if (crossing_count == 2) {
    double scale = 1 / (fabs(nearer.per_x) + fabs(nearer.per_y));
    Linear distance = { nearer.per_x * scale, nearer.per_y * scale, nearer.at_origin * scale };

    cut_fragments(visibility, seen, (Cut){ distance, crossings[0], crossings[1] });
  }
}

static inline gboolean
hides(const Triangle *occluder, const Triangle *triangle, Point point)
{
  Linear nearer = where_nearer(occluder, triangle);
  double least = linear_at(&nearer, point);

  for (guint side = 0; side < 3; side++) {
    double inwards = linear_at(&occluder->sides[side], point);

    least = MIN(least, inwards);
  }
  return least > -ON_THE_LINE;
}

static gboolean
is_hidden(MienVisibilityScratch *scratch, const Triangle *triangle, guint occluder_count,
          Point point)
{
  scratch->tests += occluder_count;
  for (guint i = 0; i < occluder_count; i++) {
    if (hides(&scratch->triangles[scratch->occluders[i]], triangle, point))
      return TRUE;
  }
  return FALSE;
}

/* Behind a large facet, such as a face's, this saves all the cutting. */
static gboolean
is_under_one(const MienVisibilityScratch *scratch, const Triangle *triangle, guint occluder_count)
{
  const FastTriangle *fast = &scratch->fast[triangle - scratch->triangles];

  for (guint i = 0; i < occluder_count; i++) {
    const Triangle *occluder = &scratch->triangles[scratch->occluders[i]];
    const FastTriangle *other = &scratch->fast[scratch->occluders[i]];
    LaneMask sides = sides_outside(fast, other, 0) | sides_outside(fast, other, 1) |
                     sides_outside(fast, other, 2);

    if ((sides[0] | sides[1]) == 0 && hides(occluder, triangle, triangle->corners[0]) &&
        hides(occluder, triangle, triangle->corners[1]) &&
        hides(occluder, triangle, triangle->corners[2]))
      return TRUE;
  }
  return FALSE;
}

static void
clip_facet(MienVisibility *visibility, const Triangle *triangle)
{
  MienVisibilityScratch *scratch = visibility->scratch;
  MienFacetVisibility *seen = &visibility->facets[triangle->facet];
  Fragment *fragments = &scratch->fragments[scratch->fragment_count];
  guint occluder_count = find_occluders(scratch, triangle);
  guint shown = 0;

  if (occluder_count == 0)
    return;
  *seen = (MienFacetVisibility){ TRUE, FALSE, scratch->fragment_count, 0 };
  if (is_under_one(scratch, triangle, occluder_count))
    return;
  seen->fragment_count = 1;
  fragments->count = 3;
  memcpy(fragments->corners, triangle->corners, sizeof triangle->corners);
  for (guint i = 0; i < occluder_count; i++)
    cut_by_occluder(visibility, triangle, &scratch->triangles[scratch->occluders[i]]);
  for (guint i = 0; i < seen->fragment_count; i++) {
    if (!is_hidden(scratch, triangle, occluder_count, fragment_center(&fragments[i])))
      fragments[shown++] = fragments[i];
  }
  seen->is_whole = shown == seen->fragment_count;
  seen->fragment_count = seen->is_whole ? 0 : shown;
  scratch->fragment_count += seen->fragment_count;
}

void
mien_visibility_update(MienVisibility *visibility, MienBox window)
{
  MienVisibilityScratch *scratch = visibility->scratch;

  visibility->window = window;
  scratch->triangle_count = scratch->fragment_count = scratch->tests = 0;
  for (guint i = 0; i < visibility->mesh->facet_count; i++)
    add_triangle(visibility, i);
  for (guint i = 0; i < scratch->triangle_count; i++) {
    find_contours(visibility, &scratch->triangles[i]);
    make_fast_triangle(&scratch->triangles[i], TOUCHING * (window.right - window.left),
                       &scratch->fast[i]);
  }
  fill_grid(&scratch->grid, scratch->boxes, scratch->triangle_count);
  for (const Triangle *triangle = scratch->triangles;
       triangle < scratch->triangles + scratch->triangle_count; triangle++) {
    if (scratch->tests > MOST_TESTS ||
        scratch->fragment_count + MOST_FRAGMENTS_A_FACET > scratch->fragment_room)
      visibility->facets[triangle->facet].is_whole = FALSE;
    else
      clip_facet(visibility, triangle);
  }
}

/* Outlines. An edge between two whole facets of a set is left out. */

/* In square pixels. Anything smaller could not change a pixel by a fiftieth. */
#define LEAST_FRAGMENT_AREA 0.004

#define ALL_EDGES 7
#define IN_SET 8

static guint
clip_loop(const Point *loop, guint count, Linear half, Point *clipped)
{
  guint kept = 0;

  for (guint i = 0; i < count; i++) {
    Point from = loop[i];
    Point to = loop[i + 1 < count ? i + 1 : 0];
    double here = linear_at(&half, from);
    double there = linear_at(&half, to);

    if (here >= 0)
      clipped[kept++] = from;
    if (here * there < 0)
      clipped[kept++] = lerp_point(from, to, here / (here - there));
  }
  return kept;
}

static gboolean
leaves(MienBox window, const Point *loop, guint count)
{
  for (const Point *corner = loop; corner < loop + count; corner++) {
    if (corner->x < window.left || corner->x > window.right || corner->y < window.top ||
        corner->y > window.bottom)
      return TRUE;
  }
  return FALSE;
}

/* A fill closes a loop by itself. */
static void
add_segments(Outliner *outliner, const Point *loop, guint count)
{
  if (outliner->length + count > outliner->room) {
    outliner->room = 2 * (outliner->length + count);
    outliner->segments = g_renew(MienSegment, outliner->segments, outliner->room);
  }
  for (guint i = 0; i < count; i++) {
    MienPoint to = mien_point(loop[i].x, loop[i].y);

    outliner->segments[outliner->length++] =
        (MienSegment){ i == 0 ? MIEN_VERB_MOVE : MIEN_VERB_LINE, to, to, to };
  }
}

static void
add_loop(Outliner *outliner, const Point *loop, guint count)
{
  MienBox window = outliner->visibility->window;

  if (leaves(window, loop, count)) {
    const Linear halves[] = { { 1, 0, -window.left },
                              { -1, 0, window.right },
                              { 0, 1, -window.top },
                              { 0, -1, window.bottom } };

    count = clip_loop(loop, count, halves[0], outliner->spare_loop);
    count = clip_loop(outliner->spare_loop, count, halves[1], outliner->loop);
    count = clip_loop(outliner->loop, count, halves[2], outliner->spare_loop);
    count = clip_loop(outliner->spare_loop, count, halves[3], outliner->loop);
    loop = outliner->loop;
  }
  if (count >= 3)
    add_segments(outliner, loop, count);
}

static inline gboolean
is_inner(const Outliner *outliner, guint edge)
{
  guint twin = outliner->visibility->mesh->facets[edge / 3].twins[edge % 3];

  return twin != MIEN_NO_TWIN && outliner->open_edges[twin / 3] & IN_SET;
}

static inline guint
next_in_facet(guint edge)
{
  return edge % 3 == 2 ? edge - 2 : edge + 1;
}

/* From the end of each boundary edge, steps across the inner edges at that vertex to the next
 * one. */
static void
walk_loop(Outliner *outliner, guint edge)
{
  const MienFacet *facets = outliner->visibility->mesh->facets;
  guint count = 0;

  while (outliner->open_edges[edge / 3] & 1U << edge % 3) {
    MienVector point = outliner->visibility->points[facets[edge / 3].corners[edge % 3]];

    outliner->open_edges[edge / 3] &= (guint8) ~(1U << edge % 3);
    outliner->loop[count++] = (Point){ point.x, point.y };
    edge = next_in_facet(edge);
    while (is_inner(outliner, edge))
      edge = next_in_facet(facets[edge / 3].twins[edge % 3]);
  }
  add_loop(outliner, outliner->loop, count);
}

/* Also empties the set. */
static void
walk_loops(Outliner *outliner, const guint *facets, guint count)
{
  for (guint i = 0; i < count; i++) {
    for (guint side = 0; side < 3; side++) {
      if (outliner->open_edges[facets[i]] & 1U << side && !is_inner(outliner, 3 * facets[i] + side))
        walk_loop(outliner, 3 * facets[i] + side);
    }
  }
  for (guint i = 0; i < count; i++)
    outliner->open_edges[facets[i]] = 0;
}

MienPathView
mien_visibility_silhouette(MienVisibility *visibility)
{
  Outliner *outliner = &visibility->scratch->outliner;
  guint count = 0;

  outliner->length = 0;
  for (guint i = 0; i < visibility->mesh->facet_count; i++) {
    if (visibility->facets[i].is_facing) {
      outliner->open_edges[i] = IN_SET | ALL_EDGES;
      outliner->facing[count++] = i;
    }
  }
  walk_loops(outliner, outliner->facing, count);
  return (MienPathView){ outliner->segments, outliner->length };
}

static double
area_of(const Fragment *fragment)
{
  double twice = 0;
  Point from = fragment->corners[fragment->count - 1];

  for (guint i = 0; i < fragment->count; from = fragment->corners[i++])
    twice += (from.x - fragment->corners[i].x) * (from.y + fragment->corners[i].y);
  return twice / 2;
}

MienPathView
mien_visibility_trace(MienVisibility *visibility, const guint *facets, guint count)
{
  Outliner *outliner = &visibility->scratch->outliner;

  outliner->length = 0;
  for (guint i = 0; i < count; i++) {
    const MienFacetVisibility *seen = &visibility->facets[facets[i]];
    const Fragment *fragments = visibility->scratch->fragments + seen->first_fragment;

    if (seen->is_whole)
      outliner->open_edges[facets[i]] = IN_SET | ALL_EDGES;
    for (const Fragment *fragment = fragments; fragment < fragments + seen->fragment_count;
         fragment++) {
      if (area_of(fragment) > LEAST_FRAGMENT_AREA)
        add_loop(outliner, fragment->corners, fragment->count);
    }
  }
  walk_loops(outliner, facets, count);
  return (MienPathView){ outliner->segments, outliner->length };
}

MienPathView
mien_visibility_trace_inverse(MienVisibility *visibility, const guint *facets, guint count,
                              MienBox box)
{
  Outliner *outliner = &visibility->scratch->outliner;
  const Point clockwise[] = { { box.left, box.top },
                              { box.left, box.bottom },
                              { box.right, box.bottom },
                              { box.right, box.top } };

  mien_visibility_trace(visibility, facets, count);
  add_segments(outliner, clockwise, G_N_ELEMENTS(clockwise));
  return (MienPathView){ outliner->segments, outliner->length };
}
