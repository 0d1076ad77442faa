/* The alphas of masking meshes, kept so that each is drawn once however many masks use it. */
#pragma once

#include "raster/area.h"

/* Past this, all stencils are forgotten. */
#define MIEN_STENCIL_BYTES (16 << 20)
/* Each row of a stencil has this many bytes more than it has pixels. */
#define MIEN_STENCIL_PADDING 16

/* The pixel (x, y) is `words[origin + y * stride + x]`. */
typedef struct {
  guint32 *words;
  gssize origin, stride;
  MienArea drawn; /* all else is zero */
  gboolean glows; /* some color may exceed its alpha */
} MienStrip;

/* Alphas in rows, each with its padding. */
typedef struct {
  MienArea area;
  gsize offset;
} MienPlane;

typedef struct {
  GArray *of_meshes; /* a stencil for each; one of an earlier generation is forgotten */
  guint64 generation;
  GByteArray *alphas;
  MienPlane united;
  MienArea unfinished; /* all of it but its first rows that are opaque */
  GByteArray *united_alphas;
} MienStencils;

void mien_stencils_init(MienStencils *stencils);
void mien_stencils_clear(MienStencils *stencils);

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
