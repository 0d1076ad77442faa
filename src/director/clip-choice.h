/* The clip that a person means by "GROUP", "GROUP:INDEX" or a file's name. */
#pragma once

#include "director/clip-library.h"

/* `clip library` may be NULL. The clip is borrowed. */
MienClip *mien_clip_choose(const MienClipLibrary *clip_library, const char *name, GError **error);
