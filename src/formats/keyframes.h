/* From an animation's frames to the timelines that vector formats write. */
#pragma once

#include "formats/format.h"
#include "keyframes/timeline.h"

typedef struct {
  MienPicture *still; /* the first frame */
  MienTimeline *light;
  MienTimeline *dark; /* NULL unless the theme is auto */
} MienKeyframes;

/* `keyframes` starts zeroed, and is to be cleared even after a failure. */
gboolean mien_keyframes_fit(MienKeyframes *keyframes, MienFrames *frames, GError **error);
void mien_keyframes_clear(MienKeyframes *keyframes);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MienKeyframes, mien_keyframes_clear)
