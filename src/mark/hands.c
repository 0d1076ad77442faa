#include "mark/hands.h"

#define LENGTH 9.6
#define WIDTH 7.2
#define GAP 2.2
/* Degrees above the horizontal. */
#define LOWEST (-32)
#define HIGHEST 34
#define WAVE 13

static const MienPoint MIDDLE = { MIEN_BOX / 2, MIEN_BOX / 2 };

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

MienHand
mien_hand_new(const MienMarkValues *values, int side, const MienPoint *hull)
{
  double size = mien_smoothstep(0.03, 0.3, values->arms[side]);
  double raised = mien_lerp(LOWEST, HIGHEST, values->arms[side]) + WAVE * values->hands[side];

  if (size <= 0)
    return (MienHand){ .centre = MIDDLE };

  double outwards = side == MIEN_RIGHT ? 1 : -1;
  double x = outwards * cos(mien_radians(raised));
  double y = -sin(mien_radians(raised));
  double distance = reach_towards(hull, x, y) + size * (GAP + WIDTH);
  /* It stands more upright than its arm, and swings further. */
  double pointing = raised + 32 * values->arms[side] + 1.4 * WAVE * values->hands[side];

  return (MienHand){ mien_point(MIDDLE.x + x * distance, MIDDLE.y + y * distance),
                     -outwards * pointing, size };
}

/* Each corner of the hull is pushed out along its own direction until the hand is inside. */
void
mien_hands_widen_hull(const MienHand *hands, MienPoint *hull)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    for (int i = 0; i < MIEN_HULL_POINTS && hands[side].size > 0; i++) {
      double angle = MIEN_TAU * (i + 0.5) / MIEN_HULL_POINTS;
      double x = cos(angle);
      double y = sin(angle);
      double radius = 1.01 * LENGTH * hands[side].size;
      MienPoint tip =
          mien_point(hands[side].centre.x + radius * x, hands[side].centre.y + radius * y);

      hull[i] = mien_point_lerp(hull[i], tip,
                                mien_smoothstep(-4, 0, along(tip, x, y) - along(hull[i], x, y)) *
                                    hands[side].size);
    }
  }
}

void
mien_hands_add_path(const MienHand *hands, MienPath *path)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    const MienHand *hand = &hands[side];
    guint first = mien_path_view(path).length;

    if (hand->size <= 0)
      continue;

    MienMatrix matrix = mien_matrix_rotate(MIEN_IDENTITY, hand->angle, hand->centre);
    mien_path_add_ellipse(path, hand->centre, LENGTH * hand->size, WIDTH * hand->size);
    mien_path_transform(path, first, &matrix);
  }
}
