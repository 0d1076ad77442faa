#include <string.h>

#include "cli/shell.h"

SHELL_SUITE(diff);

/* Writes 4 x 2 grey pixels, of which the first is lighter by some amount. */
static void
write_grey(const char *path, guint8 lighter)
{
  guint8 pixels[4 * 2 * 4];
  g_autoptr(MienImage) image = NULL;

  for (gsize i = 0; i < sizeof pixels; i++)
    pixels[i] = i % 4 == 3 ? 255 : 100;
  pixels[0] += lighter;

  g_autoptr(GBytes) bytes = g_bytes_new(pixels, sizeof pixels);
  assert_ok(image = mien_image_new(4, 2, bytes, &error));
  assert_ok(mien_image_save(image, path, &error));
}

Test(diff, the_same_pixels_match)
{
  write_grey("a.png", 0);
  assert_prints("mien diff a.png a.png", "{\"match\":true,\"pixels\":0,\"largest\":0}\n");
}

Test(diff, a_difference_is_status_1_and_three_panels)
{
  write_grey("a.png", 0);
  write_grey("b.png", 10);

  g_auto(ShellResult) result = shell_try("mien diff a.png b.png -o panels.png");
  g_autoptr(MienImage) panels = read_image("panels.png");
  cr_assert_eq(result.status, 1);
  cr_assert_str_eq(result.output, "{\"match\":false,\"pixels\":1,\"largest\":10}\n");
  cr_assert_geq(mien_image_get_width(panels), 3 * 4);
}

Test(diff, the_tolerance_is_inclusive)
{
  write_grey("a.png", 0);
  write_grey("b.png", 10);
  shell_run("mien diff a.png b.png --tolerance 10 >/dev/null");
  assert_refused("mien diff a.png b.png --tolerance 9 >/dev/null", 1, "differ");
}

Test(diff, bad_input)
{
  shell_run("mien render -o a.png; mien render --size 64 -o small.png; mien render -o a.svg;"
            "head -c 200 a.png >cut.png");
  assert_refused("mien diff a.png small.png >/dev/null", 1, "128 x 128, got 64 x 64");
  assert_refused("mien diff a.png gone.png", 1, "gone.png: cannot read");
  assert_refused("mien diff a.svg a.png", 1, "a.svg: this is an SVG drawing, not a PNG");
  assert_refused("mien diff a.png cut.png -o panels.png", 1, "cut.png");
  assert_refused("mien diff a.png a.png --tolerance 256", 1, "--tolerance");
}

Test(diff, some_pixels_may_be_allowed_but_never_another_size)
{
  write_grey("a.png", 0);
  write_grey("b.png", 10);
  assert_prints("mien diff a.png b.png --max-pixels 1",
                "{\"match\":true,\"pixels\":1,\"largest\":10}\n");
  shell_run("mien render --size 2 -o small.png");
  assert_refused("mien diff a.png small.png --max-pixels 99 >/dev/null", 1, "the sizes differ");
}

Test(diff, every_frame_of_an_animation_counts)
{
  shell_need("ffmpeg");
  shell_run("mien animate --state thinking --size 24 --fps 10 --duration 1 -o a.apng;"
            "ffmpeg -v error -i a.apng -plays 1 same.apng -frames 1 -update 1 first.png");
  shell_run("mien diff a.apng same.apng --tolerance 0 >/dev/null");
  assert_refused("mien diff a.apng first.png >/dev/null", 1, "pixels differ at ");
}

/* Two folders that match, with grey.png and light.png to copy into them. */
static void
write_folders(void)
{
  g_unsetenv("CI");
  write_grey("grey.png", 0);
  write_grey("light.png", 10);
  shell_run("mkdir -p golden/sub; cp grey.png golden/a.png; cp grey.png golden/sub/b.PNG;"
            "cp -r golden out");
}

static void
break_folders(void)
{
  write_folders();
  shell_run("cp light.png out/sub/b.PNG; cp grey.png golden/gone.png; mkdir out/new;"
            "cp grey.png out/new/c.png; echo junk >golden/bad.png; cp grey.png out/bad.png;"
            "echo 1 >golden/d.svg; echo 2 >out/d.svg");
}

Test(diff, folders_match_whatever_else_they_hold)
{
  write_folders();
  shell_run("touch out/index.json golden/README.md golden/._a.png;"
            "! mien diff grey.png light.png -o golden/a.diff.png >/dev/null 2>&1");
  assert_prints("mien diff golden out/",
                "{\"match\":true,\"images\":2,\"failures\":[],\"ignored\":[\"README.md\"]}\n");
}

Test(diff, every_failure_in_two_folders_is_named)
{
  break_folders();
  assert_refused("mien diff golden out >/dev/null", 1,
                 "5 of 6 images failed: bad.png (unreadable), d.svg (differs), gone.png (missing), "
                 "new/c.png (extra), sub/b.PNG (differs)");
  assert_refused("mien diff golden out --max-pixels 1 >/dev/null", 1, "4 of 6 images");

  g_auto(ShellResult) result = shell_try("mien diff golden out");
  assert_contains(result.output, "{\"match\":false,\"images\":6,");
  assert_contains(result.output,
                  "{\"file\":\"sub/b.PNG\",\"status\":\"differs\",\"pixels\":1,\"largest\":10,");
  assert_contains(result.output, "golden/bad.png: not a PNG file");
}

Test(diff, folders_that_cannot_be_compared)
{
  write_folders();
  shell_run("mkdir empty loop; touch empty/index.json; ln -s . loop/a; ln -s . loop/b");
  assert_refused("mien diff empty empty", 1, "neither folder has an image");
  assert_refused("mien diff '' out --update", 2, "two folders");
  assert_refused("mien diff glden out", 1, "glden");
  assert_refused("mien diff golden grey.png", 1, "grey.png");
  assert_refused("mien diff golden loop", 1, "cannot read");
  assert_refused("mien diff golden out -o golden/a.png", 2, "ends in .html");
}

Test(diff, an_update_renews_a_folder_but_removes_no_golden)
{
  break_folders();
  shell_run("! mien diff grey.png light.png -o golden/old.diff.png >/dev/null 2>&1");
  assert_refused("CI=true mien diff golden out --update", 1, "while CI is set");

  g_auto(ShellResult) result = shell_try("mien diff golden out --update");
  cr_assert_eq(result.status, 1);
  assert_contains(result.errors, "1 of 6 images failed: gone.png (missing)");
  assert_contains(result.output, "\"updated\":[\"bad.png\",\"d.svg\",\"new/c.png\",\"sub/b.PNG\"]");
  shell_run("rm golden/gone.png && diff -r golden out");
  shell_run("mien diff first out --update >/dev/null && diff -r first out");
}

Test(diff, an_update_renews_one_golden)
{
  write_folders();
  shell_run("! mien diff grey.png light.png -o golden/a.diff.png >/dev/null 2>&1");
  assert_prints("mien diff golden/a.png light.png --update",
                "{\"match\":false,\"pixels\":1,\"largest\":10,\"updated\":[\"golden/a.png\"]}\n");
  shell_run("test ! -e golden/a.diff.png");
  shell_run("mien diff new/a.png light.png --update >/dev/null && cmp new/a.png golden/a.png");
}

Test(diff, an_update_takes_only_an_image_and_replaces_only_one)
{
  write_folders();
  shell_run("echo text >notes.txt; ! mien diff grey.png light.png -o panels.png >/dev/null 2>&1");
  assert_refused("mien diff notes.txt grey.png --update", 1, "notes.txt: not a PNG file");
  assert_refused("mien diff golden/a.png notes.txt --update", 1, "notes.txt: not a PNG file");
  assert_refused("mien diff golden/a.png panels.png --update >/dev/null", 1, "differ");
  assert_refused("mien diff golden/a.png grey.png --update -o golden/a.png", 2, ".html");
  shell_run("cmp golden/a.png grey.png");
}

static guint
count_parts(const char *text, const char *part)
{
  g_auto(GStrv) pieces = g_strsplit(text, part, -1);

  return g_strv_length(pieces) - 1;
}

static char *
read_report(const char *operands)
{
  shell_run("! mien diff %s -o report.html >result.json 2>/dev/null", operands);
  return read_text("report.html");
}

Test(diff, the_report_holds_its_pictures)
{
  break_folders();

  g_autofree char *folders = read_report("golden out");
  g_autofree char *files = read_report("grey.png light.png");
  assert_contains(folders, "<h1>5 of 6 images failed</h1>");
  assert_contains(folders, "d.svg");
  cr_expect_eq(count_parts(folders, "src="), 6);
  cr_expect_eq(count_parts(folders, "src='data:image/png;base64,"), 6);
  cr_expect_eq(count_parts(files, "src='data:image/png;base64,"), 3);
}

Test(diff, file_names_stay_text)
{
  write_folders();
  write_grey("out/<script>\"&\n\xff.png", 0);

  g_autofree char *html = read_report("golden out");
  g_autofree char *text = read_text("result.json");
  g_autoptr(cJSON) json = read_json("result.json");
  cr_expect(g_utf8_validate(html, -1, NULL) && g_utf8_validate(text, -1, NULL));
  cr_expect_null(strstr(html, "<script"));
  assert_contains(html, "&lt;script&gt;&quot;&amp;");
  cr_expect_str_eq(json_text(cJSON_GetObjectItem(json, "failures")->child, "file"),
                   "<script>\"&\n\uFFFD.png");
}

Test(diff, a_long_report_names_every_failure_and_shows_the_worst)
{
  write_folders();
  shell_run("tee $(seq -f golden/%%g.png 250) golden/z.png <grey.png >/dev/null;"
            "tee $(seq -f out/%%g.png 250) <light.png >/dev/null; mien render -o out/z.png");

  g_autofree char *html = read_report("golden out");
  cr_expect_eq(count_parts(html, "<article>"), 200);
  cr_expect_eq(count_parts(html, "<li><b class=differs>"), 51);
  cr_expect(g_str_has_prefix(strstr(html, "<h2>"), "<h2>z.png"));
}
