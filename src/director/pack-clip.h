/* A pack's clips, which are short, and start and end in the idle pose. */
#pragma once

#include "face/values.h"
#include "motion/clip.h"

/* As mien_clip_read(), but a clip that states no fades gets short ones. */
MienClip *mien_pack_clip_read(GBytes *bytes, const char *source, GError **error);

typedef struct {
  double values[MIEN_LOOK_PARAMETER_COUNT];
} MienIdlePose;

/* Where `idle` starts, and the rest pose for what that does not move. `idle` may be NULL. */
MienIdlePose mien_idle_pose_of(const MienClip *idle);

/* If a new clip ends away from the idle pose, makes sure that it fades out, and returns the id of
 * a parameter that strays. */
const char *mien_pack_clip_lead_back(MienClip *clip, const MienIdlePose *idle);
