/* A picture as --character. */
#include "cli/shell.h"

#define PORTRAIT "'" SOURCE_ROOT "/demos/portrait.png'"
#define RENDER "mien render --size 48 --character "

SHELL_SUITE(photo);

Test(photo, it_is_validated_imported_and_told_without_an_ending)
{
  shell_run("cp " PORTRAIT " me.PNG; cp me.PNG 5d41402a; echo private >notes.txt");
  assert_prints("mien validate me.PNG && mien import me.PNG -o p && mien validate p && ls p",
                "{\"issues\":[]}\n{\"issues\":[]}\ncharacter.json\nme.PNG\n");
  shell_run(RENDER "me.PNG -o a.png;" RENDER "p -o b.png;" RENDER "5d41402a -o c.png;"
                   "cmp a.png b.png && cmp a.png c.png && cmp me.PNG p/me.PNG");
  assert_refused(RENDER "me.PNG -o me.PNG", 1, "would replace an input");
}

Test(photo, a_folder_is_never_one)
{
  shell_run("mkdir m; cp " PORTRAIT " m");
  assert_refused(RENDER "m -o a.png", 1, "character.json");
#ifndef WITHOUT_LIVE2D
  shell_run("cp -r '" BUILD_ROOT "/tests/live2d/doll'/* m; mien import m -o p;"
            "grep -q live2d-cubism p/character.json");
#endif
}

Test(photo, what_cannot_be_shown_is_named)
{
  shell_run("head -c 2000 " PORTRAIT " >cut.png; printf 'GIF89a\\1' >a.gif; : >empty.jpg;"
            "printf '\\0\\0\\0\\30ftypheic' >a.heic; mien render --color transparent -o clear.png");
  assert_refused(RENDER "cut.png -o a.png", 1, "cut.png: broken PNG: it is cut short");
  assert_refused(RENDER "empty.jpg -o a.png", 1, "empty.jpg: it is empty");
  assert_refused(RENDER "a.gif -o a.png", 1, "a GIF picture, not a PNG, JPEG or WebP picture");
  assert_refused("mien import a.heic -o p", 1, "a HEIC picture, not a PNG, JPEG or WebP picture");
  shell_run(RENDER "clear.png -o a.png 2>&1 | grep -q 'all of it is transparent'");
  shell_run(RENDER PORTRAIT
            " --face line -o a.png 2>&1 | grep -q 'face does nothing to a picture'");
}

Test(photo, other_programs_draw_its_svg_and_pdf_as_its_png)
{
  shell_need("rsvg-convert");
  shell_need("pdftocairo");
  shell_run("for type in png svg pdf; do mien stack a b --size 96 --state paused --count 3 "
            "--character " PORTRAIT " -o a.$type; done; rsvg-convert a.svg >svg.png;"
            "pdftocairo -png -transp -singlefile -scale-to-x -1 -scale-to-y 96 a.pdf pdf");

  g_autoptr(MienImage) png = read_image("a.png");
  for (const char *const *name = (const char *[]){ "svg.png", "pdf.png", NULL }; *name; name++) {
    g_autoptr(MienImage) other = read_image(*name);
    g_autoptr(MienDiff) diff = mien_diff_new(png, other, 48);

    cr_expect(mien_diff_get_pixel_count(diff) < 150, "%s", *name);
  }
}
