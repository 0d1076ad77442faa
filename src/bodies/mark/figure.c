#include "bodies/mark/figure.h"

#include "bodies/mark/placement.h"
#include "face/shape-measure.h"
#include "face/shape-morph.h"
#include "face/shape.h"
#include "face/values.h"

/* A mark has no arms, but a hand comes out beside it when a clip raises one. */

/* From a hand's centre to its furthest point, and to its wrist. */
#define RADIUS 10.6
#define WRIST 8.4
#define GAP 3.6
/* Degrees above the horizontal. Hands keep to the corners, where the box has room for them. */
#define LOWEST 23
#define HIGHEST 34
#define WAVE 4
/* Degrees by which a hand turns at the wrist: when its arm is up, and when it waves. */
#define UPRIGHT 58
#define DROOP 30
#define FLAP 26

static const MienPoint MIDDLE = { MIEN_BOX / 2, MIEN_BOX / 2 };

/* A thumb and three fingers that point to the right, as curves that start and end at the wrist. */
#define OUTLINE_UNIT 0.1
/* clang-format off */
static const MienPoint OUTLINE[][3] = {
  { { -84,  -24 }, { -72, -40 }, { -62, -54 } },
  { { -54,  -66 }, { -48, -80 }, { -40, -92 } },
  { { -22, -118 }, {  16, -98 }, {   4, -70 } },
  { {   2,  -64 }, {   0, -58 }, {  -2, -52 } },
  { {  18,  -58 }, {  36, -64 }, {  56, -68 } },
  { {  90,  -74 }, {  98, -32 }, {  64, -19 } },
  { { 118,  -26 }, { 118,  40 }, {  62,  33 } },
  { {  92,   50 }, {  72,  90 }, {  40,  81 } },
  { {  20,   76 }, {   0,  74 }, { -24,  70 } },
  { { -60,   64 }, { -84,  40 }, { -84,   6 } },
};
/* clang-format on */

static double
along(MienPoint point, double x, double y)
{
  return (point.x - MIDDLE.x) * x + (point.y - MIDDLE.y) * y;
}

static double
reach_towards(const MienPoint *hull, double x, double y)
{
  double reach = 0;

  for (int i = 0; i < MIEN_HULL_POINTS; i++)
    reach = fmax(reach, along(hull[i], x, y));
  return reach;
}

/* Where a ray from the middle leaves the hull. */
static double
edge_towards(const MienPoint *hull, double x, double y)
{
  double edge = HUGE_VAL;

  for (int i = 0; i < MIEN_HULL_POINTS; i++) {
    double angle = MIEN_TAU * i / MIEN_HULL_POINTS;
    double slant = x * cos(angle) + y * sin(angle);

    if (slant > 0.1)
      edge = fmin(edge, along(hull[i], cos(angle), sin(angle)) / slant);
  }
  return edge;
}

/* `arm` is from 0 to 1, and `wave` from -1 to 1. */
static MienHand
hand_new(int side, double arm, double wave, const MienPoint *hull)
{
  double size = mien_smoothstep(0.03, 0.5, arm);
  double raised = mien_lerp(LOWEST, HIGHEST, arm) + WAVE * wave;

  if (size <= 0)
    return (MienHand){ .centre = MIDDLE };

  double outwards = side == MIEN_RIGHT ? 1 : -1;
  double x = outwards * cos(mien_radians(raised));
  double y = -sin(mien_radians(raised));
  /* It grows from the hull, so that the body makes room for it without a jump. */
  double distance =
      mien_lerp(edge_towards(hull, x, y), reach_towards(hull, x, y) + GAP + WRIST, size);
  /* It stands more upright than its arm, and swings further. */
  double pointing = raised - DROOP + UPRIGHT * arm + FLAP * wave;

  return (MienHand){ mien_point(MIDDLE.x + x * distance, MIDDLE.y + y * distance),
                     -outwards * pointing, size };
}

static double
reach_with_hands(const MienHand *hands, const MienPoint *hull, double angle)
{
  double x = cos(angle);
  double y = sin(angle);
  double reach = reach_towards(hull, x, y);

  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++)
    reach = fmax(reach, along(hands[side].centre, x, y) + RADIUS * hands[side].size);
  return reach;
}

/* Each side of the hull moves out until the hands are inside, and the corners are found again. */
static void
hands_widen_hull(const MienHand *hands, MienPoint *hull)
{
  const double step = MIEN_TAU / MIEN_HULL_POINTS;
  double reaches[MIEN_HULL_POINTS];

  if (hands[MIEN_LEFT].size <= 0 && hands[MIEN_RIGHT].size <= 0)
    return;

  for (int i = 0; i < MIEN_HULL_POINTS; i++)
    reaches[i] = reach_with_hands(hands, hull, i * step);
  for (int i = 0; i < MIEN_HULL_POINTS; i++)
    hull[i] = mien_hull_corner(MIDDLE, i, reaches[i], reaches[(i + 1) % MIEN_HULL_POINTS]);
}

void
mien_hands_add_path(const MienHand *hands, MienPath *path)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    const MienHand *hand = &hands[side];
    guint first = mien_path_view(path).length;

    if (hand->size <= 0)
      continue;

    double scale = OUTLINE_UNIT * hand->size;
    MienMatrix placed = { .xx = side == MIEN_RIGHT ? scale : -scale, .yy = scale };
    placed = mien_matrix_move(placed, hand->centre.x, hand->centre.y);
    MienMatrix matrix = mien_matrix_rotate(placed, hand->angle, hand->centre);

    mien_path_move_to(path, OUTLINE[G_N_ELEMENTS(OUTLINE) - 1][2]);
    for (gsize i = 0; i < G_N_ELEMENTS(OUTLINE); i++)
      mien_path_curve_to(path, OUTLINE[i][0], OUTLINE[i][1], OUTLINE[i][2]);
    mien_path_close(path);
    mien_path_transform(path, first, &matrix);
  }
}

#define SMALL_FACE_GROWTH 0.3
/* What a full breath adds to the height. */
#define BREATH_STRETCH 0.024
/* Talking shows in the body too, since the eyes face has no mouth. */
#define TALK_STRETCH 0.018
#define FACE_MARGIN 1.2
#define STICKER_BORDER 3.6
/* A bead moves less, or it would run into its belt. */
#define BEAD_STRIDE 0.5

static void
add_points(MienPoint *sum, const MienPoint *points, guint count, double weight)
{
  for (guint i = 0; i < count; i++)
    sum[i] = mien_point(sum[i].x + weight * points[i].x, sum[i].y + weight * points[i].y);
}

static void
add_shape(MienFigure *figure, const MienShape *shape, double weight)
{
  figure->bounds.left += weight * shape->bounds.left;
  figure->bounds.top += weight * shape->bounds.top;
  figure->bounds.right += weight * shape->bounds.right;
  figure->bounds.bottom += weight * shape->bounds.bottom;
  add_points(&figure->seat.centre, &shape->seat.centre, 1, weight);
  figure->seat.radius_x += weight * shape->seat.radius_x;
  figure->seat.radius_y += weight * shape->seat.radius_y;
  figure->seat.eye_radius += weight * shape->seat.eye_radius;
  figure->snout_height +=
      weight * fmax(shape->snout.bottom - shape->snout.top, 0) / shape->seat.eye_radius;
}

/* How far past the hull a thin part can swell when it is drawn a pixel wide. */
static double
swell_of(const MienShape *shape, double pixel)
{
  double swell = 0;

  for (guint i = 0; i < shape->part_count; i++) {
    if (shape->parts[i].pen > 0 && !shape->parts[i].is_fine)
      swell = fmax(swell, (pixel - shape->parts[i].pen / 2) / 2);
  }
  return swell;
}

static MienMatrix
pose(const MienLookValues *values, const MienFigure *figure, MienPlacement placement)
{
  MienPoint foot = mien_point(MIDDLE.x, figure->bounds.bottom);
  double stride = mien_lerp(1, BEAD_STRIDE, figure->bead);
  double stretch =
      BREATH_STRETCH * values->breath + TALK_STRETCH * values->face.mouth_open - values->squash;
  MienMatrix matrix = mien_matrix_scale(MIEN_IDENTITY, 1 - 0.6 * stretch, 1 + stretch, foot);

  matrix = mien_matrix_rotate(matrix, values->face.roll, MIDDLE);
  matrix = mien_matrix_scale(matrix, placement.scale, placement.scale, MIDDLE);
  return mien_matrix_move(matrix, placement.dx + stride * values->shift,
                          placement.dy - stride * values->lift);
}

static double
push_inside(double low, double high, double margin)
{
  return fmax(margin - low, 0) - fmax(high - (MIEN_BOX - margin), 0);
}

/* Shrinks and moves a posed hull just enough to be inside the box. */
static MienMatrix
keep_in_box(MienMatrix matrix, const MienPoint *hull, double margin)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (int i = 0; i < MIEN_HULL_POINTS; i++)
    mien_box_add(&box, mien_matrix_apply(&matrix, hull[i]), 0);

  MienPoint centre = mien_box_centre(box);
  double width = box.right - box.left;
  double height = box.bottom - box.top;
  double scale = fmin((MIEN_BOX - 2 * margin) / fmax(width, height), 1);

  return mien_matrix_move(
      mien_matrix_scale(matrix, scale, scale, centre),
      push_inside(centre.x - scale * width / 2, centre.x + scale * width / 2, margin),
      push_inside(centre.y - scale * height / 2, centre.y + scale * height / 2, margin));
}

/* Shrinks a posed hull just enough to be inside a dial, as far as the dial has come in. */
static MienMatrix
keep_in_dial(MienMatrix matrix, const MienPoint *hull, MienDisc room, double presence)
{
  double reach = room.radius;

  if (presence <= 0)
    return matrix;
  for (int i = 0; i < MIEN_HULL_POINTS; i++)
    reach = fmax(reach, mien_point_distance(mien_matrix_apply(&matrix, hull[i]), room.centre));

  double scale = mien_lerp(1, fmax(room.radius, 0) / reach, presence * presence);
  return mien_matrix_scale(matrix, scale, scale, room.centre);
}

static void
fit_face(MienFigure *figure, const MienOptics *optics)
{
  MienSeat *seat = &figure->seat;
  double inset = FACE_MARGIN + figure->rim / 2;

  seat->eye_radius *= 1 + SMALL_FACE_GROWTH * fmax(optics->smallness, figure->bead);
  seat->radius_x = fmax(seat->radius_x - inset, seat->radius_x / 2);
  seat->radius_y = fmax(seat->radius_y - inset, seat->radius_y / 2);
}

MienFigure
mien_figure_new(const MienMarkFrame *frame)
{
  const MienInks *inks = &frame->values.inks;
  double total = mien_crossfade_total(frame->shapes, frame->moment.age);
  MienPoint hull[MIEN_HULL_POINTS] = { { 0 } };
  MienMarkPlace place = mien_mark_place(frame);
  MienPlacement placement = place.placement;
  MienDisc room = place.ring;
  double dial = place.in_ring;
  MienFigure figure = { .bead = place.bead };
  double swell = 0;

  for (guint i = 0; i < mien_crossfade_count(frame->shapes, frame->moment.age); i++) {
    MienShare share = mien_crossfade_share(frame->shapes, i, frame->moment.age);
    const MienShape *shape = share.item;

    add_shape(&figure, shape, share.weight / total);
    add_points(hull, shape->hull, MIEN_HULL_POINTS, share.weight / total);
    swell += swell_of(shape, frame->optics.pixel) * share.weight / total;
  }

  figure.hands[MIEN_LEFT] =
      hand_new(MIEN_LEFT, frame->values.arms[MIEN_LEFT], frame->values.hands[MIEN_LEFT], hull);
  /* An effect has the corner that the other hand would take. */
  figure.hands[MIEN_RIGHT] =
      hand_new(MIEN_RIGHT,
               frame->values.arms[MIEN_RIGHT] *
                   (1 - mien_overlay_presence(frame->overlay, frame->moment.age, FALSE)),
               frame->values.hands[MIEN_RIGHT], hull);
  hands_widen_hull(figure.hands, hull);

  /* The rim keeps its width in the box however the body is scaled, and takes it from the body. */
  double rim = fmax(inks->rim * (1 - 0.25 * figure.bead), frame->optics.pixel * inks->line_art);
  double border = inks->sticker * fmax(STICKER_BORDER, frame->optics.pixel);
  double outside = fmax(rim / 2, swell) + border + inks->sticker * MIEN_STICKER_SHADOW;
  placement.scale *= 1 - (rim + 3.2 * border) / MIEN_BOX;
  room.radius -= outside;
  figure.to_box = keep_in_dial(pose(&frame->values, &figure, placement), hull, room, dial);
  figure.to_box = keep_in_box(figure.to_box, hull, outside + frame->optics.pixel / 8);

  double magnification = mien_matrix_magnification(&figure.to_box);
  figure.rim = rim / magnification;
  figure.border = border / magnification;
  figure.pixel = frame->optics.pixel / magnification;
  fit_face(&figure, &frame->optics);
  return figure;
}

/* A hole or a separate piece has nothing to flow into, so it shrinks away. */
static void
add_islands(MienPath *path, const MienShape *shape, double weight)
{
  MienPathView rest = mien_path_view(shape->islands);
  double size = mien_smoothstep(0.5, 1, weight);
  MienPathView island;

  while (size > 0 && mien_path_next_subpath(&rest, &island)) {
    MienPoint centre = mien_box_centre(mien_path_loose_bounds(island));
    MienMatrix matrix = mien_matrix_scale(MIEN_IDENTITY, size, size, centre);

    mien_path_add(path, island, &matrix);
  }
}

MienPathView
mien_figure_outline(const MienMarkFrame *frame, MienPath *scratch)
{
  guint count = mien_crossfade_count(frame->shapes, frame->moment.age);
  MienShare heaviest = mien_crossfade_share(frame->shapes, 0, frame->moment.age);

  if (count == 1)
    return mien_path_view(((const MienShape *)heaviest.item)->outline);

  double total = mien_crossfade_total(frame->shapes, frame->moment.age);
  MienPoint ring[MIEN_RING_POINTS] = { { 0 } };
  for (guint i = 0; i < count; i++) {
    MienShare share = mien_crossfade_share(frame->shapes, i, frame->moment.age);

    add_points(ring, ((const MienShape *)share.item)->ring, MIEN_RING_POINTS, share.weight / total);
    if (share.weight > heaviest.weight)
      heaviest = share;
  }

  const MienShape *shape = heaviest.item;
  mien_ring_add_path(scratch, ring, shape->is_clockwise);
  add_islands(scratch, shape, heaviest.weight);
  return mien_path_view(scratch);
}
