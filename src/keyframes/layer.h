/* What a timeline is made of, in the terms that SVG and Lottie share. */
#pragma once

#include "keyframes/bone.h"

/* A path, or a group of layers. Lengths are in the timeline's units. */
typedef struct {
  MienForm form;
  guint first, end;    /* it shows in no other frames */
  MienBox reach;       /* round all that it ever covers */
  MienChannel opacity; /* 0 while it is absent */

  /* A group's. Its children are drawn in isolation, and its matte may be empty. */
  GPtrArray *children, *matte;

  /* A path's, in the space of its bone, which may be NULL. */
  const MienKeyedBone *bone;
  guint8 *verbs;
  MienChannel points, pen, stops;
  MienChannel axis; /* a gradient's x and y where it starts, and then where it ends */
} MienKeyedLayer;

void mien_layer_free(MienKeyedLayer *layer);

/* An array that owns its layers, in drawing order. */
GPtrArray *mien_layer_array_new(void);
MienBox mien_layer_array_reach(const GPtrArray *layers);

/* These are for a path. */
gboolean mien_layer_is_stroked(const MienKeyedLayer *layer);
/* Whether any of its stops is ever translucent. */
gboolean mien_layer_fades(const MienKeyedLayer *layer);
/* Round the points of all its keyframes, in the space of its bone. */
MienBox mien_layer_own_box(const MienKeyedLayer *layer);
/* In that space, at any time in frames. */
MienPath *mien_layer_make_path(const MienKeyedLayer *layer, double time);
