/* Numbers that change together over time, as few eased keyframes. */
#pragma once

#include <glib.h>

/* An easing is a cubic Bézier from (0, 0) to (1, 1), with its handles at a third and two thirds of
 * the time. Their heights are in thousandths, and from 0 to 1, which is all that SVG allows. */
#define MIEN_EASE_THIRD 333
#define MIEN_EASE_TWO_THIRDS 667

/* A frame in which something was sampled. */
typedef struct {
  guint frame;
  guint8 holds;      /* the next sample, if there is one, comes as a jump or after a gap */
  guint8 is_pinned;  /* a player may start or stop here, so it has to be exact */
  guint8 is_on_grid; /* things move by whole cells */
} MienSampleTime;

typedef struct {
  const MienSampleTime *ticks;
  guint count;
  const float *values; /* `width` for each tick, with `stride` from one tick's to the next */
  guint width, stride;
} MienSamples;

typedef struct {
  guint frame;
  gboolean holds;      /* until the next keyframe; if not, it eases there */
  int leaves, arrives; /* the heights of the easing's handles */
} MienKeyframe;

/* Its values are whole numbers. Before its first keyframe and after its last, it stays as it is. */
typedef struct {
  guint width;
  GArray *keyframes;
  GArray *values; /* of int, `width` for each keyframe */
} MienChannel;

/* How far a number may stray: by a distance, and by as much more as it moves in some frames. */
typedef struct {
  double distance, frames;
} MienTolerance;

static inline MienTolerance
mien_tolerance_scale(MienTolerance tolerance, double factor)
{
  return (MienTolerance){ tolerance.distance * factor, tolerance.frames };
}

MienChannel mien_channel_fit(MienSamples samples, MienTolerance tolerance);
void mien_channel_clear(MienChannel *channel);

/* Gives its numbers as a player would, at any time in frames. */
void mien_channel_evaluate(const MienChannel *channel, double time, double *values);

/* Roughly its bytes in a compressed file. */
double mien_channel_cost(const MienChannel *channel);

static inline guint
mien_channel_count(const MienChannel *channel)
{
  return channel->keyframes->len;
}

static inline const MienKeyframe *
mien_channel_keyframe(const MienChannel *channel, guint index)
{
  return &g_array_index(channel->keyframes, MienKeyframe, index);
}

static inline const int *
mien_channel_values(const MienChannel *channel, guint index)
{
  return &g_array_index(channel->values, int, (gsize)index * channel->width);
}

static inline gboolean
mien_keyframe_is_linear(const MienKeyframe *keyframe)
{
  return keyframe->leaves == MIEN_EASE_THIRD && keyframe->arrives == MIEN_EASE_TWO_THIRDS;
}

/* Whether a keyframe's values differ from the next one's. */
gboolean mien_channel_changes(const MienChannel *channel, guint index);
/* Whether any of `count` numbers, from the one at `first`, ever changes. */
gboolean mien_channel_moves(const MienChannel *channel, guint first, guint count);
/* Whether all its numbers are always one value. */
gboolean mien_channel_is_always(const MienChannel *channel, int value);
