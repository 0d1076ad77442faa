/* What plays over a body's own pose: one state clip, one gesture, a posture and one expression. A
 * playback takes over from the last on its track, and what only that one drove fades out. The
 * result is a pure function of the time, which is in seconds. */
#pragma once

#include "motion/body.h"
#include "motion/clip.h"
#include "motion/wear.h"

/* In the order that they apply. */
typedef enum {
  MIEN_TRACK_SET_UP, /* only what its clip holds at one value, such as a prop that is put away */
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
  gboolean is_paused; /* it holds the frame of a still */
  double still_time;  /* in its first clip; the mixer chooses it */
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
/* What is worn applies just before the track of the expression. */
MienWear *mien_layers_wear(MienLayers *layers);

/* NULL leaves the track empty. With `cut`, there is no fade from what it held. */
void mien_layers_play(MienLayers *layers, MienTrack track, const MienPlayback *playback, double now,
                      gboolean cut);
/* Ends every fade, and restarts what each track holds. */
void mien_layers_settle(MienLayers *layers, double now);

/* In a still, each playback is at its `still_time`. */
void mien_layers_apply(const MienLayers *layers, double now, gboolean is_still, double *values);
gboolean mien_layers_are_moving(const MienLayers *layers, double now);

/* Whether a clip is playing that has blinks of its own. */
gboolean mien_layers_blink(const MienLayers *layers, double now);

/* How many playbacks of a track are not fading out. It is never more than one. */
guint mien_layers_count_held(const MienLayers *layers, MienTrack track, double now);
