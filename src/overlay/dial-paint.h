/* Shares the box out among a dial, its caption, the body and the corner effect. */
#pragma once

#include "bodies/mark/frame.h"
#include "overlay/effect.h"

/* The disc that the body must stay in, blended over the dials that show. It has no radius when
 * none does. */
MienDisc mien_dials_room(const MienMarkFrame *frame);

/* How a corner effect is made smaller, to sit between the dial and the corner of the box. */
MienMatrix mien_dials_effect_matrix(const MienMarkFrame *frame, const MienEffect *effect);

void mien_dials_paint(const MienMarkFrame *frame, const MienMatrix *box_to_scene, MienScene *scene);
