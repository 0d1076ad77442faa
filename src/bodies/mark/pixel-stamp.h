/* Features as small bitmaps. Sampling would make two eyes unequal, or lose one. */
#pragma once

#include "face/eye.h"
#include "face/mouth.h"
#include "face/nose.h"

#define MIEN_STAMP_SIDE 32

typedef struct {
  int width, height;
  guint32 rows[MIEN_STAMP_SIDE]; /* bit x of each is column x */
} MienStamp;

/* `unit` is the cells in an eye radius. None of these is ever empty. */

/* A right eye; the left is its mirror image. */
MienStamp mien_stamp_eye(const MienEye *eye, double unit);
/* Its width is even or odd as `parity` is, so that it can be centred between the eyes. */
MienStamp mien_stamp_mouth(const MienLips *lips, double unit, int parity);
MienStamp mien_stamp_nose(const MienNose *nose, double unit);
MienStamp mien_stamp_box(double width, double height);

MienStamp mien_stamp_mirror(const MienStamp *stamp);

static inline gboolean
mien_stamp_has(const MienStamp *stamp, int x, int y)
{
  return (stamp->rows[y] >> x & 1) != 0;
}
