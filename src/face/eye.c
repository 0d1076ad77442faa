#include "face/eye.h"

/* How much of its pen an eye gives to its skeleton, to have a lid's corners or an oval's ends. */
#define SHARPNESS 0.66
#define CROSS_DEGREES 45
#define BROW_HALF_WIDTH 0.8
#define BROW_GAP 0.95
/* Less than this, in the path's units, is not there. */
#define NOTHING 1e-3

static const MienPoint ORIGIN = { 0, 0 };

static MienEye
read_eye(MienJson json)
{
  mien_json_allow_keys(json, MIEN_JSON_KEYS("width", "height", "oval", "lid", "slope", "bow",
                                            "peak", "angle", "cross", "star", "dx", "dy", "brow",
                                            "browAngle", "cute"));
  return (MienEye){
    .width = mien_json_number(mien_json_require(json, "width"), 0, 3, 0),
    .height = mien_json_number(mien_json_require(json, "height"), 0, 3, 0),
    .oval = mien_json_number(mien_json_get(json, "oval"), 0, 1, 0),
    .lid = mien_json_number(mien_json_get(json, "lid"), 0, 1, 0),
    .slope = mien_json_number(mien_json_get(json, "slope"), -1, 1, 0),
    .bow = mien_json_number(mien_json_get(json, "bow"), -2, 2, 0),
    .peak = mien_json_number(mien_json_get(json, "peak"), 0, 1, 0),
    .angle = mien_json_number(mien_json_get(json, "angle"), -90, 90, 0),
    .cross = mien_json_number(mien_json_get(json, "cross"), 0, 1, 0),
    .star = mien_json_number(mien_json_get(json, "star"), 0, 3, 0),
    .dx = mien_json_number(mien_json_get(json, "dx"), -2, 2, 0),
    .dy = mien_json_number(mien_json_get(json, "dy"), -2, 2, 0),
    .brow = mien_json_number(mien_json_get(json, "brow"), 0, 1, 0),
    .brow_angle = mien_json_number(mien_json_get(json, "browAngle"), -45, 45, 0),
  };
}

static void
read_cute_eyes(MienJson json, const char *name, gpointer entry)
{
  gboolean has_sides = mien_json_exists(mien_json_get(json, "left"));
  MienEyes *eyes = entry;

  eyes->name = name;
  eyes->sides[MIEN_LEFT] = read_eye(has_sides ? mien_json_require(json, "left") : json);
  eyes->sides[MIEN_RIGHT] = read_eye(has_sides ? mien_json_require(json, "right") : json);
  eyes->cute = eyes;
}

static void
read_eyes(MienJson json, const char *name, gpointer entry)
{
  MienEyes *eyes = entry;

  read_cute_eyes(json, name, entry);
  eyes->cute = mien_table_choose(&mien_cute_eyes_table, mien_json_require(json, "cute"));
}

MienTable mien_eyes_table = MIEN_TABLE("faces/eyes.json", "eyes", "eyes", MienEyes, read_eyes);
MienTable mien_cute_eyes_table =
    MIEN_TABLE("faces/cute.json", "eyes", "cute eyes", MienEyes, read_cute_eyes);

MienEye
mien_eye_blend(const MienEye *from, const MienEye *to, double amount)
{
  return (MienEye){
    mien_lerp(from->width, to->width, amount), mien_lerp(from->height, to->height, amount),
    mien_lerp(from->oval, to->oval, amount),   mien_lerp(from->lid, to->lid, amount),
    mien_lerp(from->slope, to->slope, amount), mien_lerp(from->bow, to->bow, amount),
    mien_lerp(from->peak, to->peak, amount),   mien_lerp(from->angle, to->angle, amount),
    mien_lerp(from->cross, to->cross, amount), mien_lerp(from->star, to->star, amount),
    mien_lerp(from->dx, to->dx, amount),       mien_lerp(from->dy, to->dy, amount),
    mien_lerp(from->brow, to->brow, amount),   mien_lerp(from->brow_angle, to->brow_angle, amount),
  };
}

static gboolean
is_at_start(const MienPath *path)
{
  MienPathView view = mien_path_view(path);

  return view.segments[view.length - 1].verb == MIEN_VERB_MOVE;
}

static void
add_corner(MienPath *path, MienPoint corner, MienPoint to)
{
  if (mien_point_distance(mien_path_current_point(path), to) > NOTHING)
    mien_path_corner_to(path, corner, to);
}

/* Runs from the current point to `to`, over an apex that is `rise` above their middle. */
static void
add_arch(MienPath *path, MienPoint to, double rise, double peak)
{
  MienPoint from = mien_path_current_point(path);
  MienPoint middle = mien_point_lerp(from, to, 0.5);

  if (fabs(rise) < NOTHING) {
    /* A line of no length stays only where it is all there is, as a dot. */
    if (mien_point_distance(from, to) > NOTHING || is_at_start(path))
      mien_path_line_to(path, to);
    return;
  }

  /* In this frame the ends are at x = ±1 and the apex at y = 1. */
  MienMatrix frame = { to.x - middle.x, to.y - middle.y, 0, -rise, middle.x, middle.y };
  MienPoint foot = mien_point_lerp(mien_point(0.8, 0.62), mien_point(2 / 3.0, 1 / 3.0), peak);
  MienPoint crown = mien_point_lerp(mien_point(0.44, 1), mien_point(1 / 3.0, 2 / 3.0), peak);

  mien_path_curve_to(path, mien_matrix_apply(&frame, mien_point(-foot.x, foot.y)),
                     mien_matrix_apply(&frame, mien_point(-crown.x, crown.y)),
                     mien_matrix_apply(&frame, mien_point(0, 1)));
  mien_path_curve_to(path, mien_matrix_apply(&frame, crown), mien_matrix_apply(&frame, foot), to);
}

/* The skeleton is what is left of the eye inside its pen: a box of half-size (x, y) with round
 * corners, which for a capsule or an arch is only a line. */
static void
add_skeleton(MienPath *path, const MienEye *eye, double x, double y)
{
  double oval = eye->oval * (1 - eye->lid);
  double rise = eye->bow * x;
  double top = rise / 2 - y;
  double bottom = rise / 2 + y;

  if (x < NOTHING || y < NOTHING) {
    mien_path_move_to(path, mien_point(-x, top));
    add_arch(path, mien_point(x, bottom), rise, eye->peak);
    return;
  }

  MienPoint upper = mien_point(oval * x, oval * y);
  MienPoint lower = mien_point(mien_lerp(MIN(x, y), x, oval), mien_lerp(MIN(x, y), y, oval));
  double side = 2 * y - upper.y - lower.y;
  double drop = mien_clamp(eye->slope * x, -side, side);

  mien_path_move_to(path, mien_point(-x, top + drop + upper.y));
  add_corner(path, mien_point(-x, top + drop), mien_point(upper.x - x, top + drop));
  add_arch(path, mien_point(x - upper.x, top - drop), eye->bow * (x - upper.x), eye->peak);
  add_corner(path, mien_point(x, top - drop), mien_point(x, top - drop + upper.y));
  add_arch(path, mien_point(x, bottom - lower.y), 0, 0);
  add_corner(path, mien_point(x, bottom), mien_point(x - lower.x, bottom));
  add_arch(path, mien_point(lower.x - x, bottom), eye->bow * (x - lower.x), eye->peak);
  add_corner(path, mien_point(-x, bottom), mien_point(-x, bottom - lower.y));
  mien_path_close(path);
}

typedef struct {
  MienMatrix axes; /* of unit length, so that a turned eye changes size but its pen stays round */
  double width, height;
} Stroke;

static Stroke
aim_stroke(const MienEye *eye, const MienMatrix *frame, double angle, double least_pen)
{
  MienMatrix axes = mien_matrix_then(mien_matrix_rotate(MIEN_IDENTITY, -angle, ORIGIN), *frame);
  double across = fmax(mien_length(axes.xx, axes.yx), NOTHING);
  double down = fmax(mien_length(axes.xy, axes.yy), NOTHING);

  return (Stroke){
    { axes.xx / across, axes.yx / across, axes.xy / down, axes.yy / down, axes.x0, axes.y0 },
    fmax(eye->width * across, least_pen / 2),
    fmax(eye->height * down, least_pen / 2),
  };
}

static void
add_stroke(MienPath *path, const MienEye *eye, const Stroke *stroke, double radius)
{
  guint first = mien_path_view(path).length;

  add_skeleton(path, eye, stroke->width - radius, stroke->height - radius);
  mien_path_transform(path, first, &stroke->axes);
}

static void
add_star(MienPath *path, double reach, const MienMatrix *frame)
{
  static const MienPoint tips[] = { { 0.86F, 0 }, { 0, 1 }, { -0.86F, 0 }, { 0, -1 } };
  MienMatrix matrix =
      mien_matrix_then(mien_matrix_scale(MIEN_IDENTITY, reach, reach, ORIGIN), *frame);
  MienPoint from = tips[3];

  mien_path_move_to(path, mien_matrix_apply(&matrix, from));
  for (int i = 0; i < 4; from = tips[i++]) {
    MienPoint waist = mien_point((from.x + tips[i].x) * 0.12, (from.y + tips[i].y) * 0.12);

    mien_path_quadratic_to(path, mien_matrix_apply(&matrix, waist),
                           mien_matrix_apply(&matrix, tips[i]));
  }
  mien_path_close(path);
}

double
mien_eye_add_path(MienPath *path, const MienEye *eye, const MienMatrix *frame, double least_pen)
{
  double spread = eye->cross * CROSS_DEGREES;
  Stroke first = aim_stroke(eye, frame, eye->angle + spread, least_pen);
  double roundest = MIN(first.width, first.height);
  double radius = fmax(roundest * (1 - SHARPNESS * fmax(eye->lid, eye->oval)), least_pen / 2);
  double star = eye->star - radius / fmax(mien_matrix_magnification(frame), NOTHING);

  add_stroke(path, eye, &first, radius);
  if (spread > NOTHING) {
    Stroke second = aim_stroke(eye, frame, eye->angle - spread, 2 * radius);

    /* Both arms have the one pen, however differently the pose shortens them. */
    second.height = first.height;
    add_stroke(path, eye, &second, radius);
  }
  if (star > NOTHING)
    add_star(path, star, frame);
  return 2 * radius;
}

void
mien_eye_add_brow(MienPath *path, const MienEye *eye, double open_height, const MienMatrix *frame)
{
  MienMatrix matrix = mien_matrix_rotate(MIEN_IDENTITY, -eye->brow_angle, ORIGIN);

  matrix = mien_matrix_then(mien_matrix_move(matrix, 0, -open_height - BROW_GAP), *frame);
  mien_path_move_to(path, mien_matrix_apply(&matrix, mien_point(-BROW_HALF_WIDTH, 0)));
  mien_path_quadratic_to(path, mien_matrix_apply(&matrix, mien_point(0, -0.3)),
                         mien_matrix_apply(&matrix, mien_point(BROW_HALF_WIDTH, 0)));
}
