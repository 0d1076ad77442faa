/* Turns directions and time into a body's parameters.
 *
 * A parameter is its target, which is a pure function of time, plus a swing that a spring takes
 * to zero. A change of direction puts the whole difference in value and velocity into the swing.
 * So nothing jumps, nothing depends on the frame rate, and a long gap costs nothing. */
#pragma once

#include "motion/body.h"

typedef struct MienMixer MienMixer;

/* Takes the body. Its time starts at 0, and it is at rest. */
MienMixer *mien_mixer_new(MienBody *body, const MienDirection *direction);
void mien_mixer_free(MienMixer *mixer);

/* Acts at the mixer's time. Under reduced motion it settles too. */
void mien_mixer_direct(MienMixer *mixer, const MienDirection *direction);
/* The same with no transition: the pose is that of a still, and life starts again from it. */
void mien_mixer_settle(MienMixer *mixer, const MienDirection *direction);

/* Moves to a later time, in microseconds. */
void mien_mixer_advance(MienMixer *mixer, gint64 time);

/* Seconds until the picture next changes: 0 while it does, and infinity if it will not. */
double mien_mixer_next_change(const MienMixer *mixer);

const MienBody *mien_mixer_body(const MienMixer *mixer);
/* This frame's parameters, in the order of the body's table. Valid until the next call. */
const double *mien_mixer_values(MienMixer *mixer);
void mien_mixer_draw(MienMixer *mixer, MienView view, MienScene *scene);
void mien_mixer_write(MienMixer *mixer, GString *text);
