/* Traces the outlines of what is opaque in a picture. */
#include "scene/path.h"

/* Right, down, left and up: each is a right turn from the one before. */
static const int WAYS[4][2] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };

typedef struct {
  const guint8 *rgba;
  int width;
  double level;      /* the alpha on the contour, which no pixel has */
  guint8 *is_traced; /* for the top side of each pixel */
  GArray *points;
} Tracer;

static int
alpha_at(const Tracer *tracer, int x, int y)
{
  return tracer->rgba[4 * ((gsize)y * (gsize)tracer->width + (gsize)x) + 3];
}

/* Walks along the sides of inner pixels, with the outside on the left, from the top of one. */
static void
trace(const Tracer *tracer, int first_x, int first_y)
{
  int x = first_x;
  int y = first_y;
  int way = 0;

  g_array_set_size(tracer->points, 0);
  do {
    const int *ahead = WAYS[way];
    const int *left = WAYS[(way + 3) % 4];
    int inner = alpha_at(tracer, x, y);
    double out = (inner - tracer->level) / (inner - alpha_at(tracer, x + left[0], y + left[1]));
    MienPoint point = mien_point(x + 0.5 + out * left[0], y + 0.5 + out * left[1]);

    g_array_append_val(tracer->points, point);
    tracer->is_traced[y * tracer->width + x] |= way == 0;
    if (alpha_at(tracer, x + ahead[0], y + ahead[1]) < tracer->level) {
      way = (way + 1) % 4;
      continue;
    }
    x += ahead[0];
    y += ahead[1];
    if (alpha_at(tracer, x + left[0], y + left[1]) > tracer->level) {
      x += left[0];
      y += left[1];
      way = (way + 3) % 4;
    }
  } while (x != first_x || y != first_y || way != 0);
}

static gboolean
is_straight(const MienPoint *from, const MienPoint *to, double tolerance)
{
  double length = mien_point_distance(*from, *to);

  for (const MienPoint *at = from + 1; at < to; at++) {
    double area = (to->x - from->x) * (at->y - from->y) - (to->y - from->y) * (at->x - from->x);

    if (fabs(area) >= tolerance * length || mien_point_distance(*from, *at) > length)
      return FALSE;
  }
  return TRUE;
}

static void
add_polygon(MienPath *path, const GArray *points, double tolerance, const MienMatrix *matrix)
{
  const MienPoint *from = &g_array_index(points, MienPoint, 0);
  const MienPoint *last = from + points->len - 1;

  mien_path_move_to(path, mien_matrix_apply(matrix, *from));
  for (const MienPoint *to = from + 1; to <= last; to++) {
    if (to == last || !is_straight(from, to + 1, tolerance)) {
      mien_path_line_to(path, mien_matrix_apply(matrix, *to));
      from = to;
    }
  }
  mien_path_close(path);
}

void
mien_path_add_contours(MienPath *path, const guint8 *rgba, int width, int height, int least_alpha,
                       double tolerance, const MienMatrix *matrix)
{
  g_autofree guint8 *is_traced = g_malloc0_n((gsize)width, (gsize)height);
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));
  Tracer tracer = { rgba, width, least_alpha - 0.5, is_traced, points };

  for (int y = 1; y < height; y++) {
    for (int x = 1; x < width; x++) {
      if (alpha_at(&tracer, x, y) > tracer.level && alpha_at(&tracer, x, y - 1) < tracer.level &&
          !is_traced[y * width + x]) {
        trace(&tracer, x, y);
        add_polygon(path, points, tolerance, matrix);
      }
    }
  }
}
