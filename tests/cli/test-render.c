#include "cli/shell.h"

SHELL_SUITE(render);

static gboolean
draw_alike(const char *options, const char *other_options)
{
  g_autoptr(MienImage) image = render(options);
  g_autoptr(MienImage) other = render(other_options);

  return support_images_match(image, other, 0);
}

Test(render, draws_what_the_library_draws)
{
  static const char *const cases[][2] = {
    { "", "" },
    { "--key agent-42 --state thinking", "key=agent-42 state=thinking" },
    { "--preset ember --variant outline", "preset=ember variant=outline" },
    { "--shape cat --color black --theme dark", "shape=cat color=black theme=dark" },
    { "--series vector --face-color navy", "series=vector face-color=navy" },
    { "--face line --nose long --line-weight 1.2", "face=line nose=long line-weight=1.2" },
    { "--face line --eyes wink --mouth grin", "face=line eyes=wink mouth=grin" },
    { "--face line --mouth 1,.5,.4,0,0,0", "face=line mouth=1,.5,.4,0,0,0" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(MienImage) actual = render(cases[i][0]);
    g_autoptr(MienCharacter) character = support_character(cases[i][1]);
    g_autoptr(MienImage) expected = support_render(character, 128);

    cr_expect(support_images_match(expected, actual, 0), "%s", cases[i][0]);
  }
}

Test(render, each_pose_and_frame_option_has_its_own_effect)
{
  static const char *const options[] = {
    "",           "--turn 20",  "--turn=-20", "--tilt 20", "--roll 20",
    "--gaze 1,0", "--gaze 0,1", "--time 1.3", "--circle",  "--padding 20",
  };
  g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)mien_image_unref);

  for (guint i = 0; i < G_N_ELEMENTS(options); i++) {
    g_ptr_array_add(images, render(options[i]));
    for (guint j = 0; j < i; j++)
      cr_expect_not(support_images_match(images->pdata[i], images->pdata[j], 0),
                    "'%s' draws as '%s' does", options[i], options[j]);
  }
}

Test(render, reduced_motion_holds_still)
{
  cr_assert_not(draw_alike("--time 1", "--time 2.3"));
  cr_assert(draw_alike("--time 1 --reduced-motion", "--time 2.3 --reduced-motion"));
}

Test(render, an_option_beats_a_preset_which_beats_the_key)
{
  cr_assert(draw_alike("--color red --preset ember --key a",
                       "--key a --shape flame --color red --eye-style sly --rest-mouth tooth"));
}

Test(render, names_ignore_case_and_separators)
{
  cr_assert(draw_alike("--shape ' Twin-Buns ' --state WaitingUser",
                       "--shape twinbuns --state waiting_user"));
}

Test(render, scale_multiplies_the_size)
{
  g_autoptr(MienImage) image = render("--size 24 --scale 3");

  cr_assert_eq(mien_image_get_width(image), 72);
  cr_assert_eq(mien_image_get_height(image), 72);
}

Test(render, backgrounds)
{
  static const guint8 teal[] = { 0, 128, 128, 255 };
  g_autoptr(MienImage) plain = render("");
  g_autoptr(MienImage) square = render("--background teal");
  g_autoptr(MienImage) disc = render("--background teal --circle");

  cr_assert_eq(support_pixel(plain, 0, 0)[3], 0);
  cr_assert_arr_eq(support_pixel(square, 0, 0), teal, sizeof teal);
  cr_assert_eq(support_pixel(disc, 0, 0)[3], 0);
  cr_assert_arr_eq(support_pixel(disc, 64, 2), teal, sizeof teal);
}

Test(render, the_format_comes_from_the_name_or_the_option)
{
  shell_run("mien render -o a.PNG; mien render --output a.svg; mien render --format pdf -o a");
  assert_prints("head -c 4 a.PNG | tail -c 3; head -c 4 a.svg; head -c 4 a", "PNG<svg%PDF");
  shell_run("mien render --format png -o - >piped; cmp piped a.PNG");
  shell_run("mien render --format svg -o - >piped; cmp piped a.svg");
}

Test(render, users_own_shapes_and_presets)
{
  shell_run("mkdir shapes; cp \"$FIXTURES/kite.json\" \"$FIXTURES/team.json\" .");
  shell_run("cp kite.json shapes; echo notes >shapes/README");

  cr_assert_not(draw_alike("--shape kite.json", ""));
  cr_assert(draw_alike("--shape kite.json", "--shapes kite.json --shape kite"));
  cr_assert(draw_alike("--shape kite.json", "--shapes shapes --shape kite"));
  cr_assert(draw_alike("--presets team.json --preset reviewer",
                       "--shape fox --color '#336699' --face line --nose long --line-weight 1.2"));
}

/* Fontconfig speaks up as it starts, if FC_DEBUG is set. */
Test(render, fonts_are_loaded_only_for_text)
{
  g_autofree char *with_text = shell_read("FC_DEBUG=1024 mien sheet faces -o a.png");

  assert_contains(with_text, "FC_DEBUG");
  shell_run("export FC_DEBUG=1024;"
            "for format in png svg pdf; do mien render --state thinking -o a.$format; done;"
            "mien sheet states --no-labels --size 16 -o a.png");
}

/* If this fails, a function that the command now calls needs a line in src/cli/delay-load.c. */
Test(render, cairo_and_pango_are_loaded_only_when_they_are_called)
{
  shell_run("export LD_DEBUG=files; mien render --key a --color '#08f' -o a.png 2>plain.log;"
            "mien render --color tomato -o a.pdf 2>both.log; unset LD_DEBUG;"
            "grep -q libpango both.log && ! grep -qE 'lib(cairo|pango|harfbuzz)' plain.log");
}

Test(render, a_library_that_cannot_be_loaded_is_an_error_and_leaves_no_file)
{
  shell_run("mkdir broken out; echo text >broken/libcairo.so.2;"
            "! LD_LIBRARY_PATH=broken mien render -o out/a.pdf 2>log &&"
            "grep -q 'mien render: .*libcairo.so.2' log && test -z \"$(ls -A out)\"");
}
