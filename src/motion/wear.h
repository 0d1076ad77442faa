/* The expressions that a body wears: any number at once, each with its own fade. The result is a
 * pure function of the time, which is in seconds. */
#pragma once

#include "motion/body.h"
#include "motion/expression.h"

typedef struct MienWear MienWear;

MienWear *mien_wear_new(const MienBody *body);
void mien_wear_free(MienWear *wear);

/* Puts on these expressions, which may be NULL for none, and takes off the rest. With `cut`, every
 * fade ends at once. Returns whether one began. */
gboolean mien_wear_change(MienWear *wear, const GPtrArray *expressions, double now, gboolean cut);

/* Each acts on the result of those before it. */
void mien_wear_apply(const MienWear *wear, double now, double *values);
/* How much of an expression is on, from 0 to 1. */
double mien_wear_weight(const MienWear *wear, const MienExpression *expression, double now);
gboolean mien_wear_is_fading(const MienWear *wear, double now);
