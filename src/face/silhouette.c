#include "face/silhouette.h"

#define TOLERANCE 0.1
#define CELL (MIEN_BOX / MIEN_GRID_CELLS)

void
mien_edges_add(GArray *edges, MienPathView path, double pen)
{
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));
  MienPathView subpath;

  while (mien_path_next_subpath(&path, &subpath)) {
    g_array_set_size(points, 0);
    mien_path_flatten(subpath, TOLERANCE, points);
    if (pen <= 0 && points->len > 1)
      g_array_append_val(points, subpath.segments[0].to);

    for (guint i = 1; i < points->len; i++) {
      MienEdge edge = { g_array_index(points, MienPoint, i - 1),
                        g_array_index(points, MienPoint, i), pen / 2 };

      g_array_append_val(edges, edge);
    }
  }
}

GArray *
mien_edges_new(MienPathView path, double pen)
{
  GArray *edges = g_array_new(FALSE, FALSE, sizeof(MienEdge));

  mien_edges_add(edges, path, pen);
  return edges;
}

GArray *
mien_edges_of_shape(const MienShape *shape)
{
  GArray *edges = mien_edges_new(mien_path_view(shape->outline), 0);

  for (guint i = 0; i < shape->part_count; i++) {
    const MienPart *part = &shape->parts[i];

    if (part->layer != MIEN_LAYER_SNOUT && !mien_part_is_in_outline(shape, part))
      mien_edges_add(edges, mien_path_view(part->path), part->pen);
  }
  return edges;
}

double
mien_subpath_area(MienPathView subpath)
{
  g_autoptr(GArray) edges = mien_edges_new(subpath, 0);
  double area = 0;

  for (guint i = 0; i < edges->len; i++) {
    const MienEdge *edge = &g_array_index(edges, MienEdge, i);

    area += ((double)edge->from.x * edge->to.y - (double)edge->to.x * edge->from.y) / 2;
  }
  return area;
}

MienBox
mien_edges_bounds(const GArray *edges)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; i < edges->len; i++) {
    const MienEdge *edge = &g_array_index(edges, MienEdge, i);

    mien_box_add(&box, edge->from, edge->padding);
    mien_box_add(&box, edge->to, edge->padding);
  }
  return box;
}

double
mien_edges_clearance(const GArray *edges, MienPoint centre, double aspect)
{
  double squeeze = 1 / aspect;
  double least = HUGE_VAL;

  /* With x squeezed, the ellipse is a circle. */
  for (guint i = 0; i < edges->len; i++) {
    const MienEdge *edge = &g_array_index(edges, MienEdge, i);
    double x = (edge->from.x - centre.x) * squeeze;
    double y = edge->from.y - centre.y;
    double run = (edge->to.x - edge->from.x) * squeeze;
    double rise = edge->to.y - edge->from.y;
    double along = mien_clamp(-(x * run + y * rise) / (run * run + rise * rise + 1e-12), 0, 1);
    double distance = mien_length(x + along * run, y + along * rise) - edge->padding;

    least = MIN(least, distance);
  }
  return least;
}

/* The first cell whose middle is at or past a coordinate. */
static int
first_cell_from(double coordinate)
{
  return (int)mien_clamp(ceil(coordinate / CELL - 0.5), 0, MIEN_GRID_CELLS);
}

void
mien_grid_fill(MienGrid *grid, MienPathView path, guint8 value)
{
  g_autoptr(GArray) edges = mien_edges_new(path, 0);
  gint16 crossings[MIEN_GRID_CELLS][MIEN_GRID_CELLS + 1] = { { 0 } };

  for (guint i = 0; i < edges->len; i++) {
    MienPoint from = g_array_index(edges, MienEdge, i).from;
    MienPoint to = g_array_index(edges, MienEdge, i).to;
    int end = first_cell_from(MAX(from.y, to.y));

    for (int row = first_cell_from(MIN(from.y, to.y)); row < end; row++) {
      double x = mien_lerp(from.x, to.x, ((row + 0.5) * CELL - from.y) / (to.y - from.y));
      gint16 *crossing = &crossings[row][first_cell_from(x)];

      *crossing = (gint16)(*crossing + (to.y > from.y ? 1 : -1));
    }
  }

  for (int row = 0; row < MIEN_GRID_CELLS; row++) {
    int winding = 0;

    for (int column = 0; column < MIEN_GRID_CELLS; column++) {
      winding += crossings[row][column];
      if (winding != 0)
        grid->cells[row][column] = value;
    }
  }
}

gboolean
mien_grid_covers(const MienGrid *grid, MienPoint point)
{
  if (!(point.x >= 0 && point.x < MIEN_BOX && point.y >= 0 && point.y < MIEN_BOX))
    return FALSE;
  return grid->cells[(int)(point.y / CELL)][(int)(point.x / CELL)];
}

double
mien_grid_area(const MienGrid *grid, MienPoint *centre)
{
  int count = 0;
  int columns = 0;
  int rows = 0;

  for (int row = 0; row < MIEN_GRID_CELLS; row++) {
    for (int column = 0; column < MIEN_GRID_CELLS; column++) {
      count += grid->cells[row][column];
      columns += grid->cells[row][column] * column;
      rows += grid->cells[row][column] * row;
    }
  }
  if (centre && count > 0)
    *centre =
        mien_point(((double)columns / count + 0.5) * CELL, ((double)rows / count + 0.5) * CELL);
  return count * CELL * CELL;
}
