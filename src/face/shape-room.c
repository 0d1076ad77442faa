#include "face/shape-room.h"

#include "face/silhouette.h"

#define FIRST_RADIUS 11.0
#define RADIUS_STEP 2.5
/* Between the effect and the body, which still has to breathe, lean and hop. */
#define GAP 2.4
#define EDGE_MARGIN 3.0
#define FARTHEST_STEP_ASIDE 5.0
#define SMALLEST_SCALE 0.45
#define TRIES 55

static MienPoint
corner_centre(double radius)
{
  return mien_point(MIEN_BOX - EDGE_MARGIN - radius, EDGE_MARGIN + radius);
}

static MienPlacement
tighten(MienPlacement placement, double tightness)
{
  double growth = MIEN_BOX / (MIEN_BOX - 2 * EDGE_MARGIN * tightness);

  return (MienPlacement){ placement.scale * growth, placement.dx * growth, placement.dy * growth };
}

MienPlacement
mien_effect_room(double radius, double tightness)
{
  MienPoint centre = corner_centre(radius);

  return tighten((MienPlacement){ 1, centre.x - MIEN_BOX / 2, centre.y - MIEN_BOX / 2 }, tightness);
}

/* From 0 to 1, the body steps down and to the left, and shrinks towards that corner of itself. */
static MienPlacement
retreat(MienBox bounds, double amount)
{
  const double middle = MIEN_BOX / 2;
  double scale = mien_lerp(1, SMALLEST_SCALE, amount);
  double step = FARTHEST_STEP_ASIDE * fmin(amount * 12, 1);
  double left = fmax(bounds.left - step, EDGE_MARGIN);
  double bottom = fmin(bounds.bottom + step, MIEN_BOX - EDGE_MARGIN);

  return (MienPlacement){ scale, left - mien_lerp(middle, bounds.left, scale),
                          bottom - mien_lerp(middle, bounds.bottom, scale) };
}

static gboolean
is_clear(const GArray *edges, MienPlacement placement, double radius)
{
  const double middle = MIEN_BOX / 2;
  MienPoint centre = corner_centre(radius);
  MienPoint seen = mien_point(middle + (centre.x - placement.dx - middle) / placement.scale,
                              middle + (centre.y - placement.dy - middle) / placement.scale);

  return mien_edges_clearance(edges, seen, 1) * placement.scale >= radius + GAP;
}

void
mien_shape_find_rooms(MienShape *shape)
{
  g_autoptr(GArray) edges = mien_edges_of_shape(shape);
  int tried = TRIES;

  /* Coming back from far away finds the first touch. A smaller effect lets it come nearer. */
  for (int i = MIEN_ROOM_STEPS - 1; i >= 0; i--) {
    double radius = FIRST_RADIUS + i * RADIUS_STEP;

    while (tried > 0 && is_clear(edges, retreat(shape->bounds, (tried - 1.0) / TRIES), radius))
      tried--;
    shape->rooms[i] = retreat(shape->bounds, (double)tried / TRIES);
  }
}

MienPlacement
mien_shape_room(const MienShape *shape, double radius, double tightness)
{
  double position = mien_clamp((radius - FIRST_RADIUS) / RADIUS_STEP, 0, MIEN_ROOM_STEPS - 1);
  int index = MIN((int)position, MIEN_ROOM_STEPS - 2);
  const MienPlacement *rooms = &shape->rooms[index];
  double amount = position - index;

  return tighten((MienPlacement){ mien_lerp(rooms[0].scale, rooms[1].scale, amount),
                                  mien_lerp(rooms[0].dx, rooms[1].dx, amount),
                                  mien_lerp(rooms[0].dy, rooms[1].dy, amount) },
                 tightness);
}
