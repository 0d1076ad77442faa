/* The pixel sink against the definition of a fill and a stroke, tried at many points a pixel. */
#include "raster/pixel-sink.h"
#include "scene/path-data.h"
#include "sketch.h"

#define SIDE 8
#define PATHS 150
/* A Fibonacci lattice, which no straight edge runs along. */
#define SAMPLES 377
#define SAMPLE_STRIDE 233
/* Of 255. The lattice accounts for half of it, and the sink's flattening for the rest. */
#define TOLERANCE 12

typedef struct {
  MienPoint from, to;
  gboolean is_stroked; /* a fill alone closes an open subpath */
} Line;

static GArray *
list_lines(MienPathView path)
{
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));

  for (MienPathView subpath; mien_path_next_subpath(&path, &subpath);) {
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));

    mien_path_flatten(subpath, 0.005, points);

    const MienPoint *at = &g_array_index(points, MienPoint, 0);
    gboolean is_closed = subpath.segments[subpath.length - 1].verb == MIEN_VERB_CLOSE;
    for (guint i = 1; i <= points->len; i++) {
      Line line = { at[i - 1], at[i % points->len], i < points->len || is_closed };

      g_array_append_val(lines, line);
    }
  }
  return lines;
}

static gboolean
is_within(const Line *line, double x, double y, double radius)
{
  double dx = line->to.x - line->from.x;
  double dy = line->to.y - line->from.y;
  double share = ((x - line->from.x) * dx + (y - line->from.y) * dy) / (dx * dx + dy * dy + 1e-20);

  share = CLAMP(share, 0, 1);
  x -= line->from.x + share * dx;
  y -= line->from.y + share * dy;
  return x * x + y * y < radius * radius;
}

/* Adds 1 to each pixel of a row whose sample, at `x` within it and at `y`, is covered. */
static void
sample_row(const GArray *lines, MienStyle style, double x, double y, int *counts)
{
  double radius = style.pen / 2;
  int windings[SIDE] = { 0 };
  gboolean is_stroked[SIDE] = { FALSE };

  for (guint i = 0; i < lines->len; i++) {
    const Line *line = &g_array_index(lines, Line, i);
    MienPoint a = line->from;
    MienPoint b = line->to;

    if (y < MIN(a.y, b.y) - radius || y > MAX(a.y, b.y) + radius)
      continue;
    for (int column = 0; column < SIDE; column++) {
      if ((a.y < y) != (b.y < y) && a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y) < column + x)
        windings[column] += a.y < b.y ? 1 : -1;
      if (radius > 0 && line->is_stroked && !is_stroked[column])
        is_stroked[column] = is_within(line, column + x, y, radius);
    }
  }
  for (int column = 0; column < SIDE; column++)
    counts[column] += is_stroked[column] || (style.filled && windings[column] != 0);
}

static MienImage *
render(const MienPath *path, MienStyle style)
{
  g_autoptr(MienScene) scene = mien_scene_new();

  mien_scene_begin_frame(scene, SIDE, SIDE);
  mien_scene_draw(scene, mien_path_view(path), &MIEN_IDENTITY, style);
  mien_scene_end_frame(scene);
  return mien_pixel_sink_render(scene, 1, NULL);
}

static double
largest_error(const MienPath *path, gboolean filled, double pen)
{
  MienStyle style = mien_style(sketch_flat(0xff), 1, pen, filled);
  g_autoptr(MienImage) image = render(path, style);
  g_autoptr(GArray) lines = list_lines(mien_path_view(path));
  double largest = 0;

  for (int row = 0; row < SIDE; row++) {
    int counts[SIDE] = { 0 };

    for (int i = 0; i < SAMPLES; i++)
      sample_row(lines, style, (i * SAMPLE_STRIDE % SAMPLES + 0.5) / SAMPLES,
                 row + (i + 0.5) / SAMPLES, counts);
    for (int x = 0; x < SIDE; x++)
      largest =
          fmax(largest, fabs(mien_image_pixel(image, x, row)[3] - 255.0 * counts[x] / SAMPLES));
  }
  return largest;
}

Test(overlap, each_kind_is_covered_once)
{
  static const struct {
    const char *name, *data;
    gboolean filled;
    double pen;
  } cases[] = {
    { "a stroke that doubles back", "M1 3Q4 6 7 3Q4 6 1 3Z", FALSE, 1.2 },
    { "a mouth that is nearly shut", "M1 3Q4 5 7 3Q4 5.1 1 3Z", TRUE, 0.7 },
    { "strokes that cross", "M1 1L7 6M1 6L7 1.5", FALSE, 0.8 },
    { "caps that meet", "M1 4.2H4M4 4.2H7", FALSE, 2.4 },
    { "a sharp join", "M1 2L7 3L1 3.5", FALSE, 1.5 },
    { "a pen wider than its ring", "M3.5 3.5H4.6V4.4H3.5Z", FALSE, 3.7 },
    { "a hairline on its fill", "M1.3 1.3H6.3V6.6H1.3Z", TRUE, 0.3 },
    { "a subpath given twice", "M1.5 1.5H6.5V6.5H1.5ZM1.5 1.5H6.5V6.5H1.5Z", TRUE, 0 },
    { "subpaths along one edge", "M1 1.5H5V6H1ZM3 1.5H7V5H3Z", TRUE, 0 },
    { "opposite windings that abut", "M1 1H4.5V7H1ZM7 1H4.5V7H7Z", TRUE, 0 },
    { "a bow tie", "M1 1L8 8V1L1 8Z", TRUE, 0 },
    { "a star that goes round twice", "M4 .5L6 7L.7 3H7.3L2 7Z", TRUE, 0.4 },
    { "lips that cross twice", "M1 4L3 2L5 6L7 4L5 2.5L3 5.5Z", TRUE, 0.6 },
    { "a stroked fill with a hole", "M1 1H7V7H1ZM2.5 2.5V5.5H5.5V2.5Z", TRUE, 0.6 },
    { "a line across a stroked fill", "M2 2V6H6V2ZM.5 4.2L7.5 3.7", TRUE, 0.8 },
    { "a hook whose cap meets its stem", "M2 7V2H5V4L3 4.5", FALSE, 1.4 },
    { "boxes that share a pixel", "M1 1H4.3V7H1ZM7 1H4.6V7H7Z", TRUE, 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienPath) path = NULL;

    assert_ok(path = mien_path_parse(cases[i].data, &error));

    double off = largest_error(path, cases[i].filled, cases[i].pen);
    cr_expect_leq(off, TOLERANCE, "%s is off by %.0f", cases[i].name, off);
  }
}

/* Points that snap to a coarse grid make edges that often coincide. */
static MienPoint
random_point(GRand *rand, gboolean snaps)
{
  double x = g_rand_double_range(rand, -1, SIDE + 1);
  double y = g_rand_double_range(rand, -1, SIDE + 1);

  return snaps ? mien_point(round(x / 2.5) * 2.5, round(y / 2.5) * 2.5) : mien_point(x, y);
}

static MienPath *
random_path(GRand *rand)
{
  MienPath *path = mien_path_new();
  gboolean snaps = g_rand_boolean(rand);

  for (int subpaths = g_rand_int_range(rand, 1, 4); subpaths > 0; subpaths--) {
    mien_path_move_to(path, random_point(rand, snaps));
    for (int left = g_rand_int_range(rand, 1, 6); left > 0; left--) {
      MienPoint points[3];

      for (int i = 0; i < 3; i++)
        points[i] = random_point(rand, snaps);
      if (g_rand_int_range(rand, 0, 8) == 0)
        mien_path_curve_to(path, points[0], points[1], points[2]);
      else
        mien_path_line_to(path, points[0]);
    }
    if (g_rand_boolean(rand))
      mien_path_close(path);
  }
  return path;
}

Test(overlap, random_paths_are_covered_once)
{
  for (guint32 seed = 0; seed < PATHS; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(MienPath) path = random_path(rand);
    double pen = seed % 3 == 0 ? 0 : g_rand_double_range(rand, 0.2, 3);
    double off = largest_error(path, seed % 3 != 1, pen);

    cr_expect_leq(off, TOLERANCE, "seed %u is off by %.0f", seed, off);
  }
}

/* Round the middle, or from left to right, as the sink covers without a sweep if it can. */
static MienPath *
nearly_simple_path(GRand *rand, gboolean is_round)
{
  MienPath *path = mien_path_new();
  int count = g_rand_int_range(rand, 3, 12);
  double sense = g_rand_boolean(rand) ? 1 : -1;
  double roughness = g_rand_double(rand);

  for (int i = 0; i < count; i++) {
    double along = (i + roughness * g_rand_double_range(rand, -0.6, 0.6)) / count;
    double out = 3.5 * (1 - roughness * g_rand_double(rand));
    MienPoint point = is_round ? mien_point(4 + out * cos(MIEN_TAU * along),
                                            4 + out * sin(MIEN_TAU * along * sense))
                               : mien_point(4 + sense * (7 * along - 3), 2 * out - 1);

    (i == 0 ? mien_path_move_to : mien_path_line_to)(path, point);
  }
  if (is_round)
    mien_path_close(path);
  return path;
}

Test(overlap, nearly_simple_paths_are_covered_once)
{
  for (guint32 seed = 0; seed < PATHS; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(MienPath) path = nearly_simple_path(rand, seed % 2 == 0);
    double pen = seed % 6 == 0 ? 0 : g_rand_double_range(rand, 0.1, 2.5);
    double off = largest_error(path, seed % 2 == 0, pen);

    cr_expect_leq(off, TOLERANCE, "seed %u is off by %.0f", seed, off);
  }
}

/* With so many edges in a row, the sink does not stop at each crossing. */
Test(overlap, a_tangle_is_nearly_right_and_leaves_no_streak)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(MienPath) path = mien_path_new();

  mien_path_move_to(path, mien_point(3, 3));
  for (int i = 0; i < 1000; i++) {
    double x = g_rand_double_range(rand, 0, SIDE - 2);

    mien_path_line_to(path, mien_point(x, g_rand_double_range(rand, -1, SIDE + 1)));
  }

  g_autoptr(MienImage) image = render(path, mien_style_fill(sketch_flat(0xff), 1));
  double off = largest_error(path, TRUE, 0);

  cr_assert_leq(off, 2 * TOLERANCE, "off by %.0f", off);
  for (int y = 0; y < SIDE; y++)
    cr_assert_eq(mien_image_pixel(image, SIDE - 1, y)[3], 0);
}
