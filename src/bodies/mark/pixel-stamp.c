#include "bodies/mark/pixel-stamp.h"

#include <stdlib.h>

/* The fewest cells in an eye radius that leave room for an eye three cells wide, and for a pupil.
 */
#define LEAST_UNIT_FOR_FORMS 1.1
#define LEAST_UNIT_FOR_PUPILS 1.5
/* From here on, an eye is a line. */
#define SHUT 0.7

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
set(MienStamp *stamp, int x, int y, MienStampInk ink)
{
  if (x < 0 || y < 0 || x >= MIEN_STAMP_SIDE || y >= MIEN_STAMP_SIDE)
    return;
  stamp->cells[y][x] = (guint8)ink;
  stamp->width = MAX(stamp->width, x + 1);
  stamp->height = MAX(stamp->height, y + 1);
}

static void
set_column(MienStamp *stamp, int x, int top, int bottom, MienStampInk ink)
{
  for (int y = top; y <= bottom; y++)
    set(stamp, x, y, ink);
}

/* Swaps x and y first, and then turns either round. */
static MienStamp
reflect(const MienStamp *stamp, gboolean swaps, gboolean flips_x, gboolean flips_y)
{
  MienStamp result = { .width = swaps ? stamp->height : stamp->width,
                       .height = swaps ? stamp->width : stamp->height };

  for (int y = 0; y < result.height; y++) {
    for (int x = 0; x < result.width; x++)
      result.cells[flips_y ? result.height - 1 - y : y][flips_x ? result.width - 1 - x : x] =
          swaps ? stamp->cells[x][y] : stamp->cells[y][x];
  }
  return result;
}

/* Stamps are drawn for the right side. */
static MienStamp
for_side(MienStamp stamp, int side)
{
  return side == MIEN_RIGHT ? stamp : reflect(&stamp, FALSE, TRUE, FALSE);
}

/* Paints a smaller stamp in an ink, on the cells that have something already. */
static void
inlay(MienStamp *stamp, const MienStamp *part, int left, int top, MienStampInk ink)
{
  for (int y = 0; y < part->height; y++) {
    for (int x = 0; x < part->width; x++) {
      if (part->cells[y][x] && mien_stamp_get(stamp, left + x, top + y))
        set(stamp, left + x, top + y, ink);
    }
  }
}

/* Under four cells it keeps its corners, or it would be a cross. */
static MienStamp
rounded(int width, int height, double square)
{
  double power = MIN(width, height) < 4 ? 99 : mien_lerp(2.1, 4, square);
  MienStamp stamp = { 0 };
  double across[MIEN_STAMP_SIDE];

  for (int x = 0; x < MIN(width, MIEN_STAMP_SIDE); x++)
    across[x] = pow(fabs((2.0 * x + 1) / width - 1), power);
  for (int y = 0; y < height; y++) {
    double down = pow(fabs((2.0 * y + 1) / height - 1), power);

    for (int x = 0; x < MIN(width, MIEN_STAMP_SIDE); x++) {
      if (across[x] + down <= 1)
        set(&stamp, x, y, MIEN_STAMP_INK);
    }
  }
  return stamp;
}

MienStamp
mien_stamp_oval(double width, double height)
{
  return rounded(cells(width, 1), cells(height, 1), 0);
}

/* Eyes. */

static MienStamp
heart(double size)
{
  int width = cells_of_parity(size, 3, 1);
  int reach = width / 2;
  int lobe = (reach + 1) / 3;
  MienStamp stamp = { 0 };

  for (int x = -reach; x <= reach; x++) {
    int top = width == 3 ? x == 0 : MAX(MAX(lobe - abs(x), lobe - (reach - abs(x))), 0);

    set_column(&stamp, reach + x, top, width - 1 - abs(x) - (width > 5), MIEN_STAMP_INK);
  }
  return stamp;
}

static MienStamp
star(double size)
{
  int reach = cells_of_parity(size, 3, 1) / 2;
  MienStamp stamp = { 0 };

  for (int y = -reach; y <= reach; y++) {
    for (int x = -reach; x <= reach; x++) {
      if (x == 0 || y == 0 ||
          sqrt(abs(x)) + sqrt(abs(y)) <= 1.42 * sqrt(reach) - 0.06 * (reach - 2))
        set(&stamp, reach + x, reach + y, MIEN_STAMP_INK);
    }
  }
  return stamp;
}

static MienStamp
cross(double size)
{
  int side = cells(size, 3);
  MienStamp stamp = { 0 };

  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++) {
      if (MIN(abs(x - y), abs(side - 1 - x - y)) <= side / 8)
        set(&stamp, x, y, MIEN_STAMP_INK);
    }
  }
  return stamp;
}

/* A line that rises to its middle, or with a negative `rise` sags. */
static MienStamp
arch(int width, int rise, gboolean is_pointed, int pen)
{
  MienStamp stamp = { 0 };

  /* From the middle outwards, each column reaches back to the last, so the arch has no gaps. */
  for (int x = width / 2, last = 0; x < width; x++) {
    double out = width > 2 ? 2.0 * x / (width - 1) - 1 : 0;
    int drop = (int)round(abs(rise) * (is_pointed ? out : out * out * out));
    int from = MIN(last + 1, drop);
    int top = rise > 0 ? from : -rise - drop;

    set_column(&stamp, x, top, top + drop - from + pen - 1, MIEN_STAMP_INK);
    set_column(&stamp, width - 1 - x, top, top + drop - from + pen - 1, MIEN_STAMP_INK);
    last = drop;
  }
  return stamp;
}

static MienStamp
shut_eye(const MienEye *eye, double length, int pen)
{
  gboolean is_pointed = eye->peak > 0.5;
  int width = is_pointed ? cells_of_parity(length, 3, 1) : cells(length, 3);
  int rise = is_pointed ? width / 2 : cells(fabs(eye->bow) * width / 3, fabs(eye->bow) > 0.2);
  MienStamp stamp = arch(width, eye->bow > 0 ? rise : -rise, is_pointed, pen);

  return fabs(eye->angle) > 45 ? reflect(&stamp, TRUE, eye->angle < 0, FALSE) : stamp;
}

/* How far a pupil is from the near edge of its eye, for a gaze from -1 to 1. */
static int
place_pupil(int room, double gaze)
{
  return (int)round(room / 2.0 * (1 + mien_clamp(1.25 * gaze, -1, 1)));
}

static void
draw_pupil(MienStamp *stamp, const MienFaceValues *values, const MienEye *eye, int side, int lid)
{
  double outwards = side == MIEN_RIGHT ? 1 : -1;
  double share =
      (stamp->width > 5 ? 0.96 : 0.82) * values->layout.pupil * eye->pupil / fmax(eye->size, 1);
  int width = MIN(cells(share * stamp->width - 0.01, 1), stamp->width - 1);
  int height = MIN(cells(share * stamp->height, width), stamp->height - 1);
  MienStamp pupil = rounded(width, height, values->layout.square);
  /* Where it cannot be in the middle, it rests inwards and down. */
  int x = place_pupil(stamp->width - width, outwards * values->gaze_x - 0.05);
  int y = MAX(place_pupil(stamp->height - height, 0.05 - values->gaze_y), lid - height / 2);

  inlay(stamp, &pupil, x, y, MIEN_STAMP_PUPIL);
  if (width >= 4 && height >= 4) {
    MienStamp glint = mien_stamp_oval(0.3 * width, 0.3 * width);
    int inset = cells(0.16 * width, 1);

    inlay(stamp, &glint, side == MIEN_RIGHT ? x + inset : x + width - inset - glint.width,
          MAX(y, lid) + inset, MIEN_STAMP_GLINT);
  }
}

/* The rows that the upper lid takes from a column. A slope is never lost to rounding. */
static int
lid_at(const MienEye *eye, double lid, int x, int width, int height)
{
  double fall = fabs(eye->slope) < 0.22 ? 0 : fmax(fabs(eye->slope) * (width - 1), 1);
  double along = width > 1 ? (double)x / (width - 1) : 0.5;

  return cells(fmax(lid * height, fall / 2) + fall * (eye->slope > 0 ? 0.5 - along : along - 0.5),
               0);
}

static void
cut_lids(MienStamp *stamp, const MienEye *eye, double lid, MienStampInk lid_ink, gboolean has_lash)
{
  int bottom = stamp->height - 1 - (stamp->height > 3 ? cells(eye->cheek * stamp->height, 0) : 0);
  int lowest = MAX(MIN(bottom - 1, stamp->height - 2), 0);

  for (int x = 0; x < stamp->width; x++) {
    int top = MIN(lid_at(eye, lid, x, stamp->width, stamp->height), lowest);
    gboolean wants_lash = has_lash;

    for (int y = 0; y < stamp->height; y++) {
      guint8 *cell = &stamp->cells[y][x];

      if (*cell && (y < top || y > bottom)) {
        *cell = (guint8)(y < top ? lid_ink : MIEN_STAMP_CLEAR);
      } else if (*cell && wants_lash) {
        *cell = MIEN_STAMP_INK;
        wants_lash = FALSE;
      }
    }
  }
}

static MienStamp
in_ink(MienStamp stamp, MienStampInk ink)
{
  MienStamp whole = stamp;

  inlay(&stamp, &whole, 0, 0, ink);
  return stamp;
}

static MienStamp
cute_eye(const MienFeatures *features, const MienEye *eye, int side, double unit)
{
  const MienLayout *layout = &features->values->layout;
  double across = 1.95 * layout->eye_width * eye->size * unit;
  /* At five cells, the pupil would be a square. */
  int width = across > 4 && across < 6 ? cells_of_parity(across + 0.2, 4, 0) : cells(across, 3);
  int height = MIN(cells(1.95 * layout->eye_height * eye->size * unit, 3), (3 * width - 1) / 2);
  double lid = mien_lerp(eye->lid, 0.8, eye->shut);
  gboolean is_pale = features->inks->eye_rim > 0.5;

  if (eye->star > 0.5)
    return in_ink(star(1.1 * across), is_pale ? MIEN_STAMP_INK : MIEN_STAMP_STAR);
  if (eye->heart > 0.5) {
    MienStamp form = heart(0.75 * across);
    MienStamp white = in_ink(rounded(form.width + 2, form.height + 2, 0), MIEN_STAMP_WHITE);

    inlay(&white, &form, 1, 1, MIEN_STAMP_HEART);
    return white;
  }

  MienStamp stamp =
      in_ink(rounded(width, height, 2 * layout->square * layout->square), MIEN_STAMP_WHITE);
  draw_pupil(&stamp, features->values, eye, side, cells(lid * height, 0));
  /* On a pale body, only a line can show where a lid is. */
  cut_lids(&stamp, eye, lid, eye->heavy > 0.5 ? MIEN_STAMP_LID : MIEN_STAMP_CLEAR,
           is_pale && height > 4 && lid > 0.2);
  return stamp;
}

/* A lid of the line face is a stroke of the pen across the dot. */
static MienStamp
lidded_dot(const MienEye *eye, int width, int height, int pen)
{
  int span = width + 2 * pen;
  int fall = MAX(lid_at(eye, 0, 0, span, 0), lid_at(eye, 0, span - 1, span, 0));
  int bottom = MAX(fall + 1, cells(height * (1.2 - eye->lid), pen + 1) - 1);
  MienStamp stamp = { 0 };

  for (int x = 0; x < span; x++) {
    int top = lid_at(eye, 0, x, span, 0);

    set_column(&stamp, x, top, x >= pen && x < pen + width ? bottom : top + pen - 1,
               MIEN_STAMP_INK);
  }
  return stamp;
}

static MienStamp
plain_eye(const MienFaceValues *values, const MienEye *eye, double unit)
{
  gboolean has_strokes = values->has.strokes > 0.5;
  gboolean is_tiny = unit < LEAST_UNIT_FOR_PUPILS;
  double scale = (is_tiny ? 1 : has_strokes ? 1.8 : 1.7) * eye->size * unit;
  int width = cells(values->layout.eye_width * scale, is_tiny ? 1 : 2);
  /* A square eye stares. */
  int height = cells(values->layout.eye_height * scale, width + 1);
  MienStamp stamp = rounded(width, height, values->layout.square / 2);

  if (has_strokes && eye->lid > 0.12 && !is_tiny)
    return lidded_dot(eye, width, height, cells(values->layout.pen * unit, 1));
  cut_lids(&stamp, eye, mien_lerp(eye->lid, 0.8, eye->shut), MIEN_STAMP_CLEAR, FALSE);
  return stamp;
}

static MienStamp
right_eye(const MienFeatures *features, const MienEye *eye, int side, double unit)
{
  const MienFaceValues *values = features->values;
  double length = mien_lerp(1.9, 1.6, values->has.strokes) * unit;
  int pen = cells(values->layout.shut_pen * unit, 1);

  if (unit < LEAST_UNIT_FOR_FORMS)
    return mien_stamp_oval(1, 2 * (1 - eye->shut) * unit);
  if (eye->cross > 0.5)
    return cross(length);
  if (eye->shut > SHUT)
    return shut_eye(eye, length, pen);
  if (values->layout.pupil > 0.25 && unit >= LEAST_UNIT_FOR_PUPILS)
    return cute_eye(features, eye, side, unit);
  if (eye->heart > 0.5 || eye->star > 0.5)
    return eye->heart > 0.5 ? heart(1.1 * length) : star(1.2 * length);
  return plain_eye(values, eye, unit);
}

MienStamp
mien_stamp_eye(const MienFeatures *features, const MienEye *eye, int side, double unit)
{
  return for_side(right_eye(features, eye, side, unit), side);
}

MienStamp
mien_stamp_brow(const MienEye *eye, int side, double unit)
{
  int width = cells(1.1 * unit, 3);
  int fall = fabs(eye->brow_angle) < 12 ? 0 : cells(fabs(eye->brow_angle) / 75 * width, 1);
  MienStamp stamp = { 0 };

  for (int x = 0; x < width; x++) {
    int along = eye->brow_angle > 0 ? width - 1 - x : x;
    int top = cells((double)fall * along / (width - 1) - 0.01, 0);

    set_column(&stamp, x, top, top + cells(0.3 * unit, 1) - 1, MIEN_STAMP_INK);
  }
  return for_side(stamp, side);
}

/* Mouths. */

/* Two smiles side by side, as in "ω". */
static MienStamp
cat_mouth(int width, int pen)
{
  MienStamp lobe = arch((width + 1) / 2, -cells(width / 8.0, 1), FALSE, pen);
  MienStamp stamp = lobe;

  for (int y = 0; y < lobe.height; y++) {
    for (int x = 0; x < lobe.width; x++)
      set(&stamp, width - 1 - x, y, lobe.cells[y][x]);
  }
  return stamp;
}

static MienStamp
wavy_mouth(int width, int pen)
{
  int run = cells(width / 4.0, 2);
  MienStamp stamp = { 0 };

  for (int x = 0; x < width; x++) {
    int top = (x + (run + 1) / 2) / run % 2 ? 0 : MAX(pen - 1, 1);

    set_column(&stamp, x, top, top + pen - 1, MIEN_STAMP_INK);
  }
  return stamp;
}

/* A smile is the lower half of an oval, and a frown the upper. */
static MienStamp
open_mouth(int width, int height, double bend, gboolean has_tongue)
{
  MienStamp stamp = rounded(width, height, 0);

  if (fabs(bend) > 0.15 && width > 2) {
    stamp = (MienStamp){ 0 };
    for (int x = 0; x < width; x++) {
      double out = (2.0 * x + 1) / width - 1;

      set_column(&stamp, x, 0, cells(height * sqrt(1 - out * out) - 0.2, 1) - 1, MIEN_STAMP_INK);
    }
    stamp = reflect(&stamp, FALSE, FALSE, bend < 0);
  }
  if (has_tongue && bend > 0.15 && width >= 4 && height >= 4) {
    MienStamp tongue = rounded(cells_of_parity(0.45 * width, 2, width & 1), (height - 1) / 2, 0);

    inlay(&stamp, &tongue, (width - tongue.width) / 2, height - tongue.height - 1,
          MIEN_STAMP_TONGUE);
  }
  return stamp;
}

/* A tooth, or the tip of a tongue. */
static void
add_tab(MienStamp *stamp, double unit, MienStampInk ink)
{
  int width = cells_of_parity(0.6 * unit, 1, stamp->width & 1);
  int top = stamp->height;

  for (int x = 0; x < width && width < stamp->width; x++)
    set_column(stamp, (stamp->width - width) / 2 + x, top, top + cells(0.4 * unit, 1) - 1, ink);
}

MienStamp
mien_stamp_mouth(const MienFaceValues *values, double unit, int parity)
{
  MienLips lips = mien_face_lips(values);
  const MienMouth *mouth = &lips.mouth;
  gboolean has_colors = values->has.colors > 0.5;
  double scale = values->layout.mouth_unit * unit;
  int pen = cells(values->layout.pen * unit, 1);
  double length = 2 * mouth->width * scale + 0.4 * unit;
  gboolean has_forms = unit >= LEAST_UNIT_FOR_FORMS;

  if (mouth->open > 0.45 && has_forms)
    return open_mouth(cells_of_parity(length, 2, parity),
                      cells((mouth->open + fabs(mouth->bend) / 2) * scale + 0.3 * unit, 2),
                      mouth->bend, has_colors);
  if (lips.cat > 0.5 && length > 4)
    return cat_mouth(cells_of_parity(length, 5, parity), pen);
  if (fabs(mouth->wave) > fmax(0.15, 0.6 * fabs(mouth->bend)) && has_forms)
    return wavy_mouth(cells_of_parity(length, unit < 2 ? 4 : 5, parity), pen);

  /* A curve of under a cell would vanish, and with it the difference of a smile from a frown. */
  int rise = fabs(mouth->bend) > 0.25 && has_forms ? cells(0.8 * fabs(mouth->bend) * scale, 1) : 0;
  MienStamp stamp = arch(cells_of_parity(length, rise > 0 ? 3 : 1, parity),
                         mouth->bend > 0 ? -rise : rise, FALSE, pen);

  if (lips.tongue > 0.5 && unit >= 2)
    add_tab(&stamp, unit, has_colors ? MIEN_STAMP_TONGUE : MIEN_STAMP_INK);
  else if (lips.tooth > 0.5 && unit >= 3)
    add_tab(&stamp, unit, MIEN_STAMP_INK);
  return stamp;
}

MienStamp
mien_stamp_nose(const MienNose *nose, double unit)
{
  MienBox box = MIEN_BOX_EMPTY;
  MienStamp stamp = { 0 };

  for (int i = 0; i < MIEN_NOSE_POINTS; i++)
    mien_box_add(&box, nose->points[i], 0);

  int pen = cells(0.3 * unit, 1);
  double across = cells((box.right - box.left) * unit * 0.55, 1) / (box.right - box.left);
  double down = cells((box.bottom - box.top) * unit * 0.42, 1) / (box.bottom - box.top);
  for (int step = 0; step <= 4 * (MIEN_NOSE_POINTS - 1); step++) {
    int from = MIN(step / 4, MIEN_NOSE_POINTS - 2);
    MienPoint point =
        mien_point_lerp(nose->points[from], nose->points[from + 1], step / 4.0 - from);
    int x = cells((point.x - box.left) * across, 0);
    int y = cells((point.y - box.top) * down, 0);

    for (int i = 0; i < pen; i++)
      set_column(&stamp, x + i, y, y + pen - 1, MIEN_STAMP_INK);
  }
  return stamp;
}

/* Hands. */

/* A mitten with its thumb on the left. Gaps between the fingers would make it a fork, so it has
 * creases where there is room. */
static MienStamp
open_hand(double length)
{
  int width = length < 7 ? 4 : cells_of_parity(0.64 * length, 5, 1);
  int height = cells(0.86 * length, 4);
  int thumb = width > 4 ? 2 : 1;
  MienStamp palm = rounded(width, height, 0);
  MienStamp stamp = { 0 };

  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      gboolean is_crease =
          width > 4 && y < height / 2 && (x == width / 3 || x == width - 1 - width / 3);

      if (palm.cells[y][x])
        set(&stamp, thumb + x, y, is_crease ? MIEN_STAMP_CREASE : MIEN_STAMP_INK);
    }
  }
  for (int x = 0; x < thumb; x++)
    set_column(&stamp, x, height / 2 - (thumb > 1) + x, height / 2 + x, MIEN_STAMP_INK);
  return stamp;
}

MienStamp
mien_stamp_hand(double length, gboolean is_open, int side, double degrees)
{
  if (!is_open || length < 4.6)
    return mien_stamp_oval(0.8 * length, 0.8 * length);

  MienStamp hand = open_hand(length);
  if (fabs(degrees) > 60 && fabs(degrees) < 120)
    return reflect(&hand, TRUE, degrees > 0, FALSE);
  return reflect(&hand, FALSE, side == MIEN_LEFT, fabs(degrees) >= 120);
}
