/* Whether a model's face shows in a frame, and how far it has gone from its place at rest. */
#pragma once

#include "bodies/live2d/model.h"

/* `rest` is the frame that the model's landmarks were found in. */
MienFaceTracker *mien_face_tracker_new(const MienModel *model, const MienMeshFrame *rest);
void mien_face_tracker_free(MienFaceTracker *tracker);

typedef struct {
  gboolean shows;
  MienPoint shift; /* in sides of the close-up */
  double scale;
} MienFacePlace;

/* A model whose portrait is empty at rest always counts as in its place. */
MienFacePlace mien_face_tracker_locate(const MienFaceTracker *tracker, const MienMeshFrame *frame);
/* Whether the face shows, and is inside the close-up at about its own size. */
gboolean mien_face_tracker_is_in_frame(const MienFaceTracker *tracker, const MienMeshFrame *frame);
/* Whether a mesh has gone beyond its keys, with none to take its place. */
gboolean mien_face_tracker_finds_hole(const MienFaceTracker *tracker, const MienMeshFrame *frame);
