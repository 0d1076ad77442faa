/* For the files that together write a GLB. */
#pragma once

#include <cJSON.h>

#include "bodies/lowpoly/space.h"

/* As it lies in the file. Without tangents, the last field is left out. */
typedef struct {
  float position[3], normal[3], uv[2], weights[MIEN_MOST_INFLUENCES];
  guint8 joints[MIEN_MOST_INFLUENCES];
  float tangent[4];
} MienGlbVertex;

typedef struct {
  GByteArray *vertices;
  guint stride;
  GArray *indices; /* of guint32 */
  float low[3], high[3];
} MienGlbMesh;

void mien_glb_mesh_init(MienGlbMesh *mesh, const MienSculpture *sculpture, gboolean with_lids);
void mien_glb_mesh_clear(MienGlbMesh *mesh);

/* Adds a node for each bone, under the same index, and then one that holds them all. */
void mien_glb_add_joints(cJSON *nodes, const GArray *bones);
/* Sixteen floats a bone. */
GArray *mien_glb_invert_binds(const GArray *bones);

/* A spec has +Z up and faces +Y; glTF has +Y up and faces +Z. This turns, and does not reflect. */
static inline MienVector
mien_glb_turn(MienVector v)
{
  return (MienVector){ -v.x, v.z, v.y };
}

static inline cJSON *
mien_glb_append_object(cJSON *array)
{
  cJSON *object = cJSON_CreateObject();

  cJSON_AddItemToArray(array, object);
  return object;
}
