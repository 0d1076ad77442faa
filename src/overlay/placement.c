#include "overlay/placement.h"

#include "face/shape-measure.h"

/* At the smallest sizes a body fills the box, short of outgrowing the slim shapes too far. */
#define SMALL_LONGEST_SIDE 97.0
#define SMALL_MOST_GROWTH 1.22
/* The share of a dial's room that a body fills at rest. It moves in the rest. */
#define DIAL_FILL 0.98
/* How much of a bead a body in a dial is. */
#define DIAL_BEAD 0.45
/* Thin strokes swell to a pixel, which would close the gap to a badge. */
#define PIXEL_SLACK 0.2
/* How far past its bead a body may move in a belt. */
#define BELT_PLAY 2.5
/* How far a body shrinks away from a count, which would cover its face at small sizes. */
#define COUNT_RETREAT 0.05
#define SMALL_COUNT_RETREAT 0.18

static const MienPoint MIDDLE = { MIEN_BOX / 2, MIEN_BOX / 2 };

static void
add_placement(MienPlacement *sum, MienPlacement placement, double weight)
{
  sum->scale += weight * placement.scale;
  sum->dx += weight * placement.dx;
  sum->dy += weight * placement.dy;
}

static MienPlacement
place_alone(const MienShape *shape, const MienOptics *optics)
{
  double longest =
      mien_max(shape->bounds.right - shape->bounds.left, shape->bounds.bottom - shape->bounds.top);
  double filling = mien_min(SMALL_LONGEST_SIDE / longest, SMALL_MOST_GROWTH);

  return (MienPlacement){ .scale = mien_lerp(1, filling, optics->smallness) };
}

/* Shrinks towards a point at a height on the far side of the box. */
static MienPlacement
make_way_for_count(MienPlacement placement, const MienOverlayFrame *frame, double height)
{
  const MienCount *count = &frame->overlay->count;
  double retreat = mien_count_presence(count, frame->moment.age) *
                   mien_lerp(COUNT_RETREAT, SMALL_COUNT_RETREAT, frame->optics.smallness);
  double side = count->is_left == frame->is_mirrored ? -MIDDLE.x : MIDDLE.x;
  MienPlacement sum = { 0 };

  add_placement(&sum, placement, 1 - retreat);
  add_placement(&sum, (MienPlacement){ 0, side, height - MIDDLE.y }, retreat);
  return sum;
}

static MienPlacement
place_in_disc(const MienShape *shape, MienPoint centre, double radius)
{
  double scale = radius / shape->round_reach;

  return (MienPlacement){ scale, centre.x - MIDDLE.x,
                          centre.y - mien_lerp(MIDDLE.y, shape->round_centre.y, scale) };
}

static MienPlacement
place_by_effect(const MienOverlayFrame *frame, const MienShape *shape, const MienEffect *effect,
                double headroom)
{
  const MienOptics *optics = &frame->optics;

  if (!effect)
    return make_way_for_count(place_alone(shape, optics), frame, 0);

  const MienDisc *bead = mien_effect_bead(effect);
  if (!bead) {
    double radius = mien_effect_radius(effect, optics);
    double slack = headroom + PIXEL_SLACK * optics->pixel;
    MienPlacement room = mien_shape_room(shape, radius + slack, optics->smallness);

    /* It rises only as far as keeps it under the badge. */
    return make_way_for_count(room, frame, radius);
  }

  /* A belt is not mirrored with the body. */
  MienMatrix mirror = mien_box_mirror(frame->is_mirrored, MIEN_IDENTITY);
  return place_in_disc(shape, mien_matrix_apply(&mirror, bead->centre), bead->radius);
}

static void
add_shape(MienPlace *place, const MienOverlayFrame *frame, const MienShape *shape, double weight,
          double headroom)
{
  const MienCrossfade *effects = mien_overlay_effects(frame->overlay, frame->size);
  double total = mien_crossfade_total(effects, frame->moment.age);

  add_placement(&place->placement,
                place_in_disc(shape, place->ring.centre, DIAL_FILL * place->ring.radius),
                weight * place->in_ring);
  for (guint i = 0; i < mien_crossfade_count(effects, frame->moment.age); i++) {
    MienShare effect = mien_crossfade_share(effects, i, frame->moment.age);
    double share = weight * effect.weight / total;

    add_placement(&place->placement, place_by_effect(frame, shape, effect.item, headroom),
                  share * (1 - place->in_ring));
    if (effect.item)
      *(mien_effect_bead(effect.item) ? &place->bead : &place->corner) += share;
    if (effect.item && !mien_effect_bead(effect.item))
      place->badge.radius += share * mien_effect_radius(effect.item, &frame->optics);
  }
}

/* Joins the room of the belts to that of the dials. */
static void
add_belts(MienPlace *place, const MienOverlayFrame *frame)
{
  const MienCrossfade *effects = mien_overlay_effects(frame->overlay, frame->size);
  MienMatrix mirror = mien_box_mirror(frame->is_mirrored, MIEN_IDENTITY);
  double free = 1 - place->in_ring;

  for (guint i = 0; i < mien_crossfade_count(effects, frame->moment.age); i++) {
    MienShare effect = mien_crossfade_share(effects, i, frame->moment.age);
    const MienDisc *bead = effect.item ? mien_effect_bead(effect.item) : NULL;

    if (!bead || free * effect.weight <= 0)
      continue;
    place->in_ring += free * effect.weight;

    double share = free * effect.weight / place->in_ring;
    place->ring = (MienDisc){ mien_point_lerp(place->ring.centre,
                                              mien_matrix_apply(&mirror, bead->centre), share),
                              mien_lerp(place->ring.radius, bead->radius + BELT_PLAY, share) };
  }
}

MienPlace
mien_overlay_place(const MienOverlayFrame *frame, const MienCrossfade *shapes, double headroom)
{
  double age = frame->moment.age;
  double total = mien_crossfade_total(shapes, age);
  MienPlace place = { .ring = mien_overlay_room(frame),
                      .in_ring = mien_dials_presence(&frame->overlay->dials, age) };

  for (guint i = 0; i < mien_crossfade_count(shapes, age); i++) {
    MienShare share = mien_crossfade_share(shapes, i, age);

    add_shape(&place, frame, share.item, share.weight / total, headroom);
  }
  /* It grows out of the corner, so that the figure gives way by degrees. */
  MienPlacement room =
      mien_effect_room(place.badge.radius * (1 - place.in_ring), frame->optics.smallness);
  place.badge = (MienDisc){ mien_point(MIDDLE.x + room.dx, MIDDLE.y + room.dy),
                            place.badge.radius * (1 - place.in_ring) * room.scale };
  place.bead = mien_lerp(place.bead, DIAL_BEAD, place.in_ring);
  add_belts(&place, frame);
  return place;
}
