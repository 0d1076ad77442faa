/* Animated SVG and Lottie as files. The suite "web" plays them. */
#include <string.h>

#include "cli/shell.h"

#define SHORT "--key k --duration 0.4 "

SHELL_SUITE(vectors);

Test(vectors, the_rate_is_a_multiple_of_the_one_asked_for)
{
  static const struct {
    const char *option;
    double rate;
  } cases[] = { { "", 50 },
                { "--fps 30", 60 },
                { "--fps 5", 50 },
                { "--fps 120", 120 },
                { "--series pixel", 25 } };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    shell_run("mien animate " SHORT "%s -o a.json", cases[i].option);

    g_autoptr(cJSON) lottie = read_json("a.json");
    cr_expect_eq(cJSON_GetObjectItem(lottie, "fr")->valuedouble, cases[i].rate);
    cr_expect_float_eq(cJSON_GetObjectItem(lottie, "op")->valuedouble, 0.4 * cases[i].rate, 1e-9);
  }
}

Test(vectors, only_a_loop_repeats)
{
  g_autofree char *once = shell_read("mien animate " SHORT "--state working --format svg -o -");
  g_autofree char *loop =
      shell_read("mien animate " SHORT "--state working --loop --format svg -o -");

  assert_contains(once, "dur=\"0.4s\" fill=\"freeze\"");
  cr_expect_null(strstr(once, "repeatCount"));
  assert_contains(loop, "dur=\"0.4s\" repeatCount=\"indefinite\"");
  cr_expect_null(strstr(loop, "freeze"));
}

Test(vectors, a_file_says_what_it_shows)
{
  shell_run("for f in svg json; do mien animate " SHORT "--shape cat --color cyan -o a.$f; done");

  g_autoptr(cJSON) lottie = read_json("a.json");
  g_autofree char *svg = read_text("a.svg");

  cr_expect_str_eq(json_text(lottie, "nm"), "Cyan cat, idle");
  assert_contains(svg, "<title>Cyan cat, idle</title>");
}

Test(vectors, other_bodies_are_sent_to_webp)
{
  assert_refused("mien animate --character " SOURCE_ROOT "/demos/portrait.png -o a.svg", 1,
                 "a picture cannot move as vectors; write .webp");
#ifndef WITHOUT_LOWPOLY
  assert_refused("mien animate --character " SOURCE_ROOT "/demos/lowpoly/spider.spec.py -o a.json",
                 1, "a low-poly character cannot move as vectors");
#endif
}

Test(vectors, the_smallest_and_largest_are_written)
{
  static const char *const extremes[] = { "--size 1", "--size 1 --scale 64", "--size 8192",
                                          "--duration 0.001 --fps 1 --loop",
                                          "--color transparent" };

  for (gsize i = 0; i < G_N_ELEMENTS(extremes); i++) {
    shell_run("for f in svg json; do mien animate --state working --duration 0.2 %s -o a.$f; done",
              extremes[i]);

    g_autoptr(cJSON) lottie = read_json("a.json");
    cr_expect_gt(cJSON_GetArraySize(cJSON_GetObjectItem(lottie, "layers")), 1, "%s", extremes[i]);
  }
}
