/* An animation as layers with keyframes. */
#pragma once

#include "keyframes/layer.h"
#include "keyframes/skeleton.h"

typedef struct {
  GPtrArray *layers; /* in drawing order */
  double side;
  guint last_frame;
  MienSkeleton *skeleton;
} MienTimeline;

/* It changes the tracks, which are then only to be freed. The tolerance is in their units. */
MienTimeline *mien_timeline_new(MienTracks *tracks, double tolerance);
void mien_timeline_free(MienTimeline *timeline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienTimeline, mien_timeline_free)
