#pragma once

#include "scene/scene.h"

/* Adds closed polygons round what a node of meshes shows, and round the holes in that. They stray
 * by about a hundredth of the node's size. */
void mien_mesh_outline_add(MienPath *path, const MienScene *scene, const MienNode *node);
