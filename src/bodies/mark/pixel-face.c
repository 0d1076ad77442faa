#include "bodies/mark/pixel-face.h"

#include "bodies/mark/figure.h"
#include "bodies/mark/pixel-stamp.h"

/* Features are a little smaller than the vector ones, since whole cells round them up. */
#define FEATURE_SCALE 0.84
#define LEAST_UNIT_FOR_DETAIL 0.8
#define LEAST_UNIT_FOR_A_NOSE 0.9
#define RETREATS 8

typedef struct {
  MienStamp stamp;
  int x, y; /* of its top left cell */
} Placed;

typedef struct {
  MienPixelGrid *grid;
  const MienFeatures *features;
  MienAnchors anchors;
  double unit;  /* cells in an eye radius */
  double share; /* of its distance from the middle of the face that each feature keeps */
  Placed eyes[2];
} Face;

static MienPoint
locate(const Face *face, MienPoint anchor)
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

static Placed
centre_on(MienStamp stamp, MienPoint centre)
{
  return (Placed){ stamp, nearest(centre.x - stamp.width / 2.0),
                   nearest(centre.y - stamp.height / 2.0) };
}

/* Whether there is body under a stamp, and for `margin` cells round it. */
static gboolean
is_on_body(const MienPixelGrid *grid, const Placed *placed, int margin)
{
  for (int y = -margin; y < placed->stamp.height + margin; y++) {
    for (int x = -margin; x < placed->stamp.width + margin; x++) {
      gboolean is_corner =
          (x < 0 || x >= placed->stamp.width) && (y < 0 || y >= placed->stamp.height);

      if (!is_corner && !mien_pixel_grid_get(grid, placed->x + x, placed->y + y))
        return FALSE;
    }
  }
  return TRUE;
}

/* The pair is placed as one, about its middle, so that it cannot round lopsided. */
static void
place_eyes(Face *face, double unit)
{
  MienStamp own_left = mien_stamp_eye(&face->anchors.eyes[MIEN_LEFT], unit);
  MienStamp left = mien_stamp_mirror(&own_left);
  MienStamp right = mien_stamp_eye(&face->anchors.eyes[MIEN_RIGHT], unit);
  MienPoint from = locate(face, face->anchors.eye_centres[MIEN_LEFT]);
  MienPoint to = locate(face, face->anchors.eye_centres[MIEN_RIGHT]);
  MienPoint middle = mien_point_lerp(from, to, 0.5);
  gboolean is_upright = fabsf(to.x - from.x) >= fabsf(to.y - from.y);
  double half_extent =
      is_upright ? (left.width + right.width) / 4.0 : (left.height + right.height) / 4.0;
  double half_apart = (is_upright ? to.x - from.x : to.y - from.y) / 2;

  /* The axis between them is on the line between two cells, or in the middle of one. */
  double axis = nearest(2.0 * (is_upright ? middle.x : middle.y)) / 2.0;
  double offset = mien_fraction(axis);
  double half_gap = fmax(nearest(fabs(half_apart) - half_extent - offset) + offset, 1 - offset);
  int climb = nearest((is_upright ? to.y - from.y : to.x - from.x) * 0.8);

  face->eyes[MIEN_LEFT] = centre_on(left, middle);
  face->eyes[MIEN_RIGHT] = centre_on(right, middle);
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    Placed *eye = &face->eyes[side];
    gboolean is_after = (side == MIEN_RIGHT) == (half_apart >= 0);
    int extent = is_upright ? eye->stamp.width : eye->stamp.height;

    *(is_upright ? &eye->x : &eye->y) =
        nearest(is_after ? axis + half_gap : axis - half_gap - extent);
    *(is_upright ? &eye->y : &eye->x) += side == MIEN_RIGHT ? climb - climb / 2 : -(climb / 2);
  }
}

/* Draws the face in, and then makes its eyes plainer, until there is body all round them. */
static gboolean
fit_eyes(Face *face)
{
  for (int attempt = 0; attempt < 2 * RETREATS; attempt++) {
    face->share = 1 - (double)(attempt % RETREATS) / RETREATS;
    place_eyes(face, attempt < RETREATS ? face->unit : 0);
    if (is_on_body(face->grid, &face->eyes[MIEN_LEFT], 1) &&
        is_on_body(face->grid, &face->eyes[MIEN_RIGHT], 1))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_by_an_eye(const Face *face, int x, int y)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    const Placed *eye = &face->eyes[side];
    gboolean in_columns = x >= eye->x && x < eye->x + eye->stamp.width;
    gboolean in_rows = y >= eye->y && y < eye->y + eye->stamp.height;

    if ((in_columns && y >= eye->y - 1 && y <= eye->y + eye->stamp.height) ||
        (in_rows && x >= eye->x - 1 && x <= eye->x + eye->stamp.width))
      return TRUE;
  }
  return FALSE;
}

/* A body of a few cells grows to hold its eyes. */
static void
grow_round_eyes(const Face *face, guint32 color)
{
  MienPixelGrid *grid = face->grid;

  for (int y = 0; y < grid->side; y++) {
    for (int x = 0; x < grid->side; x++) {
      if (!grid->cells[y][x] && is_by_an_eye(face, x, y))
        grid->cells[y][x] = color;
    }
  }
}

/* Only the body takes a stamp, and no other feature may run into an eye. */
static void
press(const Face *face, const Placed *placed, guint32 color, gboolean is_eye)
{
  for (int row = 0; row < placed->stamp.height; row++) {
    for (int column = 0; column < placed->stamp.width; column++) {
      int x = placed->x + column;
      int y = placed->y + row;

      if (mien_stamp_has(&placed->stamp, column, row) && mien_pixel_grid_get(face->grid, x, y) &&
          (is_eye || !is_by_an_eye(face, x, y)))
        face->grid->cells[y][x] = color;
    }
  }
}

static void
press_blush(const Face *face, guint32 color)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    const Placed *eye = &face->eyes[side];
    Placed cheek = { mien_stamp_box(2 * face->unit, 1.1 * face->unit), 0, 0 };
    gboolean is_right = eye->x > face->eyes[1 - side].x;

    cheek.x = is_right ? eye->x + eye->stamp.width - cheek.stamp.width / 2
                       : eye->x - (cheek.stamp.width + 1) / 2;
    cheek.y = MAX(nearest(locate(face, face->anchors.cheeks[side]).y - 0.5),
                  eye->y + eye->stamp.height + 1);
    if (is_on_body(face->grid, &cheek, 0))
      press(face, &cheek, color, FALSE);
  }
}

/* Returns the row under the nose. */
static int
press_nose(const Face *face, guint32 color)
{
  const MienNose *nose = mien_crossfade_heaviest(face->features->noses, face->features->age).item;

  if (!nose || face->unit < LEAST_UNIT_FOR_A_NOSE)
    return 0;

  Placed placed = centre_on(mien_stamp_nose(nose, face->unit), locate(face, face->anchors.nose));
  press(face, &placed, color, FALSE);
  return placed.y + placed.stamp.height;
}

static void
press_mouth(const Face *face, int below, guint32 color)
{
  const Placed *eyes = face->eyes;
  const MienMouth *shape = &face->anchors.lips.mouth;
  int span = eyes[MIEN_LEFT].x + eyes[MIEN_RIGHT].x + eyes[MIEN_RIGHT].stamp.width;
  MienPoint corners =
      locate(face, mien_point(face->anchors.mouth.x,
                              face->anchors.mouth.y + shape->dy + fmin(shape->bend, 0)));
  int wanted = MAX(nearest(corners.y - 0.5), below + 1);

  /* A mouth that would break the outline goes up, then gets plainer, and then is left out. */
  for (int attempt = 0; attempt < 2; attempt++) {
    Placed mouth = centre_on(
        mien_stamp_mouth(&face->anchors.lips, attempt ? face->unit / 2 : face->unit, span & 1),
        corners);

    for (mouth.y = wanted; mouth.y >= MAX(wanted - 2, below); mouth.y--) {
      if (is_on_body(face->grid, &mouth, 1)) {
        press(face, &mouth, color, FALSE);
        return;
      }
    }
  }
}

void
mien_pixel_face_stamp(MienPixelGrid *grid, const MienMarkFrame *frame, const MienFaceValues *values)
{
  const MienInks *inks = &frame->values.inks;
  MienFigure figure = mien_figure_new(frame);
  double scale = grid->side / MIEN_BOX;
  MienFeatures features = {
    .values = values,
    .plate = mien_plate_new(figure.seat, values->turn, values->tilt),
    .snout_height = figure.snout_height,
    .noses = frame->noses,
    .age = frame->moment.age,
    .to_scene = mien_matrix_scale(figure.to_box, scale, scale, mien_point(0, 0)),
  };
  Face face = {
    .grid = grid,
    .features = &features,
    .anchors = mien_features_anchors(&features),
    .unit = FEATURE_SCALE * figure.seat.eye_radius * mien_matrix_magnification(&features.to_scene),
  };
  guint32 color = inks->holes * (1 - values->cute_blend) > 0.5 ? 0 : mien_color_pack(inks->face);

  if (!fit_eyes(&face))
    grow_round_eyes(&face, mien_color_pack(mien_inks_body(inks)));
  if (values->cute_blend * values->cheek > 0.3 && face.unit >= LEAST_UNIT_FOR_DETAIL)
    press_blush(&face, mien_color_pack(inks->blush));

  int below = values->line_blend > 0.5 ? press_nose(&face, color) : 0;
  if (values->cute_blend + values->line_blend > 0.5)
    press_mouth(&face, below, color);
  press(&face, &face.eyes[MIEN_LEFT], color, TRUE);
  press(&face, &face.eyes[MIEN_RIGHT], color, TRUE);
}
