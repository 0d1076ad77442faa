/* What a model's VTube Studio settings say of its expressions: their names, and which are on. */
#pragma once

#include "bodies/live2d/model-files.h"

/* Of MienAlias, which point into the settings. Those may be NULL. */
GArray *mien_toggles_list_aliases(const cJSON *vtube, const MienClipLibrary *library);
/* Adds `wear` to an object, if any expression was on when the settings were saved. */
void mien_toggles_suggest_wear(const MienAsset *asset, cJSON *object);
