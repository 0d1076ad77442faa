/* The triangles of a tube: its wall, its caps and its lids. */
#include "bodies/lowpoly/clay.h"

typedef struct {
  guint vertex;
  float u, v;
} Corner;

typedef struct {
  const MienClay *clay;
  const MienRingStack *stack;
  GArray *triangles;
  guint polygon;
} Mesher;

/* `across` and `up` run from 0 to 1. As in glTF, v runs down. */
static Corner
make_corner(const Mesher *mesher, guint ring, guint side, const MienIsland *island, double across,
            double up)
{
  return (Corner){ mien_clay_point(mesher->clay, mesher->stack, ring, side)->vertex,
                   (float)(island->left + island->width * across),
                   (float)(island->top + island->height * (1 - up)) };
}

static void
begin_polygon(Mesher *mesher)
{
  const GArray *all = mesher->triangles;

  mesher->polygon = all->len ? g_array_index(all, MienTriangle, all->len - 1).polygon + 1 : 0;
}

/* One that welding has collapsed is left out. */
static void
add_triangle(Mesher *mesher, Corner a, Corner b, Corner c, gboolean is_reversed)
{
  Corner second = is_reversed ? c : b;
  Corner third = is_reversed ? b : c;
  MienTriangle triangle = { { a.vertex, second.vertex, third.vertex },
                            { { a.u, a.v }, { second.u, second.v }, { third.u, third.v } },
                            mesher->polygon };

  if (a.vertex != b.vertex && b.vertex != c.vertex && c.vertex != a.vertex)
    g_array_append_val(mesher->triangles, triangle);
}

static Corner
wall_corner(const Mesher *mesher, guint ring, guint side, double up)
{
  const MienRingStack *stack = mesher->stack;
  double across = (double)side / stack->form->sides;

  return make_corner(mesher, ring, side, &stack->wall, stack->is_reversed ? 1 - across : across,
                     up);
}

static void
add_band(Mesher *mesher, guint ring, double low, double high)
{
  const MienRingStack *stack = mesher->stack;

  for (guint i = 0; i < stack->form->sides; i++) {
    Corner start = wall_corner(mesher, ring, i, low);
    Corner across = wall_corner(mesher, ring + 1, i + 1, high);

    begin_polygon(mesher);
    add_triangle(mesher, start, wall_corner(mesher, ring, i + 1, low), across, stack->is_reversed);
    add_triangle(mesher, start, across, wall_corner(mesher, ring + 1, i, high), stack->is_reversed);
  }
}

static void
add_wall(Mesher *mesher)
{
  guint bands = mesher->stack->ring_count - 1;
  double length = 0;
  double low = 0;

  for (guint ring = 0; ring < bands; ring++)
    length += mien_clay_measure_band(mesher->clay, mesher->stack, ring);
  for (guint ring = 0; ring < bands; ring++) {
    double high = low + mien_clay_measure_band(mesher->clay, mesher->stack, ring) / length;

    add_band(mesher, ring, low, high);
    low = high;
  }
}

static gboolean
is_cap_reversed(const MienRingStack *stack, guint end)
{
  return (end == 0) == !stack->is_reversed;
}

static Corner
cap_corner(const Mesher *mesher, guint end, guint side)
{
  const MienRingStack *stack = mesher->stack;
  double angle = (is_cap_reversed(stack, end) ? -2 : 2) * G_PI * side / stack->form->sides;

  return make_corner(mesher, mien_stack_end_ring(stack, end), side, &stack->ends[end],
                     (1 + cos(angle)) / 2, (1 + sin(angle)) / 2);
}

/* A strip from front to back. A fan would fold over where a bulge has made the ring concave. */
static void
add_cap(Mesher *mesher, guint end)
{
  guint low = 0;
  guint high = mesher->stack->form->sides - 1;

  begin_polygon(mesher);
  for (gboolean moves_low = TRUE; high - low > 1; moves_low = !moves_low) {
    guint middle = moves_low ? low + 1 : high - 1;

    add_triangle(mesher, cap_corner(mesher, end, low), cap_corner(mesher, end, middle),
                 cap_corner(mesher, end, high), is_cap_reversed(mesher->stack, end));
    if (moves_low)
      low = middle;
    else
      high = middle;
  }
}

static void
add_caps(Mesher *mesher, const gboolean *at_end)
{
  for (guint end = 0; end < 2; end++) {
    if (at_end[end])
      add_cap(mesher, end);
  }
}

void
mien_clay_add_faces(MienClay *clay, const MienRingStack *stack, MienTube *tube)
{
  Mesher mesher = { clay, stack, clay->sculpture->triangles, 0 };

  tube->first_triangle = mesher.triangles->len;
  add_wall(&mesher);
  add_caps(&mesher, stack->form->caps);
  tube->triangle_count = mesher.triangles->len - tube->first_triangle;
  add_caps(&mesher, stack->needs_lid);
  tube->lid_count = mesher.triangles->len - tube->first_triangle - tube->triangle_count;
}
