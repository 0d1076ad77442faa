/* Projects the look's face onto the head of a render mesh. */
#pragma once

#include "bodies/lowpoly/anatomy.h"
#include "bodies/lowpoly/visibility.h"
#include "face/act.h"
#include "face/features.h"

/* Where the face lies, at rest. */
typedef struct {
  MienVector centre;
  double eye_radius;
  double bend;   /* as for mien_plate_new_free() */
  double slope;  /* how far it comes forward, for each unit down */
  guint *facets; /* those that it may be painted on */
  guint facet_count;
} MienFaceDecal;

MienFaceDecal mien_face_decal_new(const MienRenderMesh *mesh, const MienAnatomy *anatomy);
void mien_face_decal_clear(MienFaceDecal *decal);

/* A box around the eyes and the mouth, after the head's transform. */
MienBox mien_face_decal_bounds(const MienFaceDecal *decal, const MienAxes *head);

/* One frame of a posed body. */
typedef struct {
  const MienLookValues *values;
  const MienActFades *fades;
  MienMoment moment;
  const MienAxes *bones;
  MienAxes projection; /* from the bones' space to the view's pixels */
  MienAxes head;       /* its bone, and then that */
  MienMatrix to_scene;
  gboolean is_portrait;
} MienLowpolyFrame;

MienFeatures mien_face_decal_features(const MienFaceDecal *decal, const MienLowpolyFrame *frame);
/* It falls to 0 as the head turns away. */
double mien_face_decal_opacity(const MienAxes *head);

/* Draws the face, clipped to the visible part of the head. */
void mien_face_decal_draw(const MienFaceDecal *decal, const MienLowpolyFrame *frame,
                          MienVisibility *visibility, MienScene *scene);
