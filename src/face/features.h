/* Lays out the eyes, nose, mouth and blush of the three faces, and of any blend of them. */
#pragma once

#include "face/eye.h"
#include "face/mouth.h"
#include "motion/crossfade.h"
#include "scene/scene.h"

/* The parameters of a face. The first are Live2D's standard ones, which modify its own. */
typedef struct {
  double turn, tilt, roll;
  double gaze_x, gaze_y;
  double eye_open[2], eye_smile[2];
  double eye_form;
  double brow_y[2], brow_angle[2];
  double mouth_form, mouth_open;
  double cheek;

  double cute_blend, line_blend; /* the eyes face is what is left of 1 */
  double line_weight;
  MienEye eyes[2];
  MienLips lips;
} MienFaceValues;

/* One frame of a face on a body. */
typedef struct {
  const MienFaceValues *values;
  MienPlate plate;
  double snout_height; /* in eye radii: the mouth makes room for it */
  double least_pen;    /* a pixel */
  gboolean shows_brows, shows_nose;
  const MienCrossfade *noses;
  double age;
  MienMatrix to_scene;
} MienFeatures;

/* The features of one frame, and where on the plate they are, in eye radii. */
typedef struct {
  MienEye eyes[2]; /* sized for the face, and blinked */
  MienPoint eye_centres[2];
  double brow_lifts[2];
  MienPoint cheeks[2];
  MienPoint nose, mouth;
  MienLips lips;
  double pen; /* in the body's units */
} MienAnchors;

MienAnchors mien_features_anchors(const MienFeatures *features);

/* An eye, but for its blink, and the mouth, with the standard parameters applied. */
MienEye mien_face_eye(const MienFaceValues *values, int side);
MienLips mien_face_lips(const MienFaceValues *values);

/* mien_scene_draw() for paint, or mien_scene_erase() for holes. */
typedef void (*MienDrawFunc)(MienScene *scene, MienPathView path, const MienMatrix *matrix,
                             MienStyle style);

void mien_features_draw(const MienFeatures *features, MienScene *scene, MienDrawFunc draw,
                        MienPaint paint, double opacity);
void mien_features_draw_blush(const MienFeatures *features, MienScene *scene, MienPaint paint);

/* The map from eye radii round the middle of a snout to the body. */
MienMatrix mien_features_snout_frame(const MienFeatures *features);
