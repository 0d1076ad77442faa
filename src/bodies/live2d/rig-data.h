/* The keyforms, deformers and draw order that both moc readers produce and the evaluator runs on.
 * Every index has been checked, and every number is finite. */
#pragma once

#include <stdbool.h>

#include "bodies/live2d/rig.h"

#define MIEN_RIG_NONE G_MAXUINT

typedef struct {
  guint first, count;
} MienRigRange;

/* Values of one parameter. Without a parameter, it is always at 0. */
typedef struct {
  guint parameter;
  MienRigRange keys; /* in `numbers` */
  double snap;       /* a value this near to a key is on it */
} MienRigAxis;

/* Its objects have a keyform for each combination of keys, the first axis varying fastest. */
typedef struct {
  MienRigRange axes;
  guint keyform_count;
  guint first_term; /* in an evaluator's terms */
} MienRigBinding;

typedef enum {
  MIEN_KEYED_OPACITY, /* for glue, its intensity */
  MIEN_KEYED_ORDER,
  MIEN_KEYED_X,
  MIEN_KEYED_Y,
  MIEN_KEYED_ANGLE,
  MIEN_KEYED_SCALE,
  MIEN_KEYED_MULTIPLY,
  MIEN_KEYED_SCREEN = MIEN_KEYED_MULTIPLY + 3,
  MIEN_KEYED_COUNT = MIEN_KEYED_SCREEN + 3,
} MienKeyedValue;

/* All kinds of object share this, and ignore the values that they do not use. */
typedef struct {
  float values[MIEN_KEYED_COUNT];
  bool flips_x, flips_y;
} MienKeyform;

/* Keyforms that follow one another in `keyforms`, as their points do in `numbers`. */
typedef struct {
  guint first;
  guint first_coordinate;
} MienKeyforms;

typedef struct {
  MienRigAxis axis;
  guint neutral_key;
  MienKeyforms differences; /* one for each key */
  MienRigRange limits;      /* in `axes`; as many weights follow the keys of each */
  guint next;               /* of the same object */
} MienBlendShape;

/* Whatever has keyforms. Any index but the binding may be MIEN_RIG_NONE. */
typedef struct {
  guint binding;
  MienKeyforms keyforms;
  guint point_count;
  guint blend_shape;
  gboolean blends_values; /* and not only points, so that the values are clamped */
  gboolean is_enabled;
  guint part, deformer; /* its parents */
} MienRigObject;

typedef struct {
  MienRigObject object;
  guint layer;
} MienPartObject;

typedef enum {
  MIEN_DEFORMER_ROTATION,
  MIEN_DEFORMER_TRIANGLE_WARP,
  MIEN_DEFORMER_BILINEAR_WARP,
} MienDeformerKind;

typedef struct {
  MienRigObject object;
  MienDeformerKind kind;
  guint rows, columns; /* of a warp's cells */
  float base_angle;
} MienDeformer;

/* The vertices are numbered as in the whole mesh set. */
typedef struct {
  guint vertices[2];
  float weights[2];
} MienGluePair;

typedef struct {
  MienRigObject object;
  guint meshes[2];
  MienRigRange pairs;
} MienGlue;

typedef struct {
  guint object; /* a part if there is a group, and otherwise a mesh */
  guint group;
} MienOrderItem;

/* The first is the root of a tree, in which no mesh or part is twice. */
typedef struct {
  MienRigRange items;
  int min_order, max_order;
} MienOrderGroup;

typedef struct MienRigData {
  MienPartObject *parts; /* parents first */
  MienDeformer *deformers;
  guint *deformer_order; /* parents first */
  guint deformer_count;
  MienRigObject *meshes;
  MienRigObject *layers;
  MienGlue *glues;
  guint glue_count;
  MienOrderGroup *groups;
  guint group_count;

  GArray *numbers; /* of floats */
  GArray *axes, *bindings, *keyforms, *blend_shapes, *glue_pairs, *items;
  guint term_count;
  gboolean is_y_up;

  GTree *parameter_indices, *part_indices, *mesh_indices;
} MienRigData;

static inline const float *
mien_rig_numbers(const MienRigData *data, guint first)
{
  return &g_array_index(data->numbers, float, first);
}
