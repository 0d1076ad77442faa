/* Rigs whose eyes and mouth do not work as their standard parameters suggest. */
#pragma once

#include "bodies/live2d/face-finder.h"

/* Fills in `widest_values`, for lids that are open where the idle holds them and shut at both ends.
 * Such a lid starts open. */
void mien_model_measure_lids(MienModel *model, const MienClip *idle);

/* Where the group that blinks or talks changes nothing that shows, adds the parameters that the
 * clips move that way on this face. Returns the MienCues of groups that still move only what is
 * hidden. */
guint mien_model_complete_groups(MienModel *model, const MienClipLibrary *library,
                                 const MienClip *idle, const MienModelFace *face);
