/* A first profile for a model, from what the names of its motions and expressions say. */
#pragma once

#include "bodies/live2d/model-files.h"

/* Adds the `states`, `gestures` and `emotions` that the names of its files suggest to an object. */
void mien_model_suggest_bindings(const MienAsset *asset, cJSON *object);
