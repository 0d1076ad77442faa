/* Draws one eye: its white or its ink, and its pupil, lid, lashes and brow. */
#pragma once

#include "face/features.h"

/* Where a face's ink goes. */
typedef struct {
  const MienFeatures *features;
  MienFacePlan plan;
  MienScene *scene;
  gboolean erases; /* the ink cuts holes, and nothing else is drawn */
  double opacity;
} MienFacePainter;

void mien_face_paint(const MienFacePainter *painter, const MienPath *path,
                     const MienMatrix *to_scene, MienColor color, double pen, gboolean filled);

void mien_eye_draw(const MienFacePainter *painter, int side);

/* From an eye's centre up to the middle of its brow. */
double mien_eye_brow_height(const MienLayout *layout, const MienEye *eye);
/* The map to the body from eye radii round a point of the plate, with x outwards on that side. */
MienMatrix mien_plate_side_frame(const MienPlate *plate, MienPoint centre, int side);
