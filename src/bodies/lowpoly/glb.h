/* A sculpture as a binary glTF file, with one skinned mesh that faces +Z. */
#pragma once

#include "base/output.h"
#include "bodies/lowpoly/sculpture.h"

void mien_glb_write(const MienSculpture *sculpture, gboolean with_lids, MienOutput *output);
