/* What can be seen of a posed shell. Whatever lies in front of a facet is cut out of it, so what is
 * left does not overlap, and can be drawn in any order. */
#pragma once

#include "bodies/lowpoly/shard.h"
#include "bodies/lowpoly/shell.h"
#include "scene/geometry.h"

/* How one facet shows. If it is neither whole nor has shards, it does not. */
typedef struct {
  gboolean is_facing; /* its outside is towards the viewer */
  gboolean is_whole;
  guint first_shard, shard_count;
} MienGlimpse;

typedef struct MienSightWorks MienSightWorks;

typedef struct {
  const MienShell *shell;
  MienVector *points;    /* the caller's to write: each vertex, in pixels with y up and z nearer */
  MienBox window;        /* in the same pixels, so that its `top` is the lower side on the page */
  MienGlimpse *glimpses; /* one for each facet */
  MienShard *shards;
  MienSightWorks *works;
} MienSight;

/* It must not outlive the shell. */
MienSight *mien_sight_new(const MienShell *shell);
void mien_sight_free(MienSight *sight);

/* Works out the glimpses from the points. Facets that miss the window do not show. The work is
 * bounded, and in a tangle that would take more, some facets are left out. */
void mien_sight_look(MienSight *sight, MienBox window);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienSight, mien_sight_free)
