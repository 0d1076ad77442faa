/* Turns directions and time into a body's parameters.
 *
 * A parameter is its target, which is a pure function of time, plus a swing that a spring takes
 * to zero. A change of direction puts the whole difference in value and velocity into the swing.
 * So nothing jumps, nothing depends on the frame rate, and a long gap costs nothing. */
#pragma once

#include "motion/layers.h"
#include "motion/lip-sync.h"

typedef struct MienMixer MienMixer;

/* Takes the body. Its time starts at 0, and it is at rest. */
MienMixer *mien_mixer_new(MienBody *body, const MienDirection *direction);
/* The same, at the time of another. */
MienMixer *mien_mixer_new_after(const MienMixer *last, MienBody *body,
                                const MienDirection *direction);
void mien_mixer_free(MienMixer *mixer);

/* Acts at the mixer's time. Under reduced motion it settles too. */
void mien_mixer_direct(MienMixer *mixer, const MienDirection *direction);
/* The same with no transition: the pose is that of a still, and life starts again from it. */
void mien_mixer_settle(MienMixer *mixer, const MienDirection *direction);

/* Until this, the mixer shows a still. `origin` is the caller's time now. */
void mien_mixer_start(MienMixer *mixer, gint64 origin);

/* Replaces what a track plays, or with NULL empties it. */
void mien_mixer_play(MienMixer *mixer, MienTrack track, const MienPlayback *take);
guint mien_mixer_count_playing(const MienMixer *mixer, MienTrack track);

/* The tuning must last until the next is set. */
void mien_mixer_tune_lips(MienMixer *mixer, const MienLipTuning *tuning);
MienLipSync *mien_mixer_lip_sync(MienMixer *mixer);

/* The mixer's time in seconds, which its layers and its lip sync keep to. */
double mien_mixer_seconds(const MienMixer *mixer);
/* Moves to a later time, in microseconds. */
void mien_mixer_advance(MienMixer *mixer, gint64 time);

MienMoment mien_mixer_moment(const MienMixer *mixer);
/* Whether the frame follows from the direction, the expression and the moment alone. */
gboolean mien_mixer_is_steady(const MienMixer *mixer);

/* Seconds until the picture next changes: 0 while it does, and infinity if it will not. */
double mien_mixer_next_change(const MienMixer *mixer);

/* Holds a parameter at a value, whatever else drives it. NaN lets it go. */
void mien_mixer_override(MienMixer *mixer, guint parameter, double value);
double mien_mixer_overridden(const MienMixer *mixer, guint parameter);

const MienBody *mien_mixer_body(const MienMixer *mixer);
/* This frame's parameters, in the order of the body's table. Valid until the next call. */
const double *mien_mixer_values(MienMixer *mixer);
