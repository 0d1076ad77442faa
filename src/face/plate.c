#include "face/plate.h"

/* The ball's depth, of its radius. A full ball swings the face too far and folds its edges. */
#define DEPTH 0.62
/* How much of that depth is gone at the ball's edge. */
#define CURVATURE 0.42

double
mien_rim_towards(const MienRim *rim, double x, double y)
{
  double position = mien_fraction(atan2(x, -y) / MIEN_TAU) * MIEN_RAYS;
  int ray = (int)position;

  return mien_lerp(rim->reaches[ray % MIEN_RAYS], rim->reaches[(ray + 1) % MIEN_RAYS],
                   position - ray);
}

MienPlate
mien_plate_new(MienSeat seat, double turn, double tilt)
{
  /* A full turn with a full tilt would shear the face out of shape, so they share one limit. */
  double excess = fmax(mien_length(turn / MIEN_MOST_TURN, tilt / MIEN_MOST_TILT), 1);

  turn = turn / excess * (1 - seat.stiffness);
  tilt = tilt / excess * (1 - seat.stiffness);

  double turn_cos = cos(mien_radians(turn));
  double turn_sin = sin(mien_radians(turn));
  double tilt_cos = cos(mien_radians(tilt));
  double tilt_sin = sin(mien_radians(tilt));

  /* Tilt comes before turn, which keeps the eyes level. */
  return (MienPlate){
    seat, { { turn_cos, turn_sin * tilt_sin, turn_sin * tilt_cos }, { 0, tilt_cos, -tilt_sin } }
  };
}

MienPlate
mien_plate_new_free(MienPoint centre, double eye_radius, const MienPoint axes[3], double bend)
{
  double depth = bend / (DEPTH * CURVATURE);
  MienPoint behind =
      mien_point(centre.x - DEPTH * depth * axes[2].x, centre.y - DEPTH * depth * axes[2].y);

  return (MienPlate){
    { behind, eye_radius, eye_radius, eye_radius, 0 },
    { { axes[0].x / eye_radius, axes[1].x / eye_radius, depth * axes[2].x / eye_radius },
      { axes[0].y / eye_radius, axes[1].y / eye_radius, depth * axes[2].y / eye_radius } },
  };
}

MienPoint
mien_plate_project(const MienPlate *plate, double x, double y)
{
  const MienSeat *seat = &plate->seat;
  double across = x * seat->eye_radius / seat->radius_x;
  double down = y * seat->eye_radius / seat->radius_y;
  /* A dome, which unlike a sphere has a finite slope at its edge and goes on past it. */
  double out = DEPTH * (1 - CURVATURE * (across * across + down * down));
  double seen[2];

  for (int row = 0; row < 2; row++)
    seen[row] =
        plate->pose[row][0] * across + plate->pose[row][1] * down + plate->pose[row][2] * out;
  return mien_point(seat->centre.x + seen[0] * seat->radius_x,
                    seat->centre.y + seen[1] * seat->radius_y);
}

MienMatrix
mien_plate_frame(const MienPlate *plate, double x, double y)
{
  MienPoint centre = mien_plate_project(plate, x, y);
  MienPoint left = mien_plate_project(plate, x - 0.5, y);
  MienPoint right = mien_plate_project(plate, x + 0.5, y);
  MienPoint top = mien_plate_project(plate, x, y - 0.5);
  MienPoint bottom = mien_plate_project(plate, x, y + 0.5);

  return (MienMatrix){ right.x - left.x, right.y - left.y, bottom.x - top.x,
                       bottom.y - top.y, centre.x,         centre.y };
}
