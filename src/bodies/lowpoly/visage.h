/* The look's face on the head of a shell. */
#pragma once

#include "bodies/lowpoly/anatomy.h"
#include "bodies/lowpoly/outline.h"
#include "face/optics.h"
#include "face/values.h"

/* Where the face lies, at rest. */
typedef struct {
  MienVector centre;
  double eye_radius;
  double bend;   /* as for mien_plate_new_free() */
  double slope;  /* how far it comes forward, for each unit down */
  guint *facets; /* those that it may be painted on */
  guint facet_count;
} MienVisage;

MienVisage mien_visage_new(const MienShell *shell, const MienAnatomy *anatomy);
void mien_visage_clear(MienVisage *visage);

/* A box round the eyes and the mouth, after a map. */
MienBox mien_visage_bounds(const MienVisage *visage, const MienAxes *head);

typedef struct {
  const MienLookValues *values;
  const MienCrossfade *noses;
  double age;
  MienAxes head; /* into the pixels of the outliner's sight */
  MienMatrix to_scene;
} MienVisageFrame;

/* Paints it on what shows of the head, and so not on what passes in front. */
void mien_visage_draw(const MienVisage *visage, const MienVisageFrame *frame,
                      MienOutliner *outliner, MienScene *scene);
