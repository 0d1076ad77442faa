/* A frame of meshes as a scene keeps it. */
#pragma once

#include "scene/mesh.h"

/* A zeroed one is ready. */
typedef struct {
  MienMeshFrame frame; /* points into `memory`, and holds its set and textures */
  MienMatrix matrix;   /* to the scene's units */
  MienBox clip;        /* in the scene's units */
  guint8 *memory;
  gsize room;
} MienMeshCopy;

/* Writes over what it held, in the same memory. Returns whether that differed. */
gboolean mien_mesh_copy_update(MienMeshCopy *copy, const MienMeshFrame *frame,
                               const MienMatrix *matrix, MienBox clip);
void mien_mesh_copy_clear(MienMeshCopy *copy);
