#include "cli/shell.h"

static void
enter_with_brand(void)
{
  shell_enter();
  shell_run("mkdir brand; cp \"$FIXTURES/brand.json\" \"$FIXTURES/kite.json\" brand");
}

TestSuite(cast, .init = enter_with_brand, .fini = shell_leave);

#define CAST "--cast brand/brand.json"
#define ONE "--cast one.json"
#define SAME "--shape brand/kite.json --color teal"

Test(cast, look_prints_its_picks_and_a_roster_parts_them)
{
  assert_prints("mien look " CAST " $(seq 40) | cut -d'\"' -f8 | sort -u", "bot\nfox\nkite\n");
  assert_prints("mien look " CAST " --roster $(seq 9) | cut -d'\"' -f8,12 | sort -u | wc -l",
                "9\n");
  shell_run("seq 9 | mien batch " CAST " --roster --keys - --size 8 -o stills");
  assert_prints("grep -c '\"shape\":\"kite\"' stills/index.json", "3\n");
}

Test(cast, every_command_with_keys_draws_from_it)
{
  static const char *const commands[] = {
    "render --key ada",
    "card --key ada --name Ada",
    "stack ada bob",
    "sheet faces --key ada",
    "animate --script steps.json --duration 0.3 --fps 10 --format apng",
  };

  write_text("one.json", "{\"shapes\": [\"brand\\\\kite.json\"], \"colors\": [\"teal\"]}");
  write_text("steps.json", "[{\"at\": 0, \"key\": \"ada\"}, {\"at\": 0.1, \"key\": \"bob\"}]");
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    shell_run("mien %s --size 32 " ONE " -o a.png && mien %s --size 32 " SAME " -o b.png &&"
              " cmp a.png b.png && rm a.png b.png",
              commands[i], commands[i]);
}

Test(cast, its_colors_alone_replace_that_of_a_flat_drawing)
{
  write_text("logo.json", "{\"parts\": [{\"path\": \"M0 0H9V9H0Z\", \"color\": \"#123456\"}]}");
  write_text("own.json", "{\"shapes\": [\"logo.json\"]}");
  write_text("teal.json", "{\"shapes\": [\"logo.json\"], \"colors\": [\"teal\"]}");

  g_autoptr(MienImage) own = render("--key ada --cast own.json --face none --size 32");
  g_autoptr(MienImage) teal = render("--key ada --cast teal.json --face none --size 32");
  cr_assert_arr_eq(support_pixel(own, 16, 16), "\x12\x34\x56\xff", 4);
  cr_assert_arr_eq(support_pixel(teal, 16, 16), "\x00\x80\x80\xff", 4);
}

Test(cast, lists_and_sheets_show_it_alone)
{
  assert_prints("mien list shapes " CAST, "fox\nkite\nbot\n");
  write_text("one.json", "{\"shapes\": [\"brand/kite.json\"], \"colors\": [\"teal\"]}");
  shell_run("mien sheet shapes " ONE " -o a.png && mien sheet shapes --color teal " ONE
            " -o b.png && cmp a.png b.png");
}

Test(cast, its_shapes_may_be_loaded_before_it_and_named_after_it)
{
  write_text("named.json", "{\"shapes\": [\"kite\"]}");
  write_text("presets.json", "{\"presets\": {\"ours\": {\"shape\": \"kite\"}}}");
  assert_prints("mien list shapes --cast named.json --shapes brand/kite.json", "kite\n");
  shell_run("mien render --presets presets.json --preset ours " CAST " -o a.png");
  shell_run("mien validate brand/brand.json presets.json named.json >/dev/null");
  assert_prints("mien validate named.json 2>/dev/null | grep -c 'shapes.0.: unknown shape'", "1\n");
}

Test(cast, no_path_leaves_its_folder)
{
  static const char *const cases[][2] = {
    { "../kite.json", "leaves the root folder by '..'" },
    { "link.json", "leaves the root folder by a symbolic link" },
    { "/kite.json", "is an absolute path" },
    { "kyte.json", "shapes[0]: 'kyte.json' is missing" },
    { "bad.json", "this is a cast, not a shape" },
  };

  shell_run("cp brand/kite.json .; ln -s ../kite.json brand/link.json");
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = g_strdup_printf("{\"shapes\": [\"%s\"]}", cases[i][0]);

    write_text("brand/bad.json", text);
    assert_refused("mien look a --cast brand/bad.json", 1, cases[i][1]);
  }
}

Test(cast, it_has_a_limit_and_is_never_replaced)
{
  shell_run("(echo '{\"colors\":['; seq -f '\"#%%06g\",' 257; echo ]}) >big.json");
  assert_refused("mien look a --cast big.json", 1, "limit of 256 colors");
  assert_refused("mien render " CAST " --format svg -o brand/kite.json", 1, "input");
  assert_refused("mien render " CAST " --format svg -o brand/brand.json", 1, "input");
}
