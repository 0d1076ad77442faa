/* A first profile for a model, from the names of its motions and expressions. */
#pragma once

#include "bodies/live2d/model-files.h"

/* Adds the `states`, `gestures` and `emotions` of a character record to an object. */
void mien_suggest_bindings(const MienModelFiles *files, cJSON *object);
