#include "formats/holes.h"
#include "scene/boolean.h"
#include "scene/path-data.h"
#include "scene/simple.h"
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

static MienPoint
random_place(GRand *rand)
{
  double x = g_rand_double_range(rand, 0, SIDE);

  return mien_point(x, g_rand_double_range(rand, 0, SIDE));
}

Test(boolean, a_path_that_is_called_simple_winds_only_that_way)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  int counts[3] = { 0 };

  for (int i = 0; i < 3000; i++) {
    g_autoptr(MienPath) path = mien_path_new();

    add_random_subpath(path, rand, i % 2 ? 3 : 1000);

    int way = mien_path_simple_way(mien_path_view(path), TOLERANCE);
    counts[way + 1]++;
    for (int j = 0; way != 0 && j < PROBES; j++) {
      Probe found = probe(mien_path_view(path), random_place(rand));

      if (found.to_edge > DOUBT && found.winding != 0 && found.winding != way)
        cr_assert_fail("path %d winds %d times, not %d", i, found.winding, way);
    }
  }
  cr_expect(counts[0] > 20 && counts[2] > 20, "%d and %d", counts[0], counts[2]);
}

/* An oval, a bent line or a scribble, which may lie in the fill, out of it or across its edge. */
static MienOperand
random_eraser(MienPath *path, GRand *rand)
{
  MienOperand eraser = random_operand(path, rand, 1000, FALSE);
  MienPoint place = random_place(rand);
  int kind = g_rand_int_range(rand, 0, 3);

  if (kind > 0)
    mien_path_clear(path);
  if (kind == 1)
    mien_path_add_ellipse(path, mien_point(50, 50), 30, g_rand_boolean(rand) ? 20 : -20);
  for (int i = 0; kind == 2 && i <= 12; i++) {
    double angle = G_PI * (1 - cos(G_PI * i / 12)) / 3;

    (i == 0 ? mien_path_move_to
            : mien_path_line_to)(path, mien_point(50 + 40 * cos(angle), 30 + 40 * sin(angle)));
  }
  mien_path_transform(path, 0, &(MienMatrix){ 0.4, 0, 0, 0.4, place.x - 20, place.y - 20 });
  eraser.path = mien_path_view(path);
  eraser.style.pen *= 0.3F;
  eraser.erases = TRUE;
  return eraser;
}

static void
cut_group(gpointer outline, const MienSceneGroup *group)
{
  g_autoptr(GArray) cutouts = mien_cutouts_new(group->erasers, (MienBox){ 0, 0, SIDE, SIDE });
  MienPathView fill = mien_path_view(outline);
  g_autoptr(MienPath) cut = mien_cutouts_apply(&(GSList){ cutouts->data, NULL }, fill,
                                               &(MienStyle){ .opacity = 1, .filled = TRUE });

  if (cut) {
    mien_path_clear(outline);
    mien_path_add(outline, mien_path_view(cut), &MIEN_IDENTITY);
  }
}

Test(boolean, holes_leave_what_their_erasers_do)
{
  for (guint32 seed = 0; seed < 2 * CASES; seed++) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func((GDestroyNotify)mien_path_free);
    g_autoptr(MienPath) outline = mien_path_new();
    g_autoptr(MienScene) scene = mien_scene_new();
    MienOperand operands[OPERANDS];

    for (int i = 0; i < OPERANDS; i++)
      g_ptr_array_add(paths, mien_path_new());
    mien_path_add_ellipse(paths->pdata[0], mien_point(50, 50), 48, seed % 2 ? 40 : -40);
    operands[0] = (MienOperand){ mien_path_view(paths->pdata[0]), { .filled = TRUE }, FALSE };
    mien_path_add(outline, operands[0].path, &MIEN_IDENTITY);

    mien_scene_begin_frame(scene, SIDE, SIDE);
    guint group = mien_scene_begin_group(scene, 1);
    for (int i = 1; i < OPERANDS; i++) {
      operands[i] = random_eraser(paths->pdata[i], rand);
      mien_scene_erase(scene, operands[i].path, &MIEN_IDENTITY, operands[i].style);
    }
    mien_scene_end_group(scene, group);
    mien_scene_end_frame(scene);
    mien_node_range_walk(mien_scene_nodes(scene), &(MienDrawFuncs){ .group = cut_group }, outline);

    for (int i = 0; i < PROBES; i++) {
      MienPoint point = random_place(rand);
      int expected = expected_at(operands, point);

      if (expected >= 0 && ABS(probe(mien_path_view(outline), point).winding) != expected)
        cr_assert_fail("seed %u at %g, %g", seed, point.x, point.y);
    }
  }
}
