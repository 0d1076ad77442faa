/* Eyes and mouths, found by watching what their parameters change. */
#pragma once

#include "bodies/live2d/still-pose.h"

typedef enum {
  MIEN_CUE_BLINK = 1 << 0,
  MIEN_CUE_GAZE = 1 << 1,
  MIEN_CUE_SPEECH = 1 << 2,
} MienCue;

/* A patch of paint. A blink may move ears and props too, so it is only a candidate. */
typedef struct {
  MienBox box;
  guint cues; /* the MienCues that it answers to */
} MienFeature;

/* Each returns MienFeatures. One may be both eyes of a face. */
GArray *mien_features_find_eyes(const MienStillPose *rest);
GArray *mien_features_find_mouths(const MienStillPose *rest);

/* Round the paint that changes as a group of parameters goes from open to shut. It may be empty. */
MienBox mien_features_find_closing(const MienStillPose *rest, const GArray *group);

/* Round the paint that moves most when the head turns, nods and tilts. It may be empty. */
MienBox mien_features_find_head(const MienStillPose *rest);
