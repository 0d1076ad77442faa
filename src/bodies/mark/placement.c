#include "bodies/mark/placement.h"

#include "face/shape-measure.h"

/* At the smallest sizes a body fills the box, short of outgrowing the slim shapes too far. */
#define SMALL_LONGEST_SIDE 97.0
#define SMALL_MOST_GROWTH 1.22
/* The share of a dial's room that a body fills at rest. It moves in the rest. */
#define DIAL_FILL 0.96
/* How much of a bead a body in a dial is. */
#define DIAL_BEAD 0.45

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
      fmax(shape->bounds.right - shape->bounds.left, shape->bounds.bottom - shape->bounds.top);
  double filling = fmin(SMALL_LONGEST_SIDE / longest, SMALL_MOST_GROWTH);

  return (MienPlacement){ .scale = mien_lerp(1, filling, optics->smallness) };
}

static MienPlacement
place_in_belt(const MienShape *shape, const MienDisc *disc, gboolean is_mirrored)
{
  double dx = disc->centre.x - MIDDLE.x;

  return (MienPlacement){ disc->radius / shape->reach, is_mirrored ? -dx : dx,
                          disc->centre.y - MIDDLE.y };
}

static MienPlacement
place(const MienMarkFrame *frame, const MienShape *shape)
{
  double total = mien_crossfade_total(&frame->overlay->effects, frame->moment.age);
  MienPlacement sum = { 0 };

  for (guint i = 0; i < mien_crossfade_count(&frame->overlay->effects, frame->moment.age); i++) {
    MienShare effect = mien_crossfade_share(&frame->overlay->effects, i, frame->moment.age);
    MienPlacement placement = place_alone(shape, &frame->optics);

    if (effect.item && mien_effect_bead(effect.item))
      placement = place_in_belt(shape, mien_effect_bead(effect.item), frame->is_mirrored);
    else if (effect.item)
      placement = mien_shape_room(
          shape, mien_effect_radius(effect.item, &frame->optics) + frame->values.headroom,
          frame->optics.smallness);
    add_placement(&sum, placement, effect.weight / total);
  }
  return sum;
}

static MienPlacement
make_way_for_dial(MienPlacement placement, const MienShape *shape, MienDisc room, double presence)
{
  if (presence <= 0)
    return placement;

  double scale = DIAL_FILL * room.radius / shape->round_reach;
  MienPlacement inside = { scale, room.centre.x - MIDDLE.x,
                           room.centre.y - mien_lerp(MIDDLE.y, shape->round_centre.y, scale) };
  MienPlacement sum = { 0 };

  add_placement(&sum, placement, 1 - presence);
  add_placement(&sum, inside, presence);
  return sum;
}

MienMarkPlace
mien_mark_place(const MienMarkFrame *frame)
{
  double age = frame->moment.age;
  double total = mien_crossfade_total(frame->shapes, age);
  MienOverlayFrame overlay = mien_mark_frame_overlay(frame);
  MienMarkPlace result = { .ring = mien_overlay_room(&overlay),
                           .in_ring = mien_dials_presence(&frame->overlay->dials, age) };

  result.bead =
      mien_lerp(mien_overlay_presence(frame->overlay, age, TRUE), DIAL_BEAD, result.in_ring);
  result.corner = mien_overlay_presence(frame->overlay, age, FALSE);
  for (guint i = 0; i < mien_crossfade_count(frame->shapes, age); i++) {
    MienShare share = mien_crossfade_share(frame->shapes, i, age);

    add_placement(
        &result.placement,
        make_way_for_dial(place(frame, share.item), share.item, result.ring, result.in_ring),
        share.weight / total);
  }
  return result;
}
