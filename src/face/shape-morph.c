#include "face/shape-morph.h"

#include "face/silhouette.h"

/* Rings are pinned together in this many directions from the face, so that ears do not slide
 * round the head, and are evenly spaced between. */
#define PINS 4

static const MienEdge *
edge_at(const GArray *edges, guint index)
{
  return &g_array_index(edges, MienEdge, index % edges->len);
}

static MienPathView
largest_subpath(MienPathView rest)
{
  MienPathView largest = rest;
  MienPathView subpath;
  double most = -1;

  while (mien_path_next_subpath(&rest, &subpath)) {
    double area = fabs(mien_subpath_area(subpath));

    if (area > most) {
      most = area;
      largest = subpath;
    }
  }
  return largest;
}

static double
edge_length(const MienEdge *edge)
{
  return mien_point_distance(edge->from, edge->to);
}

/* How far along the edges a ray from `origin` first meets them. */
static double
distance_to_ray(const GArray *edges, MienPoint origin, double angle)
{
  MienMatrix to_ray = mien_matrix_rotate(mien_matrix_move(MIEN_IDENTITY, -origin.x, -origin.y),
                                         -angle, mien_point(0, 0));
  double nearest = HUGE_VAL;
  double found = 0;
  double travelled = 0;

  for (guint i = 0; i < edges->len; i++) {
    double length = edge_length(edge_at(edges, i));
    MienPoint from = mien_matrix_apply(&to_ray, edge_at(edges, i)->from);
    MienPoint to = mien_matrix_apply(&to_ray, edge_at(edges, i)->to);

    travelled += length;
    if ((from.y > 0) == (to.y > 0))
      continue;

    double along = from.y / (from.y - to.y);
    double reach = mien_lerp(from.x, to.x, along);
    if (reach > 0 && reach < nearest) {
      nearest = reach;
      found = travelled - (1 - along) * length;
    }
  }
  return found;
}

typedef struct {
  const GArray *edges;
  guint index;
  double travelled; /* to the start of that edge */
} Walk;

/* Distances must not decrease. They may go round again. */
static MienPoint
walk_to(Walk *walk, double distance)
{
  const MienEdge *edge = edge_at(walk->edges, walk->index);

  while (walk->travelled + edge_length(edge) <= distance) {
    walk->travelled += edge_length(edge);
    edge = edge_at(walk->edges, ++walk->index);
  }
  return mien_point_lerp(edge->from, edge->to, (distance - walk->travelled) / edge_length(edge));
}

/* Fills PINS + 1 rising distances along the edges, once round from the bottom. */
static void
find_pins(const GArray *edges, MienPoint origin, double sense, double *pins)
{
  double perimeter = 0;

  for (guint i = 0; i < edges->len; i++)
    perimeter += edge_length(edge_at(edges, i));

  pins[0] = distance_to_ray(edges, origin, 90);
  pins[PINS] = pins[0] + perimeter;
  for (int pin = 1; pin < PINS; pin++) {
    double distance = distance_to_ray(edges, origin, 90 + sense * pin * 360 / PINS);

    /* Only an outline that crosses itself meets the rays out of order. */
    pins[pin] = fmax(distance < pins[0] ? distance + perimeter : distance, pins[pin - 1]);
  }
}

static void
collect_islands(MienShape *shape, MienPathView contour)
{
  MienPathView rest = mien_path_view(shape->outline);
  MienPathView subpath;

  shape->islands = mien_path_new();
  while (mien_path_next_subpath(&rest, &subpath)) {
    if (subpath.segments != contour.segments)
      mien_path_add(shape->islands, subpath, &MIEN_IDENTITY);
  }
}

void
mien_shape_find_ring(MienShape *shape)
{
  MienPathView contour = largest_subpath(mien_path_view(shape->outline));
  g_autoptr(GArray) edges = mien_edges_new(contour, 0);
  gboolean is_clockwise = mien_subpath_area(contour) > 0;
  Walk walk = { .edges = edges };
  double pins[PINS + 1];

  find_pins(edges, shape->seat.centre, is_clockwise ? 1 : -1, pins);
  for (int i = 0; i < MIEN_RING_POINTS; i++) {
    double position = (double)i * PINS / MIEN_RING_POINTS;
    int pin = (int)position;
    double distance = mien_lerp(pins[pin], pins[pin + 1], position - pin);

    shape->ring[is_clockwise ? i : (MIEN_RING_POINTS - i) % MIEN_RING_POINTS] =
        walk_to(&walk, distance);
  }
  collect_islands(shape, contour);
  shape->is_clockwise = is_clockwise;
}

/* A Catmull-Rom handle of point `at`, on the side of `towards`, shortened where the points crowd
 * so that it cannot overshoot. */
static MienPoint
handle(MienPoint away, MienPoint at, MienPoint towards)
{
  double ahead = mien_point_distance(at, towards);
  double reach = ahead / (3 * (ahead + mien_point_distance(at, away)) + 1e-9);

  return mien_point(at.x + (towards.x - away.x) * reach, at.y + (towards.y - away.y) * reach);
}

void
mien_ring_add_path(MienPath *path, const MienPoint *ring, gboolean clockwise)
{
  int step = clockwise ? 1 : MIEN_RING_POINTS - 1;

  mien_path_move_to(path, ring[0]);
  for (int i = 0; i < MIEN_RING_POINTS; i++) {
    MienPoint near[4];

    for (int j = 0; j < 4; j++)
      near[j] = ring[(i + j + MIEN_RING_POINTS - 1) * step % MIEN_RING_POINTS];
    mien_path_curve_to(path, handle(near[0], near[1], near[2]), handle(near[3], near[2], near[1]),
                       near[2]);
  }
  mien_path_close(path);
}
