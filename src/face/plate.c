#include "face/plate.h"

/* The ball's depth, of its radius. A full ball swings the face too far and folds its edges. */
#define DEPTH 0.62
/* How much of that depth is gone at the ball's edge. */
#define CURVATURE 0.42

/* Abramowitz and Stegun's 4.4.49, from 0 to 1. It is within 2e-8, and much quicker than atan2(). */
static inline double
arctangent(double x)
{
  double x2 = x * x;
  double x4 = x2 * x2;

  return x * ((1 - 0.3333314528 * x2) + x4 * (0.1999355085 - 0.1420889944 * x2) +
              x4 * x4 *
                  ((0.1065626393 - 0.0752896400 * x2) +
                   x4 * (0.0429096138 - 0.0161657367 * x2 + 0.0028662257 * x4)));
}

/* The share of a turn from the top, clockwise, from 0 to 1. */
static inline double
bearing_of(double x, double y)
{
  double tangent = mien_min(fabs(x), fabs(y)) / mien_max(fabs(x), fabs(y));
  double turn = arctangent(mien_max(tangent, 0)) * (1 / MIEN_TAU);

  turn = fabs(x) > fabs(y) ? 0.25 - turn : turn;
  turn = signbit(y) ? turn : 0.5 - turn;
  return x < 0 ? 1 - turn : turn;
}

double
mien_rim_towards(const MienRim *rim, double x, double y)
{
  double position = bearing_of(x, y) * MIEN_RAYS;
  guint ray = (guint)position;

  return mien_lerp(rim->reaches[ray % MIEN_RAYS], rim->reaches[(ray + 1) % MIEN_RAYS],
                   position - ray);
}

MienPlate
mien_plate_new(MienSeat seat, double turn, double tilt)
{
  /* A full turn with a full tilt would shear the face out of shape, so they share one limit. */
  double excess = mien_max(mien_length(turn / MIEN_MOST_TURN, tilt / MIEN_MOST_TILT), 1);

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

/* A plate is a dome, which unlike a sphere has a finite slope at its edge and goes on past it. So
 * a point is seen at: its top + x·right + y·down + (x²·bend_x + y²·bend_y)·out. */
typedef struct {
  double top[2], right[2], down[2], out[2];
  double bend_x, bend_y;
} Dome;

static inline Dome
dome_of(const MienPlate *plate)
{
  const MienSeat *seat = &plate->seat;
  const double centre[2] = { seat->centre.x, seat->centre.y };
  const double radii[2] = { seat->radius_x, seat->radius_y };
  double across = seat->eye_radius / seat->radius_x;
  double down = seat->eye_radius / seat->radius_y;
  Dome dome = { .bend_x = -CURVATURE * across * across, .bend_y = -CURVATURE * down * down };

  for (int row = 0; row < 2; row++) {
    dome.right[row] = radii[row] * plate->pose[row][0] * across;
    dome.down[row] = radii[row] * plate->pose[row][1] * down;
    dome.out[row] = radii[row] * plate->pose[row][2] * DEPTH;
    dome.top[row] = centre[row] + dome.out[row];
  }
  return dome;
}

static inline MienPoint
project(const Dome *dome, double x, double y)
{
  double out = x * x * dome->bend_x + y * y * dome->bend_y;

  return mien_point(dome->top[0] + x * dome->right[0] + y * dome->down[0] + out * dome->out[0],
                    dome->top[1] + x * dome->right[1] + y * dome->down[1] + out * dome->out[1]);
}

MienPoint
mien_plate_project(const MienPlate *plate, double x, double y)
{
  Dome dome = dome_of(plate);

  return project(&dome, x, y);
}

void
mien_plate_project_all(const MienPlate *plate, MienPoint *points, guint count)
{
  Dome dome = dome_of(plate);

  for (guint i = 0; i < count; i++)
    points[i] = project(&dome, points[i].x, points[i].y);
}

MienMatrix
mien_plate_frame(const MienPlate *plate, double x, double y)
{
  Dome dome = dome_of(plate);
  MienPoint centre = project(&dome, x, y);
  double slope_x = 2 * x * dome.bend_x;
  double slope_y = 2 * y * dome.bend_y;

  return (MienMatrix){ dome.right[0] + slope_x * dome.out[0],
                       dome.right[1] + slope_x * dome.out[1],
                       dome.down[0] + slope_y * dome.out[0],
                       dome.down[1] + slope_y * dome.out[1],
                       centre.x,
                       centre.y };
}
