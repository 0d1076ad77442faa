#include "raster/coverage.h"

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
G_ALWAYS_INLINE static inline void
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

/* Where a boundary has come to. */
typedef struct {
  gint32 *cells;
  MienExtent *columns;
  gsize stride;
  gint32 unit; /* the area that a subrow adds */
  int y, row_end;
} Cursor;

G_ALWAYS_INLINE static inline void
add_in_row(Cursor *cursor, float from_x, float to_x, int to_y)
{
  float left = MIN(from_x, to_x);
  float right = MAX(from_x, to_x);
  /* Rounding cannot take it a whole cell past a border. */
  int first = (int)left;
  gint32 area = (to_y - cursor->y) * cursor->unit;

  mien_extent_add(cursor->columns, first, (int)right + 2);
  if (first == (int)right)
    add_to_cell(cursor->cells + first, area, (left + right) / 2 - (float)first);
  else
    add_across(cursor->cells, left, right, area);
  cursor->y = to_y;
}

G_ALWAYS_INLINE static inline void
follow(Cursor *cursor, MienEdge edge, int bottom)
{
  float x = mien_edge_x(&edge, cursor->y);

  while (cursor->y < bottom) {
    int next_y = MIN(cursor->row_end, bottom);
    float next_x = mien_edge_x(&edge, next_y);

    add_in_row(cursor, x, next_x, next_y);
    x = next_x;
    if (next_y == cursor->row_end) {
      cursor->row_end += MIEN_SUBROWS;
      cursor->cells += cursor->stride;
      cursor->columns++;
    }
  }
}

void
mien_coverage_add_edges(MienCoverage *coverage, const MienEdge *first, const MienEdge *last,
                        MienExtent subrows, int side)
{
  int row = subrows.first >> MIEN_SUBROW_BITS;
  gssize direction = first < last ? 1 : -1;
  Cursor cursor = {
    .cells = coverage->cells + (gsize)row * (gsize)coverage->stride,
    .columns = coverage->columns + row,
    .stride = (gsize)coverage->stride,
    .unit = side * (1 << (MIEN_AREA_BITS - MIEN_SUBROW_BITS)),
    .y = subrows.first,
    .row_end = (row + 1) * MIEN_SUBROWS,
  };

  mien_extent_add(&coverage->rows, row, ((subrows.end - 1) >> MIEN_SUBROW_BITS) + 1);
  if (cursor.y < first->top)
    follow(&cursor, (MienEdge){ .x = first->x }, first->top);
  for (; first != last && first->bottom < subrows.end; first += direction)
    follow(&cursor, *first, first->bottom);
  follow(&cursor, *first, MIN(first->bottom, subrows.end));
  if (cursor.y < subrows.end)
    follow(&cursor, (MienEdge){ .x = mien_edge_x(last, last->bottom) }, subrows.end);
}
