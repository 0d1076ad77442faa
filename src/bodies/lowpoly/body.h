/* A skinned mesh as a body: flat facets in the look's color, with the look's face on its head. */
#pragma once

#include "bodies/lowpoly/skinned-mesh.h"
#include "motion/body.h"

MienBody *mien_lowpoly_body_new(MienSkinnedMesh *skinned_mesh, MienDisplay display);
