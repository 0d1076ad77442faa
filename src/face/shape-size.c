#include "face/shape-size.h"

#include "face/silhouette.h"

/* A slim shape is as long as it may be, and a stout one covers as much as it may. */
#define LONGEST_SIDE 86.0
#define LARGEST_AREA 4500.0
#define SMALLEST_AREA 1.0

static const MienPoint MIDDLE = { MIEN_BOX / 2, MIEN_BOX / 2 };

static void
transform(MienShape *shape, MienMatrix matrix, MienMatrix *total)
{
  mien_path_transform(shape->outline, 0, &matrix);
  for (guint i = 0; i < shape->part_count; i++) {
    mien_path_transform(shape->parts[i].path, 0, &matrix);
    shape->parts[i].pen *= matrix.xx;
  }
  *total = mien_matrix_then(*total, matrix);
}

static gboolean
fit_longest_side(MienShape *shape, MienMatrix *total)
{
  g_autoptr(GArray) edges = mien_edges_of_shape(shape);
  MienBox box = mien_edges_bounds(edges);
  double longest = MAX(box.right - box.left, box.bottom - box.top);

  if (longest < 1e-6)
    return FALSE;

  MienPoint centre = mien_box_centre(box);
  MienMatrix centred = mien_matrix_move(MIEN_IDENTITY, MIDDLE.x - centre.x, MIDDLE.y - centre.y);
  double scale = LONGEST_SIDE / longest;
  transform(shape, mien_matrix_scale(centred, scale, scale, MIDDLE), total);
  return TRUE;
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

  double scale = fmin(sqrt(LARGEST_AREA / mien_grid_area(&grid, NULL)), 1);
  transform(shape, mien_matrix_scale(MIEN_IDENTITY, scale, scale, MIDDLE), total);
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
static void
find_hull(MienShape *shape, const GArray *edges)
{
  const double step = MIEN_TAU / MIEN_HULL_POINTS;
  double reach = reach_towards(edges, 0);

  for (int i = 0; i < MIEN_HULL_POINTS; i++) {
    double angle = i * step;
    double next = reach_towards(edges, angle + step);

    shape->reach = fmax(shape->reach, reach - MIDDLE.x * cos(angle) - MIDDLE.y * sin(angle));

    shape->hull[i] = mien_hull_corner(mien_point(0, 0), i, reach, next);
    reach = next;
  }
}

static double
reach_from(const MienPoint *hull, MienPoint centre)
{
  double reach = 0;

  for (int i = 0; i < MIEN_HULL_POINTS; i++)
    reach = fmax(reach, mien_point_distance(hull[i], centre));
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

static MienBox
find_snout(const MienShape *shape)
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
  *to_box = MIEN_IDENTITY;

  /* Edges are only as exact as the box needs, so the first pass is a rough one in other units. */
  for (int pass = 0; pass < 2; pass++) {
    if (!fit_longest_side(shape, to_box))
      return FALSE;
  }
  if (!fit_area(shape, to_box))
    return FALSE;

  g_autoptr(GArray) edges = mien_edges_of_shape(shape);
  shape->bounds = mien_edges_bounds(edges);
  shape->snout = find_snout(shape);
  find_hull(shape, edges);
  shape->round_centre = roundest_centre(shape);
  shape->round_reach = reach_from(shape->hull, shape->round_centre);
  return TRUE;
}
