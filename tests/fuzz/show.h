/* Plays and draws what a reader has accepted, at a small size. */
#pragma once

#include "bodies/live2d/model.h"
#include "fuzz.h"
#include "motion/layers.h"

/* A still, as pixels and as SVG. */
void show_still(MienCharacter *character);
/* A few frames of what it is doing. */
void show_character(MienCharacter *character);

/* Takes the body. `take` may be NULL. */
void show_body(MienBody *body, const MienPlayback *take);
void show_model(MienModel *model, const MienPlayback *take);

/* These read the input, and return whether it was accepted. A clip plays on a model. */
gboolean show_shape(GBytes *input, MienCatalog *catalog);
gboolean show_rig(GBytes *input);
gboolean show_clip(GBytes *input, MienModel *model);

/* A model of the fixtures, with neither physics nor a pose. */
MienModel *show_load_model(const char *moc);
