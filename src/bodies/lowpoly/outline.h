/* Traces paths around sets of facets, clipped to the window. An edge between two whole facets of a
 * set is left out. */
#pragma once

#include "bodies/lowpoly/visibility.h"
#include "scene/path.h"

typedef struct MienOutliner MienOutliner;

/* It must not outlive `visibility`. */
MienOutliner *mien_outliner_new(const MienVisibility *visibility);
void mien_outliner_free(MienOutliner *outliner);

/* Each path belongs to the outliner, and is valid until its next call. */

/* Around every front-facing facet, hidden or not. */
MienPathView mien_outliner_silhouette(MienOutliner *outliner);
/* Around the visible parts of some facets. */
MienPathView mien_outliner_trace(MienOutliner *outliner, const guint *facets, guint count);
/* The inverse of that within a box, which must hold those facets or have nothing drawn outside
 * it. */
MienPathView mien_outliner_trace_rest(MienOutliner *outliner, const guint *facets, guint count,
                                      MienBox box);
