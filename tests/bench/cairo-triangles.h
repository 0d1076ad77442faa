/* The baseline for meshes: each triangle is a Cairo fill with a pattern. */
#pragma once

#include <cairo.h>

#include "scene/mesh.h"

typedef struct CairoTriangles CairoTriangles;

/* Keeps a pattern for each mipmap of the textures, which must outlast it. */
CairoTriangles *cairo_triangles_new(const GPtrArray *textures);
void cairo_triangles_free(CairoTriangles *painter);

/* Clears the target first. */
void cairo_triangles_paint(CairoTriangles *painter, cairo_t *cr, const MienMeshCopy *meshes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CairoTriangles, cairo_triangles_free)
