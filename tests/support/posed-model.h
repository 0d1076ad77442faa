/* Live2D models from a folder, posed by hand and drawn without a character. */
#pragma once

#include <mien/mien-package.h>

#include "bodies/live2d/rig.h"
#include "scene/scene.h"

typedef struct {
  MienPackage *package;
  const MienRig *rig; /* the package's, as the textures are */
  GPtrArray *textures;
  MienEvaluator *evaluator;
  double *values;        /* at first the defaults */
  float *part_opacities; /* as the pose file starts them */
} PosedModel;

/* Adds the paths of the manifests in and below a folder, in order. */
void posed_model_find(const char *folder, GPtrArray *manifests);

PosedModel *posed_model_load(const char *manifest, GError **error);
void posed_model_free(PosedModel *model);

/* Writes a frame that shows a box of the canvas, with its longer side as long as `side`. */
void posed_model_write(PosedModel *model, MienBox view, int side, MienScene *scene);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PosedModel, posed_model_free)
