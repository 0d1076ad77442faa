#include "bodies/live2d/deformer.h"

/* A warp's grid spans 0 to 1. A ring of cells this wide leads from it to the affine map. */
#define RING 2.0F
#define PROBE_ROUNDS 10

typedef struct {
  MienPoint top_left, top_right, bottom_left, bottom_right;
} Cell;

/* In one direction: a cell, which is -1 or the count in the ring, and how far across it. */
typedef struct {
  int cell;
  float along;
} Crossing;

static inline MienPoint
between(MienPoint a, MienPoint b, float along)
{
  return (MienPoint){ a.x + (b.x - a.x) * along, a.y + (b.y - a.y) * along };
}

static inline MienPoint
map_affine(const MienDeformation *d, MienPoint p)
{
  return (MienPoint){ d->origin.x + p.x * d->across.x + p.y * d->down.x,
                      d->origin.y + p.x * d->across.y + p.y * d->down.y };
}

static inline MienPoint
in_triangle(MienPoint corner, MienPoint a, MienPoint b, float s, float t)
{
  return (MienPoint){ corner.x + s * (a.x - corner.x) + t * (b.x - corner.x),
                      corner.y + s * (a.y - corner.y) + t * (b.y - corner.y) };
}

static inline MienPoint
in_split_cell(const Cell *cell, float s, float t)
{
  if (s + t <= 1)
    return in_triangle(cell->top_left, cell->top_right, cell->bottom_left, s, t);
  return in_triangle(cell->bottom_right, cell->bottom_left, cell->top_right, 1 - s, 1 - t);
}

static inline Crossing
cross_grid(float position, guint cells)
{
  float scaled = position * (float)cells;
  int cell = MIN((int)scaled, (int)cells - 1);

  return (Crossing){ cell, scaled - (float)cell };
}

static Crossing
cross_ring(float position, guint cells)
{
  if (position < 0)
    return (Crossing){ -1, (position + RING) / RING };
  if (position >= 1)
    return (Crossing){ (int)cells, (position - 1) / RING };
  return cross_grid(position, cells);
}

static float
line_position(int line, int cells)
{
  if (line < 0)
    return -RING;
  return line > cells ? 1 + RING : (float)line / (float)cells;
}

static MienPoint
ring_node(const MienDeformation *warp, int column, int row)
{
  int columns = (int)warp->deformer->columns;
  int rows = (int)warp->deformer->rows;

  if (column >= 0 && column <= columns && row >= 0 && row <= rows)
    return warp->grid[row * (columns + 1) + column];
  return map_affine(warp, (MienPoint){ line_position(column, columns), line_position(row, rows) });
}

static MienPoint
map_in_ring(const MienDeformation *warp, MienPoint p)
{
  Crossing u = cross_ring(p.x, warp->deformer->columns);
  Crossing v = cross_ring(p.y, warp->deformer->rows);
  Cell cell = { ring_node(warp, u.cell, v.cell), ring_node(warp, u.cell + 1, v.cell),
                ring_node(warp, u.cell, v.cell + 1), ring_node(warp, u.cell + 1, v.cell + 1) };

  return in_split_cell(&cell, u.along, v.along);
}

static inline MienPoint
map_in_grid(const MienDeformation *warp, MienPoint p)
{
  gsize stride = warp->deformer->columns + 1;
  Crossing u = cross_grid(p.x, warp->deformer->columns);
  Crossing v = cross_grid(p.y, warp->deformer->rows);
  const MienPoint *node = warp->grid + (gsize)v.cell * stride + u.cell;
  Cell cell = { node[0], node[1], node[stride], node[stride + 1] };

  if (warp->deformer->kind == MIEN_DEFORMER_TRIANGLE_WARP)
    return in_split_cell(&cell, u.along, v.along);
  return between(between(cell.top_left, cell.top_right, u.along),
                 between(cell.bottom_left, cell.bottom_right, u.along), v.along);
}

/* NaN fails both tests, and so never picks a cell. */
static inline MienPoint
map_warp(const MienDeformation *warp, MienPoint p)
{
  if (p.x >= 0 && p.x < 1 && p.y >= 0 && p.y < 1)
    return map_in_grid(warp, p);
  if (p.x > -RING && p.x < 1 + RING && p.y > -RING && p.y < 1 + RING)
    return map_in_ring(warp, p);
  return map_affine(warp, p);
}

void
mien_deformation_map(const MienDeformation *deformation, MienPoint *points, guint count)
{
  /* The compiler knows that writing a point cannot change a copy. */
  MienDeformation copy = *deformation;

  if (copy.deformer->kind == MIEN_DEFORMER_ROTATION) {
    for (guint i = 0; i < count; i++)
      points[i] = map_affine(&copy, points[i]);
  } else {
    for (guint i = 0; i < count; i++)
      points[i] = map_warp(&copy, points[i]);
  }
}

static void
fit_parallelogram(MienDeformation *warp)
{
  guint columns = warp->deformer->columns;
  guint last = warp->deformer->object.point_count - 1;
  MienPoint a = warp->grid[0];
  MienPoint b = warp->grid[columns];
  MienPoint c = warp->grid[last - columns];
  MienPoint d = warp->grid[last];

  warp->across = (MienPoint){ (b.x - a.x + (d.x - c.x)) / 2, (b.y - a.y + (d.y - c.y)) / 2 };
  warp->down = (MienPoint){ (c.x - a.x + (d.x - b.x)) / 2, (c.y - a.y + (d.y - b.y)) / 2 };
  warp->origin = (MienPoint){ (a.x + b.x + c.x + d.x) / 4 - (warp->across.x + warp->down.x) / 2,
                              (a.y + b.y + c.y + d.y) / 4 - (warp->across.y + warp->down.y) / 2 };
}

static MienPoint
map_point(const MienDeformation *deformation, MienPoint p)
{
  mien_deformation_map(deformation, &p, 1);
  return p;
}

/* How far a deformer turns "up" at `p`, which it maps to `mapped`, in radians. Where it has
 * collapsed, the other side and then shorter reaches are tried. */
static double
turn_at(const MienDeformation *parent, MienPoint p, MienPoint mapped)
{
  float reach = parent->deformer->kind == MIEN_DEFORMER_ROTATION ? 10 : 0.1F;

  for (int round = 0; round < PROBE_ROUNDS; round++) {
    MienPoint probe = map_point(parent, (MienPoint){ p.x, p.y - reach });

    if (probe.x != mapped.x || probe.y != mapped.y)
      return atan2f(probe.x - mapped.x, mapped.y - probe.y);
    probe = map_point(parent, (MienPoint){ p.x, p.y + reach });
    if (probe.x != mapped.x || probe.y != mapped.y)
      return atan2f(mapped.x - probe.x, probe.y - mapped.y);
    reach /= 10;
  }
  return 0;
}

static void
resolve_rotation(MienDeformation *rotation, const MienKeyform *form, const MienDeformation *parent)
{
  MienPoint origin = { form->values[MIEN_KEYED_X], form->values[MIEN_KEYED_Y] };
  double angle = mien_radians(rotation->deformer->base_angle + form->values[MIEN_KEYED_ANGLE]);
  float cosine;
  float sine;

  rotation->origin = parent ? map_point(parent, origin) : origin;
  if (parent)
    angle += turn_at(parent, origin, rotation->origin);
  rotation->scale *= form->values[MIEN_KEYED_SCALE];
  cosine = rotation->scale * (float)cos(angle);
  sine = rotation->scale * (float)sin(angle);
  rotation->across = form->flips_x ? (MienPoint){ -cosine, -sine } : (MienPoint){ cosine, sine };
  rotation->down = form->flips_y ? (MienPoint){ sine, -cosine } : (MienPoint){ -sine, cosine };
}

void
mien_deformation_resolve(MienDeformation *deformation, const MienKeyform *form,
                         const MienDeformation *parent)
{
  deformation->scale = parent ? parent->scale : 1;
  if (deformation->deformer->kind == MIEN_DEFORMER_ROTATION) {
    resolve_rotation(deformation, form, parent);
    return;
  }
  if (parent)
    mien_deformation_map(parent, deformation->grid, deformation->deformer->object.point_count);
  fit_parallelogram(deformation);
}
