/* Which mipmaps a frame of meshes needs. That depends on its scale and on the effects that show,
 * and not on the figure's pose, so moving makes no new mipmap. */
#pragma once

#include "scene/mesh.h"

/* Sets `levels`, of ints, to the largest mipmap to read of each texture, and holds those. A frame
 * that is shown, and not only measured, counts as a use of them. */
void mien_mesh_levels_hold(GArray *levels, const MienMeshFrame *frame, const MienMatrix *to_pixels,
                           gboolean is_shown);
void mien_mesh_levels_release(const GArray *levels, const MienMeshFrame *frame);
