#include "face/builtin-shapes.h"
#include "face/silhouette.h"
#include "support/support.h"

/* Single quotes stand for double ones. */
static MienShape *
read_shape(const char *text, GError **error)
{
  g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
  g_autoptr(GBytes) bytes = support_bytes(json);
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, "own.json");

  return mien_shape_read(reader, "own", error);
}

static MienShape *
good_shape(const char *text)
{
  MienShape *shape = NULL;

  assert_ok(shape = read_shape(text, &error));
  return shape;
}

Test(shape, every_built_in_one_is_about_as_large_and_has_room_for_a_face)
{
  const char *const *names = mien_builtin_shape_names();

  for (guint i = 0; names[i]; i++) {
    const MienShape *shape = mien_builtin_shape(i);
    MienGrid grid = { 0 };

    mien_grid_fill(&grid, mien_path_view(shape->outline), 1);
    for (guint j = 0; j < shape->part_count; j++) {
      if (shape->parts[j].pen <= 0)
        mien_grid_fill(&grid, mien_path_view(shape->parts[j].path), 1);
    }

    double area = mien_grid_area(&grid, NULL);
    cr_expect_str_eq(shape->name, names[i]);
    cr_expect(area > 3400 && area < 4650, "%s covers %g", names[i], area);
    cr_expect_gt(shape->seat.eye_radius, 3.4, "%s: %g", names[i], shape->seat.eye_radius);
  }
}

Test(shape, the_units_of_a_file_do_not_matter)
{
  g_autoptr(MienShape) small = good_shape("{'outline': 'M0 0a.5 .4 0 0 1 1 0a.5 .4 0 0 1-1 0z'}");
  g_autoptr(MienShape) large =
      good_shape("{'outline': 'M900 700a500 400 0 0 1 1000 0a500 400 0 0 1-1000 0z'}");

  cr_assert_float_eq(small->bounds.left, large->bounds.left, 0.05);
  cr_assert_float_eq(small->bounds.top, large->bounds.top, 0.05);
  cr_assert_float_eq(small->bounds.left + small->bounds.right, 100, 0.05);
  cr_assert_float_eq(small->seat.eye_radius, large->seat.eye_radius, 0.02);
}

Test(shape, an_unhinted_face_goes_where_there_is_room)
{
  g_autoptr(MienShape) boot = good_shape("{'outline': 'M0 0H20V50H100V100H0Z'}");
  g_autoptr(MienShape) ring = good_shape("{'outline': 'M0 0H100V100H0ZM10 10V55H90V10Z'}");
  g_autoptr(MienShape) capped =
      good_shape("{'outline': 'M0 0H9V9H0Z', 'parts': [{'path': 'M0 0H9V4H0Z', 'tone': 'hair'}]}");

  cr_assert_gt(boot->seat.centre.y - boot->seat.radius_y, 49);
  cr_assert_gt(ring->seat.centre.y - ring->seat.radius_y, 53);
  cr_assert_gt(capped->seat.centre.y - capped->seat.radius_y, 46);
  cr_assert_eq(capped->seat.centre.x, 50);
}

Test(shape, a_hint_places_and_sizes_the_face)
{
  g_autoptr(MienShape) plain = good_shape("{'outline': 'M0 0H8V8H0Z', 'face': {'y': 5}}");
  g_autoptr(MienShape) small =
      good_shape("{'outline': 'M0 0H8V8H0Z', 'face': {'y': 5, 'size': 0.5}}");

  cr_assert_float_eq(plain->seat.centre.y,
                     mien_lerp(plain->bounds.top, plain->bounds.bottom, 5 / 8.0), 0.01);
  cr_assert_float_eq(small->seat.eye_radius, plain->seat.eye_radius / 2, 1e-9);
}

Test(shape, rings_correspond_whichever_way_an_outline_runs)
{
  g_autoptr(MienShape) one = good_shape("{'outline': 'M0 0H10V8H0Z'}");
  g_autoptr(MienShape) other = good_shape("{'outline': 'M10 8V0H0V8Z'}");

  cr_assert_neq(one->is_clockwise, other->is_clockwise);
  for (int i = 0; i < MIEN_RING_POINTS; i++)
    cr_assert_lt(mien_point_distance(one->ring[i], other->ring[i]), 0.01, "point %d", i);
}

Test(shape, a_broken_file_names_its_place_and_cause)
{
  static const char *const cases[][2] = {
    { "{}", "own.json: 'outline' is missing" },
    { "[]", "expected an object, not a list" },
    { "{'outline': 4}", "outline: expected a string" },
    { "{'outline': ''}", "outline: expected M" },
    { "{'outline': 'M0 0L5'}", "outline: expected a number at the end" },
    { "{'outline': 'M0 0L9 4'}", "outline: the path encloses no area" },
    { "{'outline': 'M3 3'}", "outline: the path encloses no area" },
    { "{'outline': 'M0 0H9V9H0Z', 'face': {'size': 1e999}}",
      "face.size: the value must be a finite" },
    { "{'outline': 'M0 0H9V9H0Z', 'part': []}", "did you mean 'parts'" },
    { "{'outline': 'M0 0H9V9H0Z', 'parts': [{'path': 'M0 0h1', 'tone': 'hiar'}]}",
      "parts[0].tone: unknown tone 'hiar'; did you mean 'hair'" },
    { "{'outline': 'M0 0H9V9H0Z', 'parts': [{'path': 'M4 4h1v900z', 'layer': 'snout'}]}",
      "parts: the snout reaches far outside" },
    { "{'outline': 'M0 0H9V9H0Z', 'parts': [{'path': 'M-90 4h1v1z', 'layer': 'snout'}]}",
      "parts: the snout reaches far outside" },
    { "{'outline': 'M0 0H9V9H0Z', 'parts': [{'path': 'M4 4h1', 'layer': 'snout', 'stroke': 90}]}",
      "parts: the snout reaches far outside" },
    { "{'outline': 'M0 0H9V9H0Z', 'name': '../x'}", "name: '../x' is not a name" },
    { "{'schemaVersion': 2, 'future': 1}", "needs a newer Mien" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_fails(read_shape(cases[i][0], &error), MIEN_ERROR_INVALID_DATA, cases[i][1]);
}

static void
append_scribble(GString *text, GRand *rand)
{
  for (int i = g_rand_int_range(rand, 2, 9); i > 0; i--) {
    g_string_append(text,
                    text->str[text->len - 1] == '\'' || g_rand_int(rand) % 6 == 0 ? "M" : "T");
    g_string_append_printf(text, "%d %d", g_rand_int_range(rand, 0, 9),
                           g_rand_int_range(rand, 0, 9));
  }
}

Test(shape, any_scribble_is_refused_or_measures_finite)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(11);
  int accepted = 0;

  for (int round = 0; round < 200; round++) {
    g_autoptr(GString) text = g_string_new("{'outline': '");

    append_scribble(text, rand);
    g_string_append(text, "', 'parts': [{'layer': 'back', 'path': '");
    append_scribble(text, rand);
    g_string_append(text, "'}]}");

    g_autoptr(MienShape) shape = read_shape(text->str, NULL);
    for (int i = 0; shape && i < MIEN_RING_POINTS; i++)
      cr_assert_lt(mien_point_distance(shape->ring[i], mien_point(50, 50)), 62, "%s", text->str);
    accepted += shape != NULL;
  }
  cr_assert_gt(accepted, 40);
}
