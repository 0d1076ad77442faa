/* Writes a skinned mesh as a binary glTF file, facing +Z. */
#pragma once

#include "base/output.h"
#include "bodies/lowpoly/skinned-mesh.h"

void mien_glb_write(const MienSkinnedMesh *mesh, gboolean with_lids, MienOutput *output);
