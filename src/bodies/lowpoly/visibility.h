/* Exact hidden-surface removal for a posed mesh. Whatever lies in front of a facet is cut out of
 * it, so the visible pieces do not overlap and can be drawn in any order. */
#pragma once

#include "bodies/lowpoly/render-mesh.h"
#include "scene/path.h"

/* A facet that is not whole and has no fragments is hidden. */
typedef struct {
  gboolean is_facing; /* its outside is towards the viewer */
  gboolean is_whole;
  guint first_fragment, fragment_count;
} MienFacetVisibility;

typedef struct MienVisibilityScratch MienVisibilityScratch;

typedef struct {
  const MienRenderMesh *mesh;
  MienVector *points; /* set by the caller: each vertex, in pixels with y up and z nearer */
  MienBox window;     /* in the same pixels, so that its `top` is the lower side on the page */
  MienFacetVisibility *facets; /* one for each facet */
  MienVisibilityScratch *scratch;
} MienVisibility;

/* It must not outlive the render mesh. */
MienVisibility *mien_visibility_new(const MienRenderMesh *mesh);
void mien_visibility_free(MienVisibility *visibility);

/* Computes each facet's visibility from the points. Facets outside the window are hidden. The work
 * is bounded: in a mesh that would take more, some facets are left out. */
void mien_visibility_update(MienVisibility *visibility, MienBox window);

/* These trace paths, clipped to the window. Each is valid until the next call. */

/* Around every front-facing facet, hidden or not. */
MienPathView mien_visibility_silhouette(MienVisibility *visibility);
/* Around the visible parts of some facets. */
MienPathView mien_visibility_trace(MienVisibility *visibility, const guint *facets, guint count);
/* The inverse of that within a box, which must hold those facets or have nothing drawn outside
 * it. */
MienPathView mien_visibility_trace_inverse(MienVisibility *visibility, const guint *facets,
                                           guint count, MienBox box);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienVisibility, mien_visibility_free)
