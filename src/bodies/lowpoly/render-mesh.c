#include "bodies/lowpoly/render-mesh.h"

#include <stdlib.h>

/* Cells along the longest side, for vertex clustering. */
#define FINEST_GRID 96
#define COARSEST_GRID 8

static void
normalize(MienRenderMesh *mesh)
{
  const GArray *vertices = mesh->source->vertices;
  MienAxes transform = { .x.x = -1, .y.z = 1, .z.y = 1 };
  MienBounds bounds = vertices->len > 0 ? MIEN_BOUNDS_EMPTY : (MienBounds){ 0 };

  for (guint i = 0; i < vertices->len; i++)
    mien_bounds_add(
        &bounds, mien_axes_place(&transform, g_array_index(vertices, MienSkinVertex, i).position));

  MienVector size = mien_bounds_size(bounds);
  MienVector centre = mien_bounds_centre(bounds);
  double scale = 1 / fmax(fmax(size.x, size.y), fmax(size.z, 1e-9));

  transform.origin = (MienVector){ -centre.x, -bounds.low.y, -centre.z };
  mesh->from_source =
      mien_axes_then(transform, (MienAxes){ .x.x = scale, .y.y = scale, .z.z = scale });
  size = mien_vector_scale(size, scale);
  mesh->bounds =
      (MienBounds){ { -size.x / 2, 0, -size.z / 2 }, { size.x / 2, size.y, size.z / 2 } };
  mesh->vertex_count = vertices->len;
  mesh->vertices = g_memdup2(vertices->data, vertices->len * sizeof(MienSkinVertex));
  for (guint i = 0; i < vertices->len; i++)
    mesh->vertices[i].position = mien_axes_place(&mesh->from_source, mesh->vertices[i].position);
}

static void
add_unless_collapsed(MienRenderMesh *mesh, MienFacet facet)
{
  const guint *at = facet.corners;

  if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0])
    mesh->facets[mesh->facet_count++] = facet;
}

static void
list_facets(MienRenderMesh *mesh)
{
  const MienSkinnedMesh *source = mesh->source;

  mesh->facets = g_new(MienFacet, source->triangles->len);
  for (guint i = 0; i < source->tubes->len; i++) {
    const MienTube *tube = &g_array_index(source->tubes, MienTube, i);

    for (guint j = 0; j < tube->triangle_count + tube->lid_count; j++) {
      const MienTriangle *triangle =
          &g_array_index(source->triangles, MienTriangle, tube->first_triangle + j);
      const guint *at = triangle->vertices;

      add_unless_collapsed(mesh, (MienFacet){ { at[0], at[1], at[2] },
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

/* Vertex clustering: the first vertex in each grid cell replaces the rest, which keeps the mesh
 * closed. */
static void
cluster_vertices(MienRenderMesh *mesh, guint grid)
{
  g_autofree guint *cells = g_new0(guint, (gsize)grid * grid * grid); /* counted from 1 */
  g_autofree guint *remapped = g_new(guint, mesh->vertex_count);
  guint vertex_count = mesh->vertex_count;
  guint facet_count = mesh->facet_count;

  mesh->vertex_count = mesh->facet_count = 0;
  for (guint i = 0; i < vertex_count; i++) {
    guint *cell = &cells[cell_of(mesh->vertices[i].position, grid)];

    if (*cell == 0) {
      mesh->vertices[mesh->vertex_count++] = mesh->vertices[i];
      *cell = mesh->vertex_count;
    }
    remapped[i] = *cell - 1;
  }
  for (guint i = 0; i < facet_count; i++) {
    MienFacet facet = mesh->facets[i];

    for (int corner = 0; corner < 3; corner++)
      facet.corners[corner] = remapped[facet.corners[corner]];
    add_unless_collapsed(mesh, facet);
  }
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
find_twins(MienRenderMesh *mesh)
{
  guint count = 3 * mesh->facet_count;
  g_autofree Edge *edges = g_new(Edge, count + 1);

  for (guint i = 0; i < count; i++) {
    guint from = mesh->facets[i / 3].corners[i % 3];
    guint to = mesh->facets[i / 3].corners[(i + 1) % 3];

    edges[i] = (Edge){ (guint64)MIN(from, to) << 32 | MAX(from, to), i, from < to };
  }
  qsort(edges, count, sizeof *edges, compare_edges);
  for (guint i = 0; i + 1 < count; i++) {
    Edge a = edges[i];
    Edge b = edges[i + 1];

    if (a.ends == b.ends && a.rises != b.rises) {
      mesh->facets[a.edge / 3].twins[a.edge % 3] = b.edge;
      mesh->facets[b.edge / 3].twins[b.edge % 3] = a.edge;
      i++;
    }
  }
}

MienRenderMesh *
mien_render_mesh_new(MienSkinnedMesh *source)
{
  MienRenderMesh *mesh = g_new0(MienRenderMesh, 1);

  mesh->source = mien_skinned_mesh_ref(source);
  normalize(mesh);
  list_facets(mesh);
  for (guint grid = FINEST_GRID; grid >= COARSEST_GRID && mesh->facet_count > MIEN_MOST_FACETS;
       grid = grid * 3 / 4)
    cluster_vertices(mesh, grid);
  /* Only many parts in one place can still be too many. The first of them are kept. */
  mesh->facet_count = MIN(mesh->facet_count, MIEN_MOST_FACETS);
  mesh->vertices = g_renew(MienSkinVertex, mesh->vertices, mesh->vertex_count);
  mesh->facets = g_renew(MienFacet, mesh->facets, mesh->facet_count);
  find_twins(mesh);
  return mesh;
}

void
mien_render_mesh_free(MienRenderMesh *mesh)
{
  mien_skinned_mesh_unref(mesh->source);
  g_free(mesh->vertices);
  g_free(mesh->facets);
  g_free(mesh);
}

static double
cross_2d(MienVector a, MienVector b)
{
  return a.x * b.y - a.y * b.x;
}

static double
depth_of_facet(const MienRenderMesh *mesh, const MienFacet *facet, double x, double y)
{
  MienVector point = { x, y, 0 };
  MienVector a = mien_vector_subtract(mesh->vertices[facet->corners[0]].position, point);
  MienVector b = mien_vector_subtract(mesh->vertices[facet->corners[1]].position, point);
  MienVector c = mien_vector_subtract(mesh->vertices[facet->corners[2]].position, point);
  MienVector weights = { cross_2d(b, c), cross_2d(c, a), cross_2d(a, b) };
  double area = weights.x + weights.y + weights.z;

  if (area <= 1e-12 || fmin(weights.x, fmin(weights.y, weights.z)) < -1e-12)
    return -HUGE_VAL;
  return (weights.x * a.z + weights.y * b.z + weights.z * c.z) / area;
}

MienRayHit
mien_render_mesh_raycast(const MienRenderMesh *mesh, int tube, double x, double y)
{
  MienRayHit hit = { -1, -HUGE_VAL };

  for (const MienFacet *facet = mesh->facets; facet < mesh->facets + mesh->facet_count; facet++) {
    double depth =
        tube < 0 || facet->tube == (guint)tube ? depth_of_facet(mesh, facet, x, y) : -HUGE_VAL;

    if (depth > hit.z)
      hit = (MienRayHit){ (int)facet->tube, depth };
  }
  return hit;
}

void
mien_render_mesh_skin(const MienRenderMesh *mesh, const MienAxes *bones, MienVector *points)
{
  for (guint i = 0; i < mesh->vertex_count; i++) {
    const MienSkinVertex *vertex = &mesh->vertices[i];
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
