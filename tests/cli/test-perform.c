#include "cli/shell.h"

SHELL_SUITE(perform);

Test(perform, resolve_prints_the_steps_and_the_one_chosen)
{
  assert_prints(
      "mien resolve gesture.custom.shrug",
      "{\"steps\":[{\"try\":\"gesture.custom.shrug\",\"kind\":\"motion\",\"found\":false},"
      "{\"try\":\"state.idle\",\"kind\":\"built-in\",\"found\":true}],"
      "\"chosen\":{\"try\":\"state.idle\",\"kind\":\"built-in\",\"found\":true}}\n");
  assert_refused("mien resolve gesture.nodd", 1, "'nod'");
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
