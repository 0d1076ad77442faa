/* How far Mien may move a model beyond what its own files and the host ask for. Postures, gestures
 * and emotions are made for any rig, and on some they would hide the face or carry it away. */
#pragma once

#include "bodies/live2d/model.h"

/* What Mien drives, beside the groups that blink and talk. It ends in NULL. */
extern const char *const MIEN_DRIVEN_IDS[];

/* Fills in `face_tracker` and `reach`, once the model has its landmarks for that idle. */
void mien_model_measure_reach(MienModel *model, const MienClip *idle);

/* Draws `values` back towards `authored` as far as the face needs, as a continuous function of
 * both. It allocates nothing, and does not evaluate the rig. */
void mien_model_limit(const MienModel *model, const double *authored, double *values);
