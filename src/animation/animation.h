#pragma once

#include "animation/recording.h"

/* In the order of MienAnimationFormat. They are also the files' extensions. */
extern const char *const mien_animation_format_names[];

gboolean mien_animation_format_from_path(const char *path, MienAnimationFormat *format,
                                         GError **error);

/* Valid until the animation is next changed. */
MienRecording mien_animation_recording(MienAnimation *self, MienAnimationFormat format,
                                       MienProgressFunc progress, gpointer user_data);

/* NULL if it has none. */
const MienScript *mien_animation_script(MienAnimation *self);
