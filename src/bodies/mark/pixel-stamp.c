#include "bodies/mark/pixel-stamp.h"

#include <stdlib.h>

/* With fewer cells than this in an eye radius, there is no room for an eye three cells wide. */
#define LEAST_UNIT_FOR_FORMS 0.62
#define LEAST_UNIT_FOR_CURVES 0.75
#define PEN 0.62

static int
cells(double length, int least)
{
  return (int)mien_clamp(round(length), least, MIEN_STAMP_SIDE - 1);
}

static int
cells_of_parity(double length, int least, int parity)
{
  int count =
      2 * (int)round((mien_clamp(length, least, MIEN_STAMP_SIDE - 2) - parity) / 2) + parity;

  return count < least ? count + 2 : count;
}

static void
set(MienStamp *stamp, int x, int y)
{
  if (x < 0 || y < 0 || x >= MIEN_STAMP_SIDE || y >= MIEN_STAMP_SIDE)
    return;
  stamp->rows[y] |= 1U << x;
  stamp->width = MAX(stamp->width, x + 1);
  stamp->height = MAX(stamp->height, y + 1);
}

static void
set_column(MienStamp *stamp, int x, int top, int bottom)
{
  for (int y = top; y <= bottom; y++)
    set(stamp, x, y);
}

MienStamp
mien_stamp_box(double width, double height)
{
  MienStamp stamp = { 0 };

  for (int x = 0; x < cells(width, 1); x++)
    set_column(&stamp, x, 0, cells(height, 1) - 1);
  return stamp;
}

MienStamp
mien_stamp_mirror(const MienStamp *stamp)
{
  MienStamp mirrored = { .width = stamp->width, .height = stamp->height };

  for (int y = 0; y < stamp->height; y++) {
    for (int x = 0; x < stamp->width; x++)
      mirrored.rows[y] |= (guint32)mien_stamp_has(stamp, x, y) << (stamp->width - 1 - x);
  }
  return mirrored;
}

static MienStamp
transpose(const MienStamp *stamp)
{
  MienStamp turned = { 0 };

  for (int y = 0; y < stamp->height; y++) {
    for (int x = 0; x < stamp->width; x++) {
      if (mien_stamp_has(stamp, x, y))
        set(&turned, y, x);
    }
  }
  return turned;
}

static MienStamp
open_eye(const MienEye *eye, double unit)
{
  /* Narrow, since a square eye stares. */
  int width = cells(1.7 * eye->size * unit, 1);
  int height = cells(2.6 * eye->size * (1 - eye->lid) * unit, 1);
  int corner = MIN(width, height) < 4 ? 0 : cells(MIN(width, height) / 4.0, 1);
  int slope = width > 1 && height > 1 ? cells(fabs(eye->slope) * width * 1.2, 0) : 0;
  MienStamp stamp = { 0 };

  for (int x = 0; x < width; x++) {
    int rounding = MAX(corner - MIN(x, width - 1 - x), 0);
    int along = eye->slope > 0 ? width - 1 - x : x;
    int top = eye->lid > 0.1 ? MIN(slope, height - 1) * along / MAX(width - 1, 1) : rounding;

    set_column(&stamp, x, top, MAX(height - 1 - rounding, top));
  }
  return stamp;
}

static MienStamp
arched_eye(const MienEye *eye, double unit)
{
  gboolean is_pointed = eye->peak > 0.5;
  int width = is_pointed ? cells_of_parity(3 * unit, 3, 1) : cells(3 * unit, 3);
  int rise = is_pointed ? width / 2 : cells(fabs(eye->bow) * width / 3, 1);
  int thickness = cells(PEN * unit, 1);
  MienStamp stamp = { 0 };

  /* From the middle outwards, each column reaches back to the last, so the arch has no gaps. */
  for (int x = width / 2, last = 0; x < width; x++) {
    double out = 2.0 * x / (width - 1) - 1;
    int drop = (int)round(rise * (is_pointed ? out : out * out * out));
    int from = MIN(last + 1, drop);
    int top = eye->bow > 0 ? from : rise - drop;

    set_column(&stamp, x, top, top + drop - from + thickness - 1);
    set_column(&stamp, width - 1 - x, top, top + drop - from + thickness - 1);
    last = drop;
  }
  return fabs(eye->angle) > 45 ? transpose(&stamp) : stamp;
}

static MienStamp
crossed_eye(const MienEye *eye, double unit, gboolean is_star)
{
  int reach = cells_of_parity((is_star ? 3.7 : 2.6) * unit, 3, 1) / 2;
  MienStamp stamp = { 0 };

  for (int y = -reach; y <= reach; y++) {
    for (int x = -reach; x <= reach; x++) {
      gboolean is_in_star = x == 0 || y == 0 || sqrt(abs(x)) + sqrt(abs(y)) <= 1.25 * sqrt(reach);

      if (is_star ? is_in_star : abs(abs(x) - abs(y)) <= reach / 4)
        set(&stamp, reach + x, reach + y);
    }
  }
  return stamp;
}

MienStamp
mien_stamp_eye(const MienEye *eye, double unit)
{
  if (unit < LEAST_UNIT_FOR_FORMS)
    return mien_stamp_box(1, 2.6 * (1 - eye->shut) * unit);
  if (eye->star > 0.8 || eye->cross > 0.5)
    return crossed_eye(eye, unit, eye->star > 0.8);
  if (eye->shut > 0.5)
    return arched_eye(eye, unit);
  return open_eye(eye, unit);
}

/* A curve of under a cell would vanish, and with it the difference of a smile from a frown. */
static double
at_least_a_cell(double length)
{
  return fabs(length) < 0.25 ? 0 : copysign(fmax(fabs(length), 1), length);
}

static MienStamp
trim_top(MienStamp stamp)
{
  MienStamp trimmed = { .width = stamp.width };
  int top = 0;

  while (stamp.rows[top] == 0)
    top++;
  for (int y = top; y < stamp.height; y++)
    trimmed.rows[trimmed.height++] = stamp.rows[y];
  return trimmed;
}

MienStamp
mien_stamp_mouth(const MienLips *lips, double unit, int parity)
{
  const MienMouth *mouth = &lips->mouth;
  double bend = at_least_a_cell(mouth->bend * unit);
  double wave = fabs(mouth->wave) > 0.1 && lips->cat < 0.5 ? mouth->wave * unit : 0;
  double open = mouth->open > 0.3 ? fmax(mouth->open * unit, 1) : 0;
  gboolean is_curved = (bend != 0 || wave != 0) && unit >= LEAST_UNIT_FOR_CURVES;
  int width = cells_of_parity((2 * mouth->width + PEN) * unit, is_curved ? 3 : 1, parity);
  MienStamp stamp = { 0 };

  for (int x = 0; x < width; x++) {
    double u = width > 2 ? 2.0 * x / (width - 1) - 1 : 0;
    double lobe = lips->cat > 0.5 && width > 4 ? 2 * fabs(u) - 1 : u;
    double arch = 1 - lobe * lobe;
    double ripple = wave == 0 ? 0 : copysign(fmax(fabs(wave), 0.5), wave) * sin(0.9 * G_PI * u);
    double centre = MIEN_STAMP_SIDE / 2.0 + (is_curved ? bend * arch + ripple : 0);
    /* An open mouth has a level top, and its corners stay with it. */
    double top = open > 0 ? MIEN_STAMP_SIDE / 2.0 + fmin(bend, 0) * arch : centre;
    double bottom = open > 0 ? top + (open + fmax(bend, 0) / 2) * sqrt(0.08 + 0.92 * arch) : centre;

    set_column(&stamp, x, cells(top + 0.01, 0), cells(bottom + 0.01, 0) + cells(PEN * unit, 1) - 1);
  }
  return trim_top(stamp);
}

MienStamp
mien_stamp_nose(const MienNose *nose, double unit)
{
  MienBox box = MIEN_BOX_EMPTY;
  MienStamp stamp = { 0 };

  for (int i = 0; i < MIEN_NOSE_POINTS; i++)
    mien_box_add(&box, nose->points[i], 0);

  int thickness = cells(PEN * unit, 1);
  double across = cells((box.right - box.left) * unit, 1) / (box.right - box.left);
  double down = cells((box.bottom - box.top) * unit * 0.75, 1) / (box.bottom - box.top);
  for (int step = 0; step <= 4 * (MIEN_NOSE_POINTS - 1); step++) {
    int from = MIN(step / 4, MIEN_NOSE_POINTS - 2);
    MienPoint point =
        mien_point_lerp(nose->points[from], nose->points[from + 1], step / 4.0 - from);
    int x = cells((point.x - box.left) * across, 0);
    int y = cells((point.y - box.top) * down, 0);

    for (int i = 0; i < thickness; i++)
      set_column(&stamp, x + i, y, y + thickness - 1);
  }
  return stamp;
}
