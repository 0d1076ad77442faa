/* What the picker's controls do to a look. The result is a changed copy, with the same key. */
#pragma once

#include <mien/mien.h>

MienLook *mien_gtk_look_choose(const MienLook *look, const char *trait, const char *value);
MienLook *mien_gtk_look_shuffle(const MienLook *look);
/* Unsets all that the picker can set. */
MienLook *mien_gtk_look_reset(const MienLook *look);
gboolean mien_gtk_look_can_reset(const MienLook *look);
