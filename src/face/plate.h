/* The plate that carries a face: the front of a flattened ball, turned by one pose matrix.
 *
 * The ball's outline is an ellipse inside the body. */
#pragma once

#include "scene/path.h"

/* Past these degrees the face would go round the back. */
#define MIEN_MOST_TURN 45
#define MIEN_MOST_TILT 35

#define MIEN_RAYS 36

/* How far something is from the centre of a face, along rays that go clockwise from the top. */
typedef struct {
  float reaches[MIEN_RAYS];
  float least;
} MienRim;

/* The same towards any point, given from that centre. */
double mien_rim_towards(const MienRim *rim, double x, double y);

/* Where a body has room for its face. */
typedef struct {
  MienPoint centre;
  double radius_x, radius_y;
  double eye_radius; /* the unit of every feature */
  double stiffness;  /* 0 to 1: the share of a turn that it leaves out, as round a drawn nose */
} MienSeat;

/* About its own centre. */
static inline MienSeat
mien_seat_scale(MienSeat seat, double scale)
{
  return (MienSeat){ seat.centre, seat.radius_x * scale, seat.radius_y * scale,
                     seat.eye_radius * scale, seat.stiffness };
}

typedef struct {
  MienSeat seat;
  double pose[2][3]; /* the rows of the rotation that give x and y */
} MienPlate;

/* Angles are in degrees, to the right and up. Roll comes last in a pose and turns a whole head,
 * so it is left to the matrix that places the head. */
MienPlate mien_plate_new(MienSeat seat, double turn, double tilt);

/* A plate on a solid head. `axes` are where one eye radius to the right, down and out of the face
 * is seen, and the face falls back by `bend` times the square of the distance from its centre. */
MienPlate mien_plate_new_free(MienPoint centre, double eye_radius, const MienPoint axes[3],
                              double bend);

/* Where a point of the face, in eye radii from its centre, is seen. */
MienPoint mien_plate_project(const MienPlate *plate, double x, double y);
void mien_plate_project_all(const MienPlate *plate, MienPoint *points, guint count);

/* The same for a small feature at that point: the map from its own eye radii to the body. */
MienMatrix mien_plate_frame(const MienPlate *plate, double x, double y);
