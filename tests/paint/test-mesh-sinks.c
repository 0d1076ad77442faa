#include <string.h>

#include "compose/footprint.h"
#include "formats/cairo-sink.h"
#include "support/outputs.h"
#include "tiles.h"

/* The tiles are gone before the scene is drawn. */
static void
write_tiles(MienScene *scene, double opacity)
{
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add(tiles, (MienBox){ 0, 0, 30, 20 }, 0x0000ffff);
  tiles_add(tiles, (MienBox){ 0, 0, 20, 20 }, 0xff0000ff);
  tiles->set->meshes[tiles_add(tiles, (MienBox){ 0, 24, 40, 40 }, 0x008000ff)].blending.color_mode =
      MIEN_COLOR_MODE_ADDITIVE;

  MienMeshFrame frame = tiles_frame(tiles);
  mien_scene_draw_meshes(scene, &frame, &MIEN_IDENTITY, (MienBox){ 4, 4, 36, 36 }, opacity);
}

static void
plain(MienScene *scene)
{
  write_tiles(scene, 1);
}

static void
faded_and_cut(MienScene *scene)
{
  sketch_draw(scene, "M0 0H40V8H0Z", mien_style_fill(sketch_flat(0xffffffff), 1));

  guint group = mien_scene_begin_group(scene, 1);
  write_tiles(scene, 0.6);
  sketch_erase(scene, "M10 0H14V40H10Z", mien_style_fill(sketch_flat(0xff), 1));
  mien_scene_end_group(scene, group);
}

static void
expect_faded_and_cut(const MienImage *image, int scale)
{
  static const guint32 probes[][3] = {
    { 6, 12, 0xff000099 }, { 25, 12, 0x0000ff99 }, { 6, 6, 0xff6666ff }, { 12, 6, 0xffffffff },
    { 12, 12, 0 },         { 2, 12, 0 },           { 20, 38, 0 },        { 20, 30, 0x00ff004d },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(probes); i++)
    expect_pixel(sketch_color_at(image, (int)probes[i][0] * scale, (int)probes[i][1] * scale),
                 probes[i][2], 1);
}

Test(mesh_sinks, pixels_and_cairo_clip_isolate_and_erase_in_every_band)
{
  g_autoptr(MienScene) scene = sketch_scene(faded_and_cut);

  for (int scale = 1; scale <= 27; scale *= 3) {
    g_autoptr(MienImage) own = mien_pixel_sink_render(scene, scale, NULL);
    g_autoptr(MienImage) cairo = sketch_render(scene, scale);

    expect_faded_and_cut(own, scale);
    cr_expect(support_images_match(own, cairo, 1), "at scale %d", scale);
  }
}

Test(mesh_sinks, librsvg_shows_the_embedded_picture)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienScene) scene = sketch_scene(faded_and_cut);
  g_autoptr(GBytes) svg = scene_to_svg(scene, 2, NULL);

  sketch_save(folder, "a.svg", svg);
  g_free(sketch_run(folder, "rsvg-convert -o a.png a.svg"));

  g_autoptr(MienImage) image = sketch_load(folder, "a.png");
  expect_faded_and_cut(image, 2);
}

Test(mesh_sinks, a_pdf_embeds_a_picture_fine_enough_to_print)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienScene) scene = sketch_scene(faded_and_cut);
  g_autoptr(GBytes) pdf = scene_to_pdf(scene, 1, NULL);

  sketch_save(folder, "a.pdf", pdf);
  g_free(sketch_run(folder, "pdftocairo -png -transp -singlefile -r 288 a.pdf a"));

  g_autofree char *images = sketch_run(folder, "pdfimages -list a.pdf");
  g_autoptr(MienImage) image = sketch_load(folder, "a.png");
  expect_faded_and_cut(image, 4);
  cr_expect(strstr(images, " 288 "), "%s", images);
}

Test(mesh_sinks, cairo_draws_at_the_scale_of_the_device)
{
  g_autoptr(MienScene) scene = sketch_scene(plain);
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 160, 160);
  g_autofree guint32 *words = g_new(guint32, (gsize)160 * 160);

  cairo_surface_set_device_scale(surface, 4, 4);

  g_autoptr(cairo_t) cr = cairo_create(surface);
  mien_cairo_draw_scene(cr, scene, 0, 0);
  cairo_surface_flush(surface);
  mien_pixel_sink_draw(scene, (MienPixels){ words, 160, 160, 160 }, mien_span_scalar_kernels());
  cr_expect_arr_eq(cairo_image_surface_get_data(surface), words, sizeof(guint32[160][160]));
}

Test(mesh_sinks, a_small_picture_has_smooth_edges)
{
  g_autoptr(MienScene) tiles = sketch_scene(plain);
  g_autoptr(MienScene) scene = mien_scene_new();

  mien_scene_begin_frame(scene, SKETCH_SIDE, SKETCH_SIDE);
  mien_scene_add_scene(scene, tiles, &(MienMatrix){ 0.5, 0, 0, 0.5, 10.25, 0 });
  mien_scene_end_frame(scene);

  g_autoptr(MienImage) image = mien_pixel_sink_render(scene, 1, NULL);
  expect_pixel(sketch_color_at(image, 11, 5), 0, 0);
  expect_pixel(sketch_color_at(image, 12, 5), 0xff0000ff, 0);
  expect_pixel(sketch_color_at(image, 20, 5), 0x4000bfff, 1);
  expect_pixel(sketch_color_at(image, 25, 5), 0x0000ff40, 1);
}

static gboolean
write_frame(MienScene *scene, const Tiles *tiles, double shift)
{
  MienMeshFrame frame = tiles_frame(tiles);

  mien_scene_begin_frame(scene, SKETCH_SIDE, SKETCH_SIDE);
  sketch_draw(scene, "M0 0H40V8H0Z", mien_style_fill(sketch_flat(0xffffffff), 1));
  mien_scene_draw_meshes(scene, &frame, &(MienMatrix){ 1, 0, 0, 1, shift, 0 }, TILES_ALL, 1);
  return mien_scene_end_frame(scene);
}

Test(mesh_sinks, a_scene_notices_each_change_and_nothing_else)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  g_autoptr(Tiles) tiles = tiles_new();

  tiles_add(tiles, TILES_ALL, 0xff);
  tiles->vertices[1].x = NAN;
  cr_expect(write_frame(scene, tiles, 0));
  cr_expect_not(write_frame(scene, tiles, 0));
  cr_expect(write_frame(scene, tiles, 1));
  cr_expect_eq(mien_scene_count_steady(scene), 1);
  tiles->vertices[1].x = 9;
  cr_expect(write_frame(scene, tiles, 1));
  tiles->tints[0].screen[2] = 1;
  cr_expect(write_frame(scene, tiles, 1));
  tiles->step_count = 0;
  cr_expect(write_frame(scene, tiles, 1));
  g_ptr_array_set_size(tiles->textures, 0);
  cr_expect(write_frame(scene, tiles, 1));
  cr_expect_not(write_frame(scene, tiles, 1));
}

static gpointer
render_often(gpointer scene)
{
  for (int i = 0; i < 20; i++)
    mien_image_unref(mien_pixel_sink_render(scene, 1 + i % 5, NULL));
  return mien_pixel_sink_render(scene, 2, NULL);
}

Test(mesh_sinks, threads_can_draw_one_scene_at_once)
{
  g_autoptr(MienScene) scene = sketch_scene(faded_and_cut);
  GThread *threads[4];

  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++)
    threads[i] = g_thread_new("painter", render_often, scene);
  for (gsize i = 0; i < G_N_ELEMENTS(threads); i++) {
    g_autoptr(MienImage) image = g_thread_join(threads[i]);

    expect_faded_and_cut(image, 2);
  }
}

static void
cut_round_tiles(MienScene *scene)
{
  g_autoptr(MienScene) subject = sketch_scene(plain);
  guint group = mien_scene_begin_group(scene, 1);

  sketch_draw(scene, "M0 0H40V40H0Z", mien_style_fill(sketch_flat(0xff), 1));
  mien_footprint_erase(scene, subject, 0, 1.25, TILES_ALL);
  mien_scene_end_group(scene, group);
}

Test(mesh_sinks, a_footprint_follows_the_silhouette)
{
  g_autoptr(MienScene) subject = sketch_scene(plain);
  g_autoptr(MienScene) scene = sketch_scene(cut_round_tiles);
  g_autoptr(MienImage) image = mien_pixel_sink_render(scene, 1, NULL);

  cr_expect_float_eq(mien_footprint_between(subject, 8, 12).right, 30, 0.3);
  cr_expect_float_eq(mien_footprint_between(subject, 28, 32).right, 36, 0.3);
  expect_pixel(sketch_color_at(image, 15, 12), 0, 0);
  expect_pixel(sketch_color_at(image, 30, 12), 0, 0);
  expect_pixel(sketch_color_at(image, 33, 12), 0xff, 0);
  expect_pixel(sketch_color_at(image, 33, 30), 0, 0);
}
