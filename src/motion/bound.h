/* A clip or an expression, bound to the parameters of one body. */
#pragma once

#include "motion/body.h"
#include "motion/clip.h"
#include "motion/expression.h"

/* When something plays, in seconds on the mixer's clock. */
typedef struct {
  double start;
  double end;      /* infinity while it lasts */
  gboolean is_cut; /* it was in full from its start, as in a still */
} MienSpan;

/* How much of something shows at a time, between its fades. */
double mien_span_weight(MienSpan span, double fade_in, double fade_out, double now);

typedef struct {
  MienClip *clip;
  int *indices;         /* for each curve, its parameter or -1 */
  MienGroup eyes, lips; /* what the curves of EyeBlink and LipSync drive */
  gboolean blinks;      /* by itself */
  gboolean is_borrowed; /* its indices and groups are another's */
} MienBoundClip;

MienBoundClip mien_bound_clip_new(MienClip *clip, const MienBody *body);
/* For a clip with the same curves as one that is bound already. It must not outlast that one. */
MienBoundClip mien_bound_clip_new_like(MienClip *clip, const MienBoundClip *other);
void mien_bound_clip_clear(MienBoundClip *bound);

/* The clip runs `tempo` times as fast, and so do its fades. One that loops is eased back to its
 * first pose at the end of each lap. */
void mien_bound_clip_apply(const MienBoundClip *bound, const MienBody *body, MienSpan span,
                           double tempo, gboolean loops, double now, double *values);

/* The time in a clip at which it takes the body farthest from rest. */
double mien_bound_clip_telling_time(const MienBoundClip *bound, const MienBody *body);

typedef struct {
  MienExpression *expression;
  int *indices;
} MienBoundExpression;

MienBoundExpression mien_bound_expression_new(MienExpression *expression, const MienBody *body);
void mien_bound_expression_clear(MienBoundExpression *bound);
void mien_bound_expression_apply(const MienBoundExpression *bound, const MienBody *body,
                                 double weight, double *values);
