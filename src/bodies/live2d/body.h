/* A Live2D model as a body. */
#pragma once

#include "bodies/live2d/model.h"
#include "motion/body.h"

/* The model must have its textures. */
MienBody *mien_live2d_body_new(MienModel *model, MienDisplay display);
