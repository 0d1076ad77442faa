#include "face/mask.h"

#include <string.h>

#define SIDE MIEN_MASK_SIDE
#define CELLS MIEN_MASK_CELLS
#define CELL MIEN_MASK_CELL

/* In cells. */
#define TRACE_TOLERANCE 0.2
/* Just under half, so that a line one cell wide outlasts the blur. */
#define TRACE_LEVEL 120
/* How far back from a corner of a contour its rounding starts, in the box's units. */
#define ROUNDING 1.6

MienMask
mien_mask_of_ellipse(MienPoint centre, double radius_x, double radius_y)
{
  MienMask mask = { 0 };
  int last = mien_cell_at(MIEN_BOX, centre.y + radius_y);

  for (int cell = mien_cell_at(0, centre.y - radius_y); cell <= last; cell++) {
    MienPoint point = mien_cell_centre(cell);

    mask.cells[cell] =
        mien_length((point.x - centre.x) / radius_x, (point.y - centre.y) / radius_y) <= 1;
  }
  return mask;
}

MienMaskExtent
mien_mask_extent(const MienMask *mask)
{
  MienMaskExtent extent = { .bounds = MIEN_BOX_EMPTY };
  double x = 0;
  double y = 0;
  int count = 0;

  for (int cell = 0; cell < CELLS; cell++) {
    if (!mask->cells[cell])
      continue;

    MienPoint point = mien_cell_centre(cell);
    mien_box_add(&extent.bounds, point, CELL / 2);
    x += point.x;
    y += point.y;
    count++;
  }
  extent.area = count * CELL * CELL;
  extent.centre = mien_point(x / MAX(count, 1), y / MAX(count, 1));
  return extent;
}

void
mien_mask_invert(MienMask *mask)
{
  for (int cell = 0; cell < CELLS; cell++)
    mask->cells[cell] ^= 1;
}

void
mien_mask_add(MienMask *mask, const MienMask *other)
{
  for (int cell = 0; cell < CELLS; cell++)
    mask->cells[cell] |= other->cells[cell];
}

void
mien_mask_subtract(MienMask *mask, const MienMask *other)
{
  for (int cell = 0; cell < CELLS; cell++)
    mask->cells[cell] &= other->cells[cell] ^ 1;
}

void
mien_mask_intersect(MienMask *mask, const MienMask *other)
{
  for (int cell = 0; cell < CELLS; cell++)
    mask->cells[cell] &= other->cells[cell];
}

/* Turns each cell's distance along its column into that in the plane, by the lower envelope of
 * their parabolas, as Felzenszwalb and Huttenlocher do. */
static void
sweep_row(float *row, float aspect)
{
  float heights[SIDE];
  float starts[SIDE];
  int apexes[SIDE];
  int count = 0;

  for (int x = 0; x < SIDE; x++) {
    float start = -HUGE_VALF;

    heights[x] = row[x] * row[x] * aspect * aspect;
    for (; count > 0; count--) {
      int last = apexes[count - 1];

      start = (heights[x] - heights[last] + (float)(x * x - last * last)) / (float)(2 * (x - last));
      if (start > starts[count - 1])
        break;
    }
    apexes[count] = x;
    starts[count++] = start;
  }
  for (int x = SIDE - 1; x >= 0; x--) {
    while (count > 1 && starts[count - 1] > (float)x)
      count--;

    int apex = apexes[count - 1];
    float cells = sqrtf(heights[apex] + (float)((x - apex) * (x - apex))) / aspect;
    row[x] = MAX(cells - 0.5F, 0) * (float)CELL;
  }
}

float *
mien_mask_depths(const MienMask *mask, double aspect)
{
  float *depths = g_new(float, (gsize)CELLS);

  for (int cell = 0; cell < CELLS; cell++)
    depths[cell] = !mask->cells[cell] ? 0 : cell < SIDE ? SIDE : depths[cell - SIDE] + 1;
  for (int cell = CELLS - SIDE - 1; cell >= 0; cell--)
    depths[cell] = MIN(depths[cell], depths[cell + SIDE] + 1);
  for (int first = 0; first < CELLS; first += SIDE)
    sweep_row(depths + first, (float)aspect);
  return depths;
}

void
mien_mask_grow(MienMask *mask, double distance)
{
  gboolean grows = distance > 0;

  if (grows)
    mien_mask_invert(mask);

  g_autofree float *depths = mien_mask_depths(mask, 1);
  for (int cell = 0; cell < CELLS; cell++)
    mask->cells[cell] = (depths[cell] > fabs(distance)) != grows;
}

int
mien_mask_take_region(MienMask *mask, int cell, MienMask *region)
{
  g_autofree guint16 *queue = g_new(guint16, (gsize)CELLS);
  int count = 0;

  memset(region, 0, sizeof *region);
  if (mask->cells[cell])
    queue[count++] = (guint16)cell;
  mask->cells[cell] = 0;
  for (int i = 0; i < count; i++) {
    int at = queue[i];
    const int sides[] = { at % SIDE > 0 ? at - 1 : at, at % SIDE < SIDE - 1 ? at + 1 : at,
                          at >= SIDE ? at - SIDE : at, at < CELLS - SIDE ? at + SIDE : at };

    region->cells[at] = 1;
    for (gsize j = 0; j < G_N_ELEMENTS(sides); j++) {
      if (mask->cells[sides[j]])
        queue[count++] = (guint16)sides[j];
      mask->cells[sides[j]] = 0;
    }
  }
  return count;
}

void
mien_mask_enclose(MienMask *mask, double gap)
{
  MienMask clear = *mask;

  if (gap > 0)
    mien_mask_grow(&clear, gap / 2);
  mien_mask_invert(&clear);
  /* The outside must go all the way round, however near the mask comes to the edge. */
  for (int i = 0; i < SIDE; i++) {
    int row = i * SIDE;

    clear.cells[i] = clear.cells[CELLS - 1 - i] = clear.cells[row] = clear.cells[row + SIDE - 1] =
        1;
  }

  MienMask outside;
  mien_mask_take_region(&clear, 0, &outside);
  if (gap > 0)
    mien_mask_grow(&outside, gap / 2);
  mien_mask_invert(&outside);
  mien_mask_add(mask, &outside);
}

static MienPoint
step_towards(MienPoint from, MienPoint to)
{
  return mien_point_lerp(from, to, fmin(ROUNDING / (mien_point_distance(from, to) + 1e-9), 0.5));
}

static void
add_rounded(MienPath *path, MienPathView polygon)
{
  guint count = polygon.length - 1; /* without the close */

  for (guint i = 0; i < count && count >= 3; i++) {
    MienPoint corner = polygon.segments[i].to;
    MienPoint from = step_towards(corner, polygon.segments[(i + count - 1) % count].to);

    if (i == 0)
      mien_path_move_to(path, from);
    else if (mien_point_distance(from, mien_path_current_point(path)) > 0.01)
      mien_path_line_to(path, from);
    mien_path_quadratic_to(path, corner,
                           step_towards(corner, polygon.segments[(i + 1) % count].to));
    if (i == count - 1)
      mien_path_close(path);
  }
}

/* From 0 to 255. At the edge of a picture, it is the share of the alpha just inside. */
static guint8
coverage_of(const MienMask *mask, const guint32 *pixels, int cell)
{
  const int sides[] = { cell - 1, cell + 1, cell - SIDE, cell + SIDE };
  guint alpha = pixels ? pixels[cell] >> 24 : 0;
  guint most = alpha;
  gboolean is_inner = TRUE;

  if (!mask->cells[cell])
    return 0;
  for (gsize i = 0; i < G_N_ELEMENTS(sides) && alpha > 0; i++) {
    is_inner &= mask->cells[sides[i]];
    most = MAX(most, pixels[sides[i]] >> 24);
  }
  return (guint8)(is_inner ? 255 : 255 * alpha / most);
}

void
mien_mask_trace(const MienMask *mask, const guint32 *pixels, MienPath *path)
{
  g_autofree guint8 *coverage = g_malloc0((gsize)CELLS);
  g_autofree guint8 *rgba = g_malloc0_n((gsize)CELLS, 4);
  g_autoptr(MienPath) polygons = mien_path_new();

  for (int cell = SIDE; cell < CELLS - SIDE; cell++)
    coverage[cell] = coverage_of(mask, pixels, cell);
  /* A blur takes the steps out of the edge. The tracer needs a clear border. */
  for (int y = 1; y < SIDE - 1; y++) {
    for (int cell = y * SIDE + 1; cell < (y + 1) * SIDE - 1; cell++) {
      const guint8 *at = &coverage[cell];
      int sum = 4 * at[0] + 2 * (at[-1] + at[1] + at[-SIDE] + at[SIDE]) + at[-SIDE - 1] +
                at[-SIDE + 1] + at[SIDE - 1] + at[SIDE + 1];

      rgba[4 * cell + 3] = (guint8)(sum / 16);
    }
  }
  mien_path_add_contours(polygons, rgba, SIDE, SIDE, TRACE_LEVEL, TRACE_TOLERANCE,
                         &(MienMatrix){ .xx = CELL, .yy = CELL });

  MienPathView rest = mien_path_view(polygons);
  MienPathView polygon;
  while (mien_path_next_subpath(&rest, &polygon))
    add_rounded(path, polygon);
}
