/* Lays a face out in whole cells. Its eyes match each other, are never lost and never touch. */
#pragma once

#include "bodies/mark/pixel-grid.h"
#include "bodies/mark/pixel-stamp.h"
#include "face/features.h"

typedef struct {
  MienStamp stamp;
  int x, y; /* of its top left cell */
} MienPlacedStamp;

typedef struct {
  MienPixelGrid *grid;
  const MienFeatures *features;
  MienFacePlan plan;
  guint32 colors[MIEN_STAMP_INK_COUNT];
  double unit;  /* cells in an eye radius */
  double share; /* of its distance from the middle of the face that each feature keeps */
  MienPlacedStamp eyes[2];
  MienMatrix lenses[3]; /* the anchors of the left eye, the right eye and the bridge */
} MienPixelFace;

/* Puts a face on the body in a grid. The features' scene is that grid, `unit` is the most cells in
 * an eye radius, and `roll` is the degrees of a roll that the body does not show. */
void mien_pixel_face_stamp(MienPixelFace *face, MienPixelGrid *grid, const MienFeatures *features,
                           double unit, double roll);
/* Puts the eyes back over what has been drawn since. */
void mien_pixel_face_press_eyes(const MienPixelFace *face);
