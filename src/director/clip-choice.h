/* The clip that a person means by "GROUP", "GROUP:INDEX" or a file's name. */
#pragma once

#include "director/repertoire.h"

/* `repertoire` may be NULL. The clip is borrowed. */
MienClip *mien_clip_choose(const MienRepertoire *repertoire, const char *name, GError **error);
