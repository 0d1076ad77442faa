/* What is kept of an SVG, and what is said of the rest. */
#include "base/file.h"
#include "import.h"
#include "likeness.h"

/* `finding` is NULL for a file that must have none. */
static void
assert_like_librsvg(const char *name, double most_difference, const char *finding)
{
  g_autofree char *path = g_strconcat(SOURCE_ROOT "/tests/fixtures/svg/", name, NULL);
  g_autoptr(GBytes) svg = mien_file_read(path, G_MAXINT, NULL);
  g_auto(Import) import = { 0 };
  g_auto(Likeness) likeness = { 0 };

  assert_ok(import_bytes(&import, svg, &error));

  g_autoptr(GBytes) json = support_bytes(import.json);
  assert_ok(likeness_measure(&likeness, svg, json, &error));
  cr_assert_leq(likeness.in_box, most_difference, "%s differs by %g", name, likeness.in_box);
  if (finding)
    assert_has(import.findings, finding);
  else
    cr_assert_str_empty(import.findings);
  assert_lacks(import.findings, "\n");
}

Test(pictures, strokes_gradients_and_clips_are_kept)
{
  assert_like_librsvg("strokes.svg", 0.3, NULL);
  assert_like_librsvg("gradients.svg", 0.7, NULL);
  assert_like_librsvg("structure.svg", 0.3, NULL);
}

Test(pictures, filters_are_approximated)
{
  assert_like_librsvg("shadow.svg", 0.7, "flat layers: <ellipse> on line 10, and 1 more");
  assert_like_librsvg("blur.svg", 1.5, "a.svg: a filter, such as a blur or a shadow");
  assert_like_librsvg("small.svg", 1.5, "<circle> on line 7");
}

Test(pictures, other_effects_are_approximated)
{
  assert_like_librsvg("mask.svg", 2, "a soft mask is approximated in steps: <g> 'body' on line 4");
  assert_like_librsvg("blend.svg", 1, "a blend mode");
  assert_like_librsvg("pattern.svg", 2, "a pattern");
  assert_like_librsvg("bitmap.svg", 2, "a bitmap");
  assert_like_librsvg("focus.svg", 1.5, "a focal point");
}

Test(pictures, the_measure_tells_another_color)
{
  g_auto(Import) import = import_page(BODY);
  g_autoptr(GBytes) json = support_bytes(import.json);
  g_autoptr(GBytes) other =
      support_bytes(SVG_START "<path fill='#3399e0' d='M20 20H80V80H20z'/></svg>");
  g_auto(Likeness) likeness = { 0 };

  assert_ok(likeness_measure(&likeness, other, json, &error));
  cr_assert_float_eq(likeness.in_ink, (0xe0 - 0xcc) / 4.0, 0.3);
}

Test(pictures, the_json_is_short_and_in_the_units_of_the_file)
{
  g_auto(Import) import = import_page(
      "<clipPath id='all'><rect width='100' height='100'/></clipPath>"
      "<linearGradient id='g'><stop stop-color='red'/><stop offset='1' stop-opacity='.2'/>"
      "</linearGradient>"
      "<g clip-path='url(#all)' transform='translate(10 0.25)'>"
      "<g opacity='.5'><rect y='10' width='60' height='40' fill='url(#g)'/></g>"
      "<path d='M5 70L30 80' stroke='#fff' stroke-width='2.5' stroke-linecap='round' fill='none'/>"
      "</g><circle cx='200' r='9'/>");

  cr_assert_str_eq(
      import.json,
      "{\n  \"schemaVersion\": 1,\n  \"name\": \"a\",\n  \"parts\": [\n"
      "    { \"opacity\": 0.5, \"color\": { \"from\": [10, 30.25], \"to\": [70, 30.25], "
      "\"stops\": [[0, \"#ff0000\"], [1, \"#00000033\"]] }, "
      "\"path\": \"M10 10.25H70V50.25H10Z\" },\n"
      "    { \"stroke\": 2.5, \"color\": \"#ffffff\", \"path\": \"M15 70.25L40 80.25\" }\n"
      "  ]\n}\n");
}

Test(pictures, a_smooth_closed_stroke_stays_a_stroke)
{
  g_auto(Import) ring =
      import_page("<circle cx='50' cy='50' r='30' stroke='red' stroke-width='8'/>");
  g_auto(Import) frame = import_page("<path d='M20 20H80V80H20z' stroke='red' stroke-width='8'/>");

  assert_has(ring.json, "\"stroke\": 8");
  assert_lacks(frame.json, "\"stroke\"");
}

Test(pictures, a_gradient_of_many_stops_loses_those_that_do_not_show)
{
  g_autoptr(GString) stops = g_string_new(NULL);

  for (int i = 0; i <= 100; i++)
    g_string_append_printf(stops, "<stop offset='%d%%' stop-color='rgb(%d,0,0)'/>", i, 2 * i);

  g_auto(Import) import = import_page("<linearGradient id='g'>%s</linearGradient>"
                                      "<rect width='90' height='90' fill='url(#g)'/>",
                                      stops->str);
  g_auto(GStrv) pieces = g_strsplit(import.json, "#", -1);
  cr_assert_eq(g_strv_length(pieces), 1 + MIEN_MAX_GRADIENT_STOPS);
  cr_assert_str_empty(import.findings);
}

Test(pictures, a_filter_that_draws_nothing_leaves_its_element)
{
  g_auto(Import) import = import_page(
      "<filter id='f'><feFlood flood-opacity='0'/></filter><g filter='url(#f)'>" BODY "</g>");

  assert_has(import.json, "M20 20H80V80H20Z");
  assert_has(import.findings, "its element is drawn without it");
}

Test(pictures, noise_does_not_outgrow_a_shape)
{
  g_auto(Import) import =
      import_page("<filter id='f'><feTurbulence baseFrequency='.8' numOctaves='99999999'/>"
                  "</filter><rect width='90' height='90' filter='url(#f)'/>");

  assert_has(import.findings, "is approximated");
}

Test(pictures, text_is_outlined_and_animation_is_named)
{
  g_auto(Import) import = import_page("<text y='80' font-size='80' fill='#123456'>o"
                                      "<animate attributeName='x' to='9'/></text>");

  assert_has(import.json, "\"color\": \"#123456\", \"path\": \"M");
  assert_has(import.findings, "text is outlined");
  assert_has(import.findings, "animation is left out: <animate> on line 1");
}
