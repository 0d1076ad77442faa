/* Lays out and draws the eyes, nose, mouth, blush and signs of any face, or any blend of faces. */
#pragma once

#include "face/optics.h"
#include "face/values.h"
#include "motion/crossfade.h"
#include "motion/life.h"

/* One frame of a face on a body. */
typedef struct {
  const MienFaceValues *values;
  const MienInks *inks;
  MienPlate plate;
  /* The features stay within the first, and brows within the second. Both are NULL for a body that
   * hides what leaves it. */
  const MienRim *room, *rim;
  double margin;       /* what they keep clear of those, beside their own */
  double snout_height; /* in eye radii: the mouth makes room for it */
  double pixel;        /* in the body's units */
  MienOptics optics;
  const MienCrossfade *noses, *signs;
  MienMoment moment;
  MienMatrix to_scene;
} MienFeatures;

/* The features of one frame, and where on the plate they are. Lengths are in eye radii. */
typedef struct {
  MienEye eyes[2]; /* with the standard parameters applied */
  MienPoint eye_centres[2];
  MienPoint cheeks[2];
  MienPoint nose, mouth;
  MienLips lips;
  double pen, shut_pen;
  double pixel;
} MienFacePlan;

MienFacePlan mien_features_plan(const MienFeatures *features);

/* An eye and the mouth, with the standard parameters applied. */
MienEye mien_face_eye(const MienFaceValues *values, int side);
MienLips mien_face_lips(const MienFaceValues *values);

/* Shrinks the plate as far as the eyes need to stay in their room. */
void mien_features_fit(MienFeatures *features);

/* Draws the features in their ink, or with `erases` cuts them out of the open group. */
void mien_features_draw(const MienFeatures *features, MienScene *scene, gboolean erases,
                        double opacity);
void mien_features_draw_blush(const MienFeatures *features, MienScene *scene);

/* The map from the units of art at one of the plate's anchors to the body. */
MienMatrix mien_features_anchor(const MienFeatures *features, MienAnchor anchor);
/* The map from eye radii round the middle of a snout to the body. */
MienMatrix mien_features_snout_frame(const MienFeatures *features);

/* How many periods of some art have passed, since it came in. */
static inline double
mien_art_periods(MienShare share, const MienMoment *moment)
{
  const MienArt *art = share.item;

  return art->period > 0
             ? mien_moment_cycles(moment, moment->is_staged ? moment->age : share.age, art->period)
             : 0;
}
