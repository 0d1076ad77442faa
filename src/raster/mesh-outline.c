#include "raster/mesh-outline.h"

#include "raster/mesh-sink.h"

/* The meshes are traced in a picture of this side. */
#define SIDE 128
#define LEAST_ALPHA 48
/* In its pixels. */
#define TOLERANCE 0.6

typedef struct {
  MienPixels pixels;
  guint8 *is_traced; /* for each pixel, whether its top edge is */
  MienMatrix to_scene;
} Tracing;

static gboolean
is_solid(const MienPixels *pixels, int x, int y)
{
  return x >= 0 && y >= 0 && x < pixels->width && y < pixels->height &&
         pixels->words[y * pixels->width + x] >> 24 >= LEAST_ALPHA;
}

/* Walks from a pixel's top edge, with solid pixels on the right, and notes each edge's middle. */
static void
walk_round(const Tracing *tracing, int first_x, int first_y, GArray *points)
{
  int x = first_x;
  int y = first_y;
  int ahead_x = 1;
  int ahead_y = 0;

  do {
    int left_x = ahead_y;
    int left_y = -ahead_x;
    MienPoint middle = mien_point(x + (1 + left_x) / 2.0, y + (1 + left_y) / 2.0);

    g_array_append_val(points, middle);
    if (ahead_x == 1)
      tracing->is_traced[y * tracing->pixels.width + x] = TRUE;
    if (is_solid(&tracing->pixels, x + ahead_x + left_x, y + ahead_y + left_y)) {
      x += ahead_x + left_x;
      y += ahead_y + left_y;
      ahead_x = left_x;
      ahead_y = left_y;
    } else if (is_solid(&tracing->pixels, x + ahead_x, y + ahead_y)) {
      x += ahead_x;
      y += ahead_y;
    } else {
      ahead_x = -left_x;
      ahead_y = -left_y;
    }
  } while (x != first_x || y != first_y || ahead_x != 1);
}

static gboolean
is_straight(const MienPoint *from, const MienPoint *to)
{
  double slack = TOLERANCE * mien_point_distance(*from, *to);

  for (const MienPoint *point = from + 1; point < to; point++) {
    double aside =
        (point->x - from->x) * (to->y - from->y) - (point->y - from->y) * (to->x - from->x);
    double beyond = (point->x - to->x) * (to->x - from->x) + (point->y - to->y) * (to->y - from->y);

    if (fabs(aside) > slack || beyond > 0)
      return FALSE;
  }
  return TRUE;
}

static void
add_polygon(MienPath *path, const Tracing *tracing, int x, int y)
{
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));

  walk_round(tracing, x, y, points);

  const MienPoint *from = &g_array_index(points, MienPoint, 0);
  const MienPoint *last = from + points->len - 1;
  mien_path_move_to(path, mien_matrix_apply(&tracing->to_scene, *from));
  for (const MienPoint *to = from + 1; to <= last; to++) {
    if (to < last && is_straight(from, to + 1))
      continue;
    mien_path_line_to(path, mien_matrix_apply(&tracing->to_scene, *to));
    from = to;
  }
  mien_path_close(path);
}

void
mien_mesh_outline_add(MienPath *path, const MienScene *scene, const MienNode *node)
{
  MienBox clip = mien_scene_mesh_clip(scene, node);
  double scale = SIDE / fmax(fmax(clip.right - clip.left, clip.bottom - clip.top), 1);
  MienMeshView view = mien_mesh_view(scene, node, scale, scale);

  if (mien_area_is_empty(view.clip))
    return;
  view.samples = 1;

  MienPixels pixels = mien_mesh_sink_render(&view, view.clip);
  g_autofree guint32 *words = pixels.words;
  g_autofree guint8 *is_traced = g_malloc0_n((gsize)pixels.width, (gsize)pixels.height);
  const Tracing tracing = { pixels,
                            is_traced,
                            { 1 / scale, 0, 0, 1 / scale, view.clip.columns.first / scale,
                              view.clip.rows.first / scale } };

  for (int y = 0; words && y < pixels.height; y++) {
    for (int x = 0; x < pixels.width; x++) {
      if (is_solid(&pixels, x, y) && !is_solid(&pixels, x, y - 1) &&
          !is_traced[y * pixels.width + x])
        add_polygon(path, &tracing, x, y);
    }
  }
}
