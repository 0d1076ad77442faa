/* Textured triangles: the part of a figure that never changes, and the part that each frame has. */
#pragma once

#include "scene/geometry.h"

/* These two have the numbers that a .moc3 of version 6 gives them. */
typedef enum {
  MIEN_COLOR_MODE_NORMAL,
  /* The next two keep the alpha that is there, whatever the alpha mode. */
  MIEN_COLOR_MODE_ADDITIVE,
  MIEN_COLOR_MODE_MULTIPLICATIVE,
  MIEN_COLOR_MODE_ADD,
  MIEN_COLOR_MODE_ADD_GLOW,
  MIEN_COLOR_MODE_DARKEN,
  MIEN_COLOR_MODE_MULTIPLY,
  MIEN_COLOR_MODE_COLOR_BURN,
  MIEN_COLOR_MODE_LINEAR_BURN,
  MIEN_COLOR_MODE_LIGHTEN,
  MIEN_COLOR_MODE_SCREEN,
  MIEN_COLOR_MODE_COLOR_DODGE,
  MIEN_COLOR_MODE_OVERLAY,
  MIEN_COLOR_MODE_SOFT_LIGHT,
  MIEN_COLOR_MODE_HARD_LIGHT,
  MIEN_COLOR_MODE_LINEAR_LIGHT,
  MIEN_COLOR_MODE_HUE,
  MIEN_COLOR_MODE_COLOR,
  MIEN_COLOR_MODE_COUNT,
} MienColorMode;

typedef enum {
  MIEN_ALPHA_MODE_OVER,
  MIEN_ALPHA_MODE_ATOP,
  MIEN_ALPHA_MODE_OUT,
  MIEN_ALPHA_MODE_CONJOINT,
  MIEN_ALPHA_MODE_DISJOINT,
  MIEN_ALPHA_MODE_COUNT,
} MienAlphaMode;

/* How a mesh or a layer goes on what lies below it. */
typedef struct {
  MienColorMode color_mode;
  MienAlphaMode alpha_mode;
  guint *masks; /* the meshes whose textures' alpha it shows through */
  guint mask_count;
  gboolean inverts_mask;
} MienBlending;

typedef struct {
  guint texture; /* a mesh whose texture is not in the frame's list draws nothing */
  guint first_vertex, vertex_count;
  guint32 *indices; /* three to a triangle, each below `vertex_count` */
  guint index_count;
  gboolean is_double_sided; /* otherwise only triangles that run clockwise show */
  MienBlending blending;
  gboolean is_blank;      /* its part of the texture is known to be clear */
  gboolean is_unmeasured; /* it may stretch its texture beyond the area that the texture has */
} MienMesh;

/* Immutable once it is shared. It owns, by g_malloc(), all that it points at. */
typedef struct {
  MienMesh *meshes;
  guint mesh_count;
  MienBlending *layers;
  guint layer_count;
  MienPoint *uvs; /* of all meshes; (0, 0) is a texture's top left and (1, 1) its bottom right */
  guint vertex_count;
} MienMeshSet;

/* All of it starts as zeros. */
MienMeshSet *mien_mesh_set_new(guint mesh_count, guint layer_count, guint vertex_count);
void mien_mesh_set_unref(MienMeshSet *set);

typedef struct {
  gboolean is_active; /* one that is not neither shows nor masks, and its vertices mean nothing */
  float opacity;      /* may stray outside 0 to 1 */
  float multiply[3], screen[3];
} MienTint;

typedef enum {
  MIEN_MESH_STEP_DRAW,
  MIEN_MESH_STEP_BEGIN_LAYER, /* layers nest */
  MIEN_MESH_STEP_END_LAYER,
} MienMeshStepKind;

typedef struct {
  MienMeshStepKind kind;
  guint index; /* of a mesh or a layer */
} MienMeshStep;

/* It owns nothing. */
typedef struct {
  MienMeshSet *set;
  GPtrArray *textures;       /* of MienTexture; immutable */
  const MienPoint *vertices; /* as many as the set's; any floats, also ones that are not finite */
  const MienTint *mesh_tints, *layer_tints;
  const MienMeshStep *steps; /* from the back to the front */
  guint step_count;
} MienMeshFrame;

/* The area that all of a mesh's texture would cover, as the mesh stretches its own part. */
double mien_mesh_frame_texture_area(const MienMeshFrame *frame, guint mesh);

/* A frame as a scene keeps it. A zeroed one is ready. */
typedef struct {
  MienMeshFrame frame; /* points into `memory`, and holds its set and textures */
  MienMatrix matrix;   /* to the scene's units */
  MienBox clip;        /* in the scene's units */
  guint8 *memory;
  gsize room;
} MienMeshCopy;

/* Writes over what it held, in the same memory. Returns whether that differed. */
gboolean mien_mesh_copy_update(MienMeshCopy *copy, const MienMeshFrame *frame,
                               const MienMatrix *matrix, MienBox clip);
void mien_mesh_copy_clear(MienMeshCopy *copy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienMeshSet, mien_mesh_set_unref)
