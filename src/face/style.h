/* How a face is laid out and drawn: by its family and its eye style, from faces/styles.json. */
#pragma once

#include "base/data.h"

/* Lengths are in eye radii. All of it blends. */
typedef struct {
  double eye_width, eye_height; /* from the centre to the edge */
  double eye_x, eye_y;
  double square; /* 0 to 1 */
  double pupil;  /* of the eye's width, or 0 for none */
  double lash;   /* 0 to 1 */
  double mouth_y;
  double mouth_unit; /* the length of 1 in a mouth's numbers */
  double pen, shut_pen;
  double small_pen;    /* the least, in pixels, at small sizes */
  double small_growth; /* what the face gains there */
} MienLayout;

typedef struct {
  const char *name;
  double width, height, spacing; /* of the family's */
  double square, pupil, lash;
  double lid, slope; /* at rest */
} MienEyeStyle;

extern MienTable mien_eye_styles_table;

MienLayout mien_layout_new(const char *family, const MienEyeStyle *style);
