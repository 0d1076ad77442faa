/* A curve lies within the hull of its four points, so two curves do not cross if a line parts
 * their points. Nothing is flattened or split. */
#include "scene/simple.h"

#include "scene/curve.h"

/* Every pair is compared. */
#define MOST_SEGMENTS 48

typedef struct {
  MienCurve curve;
  MienPoint chord; /* of length 1 */
  MienBox box;
} Piece;

typedef struct {
  float least, most;
} Range;

static inline float
along(MienPoint point, MienPoint origin, MienPoint way)
{
  return (point.x - origin.x) * way.x + (point.y - origin.y) * way.y;
}

static inline Range
project(const MienCurve *curve, MienPoint origin, MienPoint way)
{
  float a = along(curve->from, origin, way);
  float b = along(curve->first_handle, origin, way);
  float c = along(curve->second_handle, origin, way);
  float d = along(curve->to, origin, way);

  return (Range){ MIN(MIN(a, b), MIN(c, d)), MAX(MAX(a, b), MAX(c, d)) };
}

static gboolean
are_parted_along(const Piece *a, const Piece *b, MienPoint way)
{
  Range first = project(&a->curve, a->curve.from, way);
  Range second = project(&b->curve, a->curve.from, way);

  return first.most < second.least || second.most < first.least;
}

static inline gboolean
are_apart(const Piece *a, const Piece *b)
{
  return a->box.right < b->box.left || b->box.right < a->box.left || a->box.bottom < b->box.top ||
         b->box.bottom < a->box.top ||
         are_parted_along(a, b, (MienPoint){ a->chord.y, -a->chord.x }) ||
         are_parted_along(a, b, (MienPoint){ b->chord.y, -b->chord.x }) ||
         are_parted_along(a, b, a->chord);
}

/* Whether a piece is all behind its joint with the next, and that is all ahead of it. */
static gboolean
only_join(const Piece *a, const Piece *b)
{
  MienPoint way = { a->chord.x + b->chord.x, a->chord.y + b->chord.y };

  return along(a->curve.from, a->curve.to, way) < 0 &&
         project(&a->curve, a->curve.to, way).most <= 0 &&
         project(&b->curve, b->curve.from, way).least >= 0;
}

static gboolean
advances(const Piece *piece)
{
  const MienCurve *curve = &piece->curve;

  return along(curve->first_handle, curve->from, piece->chord) >= 0 &&
         along(curve->second_handle, curve->first_handle, piece->chord) >= 0 &&
         along(curve->to, curve->second_handle, piece->chord) >= 0;
}

/* Returns their count, or 0 if there is a second subpath or a curve that may loop. */
static guint
make_pieces(MienPathView path, double tolerance, Piece *pieces)
{
  guint count = 0;

  for (guint i = 1; i < path.length; i++) {
    Piece *piece = &pieces[count];

    if (path.segments[i].verb == MIEN_VERB_MOVE)
      return 0;
    piece->curve = mien_segment_curve(&path.segments[i]);
    piece->box = mien_curve_loose_bounds(&piece->curve);
    if (mien_box_width(piece->box) + mien_box_height(piece->box) < tolerance / 16)
      continue;

    MienPoint from = piece->curve.from;
    MienPoint to = piece->curve.to;
    float length = (float)mien_point_distance(from, to);
    if (!(length > 0))
      return 0;
    piece->chord = (MienPoint){ (to.x - from.x) / length, (to.y - from.y) / length };
    if (!advances(piece))
      return 0;
    count++;
  }
  return count;
}

static double
cross(MienPoint origin, MienPoint a, MienPoint b)
{
  return (double)(a.x - origin.x) * (b.y - origin.y) - (double)(a.y - origin.y) * (b.x - origin.x);
}

int
mien_path_simple_way(MienPathView path, double tolerance)
{
  Piece pieces[MOST_SEGMENTS];
  double area = 0; /* of the polygon of points and handles, which is as simple as the path */

  if (path.length == 0 || path.length > MOST_SEGMENTS ||
      path.segments[path.length - 1].verb != MIEN_VERB_CLOSE)
    return 0;

  guint count = make_pieces(path, tolerance, pieces);
  if (count < 3)
    return 0;
  for (guint i = 0; i < count; i++) {
    const MienCurve *curve = &pieces[i].curve;
    MienPoint origin = pieces[0].curve.from;

    if (!only_join(&pieces[i], &pieces[i + 1 < count ? i + 1 : 0]))
      return 0;
    for (guint j = i + 2; j < count - (i == 0); j++) {
      if (!are_apart(&pieces[i], &pieces[j]))
        return 0;
    }
    area += cross(origin, curve->from, curve->first_handle) +
            cross(origin, curve->first_handle, curve->second_handle) +
            cross(origin, curve->second_handle, curve->to);
  }
  return (area > 0) - (area < 0);
}
