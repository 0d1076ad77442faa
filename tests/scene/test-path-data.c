#include "base/limit.h"
#include "scene/path-data.h"
#include "support/support.h"

static MienPath *
parse(const char *data)
{
  MienPath *path = NULL;

  assert_ok(path = mien_path_parse(data, &error));
  return path;
}

static char *
spell(MienPathView path)
{
  GString *text = g_string_new(NULL);

  for (const MienSegment *at = path.segments; at < path.segments + path.length; at++) {
    g_string_append_c(text, "MLCZ"[at->verb]);
    if (at->verb == MIEN_VERB_CURVE)
      support_append(text, "%g %g %g %g ", at->first_handle.x, at->first_handle.y,
                     at->second_handle.x, at->second_handle.y);
    if (at->verb != MIEN_VERB_CLOSE)
      support_append(text, "%g %g", at->to.x, at->to.y);
  }
  return g_string_free(text, FALSE);
}

Test(path_data, every_command_becomes_moves_lines_and_cubics)
{
  static const struct {
    const char *data, *plain;
  } cases[] = {
    { "M1 2 L3 4 H5 V6 Z", "M1 2L3 4L5 4L5 6Z" },
    { "m1 2 l2 2 h2 v2 z", "M1 2L3 4L5 4L5 6Z" },
    { "M1 2 3 4 5 6", "M1 2L3 4L5 6" },
    { "m1 2 2 2 2 2 h1 1", "M1 2L3 4L5 6L6 6L7 6" },
    { "\n M-.5.5-1e1+2,3 , 4 ", "M-0.5 0.5L-10 2L3 4" },
    { "M1 1C2 3 4 5 6 6S9 9 10 10", "M1 1C2 3 4 5 6 6C8 7 9 9 10 10" },
    { "m1 1c1 2 3 4 5 5s3 3 4 4", "M1 1C2 3 4 5 6 6C8 7 9 9 10 10" },
    { "M3 3Q6 6 9 3T15 3 21 3", "M3 3C5 5 7 5 9 3C11 1 13 1 15 3C17 5 19 5 21 3" },
    { "m3 3q3 3 6 0t6 0", "M3 3C5 5 7 5 9 3C11 1 13 1 15 3" },
    { "M3 3Q6 6 9 3S1 1 2 2", "M3 3C5 5 7 5 9 3C9 3 1 1 2 2" },
    { "M0 0C1 1 2 2 3 3T6 6", "M0 0C1 1 2 2 3 3C3 3 4 4 6 6" },
    { "M1 1h4zl2 2zm1 1", "M1 1L5 1ZM1 1L3 3ZM2 2" },
    { "M1 1A0 5 0 0 0 4 4", "M1 1L4 4" },
    { "M1 1A5 5 0 1 1 1 1", "M1 1" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienPath) path = parse(cases[i].data);
    g_autofree char *plain = spell(mien_path_view(path));

    cr_expect_str_eq(plain, cases[i].plain, "%s is %s", cases[i].data, plain);
  }
}

Test(path_data, arcs_follow_the_right_part_of_the_right_ellipse)
{
  static const struct {
    const char *data;
    MienPoint centre;
    double radius_x, radius_y, degrees;
  } cases[] = {
    { "M10 0A10 10 0 0 1 0 10", { 0, 0 }, 10, 10, 90 },
    { "M10 0A10 10 0 1 0 0 10", { 0, 0 }, 10, 10, -270 },
    { "M10 0A10 10 0 0 0 0 10", { 10, 10 }, 10, 10, -90 },
    { "M10 0A10 10 0 1 1 0 10", { 10, 10 }, 10, 10, 270 },
    { "M10 0a10 10 0 11-10 10", { 10, 10 }, 10, 10, 270 },
    { "M0 0a-10 10 0 0110 10", { 0, 10 }, 10, 10, 90 },
    { "M0 0A2 1 0 0 1 20 0", { 10, 0 }, 10, 5, 180 },
    { "M5 0A20 5 90 0 1 0 20", { 0, 0 }, 5, 20, 90 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienPath) path = parse(cases[i].data);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(MienPoint));
    double swept = 0;
    double last = 0;

    mien_path_flatten(mien_path_view(path), 0.01, points);
    for (guint j = 0; j < points->len; j++) {
      MienPoint point = g_array_index(points, MienPoint, j);
      double x = (point.x - cases[i].centre.x) / cases[i].radius_x;
      double y = (point.y - cases[i].centre.y) / cases[i].radius_y;

      cr_assert_float_eq(hypot(x, y), 1, 5e-4, "%s", cases[i].data);
      swept += j > 0 ? remainder(atan2(y, x) - last, MIEN_TAU) : 0;
      last = atan2(y, x);
    }
    cr_expect_float_eq(swept, mien_radians(cases[i].degrees), 1e-4, "%s", cases[i].data);
  }
}

Test(path_data, an_arcs_rotation_is_clockwise)
{
  g_autoptr(MienPath) path = parse("M-8-6A10 5 36.8699 0 1 8 6");
  MienPoint apex = mien_path_view(path).segments[1].to;

  cr_expect_lt(mien_point_distance(apex, mien_point(3, -4)), 0.01);
}

Test(path_data, errors_name_the_place_and_the_cause)
{
  static const struct {
    const char *data, *message;
  } cases[] = {
    { "", "expected M at the end of the path" },
    { "L1 1", "expected M at character 1 of the path: 'L1 1'" },
    { "M1", "expected a number at the end of the path" },
    { "M1 1L2,,2", "expected a number at character 8" },
    { "M1 1X2", "expected a path command at character 5" },
    { "M1 1Z2", "expected a path command at character 6" },
    { "M1 1A1 1 0 2 0 1 1", "expected an arc flag (0 or 1) at character 12" },
    { "M1 nan", "expected a number at character 4" },
    { "M1 1e7", "a number is over a million at character 4" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(mien_path_parse(cases[i].data, &error), MIEN_ERROR_INVALID_DATA, cases[i].message);
}

Test(path_data, segments_stop_at_the_limit)
{
  g_autoptr(GString) data = g_string_new("M0 0");

  for (int i = 1; i < MIEN_MAX_PATH_SEGMENTS; i++)
    g_string_append(data, "h1");

  g_autoptr(MienPath) longest = parse(data->str);
  cr_expect_eq(mien_path_view(longest).length, MIEN_MAX_PATH_SEGMENTS);
  g_string_append(data, "h1");
  assert_fails(mien_path_parse(data->str, &error), MIEN_ERROR_LIMIT, "limit of 65536 segments");
}

Test(path_data, a_bad_path_in_json_is_empty_and_fails_the_reader)
{
  g_autoptr(GBytes) bytes = support_bytes("{\"d\": \"M1\"}");
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, "a.json");
  g_autoptr(MienPath) path = mien_path_read(mien_json_get(mien_json_reader_root(reader), "d"));

  cr_expect_eq(mien_path_view(path).length, 0);
  assert_fails(mien_json_reader_finish(reader, &error), MIEN_ERROR_INVALID_DATA,
               "a.json: d: expected a number");
}

static gboolean
is_finite(MienPathView path)
{
  double sum = 0;

  for (const MienSegment *at = path.segments; at < path.segments + path.length; at++)
    sum += (double)at->first_handle.x + at->first_handle.y + at->second_handle.x +
           at->second_handle.y + at->to.x + at->to.y;
  return isfinite(sum);
}

Test(path_data, random_data_gives_a_finite_path_or_an_error)
{
  static const char letters[] = "MmLlHhVvCcSsQqTtAaAaAaZz.-e,\xff";
  static const char *const numbers[] = { "0 ", "1 ", "0 ", "1 ", "-7.5 ", "2e-6 ", "1e6 " };
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  int parsed = 0;

  for (int i = 0; i < 20000; i++) {
    g_autoptr(GString) data = g_string_new("M0 0");
    g_autoptr(GError) error = NULL;

    for (int command = 0; command < 2; command++) {
      g_string_append_c(data, letters[g_rand_int(random) % sizeof letters]);
      for (int j = g_rand_int_range(random, 0, 8); j > 0; j--)
        g_string_append(data, numbers[g_rand_int(random) % G_N_ELEMENTS(numbers)]);
    }

    g_autoptr(MienPath) path = mien_path_parse(data->str, &error);
    if (path ? !is_finite(mien_path_view(path)) : !error)
      cr_assert_fail("%s", data->str);
    parsed += path != NULL;
  }
  cr_expect_gt(parsed, 1000);
}
