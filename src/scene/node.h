/* How a scene stores its nodes. Outputs use mien_node_range_walk() instead. */
#pragma once

#include "scene/scene.h"

typedef enum {
  MIEN_NODE_PATH,
  /* Removes what it covers, by its opacity, from its group. Erasers come last in a group. */
  MIEN_NODE_ERASER,
  /* Its children follow it. They are drawn in isolation, and then composed by its opacity.
   * One that is filled is an inlay, and one that has a path is clipped to that. */
  MIEN_NODE_GROUP,
  /* Textured meshes, drawn in isolation and then composed by its opacity. It has no path. */
  MIEN_NODE_MESHES,
  MIEN_NODE_FOOTPRINT,
} MienNodeKind;

typedef struct {
  MienStyle style;
  MienNodeKind kind;
  guint first_segment; /* or which of the scene's frames of meshes it shows */
  guint segment_count;
  guint padding; /* named, so that it is always 0 and nodes compare by their bytes */
} MienNode;

MienPathView mien_scene_path(const MienScene *scene, const MienNode *node);
const MienMeshCopy *mien_scene_meshes(const MienScene *scene, const MienNode *node);

/* Takes the next node off a range, or returns NULL. `children` is empty unless it is a group. */
const MienNode *mien_node_range_next(MienNodeRange *range, MienNodeRange *children);
