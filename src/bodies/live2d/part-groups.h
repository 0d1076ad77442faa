/* A pose file: groups of parts, of which one shows at a time. Immutable. */
#pragma once

#include "bodies/live2d/rig.h"

typedef struct {
  guint part;
  guint *links; /* parts that take its opacity */
  guint link_count;
  char *switch_id;       /* the id that a motion's curve has for it */
  double switch_initial; /* 0 or 1 */
} MienPartChoice;

typedef struct {
  MienPartChoice *choices; /* of all groups, one group after another */
  guint choice_count;
  guint *group_ends; /* in `choices`; no group is empty */
  guint group_count;
  double fade; /* in seconds */
  MienGeneration generation;
} MienPartGroups;

/* What a motion's curve has before a part's id. */
static inline const char *
mien_part_curve_prefix(MienGeneration generation)
{
  return generation == MIEN_CUBISM_2 ? "VISIBLE:" : "";
}

/* Reads either generation's file. What the rig has no part for is left out. */
MienPartGroups *mien_part_groups_read(GBytes *bytes, const char *source, const MienRig *rig,
                                      GError **error);
void mien_part_groups_free(MienPartGroups *groups);

/* Fades the parts towards what the switches, one to a choice, ask for. HUGE_VAL seconds end every
 * fade. Returns whether one is still under way. */
gboolean mien_part_groups_update(const MienPartGroups *groups, const double *switches,
                                 double seconds, float *part_opacities);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPartGroups, mien_part_groups_free)
