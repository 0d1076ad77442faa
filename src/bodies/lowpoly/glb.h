/* A skinned mesh as a binary glTF file, with one skinned mesh that faces +Z. */
#pragma once

#include "base/output.h"
#include "bodies/lowpoly/skinned-mesh.h"

void mien_glb_write(const MienSkinnedMesh *mesh, gboolean with_lids, MienOutput *output);
