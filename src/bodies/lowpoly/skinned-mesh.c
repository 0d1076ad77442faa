#include "bodies/lowpoly/skinned-mesh.h"

MienSkinnedMesh *
mien_skinned_mesh_new(void)
{
  MienSkinnedMesh *mesh = g_atomic_rc_box_new0(MienSkinnedMesh);

  mesh->bones = g_array_new(FALSE, FALSE, sizeof(MienBone));
  mesh->vertices = g_array_new(FALSE, TRUE, sizeof(MienSkinVertex));
  mesh->triangles = g_array_new(FALSE, FALSE, sizeof(MienTriangle));
  mesh->tubes = g_array_new(FALSE, FALSE, sizeof(MienTube));
  mesh->names = g_string_chunk_new(256);
  return mesh;
}

MienSkinnedMesh *
mien_skinned_mesh_ref(MienSkinnedMesh *mesh)
{
  return g_atomic_rc_box_acquire(mesh);
}

static void
mesh_clear(gpointer data)
{
  MienSkinnedMesh *mesh = data;

  g_string_chunk_free(mesh->names);
  g_array_unref(mesh->bones);
  g_array_unref(mesh->vertices);
  g_array_unref(mesh->triangles);
  g_array_unref(mesh->tubes);
}

void
mien_skinned_mesh_unref(MienSkinnedMesh *mesh)
{
  g_atomic_rc_box_release_full(mesh, mesh_clear);
}

guint
mien_skinned_mesh_count_triangles(const MienSkinnedMesh *mesh, gboolean with_lids)
{
  guint count = 0;

  for (guint i = 0; i < mesh->tubes->len; i++) {
    const MienTube *tube = &g_array_index(mesh->tubes, MienTube, i);

    count += tube->triangle_count + (with_lids ? tube->lid_count : 0);
  }
  return count;
}
