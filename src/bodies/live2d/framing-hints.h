/* What a manifest says of where to look. Authors copy these from other models, so none is proof. */
#pragma once

#include "bodies/live2d/model.h"

/* In the rig's units. Each may be empty. */
typedef struct {
  MienBox head;        /* a hit area's mesh */
  MienBox custom_head; /* from `hit_areas_custom`, which web widgets read */
  MienBox view;        /* what the layout shows in a square window */
} MienFramingHints;

MienFramingHints mien_framing_hints_read(const MienModel *model, const MienManifest *manifest,
                                         const MienMeshFrame *rest);
