/* Bad input gives status 1 and one line that names the cause, and leaves no file. */
#include "cli/shell.h"

SHELL_SUITE(errors);

static void
assert_render_refused(const char *options, const char *text)
{
  g_autofree char *line = g_strdup_printf("mien render %s -o out.png", options);

  assert_refused(line, 1, text);
}

Test(errors, a_misspelt_name_gets_the_nearest)
{
  assert_render_refused("--shape pengiun", "unknown shape 'pengiun'; did you mean 'penguin'");
  assert_render_refused("--state thinkng", "'thinking'");
  assert_render_refused("--preset embr", "'ember'");
  assert_render_refused("--color violt", "'violet'");
  assert_render_refused("--face lines", "'line'");
  assert_render_refused("--nose hok", "'hook'");
  assert_render_refused("--series vectr", "'vector'");
  assert_render_refused("--variant outlin", "'outline'");
  assert_render_refused("--eyes slepy", "'sleepy'");
  assert_render_refused("--mouth smil", "'smile'");
  assert_render_refused("--theme drak", "'dark'");
  assert_render_refused("--format pgn", "'png'");
  assert_render_refused("--pack perki", "did you mean 'perky'?");
  assert_render_refused("--emote gigle", "did you mean 'giggle'?");
}

Test(errors, a_name_that_is_near_to_none_gets_the_choices)
{
  assert_render_refused("--shape wolf", "'wolf'; 'mien list shapes' lists them");
  assert_render_refused("--state dancing", "'dancing'; 'mien list states' lists them");
  assert_render_refused("--eyes laser", "'laser'; use 'neutral', ");
  assert_render_refused("--pack grumpy", "use 'default', 'mellow' or 'perky'");
}

Test(errors, a_file_of_another_type_is_named)
{
  static const char *const files[][2] = {
    { "\\211PNG\\r\\n\\032\\n\\0", "a PNG picture" },
    { "\\377\\330\\377\\340\\0", "a JPEG picture" },
    { "GIF89a\\200\\0", "a GIF picture" },
    { "%%PDF-1.5\\n", "a PDF document" },
    { "PK\\3\\4\\24\\0a.json", "a zip archive" },
    { "PK\\3\\4\\24\\0xl/workbook.xml", "an Excel workbook" },
    { "glTF\\2\\0\\0\\0", "a GLB model" },
    { "MOC3\\1\\0\\0\\0", "a Live2D moc3" },
    { "<?xml version=\"1.0\"?>\\n<svg/>", "an SVG drawing" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *message = g_strdup_printf("a.json: this is %s, not JSON", files[i][1]);

    shell_run("printf '%s' >a.json", files[i][0]);
    assert_render_refused("--presets a.json", message);
  }
  assert_render_refused("--character a.json", "an SVG drawing, not a character");
  assert_render_refused("--pack a.json", "an SVG drawing, not a pack's folder");

  shell_run("mien render --size 8 -o a.png");
  assert_refused("mien look --keys a.png", 1, "a PNG picture, not text");
  shell_run("echo GIF89a | mien look --keys - >look.json");
}

Test(errors, a_drawing_or_a_picture_is_sent_to_its_option)
{
  shell_run("mien render --size 8 -o a.png; mien render --size 8 -o a.svg");
  assert_render_refused("--character a.svg", "not a character; give it to --shape");
  assert_render_refused("--shape a.png", "a PNG picture, not JSON; give it to --character");
  assert_refused("mien stack --key a -o b.png", 2, "as in 'mien stack ada bob'");
}

Test(errors, one_of_our_formats_given_for_another_is_named)
{
  shell_run("cd \"$FIXTURES\"; cp -r kite.json team.json script.json ../compat/v1/personality "
            "../compat/v1/mark \"$OLDPWD\"");
  assert_render_refused("--shape script.json", "this is an animation script, not a shape");
  assert_render_refused("--presets kite.json", "this is a shape, not a file of presets");
  assert_render_refused("--character kite.json", "this is a shape, not a character");
  assert_render_refused("--character personality", "this is an emote pack, not a character");
  assert_render_refused("--character personality/pack.json", "a pack's manifest, not a character");
  assert_render_refused("--pack mark", "this is a character package, not an emote pack");
  assert_refused("mien animate --script team.json -o a.gif", 1,
                 "this is a file of presets, not an animation script");
}

Test(errors, bad_sizes)
{
  assert_render_refused("--size 0", "--size");
  assert_render_refused("--size=-48", "'-48'");
  assert_render_refused("--size 4.5", "whole number");
  assert_render_refused("--size 48px", "'48px'");
  assert_render_refused("--size 8193", "limit of 8192");
  assert_render_refused("--size 99999999999999999999", "limit of 8192");
  assert_render_refused("--size 8192 --scale 2", "limit of 8192");
  assert_render_refused("--scale 0", "scale");
  assert_render_refused("--size 48 --padding 24", "padding");
  assert_refused("mien sheet faces --columns 0 -o out.png", 1, "--columns");
  assert_refused("mien sheet shapes --size 4096 -o out.png", 1, "limit of 8192");
}

Test(errors, numbers_must_be_finite)
{
  static const char *const options[] = { "--turn",  "--tilt",    "--roll",       "--time",
                                         "--scale", "--padding", "--line-weight" };
  static const char *const values[] = { "nan", "-inf", "1e999", "1,5", "" };

  for (gsize i = 0; i < G_N_ELEMENTS(options); i++) {
    for (gsize j = 0; j < G_N_ELEMENTS(values); j++) {
      g_autofree char *option = g_strdup_printf("%s '%s'", options[i], values[j]);

      assert_render_refused(option, options[i]);
    }
  }
  assert_render_refused("--gaze 0,nan", "--gaze");
  assert_render_refused("--gaze 1", "X,Y");
  assert_render_refused("--mouth 1,0,nan,0,0,0", "six finite numbers");
  assert_render_refused("--mouth 1,0,0", "six finite numbers");
}

Test(errors, other_bad_values)
{
  assert_render_refused("--time=-1", "--time must be from 0");
  assert_render_refused("--background '#12'", "'#12'");
  assert_render_refused("--face-color '#12'", "'#12'");
  assert_render_refused("--id-prefix '\"><'", "id prefix");
  assert_render_refused("--key \"$(printf 'caf\\351')\"", "UTF-8");
  assert_render_refused("--key $(printf %04097d 0)", "limit");
  assert_refused("mien render -o out.jpg", 1, "end the name with .png");
}

Test(errors, broken_files_are_named_with_the_place)
{
  write_text("cut.json", "{\n  \"schemaVersion\": 1,\n  \"name\": ");
  assert_render_refused("--shape cut.json", "cut.json:3:");
  assert_render_refused("--presets cut.json", "cut.json:3:");

  shell_run("sed 's/L92/X92/' \"$FIXTURES/kite.json\" >path.json");
  assert_render_refused("--shape path.json", "outline");
  assert_render_refused("--shapes path.json", "path.json");

  shell_run("sed 's/fox/fix/' \"$FIXTURES/team.json\" >team.json; mkdir empty");
  assert_render_refused("--presets team.json", "reviewer");
  assert_render_refused("--shapes empty", "no .json files");
  assert_render_refused("--shape gone.json", "gone.json: cannot read: No such file");
}

Test(errors, a_line_break_in_a_name_stays_on_the_line)
{
  assert_refused("mien render --shape 'no\nfile.json' -o a.png", 1, "no\\x0afile.json");
  assert_refused("mien render '--\033[2J'", 2, "--\\x1b[2J");
}

Test(errors, a_full_disk)
{
  static const char *const lines[] = {
    "mien render --format png -o /dev/full",
    "mien render --format svg -o /dev/full",
    "mien render --format pdf -o /dev/full",
    "mien render --format png -o - >/dev/full",
    "mien sheet faces --format png -o /dev/full",
    "mien list shapes >/dev/full",
    "mien look a >/dev/full",
    "mien --help >/dev/full",
    "mien render --help >/dev/full",
  };

  if (!g_file_test("/dev/full", G_FILE_TEST_EXISTS))
    cr_skip_test("there is no /dev/full");
  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++)
    assert_refused(lines[i], 1, "cannot write: No space left on device");
}

Test(errors, a_write_that_is_cut_short_leaves_the_old_file)
{
  assert_refused("ulimit -f 1; mien render --size 512 -o a.png", 1,
                 "a.png: cannot write: File too large");

  write_text("a.png", "old");
  assert_refused("ulimit -f 1; mien render --size 512 -o a.png", 1, "File too large");
  assert_prints("cat a.png", "old");

  shell_run("mkdir out");
  assert_refused("ulimit -f 1; echo a | mien batch --keys - --size 512 -o out", 1,
                 "out/a.png: cannot write: File too large");
}
