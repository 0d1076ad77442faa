/* Paths of lines and cubic curves. */
#pragma once

#include "scene/geometry.h"

typedef enum {
  MIEN_VERB_MOVE,
  MIEN_VERB_LINE,
  MIEN_VERB_CURVE,
  MIEN_VERB_CLOSE,
} MienVerb;

/* How many points it adds to a path. */
static inline guint
mien_verb_point_count(MienVerb verb)
{
  return verb == MIEN_VERB_CURVE ? 3 : verb != MIEN_VERB_CLOSE;
}

/* Where there is no curve the handles equal `to`, so that all three points can be treated alike.
 * A close goes `to` the start of its subpath. */
typedef struct {
  MienVerb verb;
  MienPoint first_handle, second_handle, to;
} MienSegment;

/* A run of segments that belongs to someone else. It starts with a move. */
typedef struct {
  const MienSegment *segments;
  guint length;
} MienPathView;

typedef struct MienPath MienPath;

MienPath *mien_path_new(void);
void mien_path_free(MienPath *path);
/* Empties a path and keeps its memory. */
void mien_path_clear(MienPath *path);
/* Gives back the memory that a finished path does not need. */
void mien_path_trim(MienPath *path);
MienPathView mien_path_view(const MienPath *path);

void mien_path_move_to(MienPath *path, MienPoint to);
void mien_path_line_to(MienPath *path, MienPoint to);
void mien_path_lines_to(MienPath *path, const MienPoint *points, guint count);
void mien_path_curve_to(MienPath *path, MienPoint first_handle, MienPoint second_handle,
                        MienPoint to);
void mien_path_quadratic_to(MienPath *path, MienPoint handle, MienPoint to);
/* A quarter of an ellipse that bulges towards `corner`. */
void mien_path_corner_to(MienPath *path, MienPoint corner, MienPoint to);
void mien_path_close(MienPath *path);
MienPoint mien_path_current_point(const MienPath *path);

void mien_path_add_box(MienPath *path, MienBox box);
void mien_path_add_round_box(MienPath *path, MienBox box, double radius);
void mien_path_add_ellipse(MienPath *path, MienPoint centre, double radius_x, double radius_y);
void mien_path_add(MienPath *path, MienPathView other, const MienMatrix *matrix);
/* Appends closed subpaths, each running the other way round. */
void mien_path_add_reversed(MienPath *path, MienPathView other);

/* Appends the outline of a stroke with round caps and joins, within `tolerance`. It may cross
 * itself, and covers the stroke under the non-zero rule. If the spine `is_filled`, the outline may
 * cover some of that fill too. */
void mien_path_add_stroke(MienPath *path, MienPathView spine, double pen, gboolean is_filled,
                          double tolerance);

typedef enum {
  MIEN_CAP_ROUND,
  MIEN_CAP_BUTT,
  MIEN_CAP_SQUARE,
} MienCap;

typedef struct {
  double width;
  MienCap cap;
  double miter_limit; /* as SVG has it, so 1 always bevels; 0 is for round joins */
} MienPen;

/* The same, with any caps and joins. */
void mien_path_add_pen_stroke(MienPath *path, MienPathView spine, const MienPen *pen,
                              double tolerance);

/* Appends polygons that run clockwise round what has at least an alpha in packed rows of RGBA,
 * through a matrix. They stray by `tolerance` pixels at most. The border must be clear. */
void mien_path_add_contours(MienPath *path, const guint8 *rgba, int width, int height,
                            int least_alpha, double tolerance, const MienMatrix *matrix);

/* Transforms the segments from index `first` on. */
void mien_path_transform(MienPath *path, guint first, const MienMatrix *matrix);

/* A path as two arrays: a new one of its verbs, and one of its points through a matrix. */
guint8 *mien_path_copy_verbs(MienPathView path);
guint mien_path_count_points(MienPathView path);
void mien_path_copy_points(MienPathView path, const MienMatrix *matrix, MienPoint *points);

/* Takes the first subpath off a view. Returns FALSE when none is left. */
gboolean mien_path_next_subpath(MienPathView *rest, MienPathView *subpath);

/* Appends one subpath to an array of MienPoint, as a line that strays at most `tolerance`. */
void mien_path_flatten(MienPathView subpath, double tolerance, GArray *points);

/* Finds how often a path winds clockwise round a box. Fails if it enters the box, or nearly so. */
gboolean mien_path_wind_round(MienPathView path, MienBox box, int *winding);

/* A box round the points and handles, and so round the path. */
MienBox mien_path_loose_bounds(MienPathView path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MienPath, mien_path_free)
