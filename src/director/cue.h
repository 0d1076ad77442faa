/* What the words of a directive mean for a body. */
#pragma once

#include "director/pack-set.h"
#include "director/request.h"

typedef struct {
  MienMood mood;
  MienRequest *motion; /* or NULL */
} MienCuePlan;

/* The expressions that a cue has besides the emotions, and its motions besides the gestures. */
extern const char *const mien_cue_expression_names[];
extern const char *const mien_cue_motion_names[];

gboolean mien_cue_plan(const MienCapabilities *capabilities, const MienPackSet *packs,
                       const char *expression, const char *motion, guint32 seed, MienCuePlan *plan,
                       GError **error);
