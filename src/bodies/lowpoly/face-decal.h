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

typedef struct {
  const MienLookValues *values;
  const MienActFades *fades;
  MienMoment moment;
  MienAxes head; /* to the view's pixels */
  MienMatrix to_scene;
} MienFaceDecalFrame;

/* Draws the face, clipped to the visible part of the head. */
void mien_face_decal_draw(const MienFaceDecal *decal, const MienFaceDecalFrame *frame,
                          MienVisibility *visibility, MienScene *scene);
