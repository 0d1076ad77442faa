#include "paint/coverage.h"

#include <stdlib.h>

/* Heights are counted in these parts of a row, so that a closed polygon's add up to exactly 0. */
#define ROW_BITS 8
#define ROW (1 << ROW_BITS)
/* An edge on the right border writes to two cells past it. */
#define SPARE_CELLS 2

void
mien_coverage_resize(MienCoverage *coverage, int width, int height)
{
  gsize cells = (gsize)(width + SPARE_CELLS) * (gsize)height;

  if (cells > coverage->cell_room) {
    g_free(coverage->cells);
    coverage->cells = g_new0(gint32, cells);
    coverage->cell_room = cells;
  }
  if ((gsize)height > coverage->row_room) {
    coverage->row_room = (gsize)height;
    coverage->columns = g_renew(MienExtent, coverage->columns, coverage->row_room);
    for (int y = 0; y < height; y++)
      coverage->columns[y] = MIEN_EXTENT_EMPTY;
  }
  coverage->width = width;
  coverage->height = height;
  coverage->stride = width + SPARE_CELLS;
  coverage->rows = MIEN_EXTENT_EMPTY;
}

void
mien_coverage_clear(MienCoverage *coverage)
{
  g_free(coverage->cells);
  g_free(coverage->columns);
  *coverage = (MienCoverage){ 0 };
}

/* `area` is what a part of an edge adds to every pixel on its right. Its own pixel gets the share
 * of that which lies beyond `middle`, from 0 to 1. */
static inline void
add_to_cell(gint32 *cell, gint32 area, float middle)
{
  gint32 later = (gint32)((float)area * middle);

  cell[0] += area - later;
  cell[1] += later;
}

/* The part of an edge that lies in one row, and in more than one of its cells. */
static void
add_across(gint32 *cells, float left, float right, gint32 area)
{
  int first = (int)left;
  int last = (int)right;
  float each = (float)area / (right - left);
  float width = (float)(first + 1) - left;
  gint32 done = (gint32)(each * width);
  gint32 later = (gint32)((float)done * (1 - width / 2));

  cells[first] += done - later;
  for (int column = first + 1; column < last; column++) {
    gint32 next = (gint32)(each * ((float)(column + 1) - left));
    gint32 half = (next - done) / 2;

    cells[column] += later + next - done - half;
    later = half;
    done = next;
  }

  gint32 beyond = (gint32)((float)(area - done) * (right - (float)last) / 2);
  cells[last] += later + area - done - beyond;
  cells[last + 1] += beyond;
}

/* Both ends are within the borders. */
G_ALWAYS_INLINE static inline void
add_inner_edge(MienCoverage *coverage, MienPoint from, MienPoint to)
{
  int from_y = (int)(from.y * ROW + 0.5F);
  int to_y = (int)(to.y * ROW + 0.5F);

  if (from_y == to_y)
    return;

  gboolean goes_down = from_y < to_y;
  gint32 unit = (goes_down ? 1 : -1) * (1 << (MIEN_AREA_BITS - ROW_BITS));
  int top = MIN(from_y, to_y);
  int bottom = MAX(from_y, to_y);
  float top_x = goes_down ? from.x : to.x;
  float slope = (to.x - from.x) / (float)(to_y - from_y);
  gsize stride = (gsize)coverage->stride;
  gint32 *cells = coverage->cells + (gsize)(top >> ROW_BITS) * stride;
  MienExtent *columns = coverage->columns + (top >> ROW_BITS);
  float x = top_x;

  mien_extent_add(&coverage->rows, top >> ROW_BITS, ((bottom - 1) >> ROW_BITS) + 1);
  for (int y = top; y < bottom; cells += stride, columns++) {
    int next_y = MIN((y | (ROW - 1)) + 1, bottom);
    /* Rounding cannot take it a whole cell past a border. */
    float next_x = top_x + slope * (float)(next_y - top);
    float left = MIN(x, next_x);
    float right = MAX(x, next_x);
    int first = (int)left;

    mien_extent_add(columns, first, (int)right + 2);
    if (first == (int)right)
      add_to_cell(cells + first, (next_y - y) * unit, (left + right) / 2 - (float)first);
    else
      add_across(cells, left, right, (next_y - y) * unit);
    x = next_x;
    y = next_y;
  }
}

static MienPoint
clamp_inside(const MienCoverage *coverage, double x, double y)
{
  return mien_point(mien_clamp(x, 0, coverage->width), mien_clamp(y, 0, coverage->height));
}

static int
compare_shares(const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* What lies beyond a border is pressed flat against it, which changes no winding within. */
static void
add_outer_edge(MienCoverage *coverage, MienPoint from, MienPoint to)
{
  double dx = (double)to.x - from.x;
  double dy = (double)to.y - from.y;
  double crossings[] = { -from.x / dx, (coverage->width - (double)from.x) / dx, -from.y / dy,
                         (coverage->height - (double)from.y) / dy };
  MienPoint last = clamp_inside(coverage, from.x, from.y);

  for (gsize i = 0; i < G_N_ELEMENTS(crossings); i++)
    crossings[i] = crossings[i] > 0 && crossings[i] < 1 ? crossings[i] : 0;
  qsort(crossings, G_N_ELEMENTS(crossings), sizeof *crossings, compare_shares);

  for (gsize i = 0; i <= G_N_ELEMENTS(crossings); i++) {
    MienPoint next =
        i < G_N_ELEMENTS(crossings)
            ? clamp_inside(coverage, from.x + dx * crossings[i], from.y + dy * crossings[i])
            : clamp_inside(coverage, to.x, to.y);

    add_inner_edge(coverage, last, next);
    last = next;
  }
}

static inline gboolean
is_inside(const MienCoverage *coverage, MienPoint point)
{
  return point.x >= 0 && point.y >= 0 && point.x <= (float)coverage->width &&
         point.y <= (float)coverage->height;
}

void
mien_coverage_add_edges(MienCoverage *coverage, const MienPoint *points, guint count)
{
  gboolean was_inside = count > 0 && is_inside(coverage, points[0]);

  for (guint i = 1; i < count; i++) {
    gboolean is_now_inside = is_inside(coverage, points[i]);

    if (was_inside && is_now_inside)
      add_inner_edge(coverage, points[i - 1], points[i]);
    else
      add_outer_edge(coverage, points[i - 1], points[i]);
    was_inside = is_now_inside;
  }
}
