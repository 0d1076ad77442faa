/* Exact hidden-surface removal for a posed mesh. Whatever lies in front of a facet is cut out of
 * it, so the visible pieces do not overlap and can be drawn in any order. */
#pragma once

#include <glib.h>

#include "bodies/lowpoly/render-mesh.h"
#include "scene/geometry.h"

/* A triangle gains a corner with each cut at most, and few get past six. */
#define MIEN_MOST_FRAGMENT_CORNERS 12

typedef struct {
  double x, y;
} MienVector2;

/* A convex piece of a facet. */
typedef struct {
  guint count;
  MienVector2 corners[MIEN_MOST_FRAGMENT_CORNERS]; /* counter-clockwise */
} MienFragment;

/* A linear function of screen position. As a half-plane, it is where the function is above 0. */
typedef struct {
  double per_x, per_y, at_origin;
} MienLinear;

static inline MienVector2
mien_vector2_lerp(MienVector2 from, MienVector2 to, double amount)
{
  return (MienVector2){ from.x + amount * (to.x - from.x), from.y + amount * (to.y - from.y) };
}

static inline double
mien_linear_at(const MienLinear *linear, MienVector2 corner)
{
  return linear->per_x * corner.x + linear->per_y * corner.y + linear->at_origin;
}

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
  MienFragment *fragments;
  MienVisibilityScratch *scratch;
} MienVisibility;

/* It must not outlive the render mesh. */
MienVisibility *mien_visibility_new(const MienRenderMesh *mesh);
void mien_visibility_free(MienVisibility *visibility);

/* Computes each facet's visibility from the points. Facets outside the window are hidden. The work
 * is bounded: in a mesh that would take more, some facets are left out. */
void mien_visibility_update(MienVisibility *visibility, MienBox window);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienVisibility, mien_visibility_free)
