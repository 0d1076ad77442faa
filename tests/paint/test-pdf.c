#include <string.h>

#include "sketch.h"
#include "support/outputs.h"

static void
save_pdf(const char *folder, const MienScene *scene, double scale)
{
  g_autoptr(GBytes) pdf = NULL;

  assert_ok(pdf = scene_to_pdf(scene, scale, &error));
  sketch_save(folder, "a.pdf", pdf);
}

Test(pdf, no_hole_needs_a_bitmap)
{
  g_autoptr(SupportFolder) folder = support_folder_new();

  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autoptr(MienScene) scene = sketch_scene(sketch->write);

    save_pdf(folder, scene, 1);

    g_autofree char *list = sketch_run(folder, "pdfimages -list a.pdf");
    cr_expect_null(strstr(list, " image "), "%s:\n%s", sketch->name, list);
  }
}

Test(pdf, poppler_draws_what_the_png_shows)
{
  g_autoptr(SupportFolder) folder = support_folder_new();

  for (const Sketch *sketch = sketches; sketch->name; sketch++) {
    g_autoptr(MienScene) scene = sketch_scene(sketch->write);

    save_pdf(folder, scene, 2);
    g_free(sketch_run(folder, "pdftoppm -png -r 72 -singlefile a.pdf a"));

    g_autoptr(MienImage) expected = sketch_render(scene, 2);
    g_autoptr(MienImage) actual = sketch_load(folder, "a.png");
    sketch_expect_alike(expected, actual, sketch->name);
  }
}

Test(pdf, a_file_does_not_depend_on_the_clock)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienScene) scene = sketch_scene(sketches[0].write);

  save_pdf(folder, scene, 1);

  g_autofree char *info = sketch_run(folder, "pdfinfo -rawdates a.pdf");
  cr_expect(strstr(info, "19700101000000"), "%s", info);
}
