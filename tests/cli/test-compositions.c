#include "cli/shell.h"

SHELL_SUITE(compositions);

#define PINNED                                                                                     \
  "--font $FIXTURES/fonts/DejaVuSans.ttf --font $FIXTURES/fonts/DejaVuSans-Bold-subset.ttf "       \
  "--font $FIXTURES/fonts/NotoSansCJK-subset.otf"

static void
expect_size(const char *path, int width, int height)
{
  g_autoptr(MienImage) image = read_image(path);

  cr_expect_eq(mien_image_get_width(image), width, "%s", path);
  cr_expect_eq(mien_image_get_height(image), height, "%s", path);
}

Test(compositions, a_stack_of_one_is_a_still)
{
  const char *how = "--face line --nose hook --line-weight 1.2 --state thinking --size 64 "
                    "--scale 2 --padding 3 --background teal,navy --id-prefix team";

  shell_run("mien stack ada %s -o a.svg && mien render --key ada %s -o b.svg && cmp a.svg b.svg",
            how, how);
}

Test(compositions, keys_past_the_maximum_only_count)
{
  shell_run("seq 10000 | mien stack --keys - --max 5 -o a.svg");
  shell_run("(seq 5; yes other | head -n 9995) | mien stack --keys - --max 5 -o b.svg");
  shell_run("seq 9999 | mien stack --keys - --max 5 -o c.svg");
  shell_run("cmp a.svg b.svg && ! cmp -s a.svg c.svg");
}

Test(compositions, a_roster_and_the_direction_change_a_stack)
{
  shell_run("seq 40 >keys && mien stack --keys keys --size 24 -o a.svg");
  shell_run("mien stack --keys keys --size 24 --roster -o b.svg && ! cmp -s a.svg b.svg");
  shell_run("mien stack --keys keys --size 24 --right-to-left -o c.svg && ! cmp -s a.svg c.svg");
}

Test(compositions, a_pdf_has_no_bitmap_and_no_font)
{
  shell_need("pdfimages");
  shell_run("mien stack a b c d --max 3 --face eyes --state thinking -o a.pdf");
  shell_run("mien stack a b --variant glass -o b.pdf && mien card --name Ada -o c.pdf");
  assert_prints(
      "for f in a b c; do pdfimages -list $f.pdf | sed 1,2d; pdffonts $f.pdf | sed 1,2d; done", "");
}

Test(compositions, a_card_takes_its_size)
{
  shell_run("mien card --name Ada -o a.png && mien card --name Ada --size 400 --scale 2 -o b.png");
  shell_run("mien card --name Ada --size 320 --height 160 -o c.png");
  expect_size("a.png", 1200, 630);
  expect_size("b.png", 800, 420);
  expect_size("c.png", 320, 160);
}

Test(compositions, pinned_fonts_ignore_fontconfig)
{
  static const char *const configurations[] = {
    "",
    "<fontconfig/>",
    "not XML",
    ("<fontconfig><dir>/usr/share/fonts</dir><match><edit name='family' mode='assign' "
     "binding='strong'><string>DejaVu Serif</string></edit></match></fontconfig>"),
  };
  const char *card = "mien card " PINNED " --name 'Ada 日本' --caption 'שלום مرحبا 🚀' --font "
                     "$FIXTURES/fonts/NotoColorEmoji-subset.ttf";

  shell_run("%s -o usual.svg", card);
  for (gsize i = 0; i < G_N_ELEMENTS(configurations); i++) {
    write_text("fonts.conf", configurations[i]);
    shell_run("FONTCONFIG_FILE=$PWD/fonts.conf LANGUAGE=ja %s -o a.svg && cmp usual.svg a.svg",
              card);
  }
}

/* Makes a folder the system's only fonts. */
#define ONLY_FONTS_OF(folder)                                                                      \
  "echo \"<fontconfig><dir>$PWD/" folder "</dir><cachedir>$PWD/cache</cachedir></fontconfig>\" "   \
  ">fonts.conf; export FONTCONFIG_FILE=$PWD/fonts.conf; "

#define HUD "--hud '{\"kind\": \"balance\", \"value\": 5, \"unit\": \"ಠ🚀\"}'"
#define WARNING(codes)                                                                             \
  "mien: warning: no font can draw " codes "; install one, or give --font FILE\n"

/* The pinned font has none of these characters, so it gives the boxes to compare with. */
Test(compositions, no_fonts_give_boxes)
{
  assert_prints("mien card --font $FIXTURES/fonts/NotoSansCJK-subset.otf --name 'A🚀' -o boxes.svg"
                " 2>&1",
                WARNING("U+0041 U+1F680"));
  assert_prints(ONLY_FONTS_OF("none") "mien card --name 'A🚀' -o a.svg 2>&1; cmp boxes.svg a.svg",
                WARNING("U+0041 U+1F680"));
}

Test(compositions, an_installed_emoji_font_draws_in_color)
{
  shell_run("mkdir fonts; cp $FIXTURES/fonts/NotoColorEmoji-subset.ttf fonts");
  assert_prints(ONLY_FONTS_OF("fonts") "mien card --name '🚀👍🏽🇯🇵' -o a.svg;"
                                       "grep -o '<image' a.svg | wc -l",
                "3\n");
}

Test(compositions, one_warning_names_the_missing_characters_wherever_text_is_drawn)
{
  static const char *const commands[] = {
    "card --name 'ಠ_ಠ' --caption 'ಠ 🚀' -o a.png",
    "render " HUD " -o a.svg",
    "stack a b " HUD " -o a.png",
    "sheet faces " HUD " -o a.png",
    "batch --keys keys.txt " HUD " -o out",
    "animate --duration 0.2 " HUD " -o a.gif",
  };

  write_text("keys.txt", "a\nb\nc\n");
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *line = g_strdup_printf("mien %s " PINNED " 2>&1", commands[i]);

    assert_prints(line, WARNING("U+0CA0 U+1F680"));
  }
  assert_prints("mien render --series kaomoji --font $FIXTURES/fonts/DejaVuSans-Bold-subset.ttf"
                " -o a.pdf 2>&1",
                WARNING("U+2022 U+1D17"));
}

Test(compositions, the_pdf_of_a_stack_is_small)
{
  shell_run("mien stack a b c d e -o a.pdf; test $(wc -c <a.pdf) -lt 15000");
}

Test(compositions, a_stack_of_tangled_shapes_is_still_vectors)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  g_autoptr(GString) shape = g_string_new("{\"name\": \"s\", \"outline\": \"M20 20H80V80H20Z\","
                                          " \"parts\": [{\"layer\": \"back\", \"path\": \"M0 0C");

  for (int i = 0; i < 6 * 2000; i++)
    g_string_append_printf(shape, " %d", g_rand_int_range(rand, 0, 100));
  write_text("s.json", g_string_append(shape, "Z\"}]}")->str);
  shell_run("for format in pdf svg; do mien stack a b --shape s.json -o a.$format; done;"
            "! grep -q /Subtype./Image a.pdf && ! grep -q '<image\\| id=' a.svg");
}

Test(compositions, mistakes_are_named)
{
  assert_refused("mien stack -o a.png", 2, "some keys");
  assert_refused("mien stack a --keys - -o a.png", 2, "some keys");
  assert_refused("mien stack a --max 0 -o a.png", 1, "--max");
  assert_refused("mien stack --keys /dev/null -o a.png", 1, "one member");
  assert_refused("seq 20000 | mien stack --keys - -o a.png", 1, "a stack of 20000 is over");
  assert_refused("mien card -o a.png", 2, "--name");
  assert_refused("mien card --name \"$(printf '\\377')\" -o a.png", 1, "UTF-8");
  assert_refused("mien card --name a --caption \"$(seq 2000)\" -o a.png", 1, "4096");
  assert_refused("mien card --name a --padding 315 -o a.png", 1, "padding");
  assert_refused("mien card --name a --scale 8 -o a.png", 1, "8192");
  assert_refused("mien card --name a --font $FIXTURES/kite.json -o a.png", 1, "not a TrueType");
}
