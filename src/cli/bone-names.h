#pragma once

#include <assimp/scene.h>

#include "cli/skeleton.h"

/* Finds bones by the names of Mixamo, VRM and Blender. One that is absent is NULL. */
void cli_find_bones(const struct aiNode *root, const struct aiNode *bones[CLI_BONE_COUNT]);
