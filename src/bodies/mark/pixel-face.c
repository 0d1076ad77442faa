#include "bodies/mark/pixel-face.h"

#include <stdlib.h>

/* The fewest cells in an eye radius that leave room for each of these. */
#define LEAST_UNIT_FOR_BLUSH 1.7
#define LEAST_UNIT_FOR_BROWS 2.0
#define LEAST_UNIT_FOR_SIGNS 1.7
#define LEAST_UNIT_FOR_A_NOSE 3.0
/* A sign of fewer cells is a blot, so a curl is left out and a fill grows. */
#define LEAST_CELLS_FOR_A_LINE 5.0
#define LEAST_CELLS_FOR_A_FILL 4.4
/* The steps in which a face that does not fit draws in, and gets smaller. */
#define RETREATS 4
#define SHRINKS 6
/* Of glasses, in the units of art. */
#define LENS_RADIUS 13.6

static gboolean
has_mouth(const MienFaceValues *values)
{
  return values->has.mouth > 0.5 || values->mouth_open > 0.2;
}

static MienPoint
locate(const MienPixelFace *face, MienPoint anchor)
{
  const MienPlate *plate = &face->features->plate;
  MienPoint point = mien_plate_project(plate, anchor.x, anchor.y);

  return mien_matrix_apply(&face->features->to_scene,
                           mien_point_lerp(plate->seat.centre, point, face->share));
}

/* The bias settles an exact half the same way wherever rounding errors fall. */
static int
nearest(double value)
{
  return (int)floor(value + 0.501);
}

static MienPlacedStamp
centre_on(MienStamp stamp, MienPoint centre)
{
  return (MienPlacedStamp){ stamp, nearest(centre.x - stamp.width / 2.0),
                            nearest(centre.y - stamp.height / 2.0) };
}

static MienPoint
centre_of(const MienPlacedStamp *placed)
{
  return mien_point(placed->x + placed->stamp.width / 2.0, placed->y + placed->stamp.height / 2.0);
}

/* Whether a cell is in a stamp, or touches one that is by a side or, with `corners`, at all. */
static gboolean
is_by(const MienPlacedStamp *placed, int x, int y, gboolean corners)
{
  for (int i = 0; i < 9; i++) {
    if ((corners || i % 2 || i == 4) &&
        mien_stamp_get(&placed->stamp, x - placed->x + i % 3 - 1, y - placed->y + i / 3 - 1))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_by_an_eye(const MienPixelFace *face, int x, int y)
{
  return is_by(&face->eyes[MIEN_LEFT], x, y, TRUE) || is_by(&face->eyes[MIEN_RIGHT], x, y, TRUE);
}

/* Whether there is body under a stamp, and a cell of it all round. */
static gboolean
is_on_body(const MienPixelGrid *grid, const MienPlacedStamp *placed)
{
  for (int y = placed->y - 1; y <= placed->y + placed->stamp.height; y++) {
    for (int x = placed->x - 1; x <= placed->x + placed->stamp.width; x++) {
      if (!mien_pixel_grid_get(grid, x, y) && is_by(placed, x, y, FALSE))
        return FALSE;
    }
  }
  return TRUE;
}

static gboolean
has_room(const MienPixelFace *face, const MienPlacedStamp *placed)
{
  for (int y = 0; y < placed->stamp.height; y++) {
    for (int x = 0; x < placed->stamp.width; x++) {
      if (placed->stamp.cells[y][x] && is_by_an_eye(face, placed->x + x, placed->y + y))
        return FALSE;
    }
  }
  return is_on_body(face->grid, placed);
}

/* `ink` is the color of MIEN_STAMP_INK. */
static void
press(const MienPixelFace *face, const MienPlacedStamp *placed, guint32 ink)
{
  for (int row = 0; row < placed->stamp.height; row++) {
    for (int column = 0; column < placed->stamp.width; column++) {
      MienStampInk cell = placed->stamp.cells[row][column];
      int x = placed->x + column;
      int y = placed->y + row;

      if (cell && mien_pixel_grid_get(face->grid, x, y))
        face->grid->cells[y][x] = cell == MIEN_STAMP_INK ? ink : face->colors[cell];
    }
  }
}

/* Presses a stamp at the nearest place that has room, within some cells. Returns whether it did. */
static gboolean
press_nearby(const MienPixelFace *face, MienPlacedStamp placed, int across, int down, guint32 ink)
{
  int x = placed.x;
  int y = placed.y;

  for (int distance = 0; distance <= across + down; distance++) {
    for (int dy = MIN(distance, down); dy >= -down; dy--) {
      for (int dx = -across; dx <= across; dx++) {
        placed.x = x + dx;
        placed.y = y + dy;
        if (abs(dx) + abs(dy) == distance && has_room(face, &placed)) {
          press(face, &placed, ink);
          return TRUE;
        }
      }
    }
  }
  return FALSE;
}

/* Eyes. */

/* The pair is placed as one, about its middle, so that it cannot round lopsided. */
static void
place_eyes(MienPixelFace *face, double roll)
{
  MienPlacedStamp *eyes = face->eyes;
  MienPoint from = locate(face, face->plan.eye_centres[MIEN_LEFT]);
  MienPoint to = locate(face, face->plan.eye_centres[MIEN_RIGHT]);
  MienPoint middle = mien_point_lerp(from, to, 0.5);
  gboolean is_upright = fabsf(to.x - from.x) >= fabsf(to.y - from.y);
  const MienStamp *left = &eyes[MIEN_LEFT].stamp;
  const MienStamp *right = &eyes[MIEN_RIGHT].stamp;
  double half_extent =
      is_upright ? (left->width + right->width) / 4.0 : (left->height + right->height) / 4.0;
  double half_apart = (is_upright ? to.x - from.x : to.y - from.y) / 2;

  /* The axis between them moves by whole cells, so that the gap and the mouth keep their width. */
  double axis = mien_snap_to_grid(is_upright ? middle.x : middle.y, face->grid->side);
  double offset = mien_fraction(axis);
  double half_gap = fmax(nearest(fabs(half_apart) - half_extent - offset) + offset, 1 - offset);
  int climb = (int)round(0.7 * (is_upright ? to.y - from.y : to.x - from.x) +
                         1.2 * half_apart * tan(mien_radians(fabs(roll) > 6 ? roll : 0)));

  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    MienPlacedStamp *eye = &eyes[side];
    gboolean is_after = (side == MIEN_RIGHT) == (half_apart >= 0);
    int extent = is_upright ? eye->stamp.width : eye->stamp.height;

    *eye = centre_on(eye->stamp, middle);
    *(is_upright ? &eye->x : &eye->y) =
        nearest(is_after ? axis + half_gap : axis - half_gap - extent);
    *(is_upright ? &eye->y : &eye->x) += side == MIEN_RIGHT ? climb - climb / 2 : -(climb / 2);
  }
}

static gboolean
are_eyes_on_body(const MienPixelFace *face)
{
  return is_on_body(face->grid, &face->eyes[MIEN_LEFT]) &&
         is_on_body(face->grid, &face->eyes[MIEN_RIGHT]);
}

/* Draws the face in, and makes it smaller, until there is body all round the eyes. */
static gboolean
fit_eyes(MienPixelFace *face, const MienFaceValues *values, double roll)
{
  MienEye eyes[2] = { mien_face_eye(values, MIEN_LEFT), mien_face_eye(values, MIEN_RIGHT) };
  double unit = face->unit;
  double share = face->share;

  mien_eyes_even_out(eyes);
  for (int shrink = 0; shrink <= SHRINKS; shrink++) {
    face->unit = shrink < SHRINKS ? unit * (1 - 0.1 * shrink) : 0;
    for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++)
      face->eyes[side].stamp = mien_stamp_eye(face->features, &eyes[side], side, face->unit);
    for (int retreat = 0; retreat < (shrink < SHRINKS ? RETREATS : 3 * RETREATS); retreat++) {
      face->share = share * (1 - retreat / (3.0 * RETREATS));
      place_eyes(face, roll);
      if (are_eyes_on_body(face))
        return TRUE;
    }
  }
  return FALSE;
}

/* A body of a few cells grows to hold its eyes. */
static void
grow_round_eyes(const MienPixelFace *face, guint32 color)
{
  MienPixelGrid *grid = face->grid;

  for (int y = 0; y < grid->side; y++) {
    for (int x = 0; x < grid->side; x++) {
      if (!grid->cells[y][x] && is_by_an_eye(face, x, y))
        grid->cells[y][x] = color;
    }
  }
}

/* A rim runs through the cells just outside an eye at rest. */
static void
place_lenses(MienPixelFace *face)
{
  const MienEye rest = { .size = 1, .pupil = 1 };
  MienStamp eye = mien_stamp_eye(face->features, &rest, MIEN_RIGHT, face->unit);
  MienPoint left = centre_of(&face->eyes[MIEN_LEFT]);
  MienPoint right = centre_of(&face->eyes[MIEN_RIGHT]);
  double margin = fmax(0.28 * face->unit, 0.7);
  double half_width = fmax(eye.width / 2.0 + margin, 1.2 * face->unit);
  double half_height = fmax(eye.height / 2.0 + margin, half_width);
  double half_bridge = fmax(mien_point_distance(left, right) / 2 - half_width, 0.5);
  MienPoint middle = mien_point_lerp(left, right, 0.5);

  face->lenses[0] =
      (MienMatrix){ -half_width / LENS_RADIUS, 0, 0, half_height / LENS_RADIUS, left.x, left.y };
  face->lenses[1] =
      (MienMatrix){ half_width / LENS_RADIUS, 0, 0, half_height / LENS_RADIUS, right.x, right.y };
  face->lenses[2] =
      (MienMatrix){ half_bridge / 10, 0, 0, half_height / LENS_RADIUS, middle.x, middle.y };
}

/* What lies round the eyes. */

static int
first_row(const MienStamp *stamp)
{
  for (int at = 0; at < stamp->width * stamp->height; at++) {
    if (stamp->cells[at / stamp->width][at % stamp->width])
      return at / stamp->width;
  }
  return 0;
}

/* Both or neither, since one brow would say something else. */
static void
press_brows(const MienPixelFace *face)
{
  MienPlacedStamp brows[2] = { 0 };

  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    const MienPlacedStamp *eye = &face->eyes[side];
    MienEye pose = mien_face_eye(face->features->values, side);
    MienPlacedStamp *brow = &brows[side];
    int gap = (int)fmax(round((0.3 + pose.brow_y) * face->unit), 1);

    /* A small face is clearer without the level ones, which say little. */
    if (pose.brow < 0.5 || (fabs(pose.brow_angle) < 12 && !face->features->optics.shows_detail))
      continue;
    brow->stamp = mien_stamp_brow(&pose, side, face->unit);
    brow->x = eye->x + (eye->stamp.width - brow->stamp.width + (side == MIEN_RIGHT)) / 2;
    brow->y = eye->y + first_row(&eye->stamp) - gap - brow->stamp.height;
    if (!has_room(face, brow))
      brow->y++;
    if (!has_room(face, brow))
      return;
  }
  press(face, &brows[MIEN_LEFT], face->colors[MIEN_STAMP_INK]);
  press(face, &brows[MIEN_RIGHT], face->colors[MIEN_STAMP_INK]);
}

static void
press_blush(const MienPixelFace *face)
{
  MienPlacedStamp cheeks[2];

  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    const MienPlacedStamp *eye = &face->eyes[side];
    MienPlacedStamp *cheek = &cheeks[side];
    gboolean is_right = eye->x > face->eyes[1 - side].x;

    cheek->stamp = mien_stamp_oval(fmax(face->unit, 2), 0.5 * face->unit);
    cheek->x = is_right ? eye->x + eye->stamp.width - (cheek->stamp.width + 1) / 2
                        : eye->x - cheek->stamp.width / 2;
    cheek->y = MAX(nearest(centre_of(eye).y + 1.3 * face->unit), eye->y + eye->stamp.height);
    if (!is_on_body(face->grid, cheek))
      return;
  }
  press(face, &cheeks[MIEN_LEFT], mien_color_pack(face->features->inks->blush));
  press(face, &cheeks[MIEN_RIGHT], mien_color_pack(face->features->inks->blush));
}

/* From the eyes as they were placed, so that the features move together. */
static MienPoint
locate_from_eyes(const MienPixelFace *face, MienPoint anchor)
{
  const MienPlacedStamp *left = &face->eyes[MIEN_LEFT];
  MienPoint eyes = locate(face, mien_point_lerp(face->plan.eye_centres[MIEN_LEFT],
                                                face->plan.eye_centres[MIEN_RIGHT], 0.5));
  MienPoint point = locate(face, anchor);
  double axis = (left->x + left->stamp.width + face->eyes[MIEN_RIGHT].x) / 2.0;

  return mien_point(axis + trunc(1.2 * (point.x - eyes.x)), point.y);
}

/* Returns the row under the nose. */
static int
press_nose(const MienPixelFace *face)
{
  const MienNose *nose =
      mien_crossfade_heaviest(face->features->noses, face->features->moment.age).item;

  if (!nose || face->unit < LEAST_UNIT_FOR_A_NOSE || !face->features->optics.shows_detail)
    return 0;

  MienPlacedStamp placed =
      centre_on(mien_stamp_nose(nose, face->unit), locate_from_eyes(face, face->plan.nose));
  if (!has_room(face, &placed))
    return 0;
  press(face, &placed, face->colors[MIEN_STAMP_INK]);
  return placed.y + placed.stamp.height;
}

/* A mouth that would break the outline or touch an eye moves, then shrinks, then is left out. */
static void
press_mouth(const MienPixelFace *face, int under_nose)
{
  const MienFaceValues *values = face->features->values;
  const MienLips *lips = &face->plan.lips;
  const MienPlacedStamp *left = &face->eyes[MIEN_LEFT];
  int gap = face->eyes[MIEN_RIGHT].x - left->x - left->stamp.width;
  double rise = fmin(lips->mouth.bend, 0) - 0.3 * fmin(lips->mouth.open, 1);
  MienPoint top = locate_from_eyes(
      face, mien_point(face->plan.mouth.x + values->layout.mouth_unit * lips->dx,
                       face->plan.mouth.y + values->layout.mouth_unit * (lips->mouth.dy + rise)));
  guint32 ink = face->colors[MIEN_STAMP_INK] ? mien_color_pack(face->features->inks->lips) : 0;

  for (int shrink = 0; shrink < 3; shrink++) {
    MienPlacedStamp mouth =
        centre_on(mien_stamp_mouth(values, face->unit * (1 - 0.25 * shrink), gap & 1), top);

    mouth.y = MAX(nearest(top.y - 0.3), under_nose + 1);
    if (press_nearby(face, mouth, 0, under_nose ? 0 : 1 + shrink, ink))
      return;
  }
}

/* Signs. */

/* Samples a piece about its own middle, so that it keeps its form as it moves. */
static MienStamp
sample_stamp(const MienPixelFace *face, const MienPiece *piece, double periods, double unit,
             MienPoint *centre)
{
  MienPixelGrid grid = { .side = MIEN_STAMP_SIDE / 2 - 1, .memo = face->grid->memo };
  MienScene *scene = mien_pixel_grid_begin_layer(&grid, MIEN_GRID_LAYER_SIGN);
  MienPath *path = mien_scene_scratch(scene);
  double pen = mien_piece_add_path(piece, periods, 1, 1 / unit, path);
  MienStyle style =
      mien_style(mien_paint_flat((MienColor){ .alpha = 1 }), 1, pen, piece->is_filled);
  MienBox box = mien_style_bounds(&style, mien_path_view(path));
  double length = unit * fmax(box.right - box.left, box.bottom - box.top);
  /* A drop needs an even number of rows, or it is a diamond. */
  gboolean is_drop = piece->is_filled && box.bottom - box.top > 1.2 * (box.right - box.left);
  gboolean is_straight = mien_path_view(path).length == 2;
  MienStamp stamp = { .width = grid.side, .height = grid.side };

  *centre = mien_box_centre(box);
  unit *= piece->is_filled ? fmax(LEAST_CELLS_FOR_A_FILL / length, 1) : 1;
  if (piece->is_filled || is_straight || length >= LEAST_CELLS_FOR_A_LINE)
    mien_scene_draw(scene, mien_path_view(path),
                    &(MienMatrix){ unit, 0, 0, unit, grid.side / 2.0 - unit * centre->x,
                                   (grid.side + is_drop) / 2.0 - unit * centre->y },
                    style);
  mien_pixel_grid_end_layer(&grid, MIEN_GRID_LAYER_SIGN);
  for (int y = 0; y < grid.side; y++) {
    for (int x = 0; x < grid.side; x++)
      stamp.cells[y][x] = grid.cells[y][x] ? MIEN_STAMP_INK : MIEN_STAMP_CLEAR;
  }
  return stamp;
}

/* In a color of its own, a sign may touch an eye. In the face's ink it needs room. */
static void
press_sign_piece(const MienPixelFace *face, const MienPiece *piece, double periods)
{
  const MienFeatures *features = face->features;
  MienMatrix to_scene =
      mien_matrix_then(mien_features_anchor(features, piece->anchor), features->to_scene);
  MienPoint centre;
  MienStamp stamp = sample_stamp(face, piece, periods, face->unit / 10, &centre);
  MienPlacedStamp placed = centre_on(stamp, mien_matrix_apply(&to_scene, centre));
  gboolean is_colored =
      features->values->has.colors > 0.5 && (piece->has_color || piece->tone != MIEN_TONE_FACE);
  MienColor color = piece->has_color ? piece->color : mien_inks_tone(features->inks, piece->tone);
  guint32 ink = is_colored ? mien_color_pack(color) : face->colors[MIEN_STAMP_INK];
  int reach = nearest(face->unit);

  if (!press_nearby(face, placed, reach, reach, ink) && is_colored)
    press(face, &placed, ink);
}

static void
press_sign(const MienPixelFace *face)
{
  const MienFeatures *features = face->features;
  MienShare share = mien_crossfade_heaviest(features->signs, features->moment.age);
  const MienArt *art = share.item;
  gboolean shows_fine = features->optics.shows_detail && features->values->has.colors > 0.5;

  for (guint i = 0; art && i < art->piece_count; i++) {
    const MienPiece *piece = &art->pieces[i];
    double periods = mien_art_periods(share, &features->moment);

    if ((shows_fine || !piece->is_fine) && mien_piece_presence(piece, periods) > 0.5)
      press_sign_piece(face, piece, periods);
  }
}

/* The whole face. */

static void
choose_colors(MienPixelFace *face)
{
  const MienInks *inks = face->features->inks;
  gboolean has_holes = inks->holes * (1 - face->features->values->has.colors) > 0.5;
  gboolean is_dark = inks->eye_rim > 0.5;

  face->colors[MIEN_STAMP_INK] = has_holes ? 0 : mien_color_pack(inks->face);
  face->colors[MIEN_STAMP_WHITE] = is_dark ? 0xffffffff : mien_color_pack(inks->face);
  face->colors[MIEN_STAMP_PUPIL] = mien_color_pack(inks->deep);
  face->colors[MIEN_STAMP_GLINT] = 0xffffffff;
  face->colors[MIEN_STAMP_LID] = mien_color_pack(inks->lid);
  face->colors[MIEN_STAMP_HEART] = 0xf0325fff;
  face->colors[MIEN_STAMP_STAR] = 0xffe27aff;
  face->colors[MIEN_STAMP_TONGUE] = 0xff7c98ff;
}

void
mien_pixel_face_press_eyes(const MienPixelFace *face)
{
  if (face->features->values->presence < 0.5)
    return;
  press(face, &face->eyes[MIEN_LEFT], face->colors[MIEN_STAMP_INK]);
  press(face, &face->eyes[MIEN_RIGHT], face->colors[MIEN_STAMP_INK]);
}

void
mien_pixel_face_stamp(MienPixelFace *face, MienPixelGrid *grid, const MienFeatures *features,
                      double unit, double roll)
{
  const MienFaceValues *values = features->values;
  MienFaceValues unblinked = *values;

  *face = (MienPixelFace){
    .grid = grid,
    .features = features,
    .plan = mien_features_plan(features),
    .unit = unit,
    .share = 1,
  };
  choose_colors(face);
  /* A blink must not move the face. */
  unblinked.eye_open[MIEN_LEFT] = unblinked.eye_open[MIEN_RIGHT] = 1;
  fit_eyes(face, &unblinked, roll);

  gboolean fits = fit_eyes(face, values, roll);
  place_lenses(face);
  if (values->presence < 0.5)
    return;
  if (!fits)
    grow_round_eyes(face, mien_color_pack(features->inks->ground));

  if (values->has.blush * values->cheek > 0.3 && face->unit >= LEAST_UNIT_FOR_BLUSH)
    press_blush(face);
  if (face->unit >= LEAST_UNIT_FOR_BROWS)
    press_brows(face);

  int under_nose = values->has.nose > 0.5 ? press_nose(face) : 0;
  if (has_mouth(values))
    press_mouth(face, under_nose);
  if (face->unit >= LEAST_UNIT_FOR_SIGNS)
    press_sign(face);
  mien_pixel_face_press_eyes(face);
}
