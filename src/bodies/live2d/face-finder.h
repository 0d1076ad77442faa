/* Picks a model's main face from among its features, and measures it. */
#pragma once

#include "bodies/live2d/framing-hints.h"
#include "bodies/live2d/still-pose.h"

typedef struct {
  MienPoint centre; /* at the level of the eyes */
  double span;      /* the width across both eyes, were it to look ahead; 0 if there is no face */
  MienBox box;      /* round the eyes and the mouth */
} MienModelFace;

/* `frame` is that of `rest`. */
MienModelFace mien_model_face_find(const MienStillPose *rest, const MienMeshFrame *frame,
                                   const MienFramingHints *hints);
