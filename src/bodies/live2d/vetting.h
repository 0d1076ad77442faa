/* Tries a model's clips and expressions on its rig, before they are suggested. */
#pragma once

#include "bodies/live2d/model.h"

typedef enum {
  MIEN_FACE_LOST, /* at some time it is hidden, or outside the close-up */
  MIEN_FACE_ASLEEP,
  MIEN_FACE_AWAKE,
} MienFaceVerdict;

typedef struct MienVetting MienVetting;

MienVetting *mien_vetting_new(MienModel *model);
void mien_vetting_free(MienVetting *vetting);

/* Idles go first, since the rest play over what the first that is awake sets up. */
MienFaceVerdict mien_vetting_try_idle(MienVetting *vetting, MienClip *clip);
gboolean mien_vetting_passes_clip(MienVetting *vetting, MienClip *clip);
gboolean mien_vetting_passes_expression(MienVetting *vetting, MienExpression *expression);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienVetting, mien_vetting_free)
