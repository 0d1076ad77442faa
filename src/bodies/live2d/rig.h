/* A .moc or a .moc3: a pure function from parameters and parts' opacities to meshes. Immutable.
 *
 * Positions are in the file's own units, with y downwards. */
#pragma once

#include "scene/mesh.h"

typedef enum {
  MIEN_CUBISM_2 = 2,
  MIEN_CUBISM_3 = 3, /* and 4 and 5 */
} MienGeneration;

/* Every id is valid UTF-8. */
typedef struct {
  char *id;
  double min, max, initial;
  gboolean wraps;
  gboolean moves_something; /* some keyform or blend shape depends on it */
} MienRigParameter;

typedef struct {
  char *id;
  gboolean is_visible; /* at first */
} MienRigPart;

typedef struct {
  MienGeneration generation;
  int version; /* the file's */
  MienBox canvas;
  MienRigParameter *parameters;
  guint parameter_count;
  MienRigPart *parts;
  guint part_count;
  MienMeshSet *meshes;
  char **mesh_ids;
  char **warnings; /* of what is wrong in the file, yet does not keep it from working */
  struct MienRigData *data;
} MienRig;

/* Tells the generation by the content, and checks every count, offset and index. */
MienRig *mien_rig_read(GBytes *bytes, const char *source, GError **error);
void mien_rig_free(MienRig *rig);

/* These compare ids exactly, and return -1 for one that is not there. */
int mien_rig_find_parameter(const MienRig *rig, const char *id);
int mien_rig_find_part(const MienRig *rig, const char *id);
int mien_rig_find_mesh(const MienRig *rig, const char *id);

/* Clamps or wraps a value. One that has no place in the range gives the initial value. */
double mien_rig_parameter_fit(const MienRigParameter *parameter, double value);

/* One character's memory for evaluating a rig, which must outlast it. */
typedef struct MienEvaluator MienEvaluator;

MienEvaluator *mien_evaluator_new(const MienRig *rig);
void mien_evaluator_free(MienEvaluator *evaluator);

/* Values are clamped or wrapped. `part_opacities` may be NULL, for 1 each. It allocates nothing.
 * The frame has no textures, and lasts until the next call. */
MienMeshFrame mien_evaluator_run(MienEvaluator *evaluator, const double *values,
                                 const float *part_opacities);
/* From the last run: a mesh's render position in Cubism 3, and its draw order in Cubism 2. */
int mien_evaluator_order(const MienEvaluator *evaluator, guint mesh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienRig, mien_rig_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienEvaluator, mien_evaluator_free)
