#include <string.h>

#include "paint/svg-sink.h"
#include "sketch.h"

static char *
svg_of(void (*write)(MienScene *scene), const char *id_prefix)
{
  g_autoptr(MienScene) scene = sketch_scene(write);
  g_autoptr(GBytes) svg = mien_svg_write(scene, 1.5, id_prefix);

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

  cr_expect_str_eq(svg,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"60\" height=\"60\""
                   " viewBox=\"0 0 2000 2000\" stroke-linecap=\"round\" stroke-linejoin=\"round\">"
                   "<g opacity=\".250\">"
                   "<path d=\"m50 100l100 0 0-50zm150 100l50 0\" fill=\"#12abef\"/></g>"
                   "<path d=\"m0 0c50 0 100 50 100 125\" fill=\"none\" stroke=\"#000000\""
                   " stroke-width=\"25\" opacity=\".200\"/></svg>\n",
                   "%s", svg);
}

static void
first_sketch_twice(MienScene *scene)
{
  sketches[0].write(scene);
  sketches[0].write(scene);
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
  g_autofree char *once = only_id(sketches[0].write, NULL);
  g_autofree char *twice = only_id(first_sketch_twice, NULL);
  g_autofree char *other = only_id(sketches[1].write, NULL);
  g_autofree char *prefixed = only_id(sketches[0].write, "chat-");
  g_autofree char *expected = g_strconcat("chat-", once, NULL);

  cr_expect_str_eq(twice, once);
  cr_expect_str_neq(other, once);
  cr_expect_str_eq(prefixed, expected);
}

Test(svg_sink, librsvg_draws_what_the_png_shows)
{
  g_autoptr(SupportFolder) folder = support_folder_new();

  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autoptr(MienScene) scene = sketch_scene(sketch->write);
    g_autoptr(GBytes) svg = mien_svg_write(scene, 2, "a");

    sketch_save(folder, "a.svg", svg);
    g_free(sketch_run(folder, "rsvg-convert -o a.png a.svg"));

    g_autoptr(MienImage) expected = sketch_render(scene, 2);
    g_autoptr(MienImage) actual = sketch_load(folder, "a.png");
    sketch_expect_alike(expected, actual, sketch->name);
  }
}
