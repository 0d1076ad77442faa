#include "face/backing.h"

/* In the box's units. */
#define BODY_RIM 3.0
#define PLATE_RIM 1.8
/* In eye radii. */
#define PLATE_HALF_WIDTH 3.55
#define PLATE_HALF_HEIGHT 2.8

/* Between an ellipse and a box. Each half has its own share of the way to the box's corners. */
static MienPath *
plump_path(MienBox box, double waist, double above, double below)
{
  MienPath *path = mien_path_new();
  double x = mien_box_centre(box).x;
  double y = mien_lerp(box.top, box.bottom, waist);
  const MienPoint ends[] = { mien_point(x, box.top), mien_point(box.right, y),
                             mien_point(x, box.bottom), mien_point(box.left, y) };

  mien_path_move_to(path, ends[0]);
  for (int i = 0; i < 4; i++) {
    MienPoint corner = mien_box_corner(box, (const int[]){ 1, 3, 2, 0 }[i]);
    double share = i == 1 || i == 2 ? below : above;

    mien_path_curve_to(path, mien_point_lerp(ends[i], corner, share),
                       mien_point_lerp(ends[(i + 1) % 4], corner, share), ends[(i + 1) % 4]);
  }
  mien_path_close(path);
  return path;
}

/* Takes the path. */
static void
add_tint(MienShape *shape, guint index, MienLayer layer, MienPath *path, double rim)
{
  if (rim > 0) {
    MienPath *line = mien_path_new();

    mien_path_add(line, mien_path_view(path), &MIEN_IDENTITY);
    mien_drawing_insert(shape, index,
                        (MienPart){ .path = line, .opacity = 1, .layer = layer, .pen = rim });
  }
  mien_drawing_insert(
      shape, index,
      (MienPart){ .path = path, .tone = MIEN_TONE_INNER, .opacity = 1, .layer = layer });
}

static void
add_fill(MienShape *shape, const MienMask *fill)
{
  MienPath *path = mien_path_new();

  mien_mask_trace(fill, NULL, path);
  add_tint(shape, 0, MIEN_LAYER_BACK, path, 0);
}

static void
add_plate(MienShape *shape, MienSeat seat)
{
  double width = PLATE_HALF_WIDTH * seat.eye_radius;
  double height = PLATE_HALF_HEIGHT * seat.eye_radius;
  MienBox box = { seat.centre.x - width, seat.centre.y - height, seat.centre.x + width,
                  seat.centre.y + height };

  add_tint(shape, shape->part_count, MIEN_LAYER_FRONT, plump_path(box, 0.5, 0.62, 0.62), PLATE_RIM);
}

/* An emblem is flat: its limbs are too small to act, and too far from the body's sides. */
static void
add_body(MienShape *shape, MienBox box)
{
  for (MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    part->role = MIEN_PART_PLAIN;
    part->limb = 0;
    part->is_arm = FALSE;
  }
  shape->limb_count = 0;
  add_tint(shape, 0, MIEN_LAYER_BACK, plump_path(box, MIEN_BODY_WAIST, 0.76, 0.76), BODY_RIM);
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
  else if (seating->backing == MIEN_BACKING_PLATE)
    add_plate(shape, seating->seat);
  else if (seating->backing == MIEN_BACKING_BODY)
    add_body(shape, seating->body);
}
