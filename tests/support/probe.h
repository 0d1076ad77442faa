/* Looks inside a character: at its parameters and its scene. */
#pragma once

#include "character/character.h"
#include "face/silhouette.h"
#include "scene/node.h"

double probe_parameter(MienCharacter *character, const char *id);
/* A copy of all of them, as an array of double. */
GArray *probe_parameters(MienCharacter *character);

/* Every node that draws or erases, in order. */
GPtrArray *probe_nodes(MienNodeRange range);
/* The edges of every node that draws outside an inlay, padded by its pen. */
GArray *probe_edges(MienNodeRange range);
MienBox probe_bounds(const MienScene *scene, const MienNode *node);
