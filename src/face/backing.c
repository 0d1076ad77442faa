#include "face/backing.h"

/* In the box's units. */
#define BODY_RIM 3.0
#define PANEL_RIM 1.8
/* In eye radii. */
#define PANEL_HALF_WIDTH 3.55
#define PANEL_HALF_HEIGHT 2.8

/* Between an ellipse and a box. Its handles go a share of the way to the box's corners. */
static MienPath *
plump_path(MienBox box, double waist, double share)
{
  MienPath *path = mien_path_new();
  double x = mien_box_centre(box).x;
  double y = mien_lerp(box.top, box.bottom, waist);
  const MienPoint ends[] = { mien_point(x, box.top), mien_point(box.right, y),
                             mien_point(x, box.bottom), mien_point(box.left, y) };

  mien_path_move_to(path, ends[0]);
  for (int i = 0; i < 4; i++) {
    MienPoint corner = mien_box_corner(box, (const int[]){ 1, 3, 2, 0 }[i]);

    mien_path_curve_to(path, mien_point_lerp(ends[i], corner, share),
                       mien_point_lerp(ends[(i + 1) % 4], corner, share), ends[(i + 1) % 4]);
  }
  mien_path_close(path);
  return path;
}

static MienPart
tint_of(MienPath *path, MienLayer layer)
{
  return (MienPart){ .path = path, .tone = MIEN_TONE_INNER, .opacity = 1, .layer = layer };
}

static MienPart
rim_of(MienPath *path, MienLayer layer, double pen)
{
  return (
      MienPart){ .path = path, .tone = MIEN_TONE_BODY, .opacity = 1, .layer = layer, .pen = pen };
}

static void
add_fill(MienShape *shape, const MienMask *fill)
{
  MienPath *path = mien_path_new();

  mien_mask_trace(fill, NULL, path);
  mien_drawing_insert(shape, 0, tint_of(path, MIEN_LAYER_BACK));
}

static void
add_panel(MienShape *shape, MienSeat seat)
{
  double width = PANEL_HALF_WIDTH * seat.eye_radius;
  double height = PANEL_HALF_HEIGHT * seat.eye_radius;
  MienBox box = { seat.centre.x - width, seat.centre.y - height, seat.centre.x + width,
                  seat.centre.y + height };

  mien_drawing_insert(shape, shape->part_count,
                      tint_of(plump_path(box, 0.5, 0.62), MIEN_LAYER_FRONT));
  mien_drawing_insert(shape, shape->part_count,
                      rim_of(plump_path(box, 0.5, 0.62), MIEN_LAYER_FRONT, PANEL_RIM));

  /* One that overhangs takes room from the drawing, but must not make the face a speck. */
  MienMatrix fit = MIEN_IDENTITY;
  box = mien_box_union(box, mien_box_around(MIEN_BOX_MIDDLE, MIEN_LONGEST_SIDE / 2));
  mien_shape_fit_side(shape, box, &fit);
  shape->seat =
      mien_seat_scale(seat, fmax(fit.xx, fmin(MIEN_LEAST_EYE_RADIUS / seat.eye_radius, 1)));
  shape->seat.centre = mien_matrix_apply(&fit, seat.centre);
  shape->to_box = mien_matrix_then(shape->to_box, fit);
}

/* On a body, a drawing's own limbs are too small or too far from the sides to act. */
static void
drop_limbs(MienShape *shape)
{
  for (MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    part->role = MIEN_PART_PLAIN;
    part->limb = 0;
    part->is_arm = FALSE;
  }
  shape->limb_count = 0;
}

static MienPath *
body_path(MienBox box)
{
  return plump_path(box, MIEN_BODY_WAIST, 0.76);
}

static void
add_body(MienShape *shape, MienBox box)
{
  drop_limbs(shape);
  mien_drawing_insert(shape, 0, rim_of(body_path(box), MIEN_LAYER_BACK, BODY_RIM));
  mien_drawing_insert(shape, 0, tint_of(body_path(box), MIEN_LAYER_BACK));
}

static void
add_portrait(MienShape *shape, MienBox box, const MienMatrix *matrix)
{
  drop_limbs(shape);
  mien_shape_transform(shape, matrix);
  shape->to_box = mien_matrix_then(shape->to_box, *matrix);
  mien_drawing_clip(shape, body_path(box));
  mien_drawing_insert(shape, 0, tint_of(body_path(box), MIEN_LAYER_BACK));
  mien_drawing_insert(shape, shape->part_count, rim_of(body_path(box), MIEN_LAYER_FRONT, BODY_RIM));
}

void
mien_backing_add(MienShape *shape, const MienSeating *seating)
{
  if (seating->moves)
    mien_drawing_move(shape, seating->subpaths, &seating->matrix);
  else
    mien_drawing_remove(shape, seating->subpaths);

  if (seating->backing == MIEN_BACKING_FILL)
    add_fill(shape, &seating->fill);
  else if (seating->backing == MIEN_BACKING_PANEL)
    add_panel(shape, seating->seat);
  else if (seating->backing == MIEN_BACKING_BODY)
    add_body(shape, seating->body);
  else if (seating->backing == MIEN_BACKING_PORTRAIT)
    add_portrait(shape, seating->body, &seating->matrix);
}
