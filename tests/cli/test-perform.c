#include "cli/shell.h"

#define WICK "--character \"$FIXTURES\"/../../demos/packages/wick "

SHELL_SUITE(perform);

Test(perform, resolve_prints_the_steps_and_the_one_chosen)
{
  assert_prints(
      "mien resolve gesture.custom.shrug 2>&1",
      "mien: warning: the character has no gesture 'custom.shrug', so the fallback plays\n"
      "{\"steps\":[{\"try\":\"gesture.custom.shrug\",\"kind\":\"motion\",\"found\":false},"
      "{\"try\":\"state.idle\",\"kind\":\"built-in\",\"found\":true}],"
      "\"chosen\":{\"try\":\"state.idle\",\"kind\":\"built-in\",\"found\":true}}\n");
  assert_refused("mien resolve gesture.nodd", 1, "'nod'");
  assert_refused("mien resolve serching", 1, "did you mean 'searching'?");
  assert_refused("mien resolve", 2, "intent");
}

Test(perform, a_still_catches_a_gesture_and_a_time_plays_it)
{
  g_autoptr(MienImage) plain = render("");
  g_autoptr(MienImage) start = render("--gesture wave --time 0");
  g_autoptr(MienImage) still = render("--gesture wave");

  cr_assert(support_images_match(plain, start, 0));
  cr_assert_not(support_images_match(plain, still, 128));
  assert_refused("mien render --emotion hapy -o a.png", 1, "'happy'");
  assert_refused("mien render --emote zzzz -o a.png", 1, "unknown emote");
  assert_refused("mien render --gesture nod --emote joy -o a.png", 2, "only one");
}

Test(perform, an_option_and_a_script_play_the_same_gesture)
{
  write_text("script.json", "[{\"at\": 0, \"gesture\": \"wave\", \"emotion\": \"happy\"}]");
  write_text("later.json",
             "[{\"at\": 0, \"emotion\": \"happy\"}, {\"at\": 0.5, \"gesture\": \"wave\"}]");
  shell_run("set -- --duration 1 --fps 5 --size 48;"
            "mien animate \"$@\" --script script.json -o a.apng;"
            "mien animate \"$@\" --gesture wave --emotion happy -o b.apng;"
            "mien animate \"$@\" --script later.json -o c.apng;"
            "mien animate \"$@\" --emotion happy -o d.apng;"
            "cmp a.apng b.apng && ! cmp -s a.apng c.apng && ! cmp -s c.apng d.apng");
}

Test(perform, a_step_performs_one_thing)
{
  write_text("both.json", "[{\"at\":0.5,\"gesture\":\"wave\",\"emote\":\"bow\"}]");
  assert_refused("mien animate --script both.json -o a.gif", 1, "not both");
}

Test(perform, a_custom_name_that_is_not_bound_is_told_once_with_the_nearest)
{
  static const char *const lines[] = {
    "mien render \"$@\" -o a.png --gesture custom.swnig --emotion custom.glwo",
    "mien sheet faces \"$@\" -o a.png --gesture custom.swnig --emotion custom.glwo",
    "seq 9 | mien batch \"$@\" --keys - -o out --gesture custom.swnig --emotion custom.glwo",
    "mien animate \"$@\" --script script.json --fps 1 -o a.gif",
  };

  write_text("script.json",
             "[{\"at\": 0, \"gesture\": \"custom.swnig\"},"
             " {\"at\": 1, \"gesture\": \"custom.swnig\", \"emotion\": \"custom.glwo\"},"
             " {\"at\": 2, \"gesture\": \"custom.swing\"}]");
  for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
    g_autofree char *line = g_strconcat("set -- --size 8 " WICK "; ", lines[i], " 2>&1", NULL);

    assert_prints(line, "mien: warning: the character has no gesture 'custom.swnig', so the "
                        "fallback plays; did you mean 'custom.swing'?\n"
                        "mien: warning: the character has no emotion 'custom.glwo', so the "
                        "fallback plays; did you mean 'custom.glowing'?\n");
  }
  assert_prints("mien resolve " WICK "custom.jump 2>&1 >trace.json | cut -d';' -f2",
                " use 'custom.swing'\n");
  assert_refused("mien render " WICK "--gesture swing -o b.png", 1, "mean 'custom.swing'?");
  assert_refused("mien render " WICK "--emotion glowing -o b.png", 1, "mean 'custom.glowing'?");
  assert_refused("mien render " WICK "--motion Flickr -o b.png", 1, "mean 'Flicker'?");
}

Test(perform, a_step_that_the_script_itself_cuts_off_is_a_warning)
{
  write_text("a.json", "{\"duration\": 1, \"steps\": [{\"at\": 1}, {\"at\": 2}]}");
  assert_prints("mien animate --script a.json --size 8 --fps 1 -o a.gif 2>&1 | cut -c-31",
                "mien: warning: a.json: steps[1]\n");
  shell_run("mien animate --script a.json --duration 3 --size 8 --fps 1 -o a.gif");
}

Test(perform, a_package_shows_an_emotion_by_the_core_one_that_it_binds)
{
  shell_run("mien render " WICK "--emotion sad -o a.png && "
            "mien render " WICK "--emotion concerned -o b.png && cmp a.png b.png");
  assert_prints("mien resolve love | cut -d'\"' -f6", "emotion.love\n");
}
