#include "bodies/mark/hands.h"

#include "face/shape-size.h"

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

MienHand
mien_hand_new(int side, double arm, double wave, const MienPoint *hull)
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
void
mien_hands_widen_hull(const MienHand *hands, MienPoint *hull)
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
