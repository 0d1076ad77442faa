#include "cli/shell.h"

SHELL_SUITE(list);

Test(list, prints_the_catalog)
{
  static const char *const words[] = {
    [MIEN_KIND_SHAPE] = "shapes",     [MIEN_KIND_COLOR] = "colors",
    [MIEN_KIND_FACE] = "faces",       [MIEN_KIND_NOSE] = "noses",
    [MIEN_KIND_MOUTH] = "mouths",     [MIEN_KIND_EYES] = "eyes",
    [MIEN_KIND_STATE] = "states",     [MIEN_KIND_SERIES] = "series",
    [MIEN_KIND_VARIANT] = "variants", [MIEN_KIND_PRESET] = "presets",
    [MIEN_KIND_HUD] = "huds",         [MIEN_KIND_GESTURE] = "gestures",
    [MIEN_KIND_EMOTION] = "emotions",
  };

  for (guint kind = 0; kind < G_N_ELEMENTS(words); kind++) {
    g_autofree char *line = g_strconcat("mien list ", words[kind], NULL);
    g_auto(GStrv) printed = shell_read_lines(line);
    g_auto(GStrv) names = support_list((MienKind)kind);

    cr_expect(g_strv_equal((const char **)printed, (const char **)names), "%s", line);
  }
  assert_prints("mien list faces", "cute\neyes\nline\n");
}

Test(list, users_entries_come_last)
{
  assert_prints("mien list shapes --shapes \"$FIXTURES/kite.json\" | tail -n 1", "kite\n");
  assert_prints("mien list presets --presets \"$FIXTURES/team.json\" | tail -n 2",
                "reviewer\nplanner\n");
}
