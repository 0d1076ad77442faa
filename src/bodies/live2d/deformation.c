#include "bodies/live2d/deformation.h"

#define LANES 4
#define INLINE static inline

#include "raster/lanes.h"

/* A warp's grid spans 0 to 1. A ring of cells this wide leads from it to the affine map. */
#define RING 2.0F
#define PROBE_ROUNDS 10

/* In one direction: a cell, which is -1 or the count in the ring, and how far across it. */
typedef struct {
  int cell;
  float along;
} CellPosition;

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

/* Takes the cell's top left node. A branch on the side of the diagonal could not be predicted. */
static inline MienPoint
in_split_cell(const MienPoint *node, gssize stride, float s, float t)
{
  int is_lower = s + t > 1;
  gssize way = 1 - 2 * is_lower;
  const MienPoint *corner = node + is_lower * (stride + 1);

  return in_triangle(*corner, corner[way], corner[way * stride], fabsf((float)is_lower - s),
                     fabsf((float)is_lower - t));
}

static inline CellPosition
locate_in_grid(float position, guint cells)
{
  float scaled = position * (float)cells;
  int cell = MIN((int)scaled, (int)cells - 1);

  return (CellPosition){ cell, scaled - (float)cell };
}

static CellPosition
locate_in_ring(float position, guint cells)
{
  if (position < 0)
    return (CellPosition){ -1, (position + RING) / RING };
  if (position >= 1)
    return (CellPosition){ (int)cells, (position - 1) / RING };
  return locate_in_grid(position, cells);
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
  CellPosition u = locate_in_ring(p.x, warp->deformer->columns);
  CellPosition v = locate_in_ring(p.y, warp->deformer->rows);
  MienPoint cell[] = { ring_node(warp, u.cell, v.cell), ring_node(warp, u.cell + 1, v.cell),
                       ring_node(warp, u.cell, v.cell + 1),
                       ring_node(warp, u.cell + 1, v.cell + 1) };

  return in_split_cell(cell, 2, u.along, v.along);
}

static inline MienPoint
map_in_grid(const MienDeformation *warp, MienPoint p)
{
  gssize stride = warp->deformer->columns + 1;
  CellPosition u = locate_in_grid(p.x, warp->deformer->columns);
  CellPosition v = locate_in_grid(p.y, warp->deformer->rows);
  const MienPoint *node = warp->grid + v.cell * stride + u.cell;

  if (warp->deformer->kind == MIEN_DEFORMER_TRIANGLE_WARP)
    return in_split_cell(node, stride, u.along, v.along);
  return mien_rig_lerp_point(mien_rig_lerp_point(node[0], node[1], u.along),
                             mien_rig_lerp_point(node[stride], node[stride + 1], u.along), v.along);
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

/* The xs and the ys of a vector of points. */
typedef struct {
  Floats x, y;
} Points;

/* Each of the two holds two points. */
static inline Points
separate(Floats first, Floats second)
{
  return (Points){ { first[0], first[2], second[0], second[2] },
                   { first[1], first[3], second[1], second[3] } };
}

static inline Floats
load_two(const MienPoint *first, const MienPoint *second)
{
  typedef guint64 Pairs __attribute__((vector_size(sizeof(Floats))));
  guint64 pairs[2];

  memcpy(&pairs[0], first, sizeof *first);
  memcpy(&pairs[1], second, sizeof *second);
  return (Floats)(Pairs){ pairs[0], pairs[1] };
}

static inline Points
nodes_at(const MienPoint *grid, Words at)
{
  return separate(load_two(grid + at[0], grid + at[1]), load_two(grid + at[2], grid + at[3]));
}

static inline Points
lerp_points(Points a, Points b, Floats along)
{
  return (Points){ a.x + (b.x - a.x) * along, a.y + (b.y - a.y) * along };
}

/* As map_in_grid(), to the last bit. */
static inline Points
map_all_in_grid(const MienDeformation *warp, Points p)
{
  int stride = (int)warp->deformer->columns + 1;
  Floats columns = all((float)warp->deformer->columns);
  Floats rows = all((float)warp->deformer->rows);
  Words column = (Words)round_down(lesser(p.x * columns, columns - 1));
  Words row = (Words)round_down(lesser(p.y * rows, rows - 1));
  Floats s = p.x * columns - to_floats(column);
  Floats t = p.y * rows - to_floats(row);
  Words node = row * stride + column;

  if (warp->deformer->kind == MIEN_DEFORMER_BILINEAR_WARP) {
    const MienPoint *lower = warp->grid + stride;

    return lerp_points(lerp_points(nodes_at(warp->grid, node), nodes_at(warp->grid + 1, node), s),
                       lerp_points(nodes_at(lower, node), nodes_at(lower + 1, node), s), t);
  }

  Words is_lower = s + t > 1;
  Points corner = nodes_at(warp->grid, node + (is_lower & (stride + 1)));
  Points a = nodes_at(warp->grid + 1, node + (is_lower & (stride - 1)));
  Points b = nodes_at(warp->grid + stride, node - (is_lower & (stride - 1)));
  s = choose(is_lower, 1 - s, s);
  t = choose(is_lower, 1 - t, t);
  return (Points){ corner.x + s * (a.x - corner.x) + t * (b.x - corner.x),
                   corner.y + s * (a.y - corner.y) + t * (b.y - corner.y) };
}

/* Maps a vector of points, if all are in the grid, as most are. */
static inline gboolean
try_in_grid(const MienDeformation *warp, MienPoint *points)
{
  Points p = separate((Floats)load(points), (Floats)load(points + 2));
  Words is_inside = (p.x >= 0) & (p.x < 1) & (p.y >= 0) & (p.y < 1);

  is_inside &= (Words){ is_inside[2], is_inside[3], is_inside[0], is_inside[1] };
  if (!(is_inside[0] & is_inside[1]))
    return FALSE;
  p = map_all_in_grid(warp, p);
  store(points, (Vector)(Floats){ p.x[0], p.y[0], p.x[1], p.y[1] });
  store(points + 2, (Vector)(Floats){ p.x[2], p.y[2], p.x[3], p.y[3] });
  return TRUE;
}

void
mien_deformation_apply(const MienDeformation *deformation, MienPoint *points, guint count)
{
  /* With local copies, the compiler need not reload them after each point is written. */
  MienDeformer deformer = *deformation->deformer;
  MienDeformation copy = *deformation;

  copy.deformer = &deformer;
  if (deformer.kind == MIEN_DEFORMER_ROTATION) {
    for (guint i = 0; i < count; i++)
      points[i] = map_affine(&copy, points[i]);
    return;
  }
  for (guint first = 0; first < count; first += LANES) {
    if (count - first >= LANES && try_in_grid(&copy, points + first))
      continue;
    for (guint i = first; i < MIN(first + LANES, count); i++)
      points[i] = map_warp(deformation, points[i]);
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
  mien_deformation_apply(deformation, &p, 1);
  return p;
}

/* The angle in radians by which a deformer rotates "up" at `p`, which it maps to `mapped`. Where
 * the deformer has collapsed, the opposite direction and then shorter distances are tried. */
static double
rotation_at(const MienDeformation *parent, MienPoint p, MienPoint mapped)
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

  rotation->origin = parent ? map_point(parent, origin) : origin;
  if (parent)
    angle += rotation_at(parent, origin, rotation->origin);
  rotation->scale *= form->values[MIEN_KEYED_SCALE];

  float cosine = rotation->scale * (float)cos(angle);
  float sine = rotation->scale * (float)sin(angle);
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
    mien_deformation_apply(parent, deformation->grid, deformation->deformer->object.point_count);
  fit_parallelogram(deformation);
}
