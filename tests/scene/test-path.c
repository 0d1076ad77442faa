#include "scene/path-data.h"
#include "support/support.h"

static void
expect_point(MienPoint point, double x, double y)
{
  cr_expect_lt(mien_point_distance(point, mien_point(x, y)), 1e-4, "(%g, %g) is not (%g, %g)",
               point.x, point.y, x, y);
}

Test(path, matrix_steps_apply_in_order_and_about_their_centres)
{
  MienMatrix matrix = mien_matrix_move(MIEN_IDENTITY, 2, 1);

  matrix = mien_matrix_scale(matrix, 2, 8, mien_point(1, 1));
  expect_point(mien_matrix_apply(&matrix, mien_point(1, 0)), 5, 1);
  matrix = mien_matrix_rotate(matrix, 90, mien_point(1, 1));
  expect_point(mien_matrix_apply(&matrix, mien_point(1, 0)), 1, 5);
  cr_expect_float_eq(mien_matrix_magnification(&matrix), 4, 1e-9);
}

Test(path, a_close_goes_to_where_its_subpath_starts_now)
{
  g_autoptr(MienPath) path = mien_path_parse("M0 0h1M2 3h4", NULL);
  MienMatrix moved = mien_matrix_move(MIEN_IDENTITY, 10, 10);

  mien_path_transform(path, 2, &moved);
  mien_path_close(path);
  expect_point(mien_path_view(path).segments[1].to, 1, 0);
  expect_point(mien_path_current_point(path), 12, 13);
}

Test(path, an_empty_path_has_nothing_to_close)
{
  g_autoptr(MienPath) path = mien_path_parse("M0 0h1M2 3h4", NULL);

  mien_path_clear(path);
  mien_path_close(path);
  cr_expect_eq(mien_path_view(path).length, 0);
}

Test(path, subpaths_split_at_moves)
{
  g_autoptr(MienPath) path = mien_path_parse("M0 0h1v1zM5 5M6 6h1", NULL);
  static const guint lengths[] = { 4, 1, 2 };
  MienPathView rest = mien_path_view(path);
  MienPathView subpath;

  for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
    cr_assert(mien_path_next_subpath(&rest, &subpath));
    cr_expect_eq(subpath.length, lengths[i]);
  }
  cr_expect_not(mien_path_next_subpath(&rest, &subpath));
}

Test(path, a_flattened_circle_stays_within_the_tolerance)
{
  g_autoptr(MienPath) path = mien_path_new();
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));
  MienPoint centre = { 5, 7 };

  mien_path_add_ellipse(path, centre, 100, 100);
  mien_path_flatten(mien_path_view(path), 0.5, points);
  cr_assert(points->len > 16 && points->len < 64);
  for (guint i = 1; i < points->len; i++) {
    const MienPoint *end = &g_array_index(points, MienPoint, i);

    cr_expect_float_eq(mien_point_distance(mien_point_lerp(end[-1], *end, 0.5), centre), 100, 0.5);
  }
}

Test(path, loose_bounds_hold_the_handles)
{
  g_autoptr(MienPath) path = mien_path_parse("M1 1C-2 3 4 9 5 0", NULL);
  MienBox box = mien_path_loose_bounds(mien_path_view(path));

  expect_point(mien_point(box.left, box.top), -2, 0);
  expect_point(mien_point(box.right, box.bottom), 5, 9);
}
