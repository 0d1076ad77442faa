#include "scene/path.h"

#include "scene/curve.h"

/* The length of the handles that make a cubic curve a quarter circle. */
#define QUARTER_HANDLE 0.5522847498
#define MOST_STEPS 64
#define MOST_SPLITS 4
#define FIRST_ROOM 16

struct MienPath {
  MienSegment *segments;
  guint length, room;
  guint last_move; /* its index */
};

MienPath *
mien_path_new(void)
{
  return g_new0(MienPath, 1);
}

void
mien_path_free(MienPath *path)
{
  g_free(path->segments);
  g_free(path);
}

void
mien_path_clear(MienPath *path)
{
  path->length = 0;
  path->last_move = 0;
}

static void
set_room(MienPath *path, guint room)
{
  path->segments = g_renew(MienSegment, path->segments, room);
  path->room = room;
}

void
mien_path_trim(MienPath *path)
{
  set_room(path, path->length);
}

MienPathView
mien_path_view(const MienPath *path)
{
  return (MienPathView){ path->segments, path->length };
}

/* Lengthens a path, and returns the first of the segments that are to be written. */
static inline MienSegment *
claim(MienPath *path, guint count)
{
  guint first = path->length;

  path->length += count;
  if (G_UNLIKELY(path->length > path->room))
    set_room(path, MAX(MAX(2 * path->room, FIRST_ROOM), path->length));
  return path->segments + first;
}

void
mien_path_move_to(MienPath *path, MienPoint to)
{
  path->last_move = path->length;
  *claim(path, 1) = (MienSegment){ MIEN_VERB_MOVE, to, to, to };
}

void
mien_path_line_to(MienPath *path, MienPoint to)
{
  *claim(path, 1) = (MienSegment){ MIEN_VERB_LINE, to, to, to };
}

void
mien_path_lines_to(MienPath *path, const MienPoint *points, guint count)
{
  MienSegment *segments = claim(path, count);

  for (guint i = 0; i < count; i++)
    segments[i] = (MienSegment){ MIEN_VERB_LINE, points[i], points[i], points[i] };
}

void
mien_path_curve_to(MienPath *path, MienPoint first_handle, MienPoint second_handle, MienPoint to)
{
  *claim(path, 1) = (MienSegment){ MIEN_VERB_CURVE, first_handle, second_handle, to };
}

static void
curve_towards(MienPath *path, MienPoint corner, double reach, MienPoint to)
{
  mien_path_curve_to(path, mien_point_lerp(mien_path_current_point(path), corner, reach),
                     mien_point_lerp(to, corner, reach), to);
}

void
mien_path_quadratic_to(MienPath *path, MienPoint handle, MienPoint to)
{
  curve_towards(path, handle, 2 / 3.0, to);
}

void
mien_path_corner_to(MienPath *path, MienPoint corner, MienPoint to)
{
  curve_towards(path, corner, QUARTER_HANDLE, to);
}

void
mien_path_close(MienPath *path)
{
  if (path->length == 0)
    return;

  MienPoint to = path->segments[path->last_move].to;
  *claim(path, 1) = (MienSegment){ MIEN_VERB_CLOSE, to, to, to };
}

MienPoint
mien_path_current_point(const MienPath *path)
{
  guint length = path->length;

  return length > 0 ? path->segments[length - 1].to : mien_point(0, 0);
}

void
mien_path_add_box(MienPath *path, MienBox box)
{
  mien_path_move_to(path, mien_point(box.left, box.top));
  mien_path_line_to(path, mien_point(box.right, box.top));
  mien_path_line_to(path, mien_point(box.right, box.bottom));
  mien_path_line_to(path, mien_point(box.left, box.bottom));
  mien_path_close(path);
}

void
mien_path_add_round_box(MienPath *path, MienBox box, double radius)
{
  MienBox inner = { box.left + radius, box.top + radius, box.right - radius, box.bottom - radius };

  mien_path_move_to(path, mien_point(inner.right, box.top));
  mien_path_corner_to(path, mien_point(box.right, box.top), mien_point(box.right, inner.top));
  mien_path_line_to(path, mien_point(box.right, inner.bottom));
  mien_path_corner_to(path, mien_point(box.right, box.bottom), mien_point(inner.right, box.bottom));
  mien_path_line_to(path, mien_point(inner.left, box.bottom));
  mien_path_corner_to(path, mien_point(box.left, box.bottom), mien_point(box.left, inner.bottom));
  mien_path_line_to(path, mien_point(box.left, inner.top));
  mien_path_corner_to(path, mien_point(box.left, box.top), mien_point(inner.left, box.top));
  mien_path_close(path);
}

void
mien_path_add_ellipse(MienPath *path, MienPoint centre, double radius_x, double radius_y)
{
  MienPoint low = mien_point(centre.x - radius_x, centre.y - radius_y);
  MienPoint high = mien_point(centre.x + radius_x, centre.y + radius_y);
  MienPoint before = mien_point_lerp(centre, low, QUARTER_HANDLE);
  MienPoint after = mien_point_lerp(centre, high, QUARTER_HANDLE);

  mien_path_move_to(path, (MienPoint){ centre.x, low.y });

  MienSegment *quarters = claim(path, 4);
  quarters[0] = (MienSegment){
    MIEN_VERB_CURVE, { after.x, low.y }, { high.x, before.y }, { high.x, centre.y }
  };
  quarters[1] = (MienSegment){
    MIEN_VERB_CURVE, { high.x, after.y }, { after.x, high.y }, { centre.x, high.y }
  };
  quarters[2] = (MienSegment){
    MIEN_VERB_CURVE, { before.x, high.y }, { low.x, after.y }, { low.x, centre.y }
  };
  quarters[3] = (MienSegment){
    MIEN_VERB_CURVE, { low.x, before.y }, { before.x, low.y }, { centre.x, low.y }
  };
  mien_path_close(path);
}

/* The result may be the segment itself. */
static inline void
transform_segment(const MienSegment *segment, const MienMatrix *matrix, MienSegment *result)
{
  MienPoint to = mien_matrix_apply(matrix, segment->to);

  if (segment->verb == MIEN_VERB_CURVE) {
    result->first_handle = mien_matrix_apply(matrix, segment->first_handle);
    result->second_handle = mien_matrix_apply(matrix, segment->second_handle);
  } else {
    result->first_handle = result->second_handle = to;
  }
  result->to = to;
  result->verb = segment->verb;
}

void
mien_path_add(MienPath *path, MienPathView other, const MienMatrix *matrix)
{
  guint first = path->length;

  if (other.length == 0)
    return;

  MienSegment *segments = claim(path, other.length);
  for (guint i = 0; i < other.length; i++) {
    transform_segment(&other.segments[i], matrix, &segments[i]);
    if (segments[i].verb == MIEN_VERB_MOVE)
      path->last_move = first + i;
  }
}

void
mien_path_add_reversed(MienPath *path, MienPathView other)
{
  MienPathView subpath;

  while (mien_path_next_subpath(&other, &subpath)) {
    /* The line that closes it stays the last, so the start is its other end. */
    const MienSegment *segment = &subpath.segments[subpath.length - 2];

    mien_path_move_to(path, segment->to);
    for (; segment > subpath.segments; segment--) {
      if (segment->verb == MIEN_VERB_CURVE)
        mien_path_curve_to(path, segment->second_handle, segment->first_handle, segment[-1].to);
      else
        mien_path_line_to(path, segment[-1].to);
    }
    mien_path_close(path);
  }
}

void
mien_path_transform(MienPath *path, guint first, const MienMatrix *matrix)
{
  for (guint i = first; i < path->length; i++)
    transform_segment(&path->segments[i], matrix, &path->segments[i]);
}

guint8 *
mien_path_copy_verbs(MienPathView path)
{
  guint8 *verbs = g_malloc(path.length);

  for (guint i = 0; i < path.length; i++)
    verbs[i] = (guint8)path.segments[i].verb;
  return verbs;
}

guint
mien_path_count_points(MienPathView path)
{
  guint count = 0;

  for (guint i = 0; i < path.length; i++)
    count += mien_verb_point_count(path.segments[i].verb);
  return count;
}

void
mien_path_copy_points(MienPathView path, const MienMatrix *matrix, MienPoint *points)
{
  for (const MienSegment *at = path.segments; at < path.segments + path.length; at++) {
    if (at->verb == MIEN_VERB_CURVE) {
      *points++ = mien_matrix_apply(matrix, at->first_handle);
      *points++ = mien_matrix_apply(matrix, at->second_handle);
    }
    if (at->verb != MIEN_VERB_CLOSE)
      *points++ = mien_matrix_apply(matrix, at->to);
  }
}

gboolean
mien_path_next_subpath(MienPathView *rest, MienPathView *subpath)
{
  guint length = 1;

  if (rest->length == 0)
    return FALSE;
  while (length < rest->length && rest->segments[length].verb != MIEN_VERB_MOVE)
    length++;
  *subpath = (MienPathView){ rest->segments, length };
  *rest = (MienPathView){ rest->segments + length, rest->length - length };
  return TRUE;
}

static MienPoint
point_on_curve(MienPoint from, const MienSegment *curve, double t)
{
  MienPoint middle = mien_point_lerp(curve->first_handle, curve->second_handle, t);
  MienPoint left = mien_point_lerp(mien_point_lerp(from, curve->first_handle, t), middle, t);
  MienPoint right = mien_point_lerp(middle, mien_point_lerp(curve->second_handle, curve->to, t), t);

  return mien_point_lerp(left, right, t);
}

static void
flatten_curve(MienPoint from, const MienSegment *curve, double tolerance, GArray *points)
{
  MienCurve whole = mien_segment_curve(curve);
  int steps = (int)fmin(mien_curve_count_steps(&whole, tolerance), MOST_STEPS);

  for (int i = 1; i < steps; i++) {
    MienPoint point = point_on_curve(from, curve, (double)i / steps);

    g_array_append_val(points, point);
  }
}

void
mien_path_flatten(MienPathView subpath, double tolerance, GArray *points)
{
  for (guint i = 0; i < subpath.length; i++) {
    const MienSegment *segment = &subpath.segments[i];

    if (segment->verb == MIEN_VERB_CURVE)
      flatten_curve(segment[-1].to, segment, tolerance, points);
    g_array_append_val(points, segment->to);
  }
}

static gboolean wind_halves(const MienCurve *curve, const MienBox *box, int splits, int *winding);

/* Counts the crossings of a ray along x from the middle of the box. */
static inline gboolean
wind_curve(MienCurve curve, const MienBox *box, int splits, int *winding)
{
  MienBox hull = mien_curve_loose_bounds(&curve);
  double y = (box->top + box->bottom) / 2;

  if (mien_box_meets(hull, *box))
    return splits > 0 && wind_halves(&curve, box, splits - 1, winding);
  *winding += (hull.left >= box->right) * ((curve.to.y > y) - (curve.from.y > y));
  return TRUE;
}

static gboolean
wind_halves(const MienCurve *curve, const MienBox *box, int splits, int *winding)
{
  return wind_curve(mien_curve_part(curve, 0, 0.5F), box, splits, winding) &&
         wind_curve(mien_curve_part(curve, 0.5F, 1), box, splits, winding);
}

gboolean
mien_path_wind_round(MienPathView path, MienBox box, int *winding)
{
  MienPathView subpath;

  *winding = 0;
  while (mien_path_next_subpath(&path, &subpath)) {
    MienPoint start = subpath.segments[0].to;
    MienPoint end = subpath.segments[subpath.length - 1].to;

    for (guint i = 1; i < subpath.length; i++) {
      if (!wind_curve(mien_segment_curve(&subpath.segments[i]), &box, MOST_SPLITS, winding))
        return FALSE;
    }
    if (!wind_curve((MienCurve){ end, end, start, start }, &box, MOST_SPLITS, winding))
      return FALSE;
  }
  return TRUE;
}

MienBox
mien_path_loose_bounds(MienPathView path)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (guint i = 0; i < path.length; i++) {
    mien_box_add(&box, path.segments[i].first_handle, 0);
    mien_box_add(&box, path.segments[i].second_handle, 0);
    mien_box_add(&box, path.segments[i].to, 0);
  }
  return box;
}
