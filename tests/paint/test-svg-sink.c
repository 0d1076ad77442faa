#include <string.h>

#include "sketch.h"
#include "support/outputs.h"

static char *
svg_of(void (*write)(MienScene *scene), const char *id_prefix)
{
  g_autoptr(MienScene) scene = sketch_scene(write);
  g_autoptr(GBytes) svg = scene_to_svg(scene, 1.5, id_prefix);

  return g_strndup(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
}

static void
small_scene(MienScene *scene)
{
  guint group = mien_scene_begin_group(scene, 0.25);

  sketch_draw(scene, "M1 2H3V1ZM4 4H5", mien_style_fill(sketch_flat(0x12abefff), 1));
  mien_scene_end_group(scene, group);
  mien_scene_end_group(scene, mien_scene_begin_group(scene, 0.5));
  sketch_draw(scene, "M0 0C1 0 2 1 2 2.5", mien_style_stroke(sketch_flat(0x00000033), 1, 0.5));
}

Test(svg_sink, a_small_scene_has_exactly_this_text)
{
  g_autofree char *svg = svg_of(small_scene, NULL);

  cr_expect_str_eq(
      svg,
      "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"60\" height=\"60\""
      " viewBox=\"0 0 2000 2000\" stroke-linecap=\"round\" stroke-linejoin=\"round\">"
      "<g opacity=\".250\">"
      "<path d=\"m50 100l100 0 0-50zm150 100l50 0\" fill=\"#12abef\"/></g>"
      "<path d=\"m0 0c50 0 100 50 100 125\" fill=\"none\" stroke=\"#000000\""
      " stroke-width=\"25\" opacity=\".200\"/></svg>\n",
      "%s", svg);
}

static void
draw_gradient(MienScene *scene, guint32 end_color)
{
  sketch_draw(scene, "M0 0H9V9Z",
              mien_style_fill(
                  mien_paint_linear(0xff0000ff, end_color, mien_point(0, 0), mien_point(9, 9)), 1));
}

static void
gradient(MienScene *scene)
{
  draw_gradient(scene, 0x0000ffff);
}

static void
gradient_twice(MienScene *scene)
{
  gradient(scene);
  gradient(scene);
}

static void
fading_gradient(MienScene *scene)
{
  draw_gradient(scene, 0x0000ff00);
}

static char *
only_id(void (*write)(MienScene *scene), const char *id_prefix)
{
  g_autofree char *svg = svg_of(write, id_prefix);
  g_auto(GStrv) pieces = g_strsplit(svg, " id=\"", -1);

  cr_assert_eq(g_strv_length(pieces), 2, "%s", svg);
  return g_strndup(pieces[1], strcspn(pieces[1], "\""));
}

Test(svg_sink, an_id_is_the_prefix_and_a_hash_of_what_it_names)
{
  g_autofree char *once = only_id(gradient, NULL);
  g_autofree char *twice = only_id(gradient_twice, NULL);
  g_autofree char *other = only_id(fading_gradient, NULL);
  g_autofree char *prefixed = only_id(gradient, "chat-");
  g_autofree char *expected = g_strconcat("chat-", once, NULL);

  cr_expect_str_eq(twice, once);
  cr_expect_str_neq(other, once);
  cr_expect_str_eq(prefixed, expected);
}

Test(svg_sink, a_gradient_falls_back_to_its_middle_color)
{
  g_autofree char *opaque = svg_of(gradient, NULL);
  g_autofree char *fading = svg_of(fading_gradient, NULL);

  cr_expect(strstr(opaque, ") #800080\""), "%s", opaque);
  cr_expect(strstr(fading, ") rgba(128,0,128,.501)\""), "%s", fading);
}

Test(svg_sink, only_gradients_and_clips_have_ids)
{
  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autofree char *svg = svg_of(sketch->write, NULL);

    cr_expect_not(g_regex_match_simple("(?<!Gradient|clipPath) id=", svg, 0, 0), "%s", svg);
  }
}

/* Its stroke crosses itself too often to be cut exactly. */
static void
scribbled_hole(MienScene *scene)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  MienPath *scribble = mien_scene_scratch(scene);
  guint group = mien_scene_begin_group(scene, 1);

  mien_path_move_to(scribble, mien_point(20, 20));
  for (int i = 0; i < 600; i++) {
    double angle = g_rand_double(rand) * MIEN_TAU;

    mien_path_line_to(scribble, mien_point(20 + 15 * cos(angle), 14 + 8 * sin(angle)));
  }
  sketch_draw(scene, "M2 2H38V38H2Z", mien_style_fill(sketch_flat(0xff0000ff), 1));
  mien_scene_erase(scene, mien_path_view(scribble), &MIEN_IDENTITY,
                   (MienStyle){ .opacity = 1, .pen = 3 });
  mien_scene_end_group(scene, group);
}

static void
cut_strokes(MienScene *scene)
{
  guint group = mien_scene_begin_group(scene, 1);

  sketch_draw(scene, "M8 8H32V32H8Z", mien_style(sketch_flat(0x0000ffff), 0.5F, 8, TRUE));
  sketch_draw(scene, "M4 20Q20 0 36 20", mien_style_stroke(sketch_flat(0xff0000ff), 1, 4));
  sketch_erase(scene, "M20 0V20", (MienStyle){ .opacity = 1, .pen = 6 });
  mien_scene_end_group(scene, group);
}

/* One fill runs anticlockwise, and the other winds twice. */
static void
hole_in_odd_windings(MienScene *scene)
{
  guint group = mien_scene_begin_group(scene, 1);

  sketch_draw(scene, "M2 2V38H38V2Z", mien_style_fill(sketch_flat(0x0000ffff), 1));
  sketch_draw(scene, "M6 6H34V34H6ZM9 9H31V31H9Z", mien_style_fill(sketch_flat(0x0000ffff), 1));
  sketch_erase(scene, "M16 20H24", (MienStyle){ .opacity = 1, .pen = 6 });
  mien_scene_end_group(scene, group);
}

static void
expect_librsvg_agrees(void (*write)(MienScene *scene), const char *name)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienScene) scene = sketch_scene(write);
  g_autoptr(GBytes) svg = scene_to_svg(scene, 2, "a");

  sketch_save(folder, "a.svg", svg);
  g_free(sketch_run(folder, "rsvg-convert -o a.png a.svg"));

  g_autoptr(MienImage) expected = sketch_render(scene, 2);
  g_autoptr(MienImage) actual = sketch_load(folder, "a.png");
  sketch_expect_alike(expected, actual, name);
}

Test(svg_sink, librsvg_draws_what_the_png_shows)
{
  for (const Sketch *sketch = sketches; sketch->name; sketch++)
    expect_librsvg_agrees(sketch->write, sketch->name);
  expect_librsvg_agrees(scribbled_hole, "scribbled hole");
  expect_librsvg_agrees(cut_strokes, "cut strokes");
  expect_librsvg_agrees(hole_in_odd_windings, "hole in odd windings");
}
