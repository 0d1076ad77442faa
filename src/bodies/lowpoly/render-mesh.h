/* A skinned mesh prepared for drawing: closed, simplified to a bounded size, and with its edge
 * adjacency. Its axes are the viewer's: x to the right, y up and z out of the page. Its longest
 * side is 1, and it stands on y = 0, centered on the y axis. */
#pragma once

#include "bodies/lowpoly/math3d.h"
#include "bodies/lowpoly/skinned-mesh.h"

/* A mesh with more is simplified. */
#define MIEN_MOST_FACETS 8000
#define MIEN_NO_TWIN G_MAXUINT

/* Edge `3 * facet + i` runs from a facet's corner i to its next, counter-clockwise. */
typedef struct {
  guint corners[3];
  guint twins[3]; /* the edge that runs the other way, or MIEN_NO_TWIN */
  guint polygon;  /* neighbours in the list that share it are shaded as one */
  guint tube;
} MienFacet;

typedef struct {
  MienSkinnedMesh *source;
  MienAxes from_source;
  MienBounds bounds;
  MienSkinVertex *vertices;
  MienFacet *facets;
  guint vertex_count, facet_count;
} MienRenderMesh;

MienRenderMesh *mien_render_mesh_new(MienSkinnedMesh *source);
void mien_render_mesh_free(MienRenderMesh *mesh);

typedef struct {
  int tube; /* -1 for a miss */
  double z; /* -HUGE_VAL for a miss */
} MienRayHit;

/* The nearest surface at a point of the front view, at rest: of one tube, or of any for -1. */
MienRayHit mien_render_mesh_raycast(const MienRenderMesh *mesh, int tube, double x, double y);

/* Linear blend skinning. */
void mien_render_mesh_skin(const MienRenderMesh *mesh, const MienAxes *bones, MienVector *points);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienRenderMesh, mien_render_mesh_free)
