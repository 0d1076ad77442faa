/* The vertices of a GLB: flat shading splits them at every edge that bends. */
#include <string.h>

#include "bodies/lowpoly/glb-parts.h"

/* A triangle can share corners only with the one before it. */
#define RECENT_VERTICES 3

typedef struct {
  MienVector corners[3], normal, tangent;
  float handedness;
} Facet;

static void
store(float *floats, MienVector v)
{
  floats[0] = (float)v.x;
  floats[1] = (float)v.y;
  floats[2] = (float)v.z;
}

static gboolean
is_unit(MienVector v)
{
  return mien_vector_dot(v, v) > 0.5;
}

static MienVector
any_perpendicular(MienVector unit)
{
  MienVector axis = fabs(unit.x) < 0.5 ? (MienVector){ 1, 0, 0 } : (MienVector){ 0, 1, 0 };

  return mien_vector_unit(mien_vector_reject(axis, unit));
}

/* The tangent points along u. The bitangent points up the texture, which is against v. */
static void
find_tangent(Facet *facet, MienVector a, MienVector b, const MienTriangle *triangle)
{
  double au = triangle->uvs[1][0] - triangle->uvs[0][0];
  double av = triangle->uvs[1][1] - triangle->uvs[0][1];
  double bu = triangle->uvs[2][0] - triangle->uvs[0][0];
  double bv = triangle->uvs[2][1] - triangle->uvs[0][1];
  double sign = au * bv - bu * av < 0 ? -1 : 1;
  MienVector along_u =
      mien_vector_subtract(mien_vector_scale(a, sign * bv), mien_vector_scale(b, sign * av));

  facet->tangent = mien_vector_unit(mien_vector_reject(along_u, facet->normal));
  if (!is_unit(facet->tangent))
    facet->tangent = any_perpendicular(facet->normal);
  facet->handedness = (float)-sign;
}

static const MienSkinVertex *
skin_of(const MienSculpture *sculpture, const MienTriangle *triangle, guint corner)
{
  return &g_array_index(sculpture->vertices, MienSkinVertex, triangle->vertices[corner]);
}

static Facet
measure_facet(const MienSculpture *sculpture, const MienTriangle *triangle)
{
  Facet facet = { 0 };

  for (guint i = 0; i < 3; i++)
    facet.corners[i] = mien_glb_turn(skin_of(sculpture, triangle, i)->position);

  MienVector a = mien_vector_subtract(facet.corners[1], facet.corners[0]);
  MienVector b = mien_vector_subtract(facet.corners[2], facet.corners[0]);
  facet.normal = mien_vector_unit(mien_vector_cross(a, b));
  /* glTF wants a unit normal even where three corners lie in a line. */
  if (!is_unit(facet.normal))
    facet.normal = any_perpendicular(mien_vector_unit(a));
  if (sculpture->wants_tangents)
    find_tangent(&facet, a, b, triangle);
  return facet;
}

static guint32
find_or_add_vertex(MienGlbMesh *mesh, const MienGlbVertex *vertex)
{
  guint count = mesh->vertices->len / mesh->stride;

  for (guint i = count - MIN(count, RECENT_VERTICES); i < count; i++) {
    if (memcmp(mesh->vertices->data + (gsize)i * mesh->stride, vertex, mesh->stride) == 0)
      return i;
  }
  g_byte_array_append(mesh->vertices, (const guint8 *)vertex, mesh->stride);
  for (guint axis = 0; axis < 3; axis++) {
    mesh->low[axis] = MIN(mesh->low[axis], vertex->position[axis]);
    mesh->high[axis] = MAX(mesh->high[axis], vertex->position[axis]);
  }
  return count;
}

/* Drops the noise that would keep the halves of a flat quad from sharing their corners. */
static MienVector
snap(MienVector unit)
{
  MienVector fine = mien_vector_scale(unit, 1e7);

  return mien_vector_scale(
      (MienVector){ (double)lrint(fine.x), (double)lrint(fine.y), (double)lrint(fine.z) }, 1e-7);
}

static void
add_triangle(MienGlbMesh *mesh, const MienSculpture *sculpture, const MienTriangle *triangle)
{
  Facet facet = measure_facet(sculpture, triangle);
  MienGlbVertex vertex = { .tangent[3] = facet.handedness };
  guint32 indices[3];

  store(vertex.normal, snap(facet.normal));
  store(vertex.tangent, snap(facet.tangent));
  for (guint i = 0; i < 3; i++) {
    const MienSkinVertex *skin = skin_of(sculpture, triangle, i);

    store(vertex.position, facet.corners[i]);
    memcpy(vertex.uv, triangle->uvs[i], sizeof vertex.uv);
    memcpy(vertex.weights, skin->weights, sizeof vertex.weights);
    memcpy(vertex.joints, skin->bones, sizeof vertex.joints);
    indices[i] = find_or_add_vertex(mesh, &vertex);
  }
  g_array_append_vals(mesh->indices, indices, 3);
}

void
mien_glb_mesh_init(MienGlbMesh *mesh, const MienSculpture *sculpture, gboolean with_lids)
{
  guint stride =
      sculpture->wants_tangents ? sizeof(MienGlbVertex) : offsetof(MienGlbVertex, tangent);
  guint corners = 3 * mien_sculpture_count_triangles(sculpture, with_lids);

  *mesh = (MienGlbMesh){ g_byte_array_sized_new(corners * stride),
                         stride,
                         g_array_sized_new(FALSE, FALSE, sizeof(guint32), corners),
                         { INFINITY, INFINITY, INFINITY },
                         { -INFINITY, -INFINITY, -INFINITY } };
  for (guint i = 0; i < sculpture->tubes->len; i++) {
    const MienTube *tube = &g_array_index(sculpture->tubes, MienTube, i);

    for (guint j = 0; j < tube->triangle_count + (with_lids ? tube->lid_count : 0); j++)
      add_triangle(mesh, sculpture,
                   &g_array_index(sculpture->triangles, MienTriangle, tube->first_triangle + j));
  }
}

void
mien_glb_mesh_clear(MienGlbMesh *mesh)
{
  g_byte_array_unref(mesh->vertices);
  g_array_unref(mesh->indices);
}
