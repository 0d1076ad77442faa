#include "cli/shell.h"

SHELL_SUITE(hud);

Test(hud, lists_the_ten_kinds)
{
  assert_prints("mien list huds | xargs",
                "progress timer clock voice context balance gauge kpi notify sync\n");
}

Test(hud, draws_what_the_library_does)
{
  g_autoptr(MienImage) drawn =
      render("--size 48 --hud '{\"kind\": \"gauge\", \"value\": 3, \"max\": 4}'");
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienHud) hud = mien_hud_new("gauge", NULL);

  assert_ok(mien_hud_set_number(hud, "value", 3, &error));
  assert_ok(mien_hud_set_number(hud, "max", 4, &error));
  assert_ok(mien_character_set_hud(character, hud, &error));

  g_autoptr(MienImage) expected = support_render(character, 48);
  cr_assert(support_images_match(drawn, expected, 0));
}

Test(hud, a_clock_shows_local_time)
{
  shell_run("TZ=JST-9 mien render --hud '{\"kind\":\"clock\",\"date\":0}' -o a.svg; TZ=UTC0 "
            "mien render --hud '{\"kind\":\"clock\",\"date\":32400000}' -o b.svg; cmp a.svg b.svg");
}

Test(hud, a_bad_one_is_refused)
{
  assert_refused("mien render --hud progress -o a.png", 1, "HUD:1:");
  assert_refused("mien render --hud '{\"kind\":\"progress\",\"value\":2}' -o a.png", 1,
                 "HUD: value must be from 0 to 1, not 2");
  assert_refused("mien sheet huds --hud '{}' -o a.png", 2, "only once");
}
