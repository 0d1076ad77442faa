/* What a manifest, and VTube Studio's settings, say about a rig's parameters, parts and meshes. */
#pragma once

#include "bodies/live2d/model-manifest.h"
#include "bodies/live2d/model.h"

/* Fills in hit areas, first values, roles and groups. `vtube` is a vtube.json, or NULL. Ids that
 * the rig lacks are skipped. */
void mien_model_set_up(MienModel *model, const MienManifest *manifest, const cJSON *vtube);
