#include "bodies/lowpoly/shell.h"

#include <stdlib.h>

/* Cells along the longest side, as vertices are gathered. */
#define FINEST_GRID 96
#define COARSEST_GRID 8

static void
place(MienShell *shell)
{
  const GArray *vertices = shell->sculpture->vertices;
  MienAxes map = { .x.x = -1, .y.z = 1, .z.y = 1 };
  MienBounds bounds = vertices->len > 0 ? MIEN_BOUNDS_EMPTY : (MienBounds){ 0 };

  for (guint i = 0; i < vertices->len; i++)
    mien_bounds_add(&bounds,
                    mien_axes_place(&map, g_array_index(vertices, MienSkinVertex, i).position));

  MienVector size = mien_bounds_size(bounds);
  MienVector centre = mien_bounds_centre(bounds);
  double scale = 1 / fmax(fmax(size.x, size.y), fmax(size.z, 1e-9));

  map.origin = (MienVector){ -centre.x, -bounds.low.y, -centre.z };
  shell->from_sculpture =
      mien_axes_then(map, (MienAxes){ .x.x = scale, .y.y = scale, .z.z = scale });
  size = mien_vector_scale(size, scale);
  shell->bounds =
      (MienBounds){ { -size.x / 2, 0, -size.z / 2 }, { size.x / 2, size.y, size.z / 2 } };
  shell->vertex_count = vertices->len;
  shell->vertices = g_memdup2(vertices->data, vertices->len * sizeof(MienSkinVertex));
  for (guint i = 0; i < vertices->len; i++)
    shell->vertices[i].position =
        mien_axes_place(&shell->from_sculpture, shell->vertices[i].position);
}

static void
add_unless_collapsed(MienShell *shell, MienFacet facet)
{
  const guint *at = facet.corners;

  if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0])
    shell->facets[shell->facet_count++] = facet;
}

static void
list_facets(MienShell *shell)
{
  const MienSculpture *sculpture = shell->sculpture;

  shell->facets = g_new(MienFacet, sculpture->triangles->len);
  for (guint i = 0; i < sculpture->tubes->len; i++) {
    const MienTube *tube = &g_array_index(sculpture->tubes, MienTube, i);

    for (guint j = 0; j < tube->triangle_count + tube->lid_count; j++) {
      const MienTriangle *triangle =
          &g_array_index(sculpture->triangles, MienTriangle, tube->first_triangle + j);
      const guint *at = triangle->vertices;

      add_unless_collapsed(shell, (MienFacet){ { at[0], at[1], at[2] },
                                               { MIEN_NO_TWIN, MIEN_NO_TWIN, MIEN_NO_TWIN },
                                               triangle->polygon,
                                               i });
    }
  }
}

static gsize
cell_of(MienVector point, guint grid)
{
  gsize x = (gsize)mien_clamp((point.x + 0.5) * grid, 0, grid - 1);
  gsize y = (gsize)mien_clamp(point.y * grid, 0, grid - 1);
  gsize z = (gsize)mien_clamp((point.z + 0.5) * grid, 0, grid - 1);

  return (x * grid + y) * grid + z;
}

/* The first vertex in each cell of a grid stands for all of them, which keeps the shell closed. */
static void
gather(MienShell *shell, guint grid)
{
  g_autofree guint *tenants = g_new0(guint, (gsize)grid * grid * grid); /* counted from 1 */
  g_autofree guint *renamed = g_new(guint, shell->vertex_count);
  guint vertex_count = shell->vertex_count;
  guint facet_count = shell->facet_count;

  shell->vertex_count = shell->facet_count = 0;
  for (guint i = 0; i < vertex_count; i++) {
    guint *tenant = &tenants[cell_of(shell->vertices[i].position, grid)];

    if (*tenant == 0) {
      shell->vertices[shell->vertex_count++] = shell->vertices[i];
      *tenant = shell->vertex_count;
    }
    renamed[i] = *tenant - 1;
  }
  for (guint i = 0; i < facet_count; i++) {
    MienFacet facet = shell->facets[i];

    for (int corner = 0; corner < 3; corner++)
      facet.corners[corner] = renamed[facet.corners[corner]];
    add_unless_collapsed(shell, facet);
  }
}

static void
simplify(MienShell *shell)
{
  for (guint grid = FINEST_GRID; grid >= COARSEST_GRID && shell->facet_count > MIEN_MOST_FACETS;
       grid = grid * 3 / 4)
    gather(shell, grid);
  /* Only a heap of parts in one place is still too much, and its first stand for the rest. */
  shell->facet_count = MIN(shell->facet_count, MIEN_MOST_FACETS);
  shell->vertices = g_renew(MienSkinVertex, shell->vertices, shell->vertex_count);
  shell->facets = g_renew(MienFacet, shell->facets, shell->facet_count);
}

typedef struct {
  guint64 ends; /* the lower vertex, and then the higher */
  guint edge;
  gboolean rises;
} Edge;

static int
compare_edges(const void *first, const void *second)
{
  const Edge *a = first;
  const Edge *b = second;

  if (a->ends != b->ends)
    return a->ends < b->ends ? -1 : 1;
  return (a->edge > b->edge) - (a->edge < b->edge);
}

/* Where welded parts meet, more than two facets share an edge, and those of one tube pair up. */
static void
find_twins(MienShell *shell)
{
  guint count = 3 * shell->facet_count;
  g_autofree Edge *edges = g_new(Edge, count + 1);

  for (guint i = 0; i < count; i++) {
    guint from = shell->facets[i / 3].corners[i % 3];
    guint to = shell->facets[i / 3].corners[(i + 1) % 3];

    edges[i] = (Edge){ (guint64)MIN(from, to) << 32 | MAX(from, to), i, from < to };
  }
  qsort(edges, count, sizeof *edges, compare_edges);
  for (guint i = 0; i + 1 < count; i++) {
    Edge a = edges[i];
    Edge b = edges[i + 1];

    if (a.ends == b.ends && a.rises != b.rises) {
      shell->facets[a.edge / 3].twins[a.edge % 3] = b.edge;
      shell->facets[b.edge / 3].twins[b.edge % 3] = a.edge;
      i++;
    }
  }
}

MienShell *
mien_shell_new(MienSculpture *sculpture)
{
  MienShell *shell = g_new0(MienShell, 1);

  shell->sculpture = mien_sculpture_ref(sculpture);
  place(shell);
  list_facets(shell);
  simplify(shell);
  find_twins(shell);
  return shell;
}

void
mien_shell_free(MienShell *shell)
{
  mien_sculpture_unref(shell->sculpture);
  g_free(shell->vertices);
  g_free(shell->facets);
  g_free(shell);
}

static double
cross_2d(MienVector a, MienVector b)
{
  return a.x * b.y - a.y * b.x;
}

static double
depth_of_facet(const MienShell *shell, const MienFacet *facet, double x, double y)
{
  MienVector point = { x, y, 0 };
  MienVector a = mien_vector_subtract(shell->vertices[facet->corners[0]].position, point);
  MienVector b = mien_vector_subtract(shell->vertices[facet->corners[1]].position, point);
  MienVector c = mien_vector_subtract(shell->vertices[facet->corners[2]].position, point);
  MienVector shares = { cross_2d(b, c), cross_2d(c, a), cross_2d(a, b) };
  double area = shares.x + shares.y + shares.z;

  if (area <= 1e-12 || fmin(shares.x, fmin(shares.y, shares.z)) < -1e-12)
    return -HUGE_VAL;
  return (shares.x * a.z + shares.y * b.z + shares.z * c.z) / area;
}

double
mien_shell_depth(const MienShell *shell, guint tube, double x, double y)
{
  double nearest = -HUGE_VAL;

  for (guint i = 0; i < shell->facet_count; i++) {
    if (shell->facets[i].tube == tube)
      nearest = fmax(nearest, depth_of_facet(shell, &shell->facets[i], x, y));
  }
  return nearest;
}

int
mien_shell_foremost(const MienShell *shell, double x, double y)
{
  double nearest = -HUGE_VAL;
  int tube = -1;

  for (guint i = 0; i < shell->facet_count; i++) {
    double depth = depth_of_facet(shell, &shell->facets[i], x, y);

    if (depth > nearest) {
      nearest = depth;
      tube = (int)shell->facets[i].tube;
    }
  }
  return tube;
}

void
mien_shell_skin(const MienShell *shell, const MienAxes *bones, MienVector *points)
{
  for (guint i = 0; i < shell->vertex_count; i++) {
    const MienSkinVertex *vertex = &shell->vertices[i];
    MienVector sum = { 0, 0, 0 };

    for (int j = 0; j < MIEN_MOST_INFLUENCES; j++) {
      if (vertex->weights[j] > 0)
        sum = mien_vector_add(
            sum, mien_vector_scale(mien_axes_place(&bones[vertex->bones[j]], vertex->position),
                                   vertex->weights[j]));
    }
    points[i] = sum;
  }
}
