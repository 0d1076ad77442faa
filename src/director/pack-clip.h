/* A pack's clips, which are short, and start and end in the idle pose. */
#pragma once

#include "motion/clip.h"

/* As mien_clip_read(), but a clip that states no fades gets short ones. */
MienClip *mien_pack_clip_read(GBytes *bytes, const char *source, GError **error);

/* If a new clip ends away from the idle pose, makes sure that it fades out, and returns the id of
 * a parameter that strays. The pose is where `idle` starts, and the rest pose for what that does
 * not move. `idle` may be NULL. */
const char *mien_pack_clip_lead_back(MienClip *clip, const MienClip *idle);
