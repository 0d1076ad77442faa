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

/* How far a family has each of these, from 0 to 1. All of it blends. */
typedef struct {
  double mouth; /* without one, a mouth shows only while it talks */
  double nose, brows, blush, snout;
  double colors;  /* of tongue, teeth and signs; without them, the features can be holes */
  double strokes; /* its eyes are drawn with the pen, which follows the line weight */
} MienFamilyParts;

typedef struct {
  const char *name;
  char **lineage;  /* the folded names that poses know it by: its own, and those that it is like */
  double presence; /* 0 for no face at all, or 1 */
  MienFamilyParts has;
  MienLayout layout;
  double styled;       /* 0 to 1: how far an eye style changes its eyes */
  gboolean acts_fully; /* with hands and props, unless the look says */
} MienFamily;

typedef struct {
  const char *name;
  double width, height, spacing; /* of the family's */
  double square, pupil, lash;
  double lid, slope; /* at rest */
} MienEyeStyle;

/* The first of each is the default. */
extern MienTable mien_families_table;
extern MienTable mien_eye_styles_table;

/* The first built-in family that has a nose, and the first that has no mouth. */
const MienFamily *mien_family_with_nose(void);
const MienFamily *mien_family_of_eyes_alone(void);

MienLayout mien_layout_new(const MienFamily *family, const MienEyeStyle *style);
