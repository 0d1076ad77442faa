#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <string.h>
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "formats/cairo-sink.h"
#include "formats/format.h"
#include "sketch.h"

static MienPicture *
new_picture(double scale, GError **error)
{
  return mien_picture_new(sketch_scene(sketches[0].write), scale, NULL, NULL, error);
}

Test(picture, the_files_name_chooses_its_format)
{
  static const struct {
    const char *name, *start;
  } cases[] = { { "a.png", "\x89PNG" }, { "a.png.SVG", "<svg" }, { "a.pdf", "%PDF" } };
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienPicture) picture = new_picture(1, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *path = g_build_filename(folder, cases[i].name, NULL);
    g_autofree char *contents = NULL;

    assert_ok(mien_picture_save(picture, path, &error));
    assert_ok(g_file_get_contents(path, &contents, NULL, &error));
    cr_expect(g_str_has_prefix(contents, cases[i].start), "%s", cases[i].name);
  }
}

Test(picture, the_public_enums_index_the_table_of_formats)
{
  g_autoptr(GPtrArray) stills = mien_file_formats_list(MIEN_STILL_FORMATS);
  g_autoptr(GPtrArray) moving = mien_file_formats_list(MIEN_MOVING_FORMATS);

  cr_expect_eq(mien_file_formats_find(stills, "png", NULL), stills->pdata[MIEN_PICTURE_FORMAT_PNG]);
  cr_expect_eq(mien_file_formats_find(stills, "svg", NULL), stills->pdata[MIEN_PICTURE_FORMAT_SVG]);
  cr_expect_eq(mien_file_formats_find(stills, "pdf", NULL), stills->pdata[MIEN_PICTURE_FORMAT_PDF]);
  cr_expect_eq(mien_file_formats_find(moving, "apng", NULL),
               moving->pdata[MIEN_ANIMATION_FORMAT_APNG]);
  cr_expect_eq(mien_file_formats_find(moving, "gif", NULL),
               moving->pdata[MIEN_ANIMATION_FORMAT_GIF]);
  cr_expect_eq(mien_file_formats_find(moving, "png", NULL),
               moving->pdata[MIEN_ANIMATION_FORMAT_SPRITE_SHEET]);
}

Test(picture, any_other_name_is_refused)
{
  static const char *const paths[] = { "png", "a.", "a.jpg", "a.png/b", "a.p-ng", "a.png " };
  g_autoptr(GPtrArray) formats = mien_file_formats_list(MIEN_STILL_FORMATS);

  for (gsize i = 0; i < G_N_ELEMENTS(paths); i++)
    assert_fails(mien_file_formats_for_path(formats, paths[i], &error), MIEN_ERROR_INVALID_VALUE,
                 "end the name with .png, .svg, .pdf or .webp");
}

Test(picture, the_scale_is_rounded_to_whole_pixels_and_at_least_one)
{
  static const struct {
    double scale;
    int side;
  } cases[] = { { 2, 80 }, { 1.02, 41 }, { 0.001, 1 } };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienPicture) picture = new_picture(cases[i].scale, NULL);
    g_autoptr(MienImage) image = NULL;

    assert_ok(image = mien_picture_render(picture, &error));
    cr_expect_eq(mien_image_get_width(image), cases[i].side);
    cr_expect_eq(mien_image_get_height(image), cases[i].side);
    cr_expect_eq(mien_picture_get_width(picture), SKETCH_SIDE);
  }
}

Test(picture, a_side_stops_at_the_limit)
{
  g_autoptr(MienPicture) largest = NULL;

  assert_ok(largest = new_picture(8192.0 / SKETCH_SIDE, &error));
  assert_fails(new_picture(8193.0 / SKETCH_SIDE, &error), MIEN_ERROR_LIMIT,
               "8193 x 8193 is over the limit of 8192 px a side");
}

static void
draw_and_finish(const MienPicture *picture, cairo_surface_t *surface)
{
  g_autoptr(cairo_t) cr = cairo_create(surface);

  mien_picture_draw(picture, cr);
  cr_assert_eq(cairo_status(cr), CAIRO_STATUS_SUCCESS);
  cairo_surface_finish(surface);
  cairo_surface_destroy(surface);
}

/* Cairo 1.16's SVG surface leaks every group that is painted on it. Its PDF surface does not. */
static void
draw_on_svg_surface(const MienPicture *picture, const char *path)
{
#ifdef __SANITIZE_ADDRESS__
  __lsan_disable();
#endif
  draw_and_finish(picture, cairo_svg_surface_create(path, SKETCH_SIDE, SKETCH_SIDE));
#ifdef __SANITIZE_ADDRESS__
  __lsan_enable();
#endif
}

Test(picture, holes_stay_vectors_on_a_callers_pdf_or_svg_surface)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *pdf = g_build_filename(folder, "a.pdf", NULL);
  g_autofree char *svg = g_build_filename(folder, "a.svg", NULL);

  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autoptr(MienPicture) picture =
        mien_picture_new(sketch_scene(sketch->write), 1, NULL, NULL, NULL);
    g_autoptr(MienImage) expected = sketch_render(picture->scene, 2);
    g_autofree char *text = NULL;

    draw_and_finish(picture, cairo_pdf_surface_create(pdf, SKETCH_SIDE, SKETCH_SIDE));
    draw_on_svg_surface(picture, svg);
    g_free(sketch_run(folder, "rsvg-convert -w 80 -h 80 -o a.png a.svg"));

    g_autofree char *images = sketch_run(folder, "pdfimages -list a.pdf");
    g_autoptr(MienImage) actual = sketch_load(folder, "a.png");
    assert_ok(g_file_get_contents(svg, &text, NULL, &error));
    cr_expect_null(strstr(images, " image "), "%s", sketch->name);
    cr_expect_null(strstr(text, "<image"), "%s", sketch->name);
    sketch_expect_alike(expected, actual, sketch->name);
  }
}
