#include "face/shape.h"

#include "base/limit.h"
#include "base/name.h"
#include "face/shape-anchors.h"
#include "face/shape-measure.h"
#include "face/shape-morph.h"
#include "scene/boolean.h"
#include "scene/path-data.h"

#define SCHEMA_VERSION 1
#define LARGEST_COORDINATE 1e6
/* In the box's units. */
#define SHADE_HEIGHT 4.4
#define SHADE_TOLERANCE 0.03

static const char *const TONES[] = { "body", "inner", "hair", "leaf", NULL };
static const char *const LAYERS[] = { "front", "back", "snout", NULL };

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

static MienPart
read_part(MienJson json)
{
  MienPart part = { .path = mien_path_read(mien_json_require(json, "path")) };

  part.tone = (MienTone)mien_json_choice(mien_json_get(json, "tone"), TONES, "tone", 0);
  part.layer = (MienLayer)mien_json_choice(mien_json_get(json, "layer"), LAYERS, "layer", 0);
  part.pen = mien_json_number(mien_json_get(json, "stroke"), 0, LARGEST_COORDINATE, 0);
  part.is_fine = mien_json_boolean(mien_json_get(json, "fine"), FALSE);

  double shoulder[2] = { 0 };
  part.is_arm = mien_json_exists(mien_json_get(json, "shoulder"));
  mien_json_numbers(mien_json_get(json, "shoulder"), -LARGEST_COORDINATE, LARGEST_COORDINATE,
                    shoulder, 2);
  part.shoulder = mien_point(shoulder[0], shoulder[1]);
  return part;
}

static void
read_parts(MienJson json, MienShape *shape)
{
  guint count = mien_json_length(json);

  if (!mien_json_check_count(json, MIEN_MAX_SHAPE_PARTS, "parts"))
    return;

  shape->parts = g_new(MienPart, count);
  MIEN_JSON_FOREACH (item, mien_json_first_item(json)) {
    mien_json_allow_keys(item,
                         MIEN_JSON_KEYS("path", "tone", "layer", "stroke", "fine", "shoulder"));
    shape->parts[shape->part_count++] = read_part(item);
  }
}

static double
read_coordinate(MienJson face, const char *key)
{
  return mien_json_number(mien_json_get(face, key), -LARGEST_COORDINATE, LARGEST_COORDINATE, NAN);
}

static MienSeatHint
read_hint(MienJson json)
{
  MienSeatHint hint;

  mien_json_allow_keys(json, MIEN_JSON_KEYS("x", "y", "size"));
  hint.x = read_coordinate(json, "x");
  hint.y = read_coordinate(json, "y");
  hint.size = mien_json_number(mien_json_get(json, "size"), 0.5, 1.5, 1);
  return hint;
}

/* The snout alone has no say in the fit, so nothing else bounds it. */
static gboolean
is_snout_near(const MienShape *shape)
{
  MienBox snout = shape->snout;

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
                                            MIEN_FULL_COVERAGE, SHADE_TOLERANCE },
                             &facts);
}

static void
measure(MienShape *shape, MienSeatHint hint, MienJson root)
{
  MienMatrix to_box;

  if (!mien_shape_fit_box(shape, &to_box)) {
    mien_json_fail(mien_json_get(root, "outline"), "the path encloses no area to fill");
    return;
  }
  if (!is_snout_near(shape)) {
    mien_json_fail(mien_json_get(root, "parts"),
                   "the snout reaches far outside the outline: draw both in the same units");
    return;
  }

  gboolean is_pinned = !isnan(hint.x) || !isnan(hint.y);
  hint.x = hint.x * to_box.xx + to_box.x0;
  hint.y = hint.y * to_box.yy + to_box.y0;
  if (!mien_shape_find_seat(shape, hint)) {
    mien_json_fail(mien_json_get(root, is_pinned ? "face" : "outline"),
                   "no room for a face %s: it must be inside the outline, clear of front parts",
                   is_pinned ? "there" : "anywhere");
    return;
  }
  shape->shade = find_shade(shape);
  mien_shape_find_anchors(shape);
  mien_shape_find_rooms(shape);
  mien_shape_find_ring(shape);
}

MienShape *
mien_shape_read(MienJsonReader *reader, const char *default_name, GError **error)
{
  g_autoptr(MienShape) shape = g_atomic_rc_box_new0(MienShape);
  MienJson root = mien_json_reader_root(reader);

  mien_json_check_format(root, MIEN_FORMAT_SHAPE);
  mien_json_check_version(root, SCHEMA_VERSION);
  mien_json_allow_keys(root, MIEN_JSON_KEYS("schemaVersion", "name", "outline", "parts", "face"));
  shape->outline = mien_path_read(mien_json_require(root, "outline"));
  shape->name = read_name(root, default_name);
  read_parts(mien_json_get(root, "parts"), shape);

  MienSeatHint hint = read_hint(mien_json_get(root, "face"));
  if (!mien_json_has_failed(root))
    measure(shape, hint, root);
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&shape) : NULL;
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

  for (guint i = 0; i < shape->part_count; i++)
    mien_path_free(shape->parts[i].path);
  g_free(shape->parts);
  g_free(shape->name);
  g_clear_pointer(&shape->outline, mien_path_free);
  g_clear_pointer(&shape->shade, mien_path_free);
  g_clear_pointer(&shape->islands, mien_path_free);
}

void
mien_shape_unref(MienShape *shape)
{
  g_atomic_rc_box_release_full(shape, shape_clear);
}
