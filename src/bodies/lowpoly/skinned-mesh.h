/* What a low-poly spec builds: a skinned mesh at rest. Immutable once it is shared.
 *
 * Positions are in the spec's own axes: metres, with +Z up and +Y the way that it faces. */
#pragma once

#include <glib.h>

#define MIEN_MOST_INFLUENCES 4

typedef struct {
  double x, y, z;
} MienVector;

typedef struct {
  char *name;
  int parent; /* an earlier bone, or -1 */
  MienVector head, tail;
} MienBone;

typedef struct {
  MienVector position;
  guint8 bones[MIEN_MOST_INFLUENCES];
  float weights[MIEN_MOST_INFLUENCES]; /* they add up to 1 */
} MienSkinVertex;

/* Its corners run counter-clockwise as seen from outside. */
typedef struct {
  guint vertices[3];
  float uvs[3][2];
  guint polygon; /* the quad or cap that it is a piece of; pieces follow one another */
} MienTriangle;

/* A part, or one instance, thumb or finger of it. */
typedef struct {
  char *name;
  guint bone;
  guint first_triangle, triangle_count;
  guint lid_count; /* triangles after those, which close the ends that the spec leaves open */
} MienTube;

typedef struct {
  char *name;          /* or NULL */
  GArray *bones;       /* of MienBone; at least one */
  GArray *vertices;    /* of MienSkinVertex, welded */
  GArray *triangles;   /* of MienTriangle, lids included */
  GArray *tubes;       /* of MienTube */
  GStringChunk *names; /* holds its own name, and those of the bones and tubes */
  gboolean wants_tangents;
} MienSkinnedMesh;

MienSkinnedMesh *mien_skinned_mesh_new(void);
MienSkinnedMesh *mien_skinned_mesh_ref(MienSkinnedMesh *mesh);
void mien_skinned_mesh_unref(MienSkinnedMesh *mesh);

guint mien_skinned_mesh_count_triangles(const MienSkinnedMesh *mesh, gboolean with_lids);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienSkinnedMesh, mien_skinned_mesh_unref)
