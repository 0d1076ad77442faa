/* Where meshes really paint, on a coarse grid. Their vertices often reach far beyond that. */
#pragma once

#include "scene/mesh.h"

typedef struct {
  MienPoint origin; /* the grid's top left corner */
  double cell;      /* the side of one */
  int width, height;
  guint8 *is_painted; /* by rows */
} MienSilhouette;

/* Round a mesh's vertices. Empty if it is not active. */
MienBox mien_mesh_frame_bounds(const MienMeshFrame *frame, guint mesh);
/* Whether a mesh has triangles, and enough opacity to be noticed. */
gboolean mien_mesh_frame_shows(const MienMeshFrame *frame, guint mesh);

/* With `cells` along the region's longer side. An empty region has no paint. */
MienSilhouette *mien_silhouette_new(const MienMeshFrame *frame, MienBox region, int cells);
MienSilhouette *mien_silhouette_new_for_mesh(const MienMeshFrame *frame, guint mesh);
void mien_silhouette_free(MienSilhouette *silhouette);

gboolean mien_silhouette_covers(const MienSilhouette *silhouette, MienPoint point);
/* Of the painted cells whose centres are in a box. */
MienBox mien_silhouette_bounds(const MienSilhouette *silhouette, MienBox within);
double mien_silhouette_area(const MienSilhouette *silhouette, MienBox within);

/* Erases props and sparks: each island that misses `subject`, and is small or outside `stage`. */
void mien_silhouette_drop_strays(MienSilhouette *silhouette, MienBox subject, MienBox stage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienSilhouette, mien_silhouette_free)
