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
  const char *card = "mien card " PINNED " --name 'Ada 日本' --caption 'שלום مرحبا ಠ 🚀'";

  shell_run("%s -o usual.svg", card);
  for (gsize i = 0; i < G_N_ELEMENTS(configurations); i++) {
    write_text("fonts.conf", configurations[i]);
    shell_run("FONTCONFIG_FILE=$PWD/fonts.conf LANGUAGE=ja %s -o a.svg && cmp usual.svg a.svg",
              card);
  }
}

/* The pinned font has none of these characters, so it gives the boxes to compare with. */
Test(compositions, no_fonts_and_bitmap_emoji_give_boxes)
{
  static const char *const folders[] = { "none", "emoji" };

  shell_run("mkdir none emoji && cp $FIXTURES/fonts/NotoColorEmoji-subset.ttf emoji");
  shell_run("mien card --font $FIXTURES/fonts/NotoSansCJK-subset.otf --name 'A🚀' -o boxes.svg");
  shell_run("mien card --name '' -o blank.svg && ! cmp -s blank.svg boxes.svg");
  for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
    shell_run("echo \"<fontconfig><dir>$PWD/%s</dir><cachedir>$PWD/cache</cachedir></fontconfig>\" "
              ">fonts.conf",
              folders[i]);
    shell_run(
        "FONTCONFIG_FILE=$PWD/fonts.conf mien card --name 'A🚀' -o a.svg && cmp boxes.svg a.svg");
  }
}

Test(compositions, mistakes_are_named)
{
  assert_refused("mien stack -o a.png", 2, "some keys");
  assert_refused("mien stack a --keys - -o a.png", 2, "some keys");
  assert_refused("mien stack a --max 0 -o a.png", 1, "--max");
  assert_refused("mien stack --keys /dev/null -o a.png", 1, "one member");
  assert_refused("seq 10000 | mien stack --keys - -o a.png", 1, "set a maximum");
  assert_refused("mien card -o a.png", 2, "--name");
  assert_refused("mien card --name \"$(printf '\\377')\" -o a.png", 1, "UTF-8");
  assert_refused("mien card --name a --caption \"$(seq 2000)\" -o a.png", 1, "4096");
  assert_refused("mien card --name a --padding 315 -o a.png", 1, "padding");
  assert_refused("mien card --name a --scale 8 -o a.png", 1, "8192");
  assert_refused("mien card --name a --font $FIXTURES/kite.json -o a.png", 1, "not a TrueType");
}
