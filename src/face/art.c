#include "face/art.h"

#include "scene/curve.h"

#define FADE_SHARE 0.16
#define MEASURED_POINTS_A_CURVE 6
/* For a piece that may be drawn in any way at all. */
#define FINE_POINTS_A_CURVE 24
#define FINE_PHASES 240
#define HULL_SIDES 32

static inline double
track_at(const MienPiece *piece, MienTrackKind kind, double along)
{
  const MienKeys *track = &piece->tracks[kind];

  if (track->count == 0)
    return kind >= MIEN_TRACK_KIND_SCALE;
  if (track->count == 1)
    return track->keys[0];

  double position = along * track->count;
  guint index = (guint)position;

  return mien_lerp(track->keys[index % track->count], track->keys[(index + 1) % track->count],
                   mien_smoothstep(0, 1, position - index));
}

double
mien_piece_presence(const MienPiece *piece, double periods)
{
  double along = mien_fraction(periods + piece->phase);
  double opacity = track_at(piece, MIEN_TRACK_KIND_OPACITY, along);

  if (piece->travel[0] == 0 && piece->travel[1] == 0 && piece->growth == 0)
    return opacity;
  return opacity * mien_smoothstep(0, FADE_SHARE, mien_min(along, 1 - along));
}

/* Multiplies `scale` by the piece's own. */
static MienMatrix
pose(const MienPiece *piece, double periods, double *scale)
{
  const MienPoint origin = { 0, 0 };
  double along = mien_fraction(periods + piece->phase);
  double turn = track_at(piece, MIEN_TRACK_KIND_TURN, along) + piece->spin * along;

  *scale *= track_at(piece, MIEN_TRACK_KIND_SCALE, along) * (1 + piece->growth * along);

  MienMatrix matrix = { .xx = *scale,
                        .yy = *scale * track_at(piece, MIEN_TRACK_KIND_STRETCH, along) };
  matrix = mien_matrix_move(mien_matrix_rotate(matrix, turn, origin),
                            track_at(piece, MIEN_TRACK_KIND_X, along) + piece->travel[0] * along,
                            track_at(piece, MIEN_TRACK_KIND_Y, along) + piece->travel[1] * along);
  return mien_matrix_rotate(matrix, piece->orbit * along, origin);
}

MienMatrix
mien_piece_pose(const MienPiece *piece, double periods, double scale, double least_pen, double *pen)
{
  /* The pen of a filled piece only rounds its corners. */
  double floor = piece->is_filled ? 0 : mien_min(16 * scale, 1) * least_pen;
  MienMatrix matrix = pose(piece, periods, &scale);

  *pen = mien_max(scale * piece->pen, floor);
  return matrix;
}

double
mien_piece_add_path(const MienPiece *piece, double periods, double scale, double least_pen,
                    MienPath *path)
{
  double pen;
  MienMatrix matrix = mien_piece_pose(piece, periods, scale, least_pen, &pen);

  mien_path_add(path, mien_path_view(piece->path), &matrix);
  return pen;
}

/* Clockwise from the right. */
static const MienPoint DIRECTIONS[MIEN_PIECE_CORNERS] = {
  { 1, 0 },  { 0.7071F, 0.7071F },   { 0, 1 },  { -0.7071F, 0.7071F },
  { -1, 0 }, { -0.7071F, -0.7071F }, { 0, -1 }, { 0.7071F, -0.7071F },
};

static void
add_reaches(const MienPiece *piece, double periods, double *reaches)
{
  MienPathView path = mien_path_view(piece->path);
  double scale = 1;
  MienMatrix matrix = pose(piece, periods, &scale);

  for (guint i = 1; i < path.length; i++) {
    MienCurve curve = mien_segment_curve(&path.segments[i]);
    int steps = path.segments[i].verb == MIEN_VERB_CURVE ? MEASURED_POINTS_A_CURVE : 1;

    for (int step = 0; step <= steps; step++) {
      MienPoint point =
          mien_matrix_apply(&matrix, mien_curve_at(&curve, (float)step / (float)steps));

      for (int j = 0; j < MIEN_PIECE_CORNERS; j++)
        reaches[j] = MAX(reaches[j], point.x * DIRECTIONS[j].x + point.y * DIRECTIONS[j].y +
                                         scale * piece->pen / 2);
    }
  }
}

/* Where two lines cross, that are some way from the origin in two directions. */
static MienPoint
find_corner(MienPoint direction, double reach, MienPoint next, double next_reach, double cosecant)
{
  return mien_point(cosecant * (reach * next.y - next_reach * direction.y),
                    cosecant * (next_reach * direction.x - reach * next.x));
}

static void
set_corners(MienPiece *piece, const double *reaches)
{
  for (int i = 0; i < MIEN_PIECE_CORNERS; i++) {
    int next = (i + 1) % MIEN_PIECE_CORNERS;

    piece->corners[i] =
        find_corner(DIRECTIONS[i], reaches[i], DIRECTIONS[next], reaches[next], G_SQRT2);
  }
}

void
mien_piece_find_corners(MienPiece *piece, int phases)
{
  double reaches[MIEN_PIECE_CORNERS];

  for (int i = 0; i < MIEN_PIECE_CORNERS; i++)
    reaches[i] = -MIEN_LONGEST_ART;
  for (int phase = 0; phase < phases; phase++)
    add_reaches(piece, (double)phase / phases, reaches);
  set_corners(piece, reaches);
}

gboolean
mien_piece_moves(const MienPiece *piece)
{
  for (MienTrackKind kind = 0; kind < MIEN_TRACK_KIND_COUNT; kind++) {
    if (piece->tracks[kind].count > 1)
      return TRUE;
  }
  return piece->spin != 0 || piece->orbit != 0 || piece->travel[0] != 0 || piece->travel[1] != 0 ||
         piece->growth != 0;
}

/* An array of MienPoint. */
static GArray *
sample_path(MienPathView path)
{
  GArray *points = g_array_new(FALSE, FALSE, sizeof(MienPoint));

  for (guint i = 0; i < path.length; i++) {
    for (int step = 1; path.segments[i].verb == MIEN_VERB_CURVE && step < FINE_POINTS_A_CURVE;
         step++) {
      MienCurve curve = mien_segment_curve(&path.segments[i]);
      MienPoint point = mien_curve_at(&curve, (float)step / FINE_POINTS_A_CURVE);

      g_array_append_val(points, point);
    }
    g_array_append_vals(points, &path.segments[i].to, 1);
  }
  return points;
}

/* Replaces points by the corners of a polygon round them, which is quicker to move about. */
static void
reduce_to_hull(GArray *points)
{
  MienPoint directions[HULL_SIDES];
  double reaches[HULL_SIDES];

  for (int i = 0; i < HULL_SIDES; i++) {
    directions[i] = mien_point(cos(MIEN_TAU * i / HULL_SIDES), sin(MIEN_TAU * i / HULL_SIDES));
    reaches[i] = -HUGE_VAL;
    for (guint j = 0; j < points->len; j++) {
      MienPoint point = g_array_index(points, MienPoint, j);

      reaches[i] = MAX(reaches[i], point.x * directions[i].x + point.y * directions[i].y);
    }
  }
  g_array_set_size(points, HULL_SIDES);
  for (int i = 0; i < HULL_SIDES; i++) {
    int next = (i + 1) % HULL_SIDES;

    g_array_index(points, MienPoint, i) = find_corner(
        directions[i], reaches[i], directions[next], reaches[next], 1 / sin(MIEN_TAU / HULL_SIDES));
  }
}

double
mien_piece_measure(MienPiece *piece, gboolean fades_by_size, double least_pen)
{
  g_autoptr(GArray) points = sample_path(mien_path_view(piece->path));
  int phases = mien_piece_moves(piece) ? FINE_PHASES : 0;
  double reaches[MIEN_PIECE_CORNERS];
  double farthest = 0;
  MienMatrix last = MIEN_IDENTITY;

  if (phases > 0)
    reduce_to_hull(points);
  for (int i = 0; i < MIEN_PIECE_CORNERS; i++)
    reaches[i] = -HUGE_VAL;
  for (int phase = 0; phase <= phases; phase++) {
    /* Just inside both ends of the period, between which a piece may jump. */
    double periods = mien_clamp((double)phase / FINE_PHASES, 1e-9, 1 - 1e-9) - piece->phase;
    double scale = fades_by_size ? mien_piece_presence(piece, periods) : 1;
    MienMatrix matrix = pose(piece, periods, &scale);
    double pen = mien_max(scale * piece->pen, piece->is_filled ? 0 : least_pen);

    for (guint i = 0; i < points->len; i++) {
      MienPoint own = g_array_index(points, MienPoint, i);
      MienPoint point = mien_matrix_apply(&matrix, own);
      MienPoint before = phase > 0 ? mien_matrix_apply(&last, own) : point;
      /* Between two phases, a point strays from both by less than half of its way. */
      double margin = (pen + mien_point_distance(point, before)) / 2;

      farthest = MAX(farthest, mien_length(point.x, point.y) + margin);
      for (int j = 0; j < MIEN_PIECE_CORNERS; j++)
        reaches[j] =
            MAX(reaches[j], point.x * DIRECTIONS[j].x + point.y * DIRECTIONS[j].y + margin);
    }
    last = matrix;
  }
  set_corners(piece, reaches);
  return farthest;
}

double
mien_art_size(double weight)
{
  double left = 1 - mien_clamp(2 * weight - 1, 0, 1);

  return 1 - left * left * (2.7 * left - 1.7);
}
