/* The stream of tagged objects in a .moc, parsed into a tree with its back references resolved. */
#pragma once

#include "bodies/live2d/rig-builder.h"

typedef enum {
  MOC_NULL = 0,
  MOC_STRING = 1,
  MOC_LIST = 15,
  MOC_OLD_INTEGERS = 16,
  MOC_INTEGERS = 25,
  MOC_DOUBLES = 26,
  MOC_FLOATS = 27,
  MOC_BACK_REFERENCE = 33,
  MOC_MESH_ID = 50,
  MOC_DEFORMER_ID = 51,
  MOC_PARAMETER_ID = 60,
  MOC_WARP = 65,
  MOC_PIVOTS = 66,
  MOC_AXIS = 67,
  MOC_AFFINE = 68,
  MOC_AFFINE_KEYFORM = 69,
  MOC_MESH = 70,
  MOC_PARAMETER = 131,
  MOC_PART = 133,
  MOC_PART_ID = 134,
  MOC_MODEL = 136,
  MOC_PARAMETER_SET = 137,
  MOC_AVATAR_PART = 142,
  MOC_PLAIN = 1 << 30, /* a field without a tag */
} MocTag;

/* The fields of each kind of record. One that the file's version lacks is null. */
enum {
  MOC_MODEL_PARAMETERS,
  MOC_MODEL_PARTS,
  MOC_MODEL_WIDTH,
  MOC_MODEL_HEIGHT
};
enum {
  MOC_PARAMETER_MIN,
  MOC_PARAMETER_MAX,
  MOC_PARAMETER_DEFAULT,
  MOC_PARAMETER_NAME
};
enum {
  MOC_PART_FLAGS,
  MOC_PART_NAME,
  MOC_PART_DEFORMERS,
  MOC_PART_MESHES
};
enum {
  MOC_AXIS_PARAMETER,
  MOC_AXIS_KEY_COUNT,
  MOC_AXIS_KEYS
};
enum {
  MOC_OBJECT_NAME,
  MOC_OBJECT_PARENT
}; /* of deformers and meshes */
enum {
  MOC_WARP_ROWS = 2,
  MOC_WARP_COLUMNS,
  MOC_WARP_PIVOTS,
  MOC_WARP_GRIDS,
  MOC_WARP_OPACITIES
};
enum {
  MOC_AFFINE_PIVOTS = 2,
  MOC_AFFINE_KEYFORMS,
  MOC_AFFINE_OPACITIES
};
enum {
  MOC_KEYFORM_X,
  MOC_KEYFORM_Y,
  MOC_KEYFORM_SCALE_X,
  MOC_KEYFORM_SCALE_Y,
  MOC_KEYFORM_ANGLE,
  MOC_KEYFORM_MIRROR_X,
  MOC_KEYFORM_MIRROR_Y,
};
enum {
  MOC_MESH_PIVOTS = 2,
  MOC_MESH_AVERAGE_ORDER,
  MOC_MESH_ORDERS,
  MOC_MESH_OPACITIES,
  MOC_MESH_MASKS,
  MOC_MESH_TEXTURE,
  MOC_MESH_VERTEX_COUNT,
  MOC_MESH_TRIANGLE_COUNT,
  MOC_MESH_INDICES,
  MOC_MESH_POSITIONS,
  MOC_MESH_UVS,
  MOC_MESH_OPTIONS,
};

/* The members of a list or a record start `at` a place in the tree's values. Anything else lies
 * `at` an offset in the file, all within it. */
typedef struct {
  MocTag tag;
  guint at, count;
} MocValue;

typedef struct {
  MienRigBuilder *builder;
  GArray *values;
  MocValue root;
} MocTree;

void mien_moc_tree_parse(MocTree *tree, MienRigBuilder *builder);
void mien_moc_tree_clear(MocTree *tree);

/* Null where a list or a record has no such member. */
MocValue mien_moc_member(const MocTree *tree, MocValue container, guint index);
/* The same, but it fails the builder and gives null if the member is of another kind. A null is an
 * empty list or array. */
MocValue mien_moc_expect(const MocTree *tree, MocValue container, guint index, MocTag tag);
MocValue mien_moc_check(const MocTree *tree, MocValue value, MocTag tag);
