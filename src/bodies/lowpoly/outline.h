/* Paths round sets of facets, cut to the window of a sight. An edge between two whole facets of a
 * set is left out. */
#pragma once

#include "bodies/lowpoly/sight.h"
#include "scene/path.h"

typedef struct MienOutliner MienOutliner;

/* It must not outlive the sight. */
MienOutliner *mien_outliner_new(const MienSight *sight);
void mien_outliner_free(MienOutliner *outliner);

/* Each of these paths is the outliner's, until its next call. */

/* Round all that faces the viewer, hidden or not. */
MienPathView mien_outliner_silhouette(MienOutliner *outliner);
/* Round what shows of some facets. */
MienPathView mien_outliner_trace(MienOutliner *outliner, const guint *facets, guint count);
/* Round the rest of a box, which must hold those facets or have nothing drawn outside it. */
MienPathView mien_outliner_trace_rest(MienOutliner *outliner, const guint *facets, guint count,
                                      MienBox box);
