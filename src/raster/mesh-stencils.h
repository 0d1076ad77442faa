/* Keeps the alpha of meshes that mask, so that each is drawn once however many lists have it. */
#pragma once

#include "raster/mesh-stack.h"

/* Past this, all stencils are forgotten. */
#define MIEN_STENCIL_BYTES (16 << 20)
/* Each row of a stencil has this many bytes more than it has pixels. */
#define MIEN_STENCIL_PADDING 16

typedef struct MienStencils MienStencils;

MienStencils *mien_stencils_new(void);
void mien_stencils_free(MienStencils *stencils);

/* Forgets them all. */
void mien_stencils_reset(MienStencils *stencils, guint mesh_count);
gboolean mien_stencils_have(const MienStencils *stencils, guint mesh);
/* Moves what is drawn on a strip, which is not empty, into a mesh's stencil. */
void mien_stencils_take(MienStencils *stencils, guint mesh, MienStrip strip);

/* These lay stencils over one another within an area, and then give the alpha to a strip's drawn
 * pixels, which lie in that area. */
void mien_stencils_begin_union(MienStencils *stencils, MienArea area);
void mien_stencils_unite(MienStencils *stencils, guint mesh);
void mien_stencils_end_union(const MienStencils *stencils, MienStrip strip);
