/* Features and hands as small bitmaps. Sampling would make two eyes unequal, or lose one. */
#pragma once

#include "face/features.h"
#include "face/nose.h"

#define MIEN_STAMP_SIDE 32

typedef enum {
  MIEN_STAMP_CLEAR,
  MIEN_STAMP_INK,
  MIEN_STAMP_WHITE, /* of an eye */
  MIEN_STAMP_PUPIL,
  MIEN_STAMP_GLINT,
  MIEN_STAMP_LID,
  MIEN_STAMP_HEART,
  MIEN_STAMP_STAR,
  MIEN_STAMP_TONGUE,
  MIEN_STAMP_CREASE, /* between fingers */
  MIEN_STAMP_INK_COUNT,
} MienStampInk;

typedef struct {
  int width, height;
  guint8 cells[MIEN_STAMP_SIDE][MIEN_STAMP_SIDE]; /* MienStampInk, by row */
} MienStamp;

/* `unit` is the cells in an eye radius. None of these is ever empty. */

/* An open eye keeps the rows that its lids cut, so that it stays where it is as they move. */
MienStamp mien_stamp_eye(const MienFeatures *features, const MienEye *eye, int side, double unit);
MienStamp mien_stamp_brow(const MienEye *eye, int side, double unit);
/* Its width is even or odd as `parity` is, so that it can be centred between the eyes. */
MienStamp mien_stamp_mouth(const MienFaceValues *values, double unit, int parity);
MienStamp mien_stamp_nose(const MienNose *nose, double unit);
MienStamp mien_stamp_oval(double width, double height);
/* A hand of a length in cells, with its fingers the nearest way to an angle clockwise from up. */
MienStamp mien_stamp_hand(double length, gboolean is_open, int side, double degrees);

static inline MienStampInk
mien_stamp_get(const MienStamp *stamp, int x, int y)
{
  return x >= 0 && y >= 0 && x < stamp->width && y < stamp->height ? stamp->cells[y][x]
                                                                   : MIEN_STAMP_CLEAR;
}
