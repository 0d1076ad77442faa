/* SVG files as shapes. */
#include "shell.h"

SHELL_SUITE(drawings);

#define COPY "cp $FIXTURES/svg/structure.svg a.svg"

Test(drawings, an_svg_draws_as_its_import_does_wherever_a_shape_goes)
{
  static const char *const OPTIONS[] = {
    "--shape a.svg",    "--shape a.SVGZ", "--shapes art --shape a", "--catalog a.svg --shape a",
    "--cast cast.json",
  };

  shell_run(COPY "; gzip <a.svg >a.SVGZ; mkdir art; cp a.svg art; mien import a.svg -o out/a.json");
  write_text("cast.json", "{ \"shapes\": [\"art/a.svg\"] }");

  g_autoptr(MienImage) imported = render("--key ada --shape out/a.json");
  for (gsize i = 0; i < G_N_ELEMENTS(OPTIONS); i++) {
    g_autofree char *options = g_strconcat("--key ada ", OPTIONS[i], NULL);
    g_autoptr(MienImage) direct = render(options);

    cr_assert(support_images_match(direct, imported, 0), "%s", OPTIONS[i]);
  }
  shell_run("mien import a.svg -o - | cmp - out/a.json");
}

Test(drawings, a_folder_with_shape_files_keeps_its_svgs_out)
{
  shell_run("mkdir art; cp $FIXTURES/kite.json art; echo broken >art/kite.svg");
  shell_run("mien render --shapes art --shape kite -o a.png");
}

Test(drawings, findings_are_printed)
{
  const char *finding = "a.svg: a blend mode is approximated with flat layers: <ellipse> 'shade'";

  shell_run("cp $FIXTURES/svg/blend.svg a.svg");

  g_auto(ShellResult) rendered = shell_try("mien render --shape a.svg -o a.png");
  g_auto(ShellResult) imported = shell_try("mien import a.svg -o a.json");
  g_autofree char *issues = shell_read("mien validate a.svg");
  cr_assert_eq(rendered.status + imported.status, 0);
  assert_contains(rendered.errors, finding);
  assert_contains(imported.errors, finding);
  write_text("cast.json", "{ \"shapes\": [\"a.svg\"] }");
  assert_prints("mien validate cast.json | grep -c 'a blend mode'", "1\n");
  assert_contains(issues, finding);
}

Test(drawings, nothing_is_lost_to_a_mistake)
{
  shell_run(COPY "; ln -s a.svg link.json; echo '<svg' >bad.svg; echo mine >old.json");
  assert_refused("mien import a.svg -o a.svg", 2, "as FILE.json");
  assert_refused("mien import a.svg", 2, "as FILE.json");
  assert_refused("mien import a.svg -o link.json", 1, "input");
  assert_refused("mien render --shape a.svg -o a.svg", 1, "input");
  assert_refused("mien import bad.svg -o old.json", 1, "bad.svg: line 2: bad XML");
  assert_prints("cmp a.svg $FIXTURES/svg/structure.svg; cat old.json", "mine\n");
}

Test(drawings, the_library_points_to_the_command)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  shell_run(COPY);
  assert_fails(mien_catalog_load_shape(catalog, "a.svg", &error), MIEN_ERROR_INVALID_DATA,
               "a.svg: this is an SVG drawing, not JSON; make a shape of it with 'mien import");
}
