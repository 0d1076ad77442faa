#include "scene/mesh.h"

MienMeshSet *
mien_mesh_set_new(guint mesh_count, guint layer_count, guint vertex_count)
{
  MienMeshSet *set = g_atomic_rc_box_new(MienMeshSet);

  *set = (MienMeshSet){ g_new0(MienMesh, mesh_count),      mesh_count,
                        g_new0(MienBlending, layer_count), layer_count,
                        g_new0(MienPoint, vertex_count),   vertex_count };
  return set;
}

MienMeshSet *
mien_mesh_set_ref(MienMeshSet *set)
{
  return g_atomic_rc_box_acquire(set);
}

static void
set_clear(gpointer data)
{
  MienMeshSet *set = data;

  for (guint i = 0; i < set->mesh_count; i++) {
    g_free(set->meshes[i].indices);
    g_free(set->meshes[i].blending.masks);
  }
  for (guint i = 0; i < set->layer_count; i++)
    g_free(set->layers[i].masks);
  g_free(set->meshes);
  g_free(set->layers);
  g_free(set->uvs);
}

void
mien_mesh_set_unref(MienMeshSet *set)
{
  g_atomic_rc_box_release_full(set, set_clear);
}
