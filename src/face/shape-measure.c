#include "face/shape-measure.h"

#include "face/silhouette.h"

/* A slim shape is as long as it may be, and a stout one covers as much as it may. */
#define LARGEST_AREA 4500.0
#define SMALLEST_AREA 1.0

static const MienPoint MIDDLE = { MIEN_BOX / 2, MIEN_BOX / 2 };

static void
transform(MienShape *shape, MienMatrix matrix, MienMatrix *total)
{
  mien_shape_transform(shape, &matrix);
  *total = mien_matrix_then(*total, matrix);
}

gboolean
mien_shape_fit_side(MienShape *shape, MienBox bounds, MienMatrix *to_box)
{
  double longest = mien_box_side(bounds);

  if (longest < 1e-6)
    return FALSE;

  MienPoint centre = mien_box_centre(bounds);
  MienMatrix centred = mien_matrix_move(MIEN_IDENTITY, MIDDLE.x - centre.x, MIDDLE.y - centre.y);
  double scale = MIEN_LONGEST_SIDE / longest;
  transform(shape, mien_matrix_scale(centred, scale, scale, MIDDLE), to_box);
  return TRUE;
}

void
mien_shape_fit_area(MienShape *shape, double area, MienMatrix *to_box)
{
  double scale = fmin(sqrt(LARGEST_AREA / area), 1);

  transform(shape, mien_matrix_scale(MIEN_IDENTITY, scale, scale, MIDDLE), to_box);
}

static gboolean
fit_area(MienShape *shape, MienMatrix *total)
{
  MienGrid grid = { 0 };

  mien_grid_fill(&grid, mien_path_view(shape->outline), 1);
  if (mien_grid_area(&grid, NULL) < SMALLEST_AREA)
    return FALSE;

  for (guint i = 0; i < shape->part_count; i++) {
    if (shape->parts[i].pen <= 0)
      mien_grid_fill(&grid, mien_path_view(shape->parts[i].path), 1);
  }
  mien_shape_fit_area(shape, mien_grid_area(&grid, NULL), total);
  return TRUE;
}

static double
reach_towards(const GArray *edges, double angle)
{
  double x = cos(angle);
  double y = sin(angle);
  double reach = -HUGE_VAL;

  for (guint i = 0; i < edges->len; i++) {
    const MienEdge *edge = &g_array_index(edges, MienEdge, i);
    double farther = MAX(edge->from.x * x + edge->from.y * y, edge->to.x * x + edge->to.y * y);

    reach = MAX(reach, farther + edge->padding);
  }
  return reach;
}

MienPoint
mien_hull_corner(MienPoint origin, int side, double reach, double next_reach)
{
  const double step = MIEN_TAU / MIEN_HULL_POINTS;
  double angle = side * step;

  return mien_point(origin.x + (reach * sin(angle + step) - next_reach * sin(angle)) / sin(step),
                    origin.y + (next_reach * cos(angle) - reach * cos(angle + step)) / sin(step));
}

/* The corners between tangents in fixed directions, so that the hulls of two shapes blend. */
double
mien_edges_hull(const GArray *edges, MienPoint *hull)
{
  const double step = MIEN_TAU / MIEN_HULL_POINTS;
  double reach = reach_towards(edges, 0);
  double farthest = 0;

  for (int i = 0; i < MIEN_HULL_POINTS; i++) {
    double angle = i * step;
    double next = reach_towards(edges, angle + step);

    farthest = fmax(farthest, reach - MIDDLE.x * cos(angle) - MIDDLE.y * sin(angle));
    hull[i] = mien_hull_corner(mien_point(0, 0), i, reach, next);
    reach = next;
  }
  return farthest;
}

static double
reach_from(const MienPoint *hull, MienPoint centre)
{
  double reach = 0;

  /* With fmax(), this loop crashes GCC 12 for aarch64. */
  for (int i = 0; i < MIEN_HULL_POINTS; i++)
    reach = mien_max(reach, mien_point_distance(hull[i], centre));
  return reach;
}

/* A shape with a wide foot or tall ears is roundest about a point off the middle of its box. */
static MienPoint
roundest_centre(const MienShape *shape)
{
  double low = shape->bounds.top;
  double high = shape->bounds.bottom;

  while (high - low > 1) {
    double y = (low + high) / 2;

    if (reach_from(shape->hull, mien_point(MIDDLE.x, y)) <
        reach_from(shape->hull, mien_point(MIDDLE.x, y + 0.1)))
      high = y;
    else
      low = y;
  }
  return mien_point(MIDDLE.x, (low + high) / 2);
}

MienBox
mien_shape_snout(const MienShape *shape)
{
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(MienEdge));

  for (guint i = 0; i < shape->part_count; i++) {
    if (shape->parts[i].layer == MIEN_LAYER_SNOUT)
      mien_edges_add(edges, mien_path_view(shape->parts[i].path), shape->parts[i].pen);
  }
  return mien_edges_bounds(edges);
}

gboolean
mien_shape_fit_box(MienShape *shape, MienMatrix *to_box)
{
  /* Edges are only as exact as the box needs, so the first pass is a rough one in other units. */
  for (int pass = 0; pass < 2; pass++) {
    g_autoptr(GArray) edges = mien_edges_of_shape(shape);

    if (!mien_shape_fit_side(shape, mien_edges_bounds(edges), to_box))
      return FALSE;
  }
  return fit_area(shape, to_box);
}

void
mien_shape_find_bounds(MienShape *shape)
{
  g_autoptr(GArray) edges = mien_edges_of_shape(shape);

  shape->bounds = mien_edges_bounds(edges);
  shape->snout = mien_shape_snout(shape);
  shape->reach = mien_edges_hull(edges, shape->hull);
  shape->round_centre = roundest_centre(shape);
  shape->round_reach = reach_from(shape->hull, shape->round_centre);
}

/* A face is this many eye radii from its centre to the side, and to the top. */
#define FACE_HALF_WIDTH 3.85
#define FACE_HALF_HEIGHT 2.94
#define LARGEST_EYE_RADIUS 8.9
/* A smaller face grows past its ellipse by some, towards this, since it seldom fills the corners.
 */
#define MODEST_EYE_RADIUS 6.9
#define MOST_GROWTH 1.2
#define SMALLEST_RADIUS 5.0
/* Farther than this from the middle of the body, a face must be larger not to be a speck. */
#define CENTRAL 10.0
#define LEAST_EYE_ASIDE 5.8

#define COARSE_STEP 6.0
#define COARSE_STEPS 7
#define REFINEMENTS 5
/* Of two places with the same room, the one nearer the middle of the body wins. */
#define PULL_TO_MIDDLE 0.04

static const double ASPECTS[] = { 1, 1.15, 1.3, 1.5 };

typedef struct {
  GArray *edges;
  MienGrid free;
  MienPoint middle;
  MienSeatHint hint;
} Search;

typedef struct {
  MienPoint centre;
  double aspect;
  double radius_y;
  double score;
} Candidate;

static void
try_place(const Search *search, double x, double y, Candidate *best)
{
  MienPoint centre = mien_point(isnan(search->hint.x) ? x : search->hint.x,
                                isnan(search->hint.y) ? y : search->hint.y);

  if (!mien_grid_covers(&search->free, centre))
    return;

  double radius_y = mien_edges_clearance(search->edges, centre, best->aspect);
  double score =
      radius_y * sqrt(best->aspect) - PULL_TO_MIDDLE * mien_point_distance(centre, search->middle);
  if (score > best->score)
    *best = (Candidate){ centre, best->aspect, radius_y, score };
}

static void
try_round(const Search *search, MienPoint centre, int steps, double step, Candidate *best)
{
  int across = isnan(search->hint.x) ? steps : 0;
  int down = isnan(search->hint.y) ? steps : 0;

  for (int row = -down; row <= down; row++) {
    for (int column = -across; column <= across; column++)
      try_place(search, centre.x + column * step, centre.y + row * step, best);
  }
}

static Candidate
best_of_aspect(const Search *search, double aspect)
{
  Candidate best = { .aspect = aspect, .score = -HUGE_VAL };

  /* The lattice has a column on the axis, so a symmetric shape gets a centred face. */
  try_round(search, mien_point(MIEN_BOX / 2, MIEN_BOX / 2), COARSE_STEPS, COARSE_STEP, &best);
  for (int i = 1; i <= REFINEMENTS; i++)
    try_round(search, best.centre, 1, ldexp(COARSE_STEP, -i), &best);
  return best;
}

gboolean
mien_shape_find_seat(MienShape *shape, MienSeatHint hint)
{
  g_autoptr(GArray) edges = mien_edges_new(mien_path_view(shape->outline), 0);
  Search search = { .edges = edges, .hint = hint };
  Candidate best = { .score = -HUGE_VAL };

  mien_grid_fill(&search.free, mien_path_view(shape->outline), 1);
  mien_grid_area(&search.free, &search.middle);
  for (guint i = 0; i < shape->part_count; i++) {
    const MienPart *part = &shape->parts[i];

    if (part->layer != MIEN_LAYER_FRONT || part->is_arm || part->role == MIEN_PART_ARM)
      continue;
    mien_edges_add(edges, mien_path_view(part->path), part->pen);
    if (part->pen <= 0)
      mien_grid_fill(&search.free, mien_path_view(part->path), 0);
  }

  for (gsize i = 0; i < G_N_ELEMENTS(ASPECTS); i++) {
    Candidate candidate = best_of_aspect(&search, ASPECTS[i]);

    if (candidate.score > best.score)
      best = candidate;
  }

  double radius_x = best.radius_y * best.aspect;
  double fitting = fmin(radius_x / FACE_HALF_WIDTH, best.radius_y / FACE_HALF_HEIGHT);

  fitting = mien_clamp(MODEST_EYE_RADIUS, fitting, MOST_GROWTH * fitting);
  shape->seat = (MienSeat){ best.centre, radius_x, best.radius_y,
                            hint.size * fmin(fitting, LARGEST_EYE_RADIUS), 0 };
  if (!isnan(hint.x) || !isnan(hint.y))
    return best.radius_y >= SMALLEST_RADIUS;
  return fitting >= (mien_point_distance(best.centre, search.middle) < CENTRAL
                         ? MIEN_LEAST_EYE_RADIUS
                         : LEAST_EYE_ASIDE);
}

#define FIRST_RADIUS 11.0
#define RADIUS_STEP 2.5
/* Between the effect and the body, which still has to breathe, lean and hop. */
#define GAP 2.4
#define EDGE_MARGIN 3.0
/* The share of a retreat in which the body only steps aside. */
#define STEPPING 0.2
#define SMALLEST_SCALE 0.45
#define TRIES 70

static MienPoint
corner_centre(double radius)
{
  return mien_point(MIEN_BOX - EDGE_MARGIN - radius, EDGE_MARGIN + radius);
}

static MienPlacement
tighten(MienPlacement placement, double tightness)
{
  double growth = MIEN_BOX / (MIEN_BOX - 2 * EDGE_MARGIN * tightness);

  return (MienPlacement){ placement.scale * growth, placement.dx * growth, placement.dy * growth };
}

MienPlacement
mien_effect_room(double radius, double tightness)
{
  MienPoint centre = corner_centre(radius);

  return tighten((MienPlacement){ 1, centre.x - MIEN_BOX / 2, centre.y - MIEN_BOX / 2 }, tightness);
}

/* From 0 to 1, the body steps down and to the left, and then shrinks into that corner. */
static MienPlacement
retreat(MienBox bounds, double amount)
{
  const double middle = MIEN_BOX / 2;
  double scale = mien_lerp(1, SMALLEST_SCALE, fmax(amount - STEPPING, 0) / (1 - STEPPING));
  double step = fmin(amount / STEPPING, 1);
  double left = mien_lerp(bounds.left, EDGE_MARGIN, step);
  double bottom = mien_lerp(bounds.bottom, MIEN_BOX - EDGE_MARGIN, step);

  return (MienPlacement){ scale, left - mien_lerp(middle, bounds.left, scale),
                          bottom - mien_lerp(middle, bounds.bottom, scale) };
}

static gboolean
is_clear(const GArray *edges, MienPlacement placement, double radius)
{
  const double middle = MIEN_BOX / 2;
  MienPoint centre = corner_centre(radius);
  MienPoint seen = mien_point(middle + (centre.x - placement.dx - middle) / placement.scale,
                              middle + (centre.y - placement.dy - middle) / placement.scale);

  return mien_edges_clearance(edges, seen, 1) * placement.scale >= radius + GAP;
}

void
mien_shape_find_rooms(MienShape *shape)
{
  g_autoptr(GArray) edges = mien_edges_of_shape(shape);
  int tried = TRIES;

  /* Coming back from far away finds the first touch. A smaller effect lets it come nearer. */
  for (int i = MIEN_ROOM_STEPS - 1; i >= 0; i--) {
    double radius = FIRST_RADIUS + i * RADIUS_STEP;

    while (tried > 0 && is_clear(edges, retreat(shape->bounds, (tried - 1.0) / TRIES), radius))
      tried--;
    shape->rooms[i] = retreat(shape->bounds, (double)tried / TRIES);
  }
}

MienPlacement
mien_shape_room(const MienShape *shape, double radius, double tightness)
{
  double position = mien_clamp((radius - FIRST_RADIUS) / RADIUS_STEP, 0, MIEN_ROOM_STEPS - 1);
  int index = MIN((int)position, MIEN_ROOM_STEPS - 2);
  const MienPlacement *rooms = &shape->rooms[index];
  double amount = position - index;

  return tighten((MienPlacement){ mien_lerp(rooms[0].scale, rooms[1].scale, amount),
                                  mien_lerp(rooms[0].dx, rooms[1].dx, amount),
                                  mien_lerp(rooms[0].dy, rooms[1].dy, amount) },
                 tightness);
}
