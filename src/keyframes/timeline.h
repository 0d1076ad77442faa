/* An animation as layers with keyframes, in the terms that SVG and Lottie share. */
#pragma once

#include "keyframes/bone.h"

/* A path, or a group of layers. Lengths are in the timeline's units. */
typedef struct {
  MienForm form;
  guint first, end;    /* it shows in no other frames */
  MienBox reach;       /* round all that it ever covers */
  MienChannel opacity; /* a path's is 0 while it is absent */

  /* A group's. Its children are drawn in isolation, and its matte may be empty. */
  GPtrArray *children, *matte;

  /* A path's, in the space of its bone, which may be NULL. */
  const MienKeyedBone *bone;
  guint8 *verbs;
  MienChannel points, pen, stops;
  MienChannel axis; /* a gradient's x and y where it starts, and then where it ends */
} MienKeyedLayer;

typedef struct {
  GPtrArray *layers; /* in drawing order */
  double side;
  guint last_frame;
  MienSkeleton *skeleton;
} MienTimeline;

/* The tolerance is in the units of the tracks. */
MienTimeline *mien_timeline_new(const MienTracks *tracks, double tolerance);
void mien_timeline_free(MienTimeline *timeline);

static inline gboolean
mien_layer_is_stroked(const MienKeyedLayer *path)
{
  return !mien_channel_is_always(&path->pen, 0);
}

MienBox mien_layers_reach(const GPtrArray *layers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienTimeline, mien_timeline_free)
