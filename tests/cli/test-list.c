#include "cli/shell.h"

SHELL_SUITE(list);

Test(list, prints_the_catalog)
{
  static const char *const words[] = {
    [MIEN_KIND_SHAPE] = "shapes",
    [MIEN_KIND_COLOR] = "colors",
    [MIEN_KIND_FACE] = "faces",
    [MIEN_KIND_NOSE] = "noses",
    [MIEN_KIND_MOUTH] = "mouths",
    [MIEN_KIND_EYES] = "eyes",
    [MIEN_KIND_STATE] = "states",
    [MIEN_KIND_SERIES] = "series",
    [MIEN_KIND_VARIANT] = "variants",
    [MIEN_KIND_PRESET] = "presets",
    [MIEN_KIND_HUD] = "huds",
    [MIEN_KIND_GESTURE] = "gestures",
    [MIEN_KIND_EMOTION] = "emotions",
    [MIEN_KIND_EYE_STYLE] = "eye-styles",
    [MIEN_KIND_REST_MOUTH] = "rest-mouths",
    [MIEN_KIND_ACCESSORY] = "accessories",
    [MIEN_KIND_COAT] = "coats",
  };

  for (guint kind = 0; kind < G_N_ELEMENTS(words); kind++) {
    g_autofree char *line = g_strconcat("mien list ", words[kind], NULL);
    g_auto(GStrv) printed = shell_read_lines(line);
    g_auto(GStrv) names = support_list((MienKind)kind);

    cr_expect(g_strv_equal((const char **)printed, (const char **)names), "%s", line);
  }
  assert_prints("mien list faces", "cute\neyes\nline\nnone\n");
}

Test(list, users_entries_come_last)
{
  assert_prints("mien list shapes --shapes \"$FIXTURES/kite.json\" | tail -n 1", "kite\n");
  assert_prints("mien list presets --presets \"$FIXTURES/team.json\" | tail -n 2",
                "reviewer\nplanner\n");
}

Test(list, a_shape_is_named_after_any_file)
{
  write_text("owl (1).json", "{\"outline\": \"M0 0H9V9H0Z\"}");
  assert_prints("mien list shapes --shapes 'owl (1).json' | tail -n 1", "owl 1\n");
  shell_run("mien render --shape 'owl (1).json' --size 8 -o a.png");
}

Test(list, emotes_are_the_built_in_ones_and_those_of_the_packs_in_use)
{
  g_autoptr(MienPack) pack = mien_pack_new_built_in("default", NULL);
  g_auto(GStrv) built_in = mien_pack_list_emotes(pack);
  g_auto(GStrv) printed = shell_read_lines("mien list emotes");

  cr_assert(g_strv_equal((const char **)printed, (const char **)built_in));
  assert_prints("mien list emotes --pack \"$FIXTURES\"/../compat/v1/emotes | tail -n 1",
                "salute\n");
  shell_run("mien sheet emotes --pack \"$FIXTURES\"/../compat/v1/emotes --size 8 -o a.png");
}

Test(list, a_character_adds_its_custom_names)
{
  assert_prints("cd \"$FIXTURES\"/../../demos/packages; for kind in gestures emotions; do "
                "mien list $kind --character wick | tail -n 1; done",
                "custom.swing\ncustom.glowing\n");
}
