#include "scene/boolean.h"
#include "scene/path-data.h"
#include "support/support.h"

#define SIDE 100
#define TOLERANCE 0.05
/* Nearer to an edge than this, either answer is right. */
#define DOUBT (5 * TOLERANCE)
#define OPERANDS 3
#define CASES 60
#define PROBES 150

static double
distance_to_line(MienPoint point, MienPoint from, MienPoint to)
{
  double length = mien_point_distance(from, to);
  double along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);

  return mien_point_distance(point,
                             mien_point_lerp(from, to, mien_clamp(along / length / length, 0, 1)));
}

typedef struct {
  int winding;
  double to_stroke, to_edge; /* the first leaves out the line that closes an open subpath */
} Probe;

static Probe
probe(MienPathView path, MienPoint point)
{
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));
  Probe found = { 0, HUGE_VAL, HUGE_VAL };
  MienPathView subpath;

  while (mien_path_next_subpath(&path, &subpath)) {
    g_array_set_size(points, 0);
    mien_path_flatten(subpath, TOLERANCE / 2, points);
    for (guint i = 0; i < points->len; i++) {
      MienPoint from = g_array_index(points, MienPoint, i);
      MienPoint to = g_array_index(points, MienPoint, (i + 1) % points->len);
      double distance = distance_to_line(point, from, to);
      int way = (to.y > point.y) - (from.y > point.y);

      if (way != 0 && from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x) > point.x)
        found.winding += way;
      found.to_edge = MIN(found.to_edge, distance);
      if (i + 1 < points->len)
        found.to_stroke = MIN(found.to_stroke, distance);
    }
  }
  return found;
}

/* By the definitions of a fill and a stroke. Returns -1 near an edge. */
static int
expected_at(const MienOperand *operands, MienPoint point)
{
  int is_inside = FALSE;

  for (const MienOperand *at = operands; at < operands + OPERANDS; at++) {
    Probe found = probe(at->path, point);
    double depth = at->style.pen > 0 ? at->style.pen / 2 - found.to_stroke : -HUGE_VAL;
    int winding = at->style.is_even_odd ? found.winding % 2 : found.winding;

    if (at->style.filled)
      depth = MAX(depth, winding != 0 ? found.to_edge : -found.to_edge);
    if (fabs(depth) < DOUBT)
      return -1;
    if (depth > 0)
      is_inside = !at->erases;
  }
  return is_inside;
}

/* On a coarse grid, points repeat, lines coincide and curves have cusps. */
static MienPoint
random_point(GRand *rand, int cells)
{
  int x = g_rand_int_range(rand, 0, cells + 1);
  int y = g_rand_int_range(rand, 0, cells + 1);

  return mien_point(20 + 60.0 * x / cells, 20 + 60.0 * y / cells);
}

static void
add_random_subpath(MienPath *path, GRand *rand, int cells)
{
  mien_path_move_to(path, random_point(rand, cells));
  for (int count = g_rand_int_range(rand, 1, 5); count > 0; count--) {
    MienPoint first = random_point(rand, cells);
    MienPoint second = random_point(rand, cells);

    if (g_rand_boolean(rand))
      mien_path_line_to(path, first);
    else
      mien_path_curve_to(path, first, second, random_point(rand, cells));
  }
  if (g_rand_boolean(rand))
    mien_path_close(path);
}

static MienOperand
random_operand(MienPath *path, GRand *rand, int cells, gboolean may_erase)
{
  int kind = g_rand_int_range(rand, 0, 3);
  float pen = kind > 0 ? 5.0F * (float)g_rand_int_range(rand, 1, 6) : 0;

  for (int count = g_rand_int_range(rand, 1, 3); count > 0; count--)
    add_random_subpath(path, rand, cells);
  return (MienOperand){ mien_path_view(path),
                        { .opacity = 1,
                          .pen = pen,
                          .filled = kind < 2,
                          .is_even_odd = mien_path_view(path).length % 2 == 1 },
                        may_erase && g_rand_boolean(rand) };
}

static MienPath *
outline_of(const MienOperand *operands, guint count)
{
  MienRegion region = { operands, count, 1, MIEN_FULL_COVERAGE, TOLERANCE };
  MienRegionFacts facts;
  MienPath *outline = mien_region_outline(&region, &facts);

  cr_assert_not_null(outline);
  return outline;
}

Test(boolean, an_outline_winds_once_round_the_region_and_nothing_else)
{
  for (guint32 seed = 0; seed < CASES; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify)mien_path_free);
    MienOperand operands[OPERANDS];

    for (int i = 0; i < OPERANDS; i++) {
      g_ptr_array_add(paths, mien_path_new());
      operands[i] = random_operand(paths->pdata[i], rand, seed % 2 ? 3 : 1000, i > 0);
    }

    g_autoptr(MienPath) outline = outline_of(operands, OPERANDS);
    int wrong = 0;
    for (int i = 0; i < PROBES; i++) {
      double x = g_rand_double(rand) * SIDE;
      MienPoint point = mien_point(x, g_rand_double(rand) * SIDE);
      int expected = expected_at(operands, point);

      wrong += expected >= 0 && probe(mien_path_view(outline), point).winding != expected;
    }
    cr_expect_eq(wrong, 0, "seed %u", seed);
  }
}

Test(boolean, curves_stay_curves)
{
  g_autoptr(MienPath) disc = mien_path_new();
  g_autoptr(MienPath) line = mien_path_parse("M50 60H100", NULL);

  mien_path_add_ellipse(disc, mien_point(50, 50), 40, 40);

  const MienOperand operands[] = {
    { mien_path_view(disc), { .opacity = 1, .filled = TRUE }, FALSE },
    { mien_path_view(line), { .opacity = 1, .pen = 8 }, TRUE },
  };
  g_autoptr(MienPath) outline = outline_of(operands, 2);

  /* A move, five parts of the circle, the notch's two sides and two quarters, and a close. */
  cr_expect_eq(mien_path_view(outline).length, 11);
}

Test(boolean, one_subpath_can_make_a_hole_in_another_that_is_stroked)
{
  g_autoptr(MienPath) ring = mien_path_parse("M10 10H90V90H10ZM30 30V70H70V30Z", NULL);
  MienOperand operand = { mien_path_view(ring), { .opacity = 1, .pen = 4, .filled = TRUE }, FALSE };
  g_autoptr(MienPath) outline = outline_of(&operand, 1);

  cr_expect_eq(probe(mien_path_view(outline), mien_point(31, 50)).winding, 1);
  cr_expect_eq(probe(mien_path_view(outline), mien_point(33, 50)).winding, 0);
}

Test(boolean, a_shape_less_itself_leaves_no_sliver)
{
  g_autoptr(MienPath) path = mien_path_parse("M10 10H90C90 60 60 90 10 90Z", NULL);
  const MienOperand operands[] = {
    { mien_path_view(path), { .opacity = 1, .filled = TRUE }, FALSE },
    { mien_path_view(path), { .opacity = 1, .filled = TRUE }, TRUE },
  };
  g_autoptr(MienPath) outline = outline_of(operands, 2);

  cr_expect_eq(mien_path_view(outline).length, 0);
}

Test(boolean, contours_of_pixels_wind_as_outlines_do)
{
  static const char *const rows[] = { ".......", ".###...", ".#.#...", ".###...",
                                      "....##.", "....##.", "......." };
  guint8 rgba[7][7][4] = { 0 };
  g_autoptr(MienPath) path = mien_path_new();

  for (int i = 0; i < 7 * 7; i++)
    rgba[i / 7][i % 7][3] = rows[i / 7][i % 7] == '#' ? 255 : 0;
  mien_path_add_contours(path, (const guint8 *)rgba, 7, 7, 128, 0.3, &MIEN_IDENTITY);
  for (int y = 0; y < 7; y++) {
    for (int x = 0; x < 7; x++)
      cr_expect_eq(probe(mien_path_view(path), mien_point(x + 0.5, y + 0.5)).winding,
                   rows[y][x] == '#', "%d, %d", x, y);
  }
}
