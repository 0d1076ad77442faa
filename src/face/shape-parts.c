#include "face/shape-parts.h"

#include <string.h>

#include "base/error.h"
#include "scene/path-data.h"

#define LARGEST MIEN_LARGEST_COORDINATE

static const char *const TONES[] = { "body", "inner", "hair", "leaf", NULL };
static const char *const LAYERS[] = { "front", "back", "snout", NULL };
static const char *const FILL_RULES[] = { "nonzero", "evenodd", NULL };
static const char *const ROLES[] = { "eyes", "mouth", "face", "arm", "ear", "hat", NULL };

typedef struct {
  MienShape *shape;
  GArray *parts;
  guint segment_count, stop_count, moving_clip_segments;
} Reader;

/* What a part or a group takes from the groups round it. */
typedef struct {
  const MienPartGroup *group;
  guint depth;
  MienPartRole role;
  guint limb;
} Inherited;

gboolean
mien_fill_rule_read(MienJson json)
{
  return mien_json_choice(json, FILL_RULES, "fill rule", 0) == 1;
}

static void
refuse_over_limit(MienJson json, int limit, const char *unit)
{
  mien_json_take_error(json, g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT,
                                         "the shape is over the limit of %d %s", limit, unit));
}

static MienPath *
read_path(Reader *reader, MienJson json)
{
  MienPath *path = mien_path_read(json);

  mien_path_trim(path);
  reader->segment_count += mien_path_view(path).length;
  if (reader->segment_count > MIEN_MAX_SHAPE_SEGMENTS)
    refuse_over_limit(json, MIEN_MAX_SHAPE_SEGMENTS, "segments in all");
  return path;
}

static MienPoint
read_point(MienJson json)
{
  double point[2] = { 0 };

  mien_json_numbers(json, -LARGEST, LARGEST, point, 2);
  return mien_point(point[0], point[1]);
}

static guint32
read_color(MienJson json)
{
  const char *text = mien_json_string(json, "#000000");
  gsize digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;

  if ((digits != 6 && digits != 8) || text[1 + digits]) {
    g_autofree char *quoted = mien_quote(text);

    mien_json_fail(json, "expected a color as #rrggbb or #rrggbbaa, not %s", quoted);
    return 0;
  }

  guint32 value = (guint32)g_ascii_strtoull(text + 1, NULL, 16);
  return digits == 6 ? value << 8 | 0xff : value;
}

static void
read_stops(MienJson json, MienGradient *gradient)
{
  double last = 0;

  if (!mien_json_check_count(json, MIEN_MAX_GRADIENT_STOPS, "stops"))
    return;
  if (mien_json_length(json) == 0)
    mien_json_fail(json, "a gradient needs at least one stop");

  MIEN_JSON_FOREACH (item, mien_json_first_item(json)) {
    MienJson first = mien_json_first_item(item);
    double offset = mien_json_number(first, 0, 1, NAN);

    if (mien_json_length(item) != 2 || isnan(offset) || !mien_json_exists(mien_json_next(first))) {
      mien_json_fail(item, "expected an offset and a color, as in [0.5, \"#ff8800\"]");
      return;
    }
    if (offset < last)
      mien_json_fail(first, "the offset is less than that of the stop before");
    gradient->stops[gradient->stop_count++] =
        (MienStop){ (float)offset, read_color(mien_json_next(first)) };
    last = offset;
  }
}

static MienMatrix
read_linear(MienJson json)
{
  mien_json_allow_keys(json, MIEN_JSON_KEYS("from", "to", "stops"));

  MienPoint from = read_point(mien_json_require(json, "from"));
  MienPoint to = read_point(mien_json_require(json, "to"));
  return (MienMatrix){ to.x - from.x, to.y - from.y, from.y - to.y, to.x - from.x, from.x, from.y };
}

static MienMatrix
read_radial(MienJson json)
{
  mien_json_allow_keys(json, MIEN_JSON_KEYS("center", "radius", "transform", "stops"));

  MienPoint centre = read_point(mien_json_require(json, "center"));
  double radius = mien_json_number(mien_json_require(json, "radius"), 0, LARGEST, 0);
  double m[6] = { 1, 0, 0, 1, 0, 0 };

  mien_json_numbers(mien_json_get(json, "transform"), -LARGEST, LARGEST, m, 6);
  return mien_matrix_then((MienMatrix){ radius, 0, 0, radius, centre.x, centre.y },
                          (MienMatrix){ m[0], m[1], m[2], m[3], m[4], m[5] });
}

static void
read_paint(MienJson json, MienPart *part)
{
  part->has_color = TRUE;
  if (!mien_json_is_object(json)) {
    part->color = read_color(json);
    return;
  }

  MienGradient gradient = { .is_radial = mien_json_exists(mien_json_get(json, "center")) ||
                                         mien_json_exists(mien_json_get(json, "radius")) };

  gradient.matrix = gradient.is_radial ? read_radial(json) : read_linear(json);
  read_stops(mien_json_require(json, "stops"), &gradient);
  if (gradient.stop_count == 0)
    return;

  /* As in SVG, a gradient of no length is the color of its last stop. */
  gboolean varies = FALSE;
  part->color = gradient.stops[gradient.stop_count - 1].color;
  for (guint i = 0; i < gradient.stop_count; i++)
    varies |= gradient.stops[i].color != part->color;
  if (varies && mien_matrix_magnification(&gradient.matrix) > 0)
    part->gradient = g_memdup2(&gradient, sizeof gradient);
}

/* A role inside the same role is part of that limb, as a hand is of its arm. */
static Inherited
read_role(Reader *reader, MienJson json, Inherited inherited)
{
  MienPartRole role =
      (MienPartRole)(mien_json_choice(mien_json_get(json, "role"), ROLES, "role", -1) + 1);

  if (role != MIEN_PART_PLAIN && role != inherited.role) {
    inherited.role = role;
    inherited.limb = ++reader->shape->limb_count;
  }
  return inherited;
}

/* On an outline, any part may shrink away under a hat. */
static gboolean
may_move(const MienShape *shape, const MienPart *part)
{
  return !shape->is_drawing || part->is_arm || part->role == MIEN_PART_ARM ||
         part->role == MIEN_PART_EAR || part->role == MIEN_PART_HAT;
}

/* A part that moves takes a copy of its clips into every frame. */
static void
count_moving_clips(Reader *reader, MienJson json, const MienPartGroup *group)
{
  for (; group; group = group->parent)
    reader->moving_clip_segments += group->clip ? mien_path_view(group->clip).length : 0;
  if (reader->moving_clip_segments > MIEN_MAX_MOVING_CLIP_SEGMENTS)
    refuse_over_limit(json, MIEN_MAX_MOVING_CLIP_SEGMENTS,
                      "segments in the clips that move with its parts");
}

static void
read_part(Reader *reader, MienJson json, Inherited inherited)
{
  mien_json_allow_keys(json, MIEN_JSON_KEYS("path", "tone", "color", "layer", "stroke", "fillRule",
                                            "opacity", "fine", "shoulder", "role"));
  inherited = read_role(reader, json, inherited);

  MienPart part = { .group = inherited.group, .role = inherited.role, .limb = inherited.limb };
  MienJson tone = mien_json_get(json, "tone");
  MienJson color = mien_json_get(json, "color");

  part.path = read_path(reader, mien_json_require(json, "path"));
  part.tone = (MienTone)mien_json_choice(tone, TONES, "tone", 0);
  if (mien_json_exists(tone) && mien_json_exists(color))
    mien_json_fail(color, "a part has a color or a tone, not both");
  if (mien_json_exists(color))
    read_paint(color, &part);
  reader->stop_count += part.gradient ? part.gradient->stop_count : 0;
  if (reader->stop_count > MIEN_MAX_SHAPE_STOPS)
    refuse_over_limit(color, MIEN_MAX_SHAPE_STOPS, "gradient stops in all");
  part.layer = (MienLayer)mien_json_choice(mien_json_get(json, "layer"), LAYERS, "layer", 0);
  part.pen = mien_json_number(mien_json_get(json, "stroke"), 0, LARGEST, 0);
  part.is_even_odd = mien_fill_rule_read(mien_json_get(json, "fillRule"));
  part.opacity = mien_json_number(mien_json_get(json, "opacity"), 0, 1, 1);
  part.is_fine = mien_json_boolean(mien_json_get(json, "fine"), FALSE);
  part.is_arm = mien_json_exists(mien_json_get(json, "shoulder"));
  part.shoulder = read_point(mien_json_get(json, "shoulder"));
  if (may_move(reader->shape, &part))
    count_moving_clips(reader, json, part.group);
  g_array_append_val(reader->parts, part);
}

/* Returns what the group's own parts inherit. */
static Inherited
read_group(Reader *reader, MienJson json, Inherited inherited)
{
  mien_json_allow_keys(json, MIEN_JSON_KEYS("parts", "opacity", "clip", "clipRule", "role"));

  MienPartGroup *group = g_new0(MienPartGroup, 1);
  MienJson clip = mien_json_get(json, "clip");

  g_ptr_array_add(reader->shape->groups, group);
  group->parent = inherited.group;
  group->opacity = mien_json_number(mien_json_get(json, "opacity"), 0, 1, 1);
  group->clip = mien_json_exists(clip) ? read_path(reader, clip) : NULL;
  group->is_even_odd = mien_fill_rule_read(mien_json_get(json, "clipRule"));

  inherited.group = group;
  if (++inherited.depth > MIEN_MAX_GROUP_DEPTH)
    refuse_over_limit(json, MIEN_MAX_GROUP_DEPTH, "groups inside each other");
  return read_role(reader, json, inherited);
}

static void
read_list(Reader *reader, MienJson json, Inherited inherited)
{
  MIEN_JSON_FOREACH (item, mien_json_first_item(json)) {
    MienJson inside = mien_json_get(item, "parts");

    if (reader->parts->len + reader->shape->groups->len == MIEN_MAX_SHAPE_PARTS)
      refuse_over_limit(json, MIEN_MAX_SHAPE_PARTS, "parts and groups");
    else if (mien_json_exists(inside))
      read_list(reader, inside, read_group(reader, item, inherited));
    else
      read_part(reader, item, inherited);
  }
}

/* Alpha does not count, so that an icon in two strengths of one color is of one color. */
static gboolean
is_one_color(const MienShape *shape)
{
  for (guint i = 0; i < shape->part_count; i++) {
    const MienPart *part = &shape->parts[i];

    if (!part->has_color || part->gradient || part->color >> 8 != shape->parts[0].color >> 8)
      return FALSE;
  }
  return TRUE;
}

static void
free_group(gpointer data)
{
  MienPartGroup *group = data;

  g_clear_pointer(&group->clip, mien_path_free);
  g_free(group);
}

void
mien_shape_read_parts(MienShape *shape, MienJson json)
{
  /* Loops add to the pointer, so it is not NULL even with no parts. */
  Reader reader = { .shape = shape, .parts = g_array_sized_new(FALSE, FALSE, sizeof(MienPart), 1) };

  shape->groups = g_ptr_array_new_with_free_func(free_group);
  read_list(&reader, json, (Inherited){ 0 });
  shape->part_count = reader.parts->len;
  shape->parts = (MienPart *)(gpointer)g_array_free(reader.parts, FALSE);
  shape->is_one_color = shape->is_drawing && is_one_color(shape);
}
