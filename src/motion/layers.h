/* What plays over a body's own pose: one state clip, one gesture, a posture and one expression.
 *
 * What a layer gives up fades out beneath what it takes. Like the rest of a frame, all of it is a
 * pure function of the time, which is in seconds. */
#pragma once

#include "motion/bound.h"

/* In the order that they apply. */
typedef enum {
  MIEN_TRACK_STATE,
  MIEN_TRACK_GESTURE,
  MIEN_TRACK_POSTURE, /* stands in for a state that a body has no clip for */
  MIEN_TRACK_EXPRESSION,
  MIEN_TRACK_COUNT,
} MienTrack;

/* Clips that play one after another, or an expression. It borrows what it points at. */
typedef struct {
  MienClip *const *clips;
  guint clip_count;
  gboolean loops;
  gboolean is_paused; /* it holds its first frame */
  double tempo;
  MienClip *const *flavors; /* now and then, one of these follows a lap */
  guint flavor_count;
  guint32 seed;

  MienExpression *expression;
  double fade_in, fade_out; /* of the expression */
} MienPlayback;

typedef struct MienLayers MienLayers;

MienLayers *mien_layers_new(const MienBody *body);
void mien_layers_free(MienLayers *layers);

/* NULL leaves the layer empty. With `cut`, there are no fades from what it held. */
void mien_layers_play(MienLayers *layers, MienTrack track, const MienPlayback *take, double now,
                      gboolean cut);
/* Ends every fade, and starts what each layer holds again. */
void mien_layers_settle(MienLayers *layers, double now);

/* In a still, a loop is at its start, and a clip that plays once at its most telling. */
void mien_layers_apply(const MienLayers *layers, double now, gboolean is_still, double *values);
gboolean mien_layers_are_moving(const MienLayers *layers, double now);

/* Whether a clip is playing that has blinks of its own. */
gboolean mien_layers_blink(const MienLayers *layers, double now);

/* How many takes of a layer have not been given up. It is never more than one. */
guint mien_layers_count_held(const MienLayers *layers, MienTrack track, double now);
