#include "face/shape.h"

#include "base/error.h"
#include "base/name.h"
#include "face/backing.h"
#include "face/limb.h"
#include "face/shape-anchors.h"
#include "face/shape-contours.h"
#include "face/shape-measure.h"
#include "face/shape-morph.h"
#include "face/shape-parts.h"
#include "face/silhouette.h"
#include "scene/boolean.h"
#include "scene/path-data.h"
#include "scene/simple.h"

#define SCHEMA_VERSION 1
/* As a share of its longer side. */
#define OUTLINE_TOLERANCE 3e-4
/* In the box's units. */
#define SHADE_HEIGHT 4.4
#define CURVE_TOLERANCE 0.03

static char *
read_name(MienJson root, const char *default_name)
{
  MienJson json = default_name ? mien_json_get(root, "name") : mien_json_require(root, "name");
  const char *name = mien_json_string(json, default_name);
  GError *error = NULL;

  if (name && !mien_name_check(name, &error))
    mien_json_take_error(json, error);
  return g_strdup(name);
}

/* Replaces an even-odd outline with one that fills the same by the non-zero rule. */
static void
rewind_outline(MienShape *shape, MienJson json)
{
  MienPathView path = mien_path_view(shape->outline);
  MienOperand fill = { path, { .opacity = 1, .filled = TRUE, .is_even_odd = TRUE }, FALSE };
  MienRegion region = { &fill, 1, MIEN_FULL_COVERAGE, MIEN_FULL_COVERAGE,
                        OUTLINE_TOLERANCE * mien_box_side(mien_path_loose_bounds(path)) };
  MienRegionFacts facts;

  if (!(region.tolerance > 0))
    return;

  MienPath *outline = mien_region_outline(&region, &facts);
  if (!outline) {
    mien_json_fail(json, "the path crosses itself too often for the even-odd rule");
    return;
  }
  mien_path_free(shape->outline);
  shape->outline = outline;
}

static void
read_outline(MienShape *shape, MienJson root)
{
  MienJson json = mien_json_get(root, "outline");

  shape->is_drawing = !mien_json_exists(json);
  shape->outline = mien_path_read(json);
  if (shape->is_drawing && mien_json_length(mien_json_get(root, "parts")) == 0)
    mien_json_require(root, "outline");
  if (mien_path_view(shape->outline).length > MIEN_MAX_OUTLINE_SEGMENTS)
    mien_json_take_error(json, g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT,
                                           "the path is over the limit of %d segments",
                                           MIEN_MAX_OUTLINE_SEGMENTS));
  if (mien_fill_rule_read(mien_json_get(root, "fillRule")) && !shape->is_drawing)
    rewind_outline(shape, json);
}

static double
read_coordinate(MienJson face, const char *key)
{
  return mien_json_number(mien_json_get(face, key), -MIEN_LARGEST_COORDINATE,
                          MIEN_LARGEST_COORDINATE, NAN);
}

static MienSeatHint
read_hint(MienJson json)
{
  MienSeatHint hint;

  mien_json_allow_keys(json, MIEN_JSON_KEYS("x", "y", "size"));
  hint.x = read_coordinate(json, "x");
  hint.y = read_coordinate(json, "y");
  hint.size = mien_json_number(mien_json_get(json, "size"), 0.25, 4, 1);
  return hint;
}

/* The snout alone has no say in the fit, so nothing else bounds it. */
static gboolean
is_snout_near(const MienShape *shape)
{
  MienBox snout = mien_shape_snout(shape);

  return MIN(snout.left, snout.top) >= -MIEN_BOX && MAX(snout.right, snout.bottom) <= 2 * MIEN_BOX;
}

/* What is left of the outline when a copy, a little higher, is taken from it. The copy has a pen,
 * so that the shade tapers to a point and does not run up the sides as a hairline. */
static MienPath *
find_shade(const MienShape *shape)
{
  const double pen = 2.4;
  MienMatrix raised = mien_matrix_move(MIEN_IDENTITY, 0, -SHADE_HEIGHT - pen / 2);
  g_autoptr(MienPath) lit = mien_path_new();
  g_autoptr(MienPath) top = mien_path_new();
  MienRegionFacts facts;

  mien_path_add(lit, mien_path_view(shape->outline), &raised);
  mien_path_add_box(
      top, (MienBox){ -1, -1, MIEN_BOX + 1, shape->seat.centre.y - shape->seat.eye_radius });

  const MienOperand operands[] = {
    { mien_path_view(shape->outline), { .opacity = 1, .filled = TRUE }, FALSE },
    { mien_path_view(lit), { .opacity = 1, .pen = (float)pen, .filled = TRUE }, TRUE },
    { mien_path_view(top), { .opacity = 1, .filled = TRUE }, TRUE },
  };
  return mien_region_outline(&(MienRegion){ operands, G_N_ELEMENTS(operands), MIEN_FULL_COVERAGE,
                                            MIEN_FULL_COVERAGE, CURVE_TOLERANCE },
                             &facts);
}

static MienShape *
read_art(MienJson root)
{
  MienShape *shape = g_atomic_rc_box_new0(MienShape);

  read_outline(shape, root);
  mien_shape_read_parts(shape, mien_json_get(root, "parts"));
  return shape;
}

/* The outline of a drawing says little of where its colors let a face go. */
static void
find_drawing_room(MienShape *shape)
{
  shape->room.least = shape->rim.least = HUGE_VALF;
  for (int i = 0; i < MIEN_RAYS; i++) {
    double angle = MIEN_TAU * i / MIEN_RAYS;
    float reach = (float)(1.08 / mien_length(sin(angle) / shape->seat.radius_x,
                                             cos(angle) / shape->seat.radius_y));

    shape->room.reaches[i] = reach;
    shape->rim.reaches[i] = MAX(shape->rim.reaches[i], reach);
    shape->room.least = MIN(shape->room.least, reach);
    shape->rim.least = MIN(shape->rim.least, shape->rim.reaches[i]);
  }
}

/* All that follows from the outline and the seat. */
static void
finish(MienShape *shape)
{
  if (shape->is_drawing)
    mien_drawing_finish(shape);
  else
    shape->shade = find_shade(shape);
  shape->is_simple = mien_path_simple_way(mien_path_view(shape->outline), CURVE_TOLERANCE) != 0;
  mien_shape_find_bounds(shape);
  mien_shape_find_limbs(shape);
  mien_shape_find_anchors(shape);
  if (shape->is_drawing)
    find_drawing_room(shape);
  mien_shape_find_rooms(shape);
  mien_shape_find_ring(shape);
  if (shape->is_drawing)
    mien_shape_find_contours(shape);
}

/* A second reading, to keep as it is when the first makes way for a face. */
static MienShape *
read_as_drawn(const MienShape *shape, MienJson root, const MienMatrix *to_box)
{
  MienShape *twin = read_art(root);

  if (!twin->is_drawing)
    mien_drawing_from_outline(twin);
  mien_shape_transform(twin, to_box);
  twin->name = g_strdup(shape->name);
  twin->to_box = *to_box;
  twin->colors = shape->colors;
  twin->fit = shape->fit;
  twin->seat = shape->seat;
  finish(twin);
  return twin;
}

static void
seat_drawing(MienShape *shape, MienSeatHint hint, MienJson root, const MienMatrix *to_box)
{
  g_autofree MienDrawingMap *map =
      mien_drawing_map_new(shape, 1U << MIEN_PART_EYES | 1U << MIEN_PART_MOUTH);
  g_autoptr(MienSeating) seating = mien_seating_new(shape, map, hint);

  shape->colors = mien_drawing_colors(shape, map);
  shape->seat = seating->seat;
  shape->fit = seating->fit;
  if (mien_seating_edits(seating)) {
    shape->as_drawn = read_as_drawn(shape, root, to_box);
    shape->colors.has_skin = seating->is_on_skin && !shape->is_one_color;
    mien_backing_add(shape, seating);
  }
}

static MienSeatHint
hint_in_box(MienSeatHint hint, const MienMatrix *to_box)
{
  return (MienSeatHint){ hint.x * to_box->xx + to_box->x0, hint.y * to_box->yy + to_box->y0,
                         hint.size };
}

static void
measure(MienShape *shape, MienSeatHint hint, MienJson root)
{
  MienMatrix to_box = MIEN_IDENTITY;

  if (!shape->is_drawing && !mien_shape_fit_box(shape, &to_box)) {
    mien_json_fail(mien_json_get(root, "outline"), "the path encloses no area to fill");
    return;
  }
  /* An outline with no room for a face gets what a drawing would. */
  if (!shape->is_drawing && !mien_shape_find_seat(shape, hint_in_box(hint, &to_box)))
    mien_drawing_from_outline(shape);
  if (shape->is_drawing && !mien_drawing_fit_box(shape, &to_box)) {
    mien_json_fail(mien_json_get(root, "parts"), "nothing of the drawing shows");
    return;
  }
  if (!is_snout_near(shape)) {
    mien_json_fail(mien_json_get(root, "parts"),
                   "the snout reaches far outside the outline: draw both in the same units");
    return;
  }
  shape->to_box = to_box;
  if (shape->is_drawing)
    seat_drawing(shape, hint_in_box(hint, &to_box), root, &to_box);
  finish(shape);
}

MienShape *
mien_shape_read(MienJsonReader *reader, const char *default_name, GError **error)
{
  MienJson root = mien_json_reader_root(reader);

  mien_json_check_format(root, MIEN_FORMAT_SHAPE);
  mien_json_check_version(root, SCHEMA_VERSION);
  mien_json_allow_keys(
      root, MIEN_JSON_KEYS("schemaVersion", "name", "outline", "fillRule", "parts", "face"));

  g_autoptr(MienShape) shape = read_art(root);
  shape->name = read_name(root, default_name);

  MienSeatHint hint = read_hint(mien_json_get(root, "face"));
  if (!mien_json_has_failed(root))
    measure(shape, hint, root);
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&shape) : NULL;
}

void
mien_shape_transform(MienShape *shape, const MienMatrix *matrix)
{
  mien_path_transform(shape->outline, 0, matrix);
  for (guint i = 0; i < shape->part_count; i++) {
    MienPart *part = &shape->parts[i];

    mien_path_transform(part->path, 0, matrix);
    part->pen *= matrix->xx;
    part->shoulder = mien_matrix_apply(matrix, part->shoulder);
    if (part->gradient)
      part->gradient->matrix = mien_matrix_then(part->gradient->matrix, *matrix);
  }
  for (guint i = 0; i < shape->groups->len; i++) {
    MienPartGroup *group = shape->groups->pdata[i];

    if (group->clip)
      mien_path_transform(group->clip, 0, matrix);
  }
}

MienShape *
mien_shape_ref(MienShape *shape)
{
  return g_atomic_rc_box_acquire(shape);
}

static void
shape_clear(gpointer data)
{
  MienShape *shape = data;

  for (guint i = 0; i < shape->part_count; i++) {
    mien_path_free(shape->parts[i].path);
    g_free(shape->parts[i].gradient);
    g_clear_pointer(&shape->parts[i].contour, mien_path_free);
  }
  g_free(shape->parts);
  g_clear_pointer(&shape->groups, g_ptr_array_unref);
  g_clear_pointer(&shape->limbs, g_ptr_array_unref);
  g_free(shape->name);
  g_clear_pointer(&shape->as_drawn, mien_shape_unref);
  g_clear_pointer(&shape->outline, mien_path_free);
  g_clear_pointer(&shape->shade, mien_path_free);
  g_clear_pointer(&shape->islands, mien_path_free);
}

void
mien_shape_unref(MienShape *shape)
{
  g_atomic_rc_box_release_full(shape, shape_clear);
}
