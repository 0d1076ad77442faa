#include "face/shape.h"
#include "support/support.h"

#define SQUARE "'outline': 'M0 0H90V90H0Z'"

/* Reads a square with some parts. Single quotes stand for double ones. */
static MienShape *
read_parts(const char *parts, GError **error)
{
  g_autofree char *json = g_strdup_printf("{" SQUARE ", 'parts': [%s]}", parts);
  g_autoptr(GBytes) bytes = support_bytes(g_strdelimit(json, "'", '"'));
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, "own.json");

  return mien_shape_read(reader, "own", error);
}

static char *
repeat(const char *before, const char *middle, const char *after, int count)
{
  GString *text = g_string_new(NULL);

  for (int i = 0; i < count; i++)
    g_string_append(text, before);
  g_string_append(text, middle);
  for (int i = 0; i < count; i++)
    g_string_append(text, after);
  return g_string_free(text, FALSE);
}

Test(shape_parts, a_bad_one_names_its_place_and_cause)
{
  static const char *const cases[][2] = {
    { "'color': 'red'", "parts[0].color: expected a color as #rrggbb or #rrggbbaa, not 'red'" },
    { "'color': '#ff00001'", "not '#ff00001'" },
    { "'color': '#ff0000 '", "not '#ff0000 '" },
    { "'color': 7", "color: expected a string" },
    { "'color': '#ff0000', 'tone': 'hair'", "a color or a tone, not both" },
    { "'color': {'from': [0, 0], 'stops': []}", "'to' is missing" },
    { "'color': {'radius': 1, 'stops': []}", "'center' is missing" },
    { "'color': {'from': [0, 0], 'to': [1, 1], 'stops': []}", "at least one stop" },
    { "'color': {'from': [0, 0], 'to': [1, 1], 'stops': [[0]]}",
      "stops[0]: expected an offset and a color" },
    { "'color': {'from': [0, 0], 'to': [1, 1], 'stops': [[1, '#ff0000'], [0.5, '#ff0000']]}",
      "stops[1][0]: the offset is less" },
    { "'fillRule': 'evenod'", "did you mean 'evenodd'" },
    { "'role': 'arms'", "did you mean 'arm'" },
    { "'opacity': 2", "parts[0].opacity" },
    { "'clip': 'M0 0h1v1z'", "unknown key 'clip'" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *part = g_strdup_printf("{'path': 'M0 0h1v1z', %s}", cases[i][0]);

    assert_fails(read_parts(part, &error), MIEN_ERROR_INVALID_DATA, cases[i][1]);
  }
}

Test(shape_parts, groups_nest_up_to_the_limit)
{
  g_autofree char *deepest = repeat("{'parts': [", "{'path': 'M0 0h1v1z'}", "]}", 16);
  g_autofree char *deeper = repeat("{'parts': [", deepest, "]}", 1);
  g_autoptr(MienShape) shape = NULL;
  int depth = 0;

  assert_ok(shape = read_parts(deepest, &error));
  for (const MienPartGroup *group = shape->parts[0].group; group; group = group->parent)
    depth++;
  cr_expect_eq(depth, 16);
  assert_fails(read_parts(deeper, &error), MIEN_ERROR_LIMIT, "16 groups inside each other");
}

Test(shape_parts, the_limits_count_all_groups_together)
{
  g_autofree char *half = repeat("{'path': 'M0 0'},", "", "", MIEN_MAX_SHAPE_PARTS / 2);
  g_autofree char *many = g_strdup_printf("{'parts': [%s]}, {'parts': [%s]}", half, half);
  g_autofree char *steps = repeat("h1", "", "", MIEN_MAX_SHAPE_SEGMENTS / 3);
  g_autofree char *intricate = g_strdup_printf(
      "{'path': 'M0 0%s'}, {'clip': 'M0 0%s', 'parts': [{'path': 'M0 0%s'}]}", steps, steps, steps);
  g_autofree char *stops = repeat("[0, '#ff0000'],", "[1, '#0000ff']", "", 31);
  g_autofree char *part = g_strdup_printf(
      "{'path': 'M0 0', 'color': {'from': [0, 0], 'to': [1, 1], 'stops': [%s]}},", stops);
  g_autofree char *shaded = repeat(part, "", "", MIEN_MAX_SHAPE_STOPS / 32 + 1);

  assert_fails(read_parts(shaded, &error), MIEN_ERROR_LIMIT, "32768 gradient stops in all");
  assert_fails(read_parts(many, &error), MIEN_ERROR_LIMIT, "8192 parts and groups");
  assert_fails(read_parts(intricate, &error), MIEN_ERROR_LIMIT, "131072 segments in all");
}

Test(shape_parts, a_clip_counts_for_each_part_that_moves_in_it)
{
  g_autofree char *steps = repeat("h1", "", "", 1023);
  g_autofree char *parts = repeat("{'path': 'M0 0'},", "", "", 513);
  g_autofree char *hat =
      g_strdup_printf("{'role': 'hat', 'clip': 'M0 0%s', 'parts': [%s]}", steps, parts);

  assert_fails(read_parts(hat, &error), MIEN_ERROR_LIMIT,
               "parts[512]: the shape is over the limit");
}

Test(shape_parts, a_gradient_of_no_length_is_its_last_color)
{
  g_autoptr(MienShape) shape = NULL;

  assert_ok(shape = read_parts("{'path': 'M0 0h1v1z', 'color': {'from': [3, 3], 'to': [3, 3], "
                               "'stops': [[0, '#ff0000'], [1, '#0000ff80']]}}",
                               &error));
  cr_expect_null(shape->parts[0].gradient);
  cr_expect_eq(shape->parts[0].color, 0x0000ff80);
}
