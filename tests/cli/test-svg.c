/* What an SVG file promises, as text. */
#include "cli/shell.h"

#include <stdlib.h>
#include <string.h>

SHELL_SUITE(svg);

#define BUSY "--key a --face line --color 'red,#0000ff80' --turn 12.5 --time 1.5 --scale 1.5"

/* Forty keys in every state on every face, with no key used twice. */
static char **
draw_many(void)
{
  shell_run("n=0; for face in $(mien list faces); do for state in $(mien list states); do"
            "  seq $n $((n + 39)) >keys.txt; n=$((n + 40));"
            "  mien batch --keys keys.txt --face $face --state $state --format svg -o .;"
            "done; done");
  return shell_read_lines("ls *.svg");
}

static void
check_element(GMarkupParseContext *context, const char *name, const char **attributes,
              const char **values, gpointer unused, GError **error)
{
  static const char *const allowed[] = {
    "svg", "title", "g", "path", "linearGradient", "radialGradient", "stop", NULL
  };

  cr_assert(g_strv_contains(allowed, name), "<%s>", name);
  for (int i = 0; attributes[i]; i++) {
    cr_assert_not(g_regex_match_simple("^on|href|font|style", attributes[i], 0, 0), "%s",
                  attributes[i]);
    cr_assert_not(g_regex_match_simple("url\\([^#]|data:", values[i], 0, 0), "%s", values[i]);
  }
}

static void
assert_only_geometry(const char *svg)
{
  static const GMarkupParser parser = { .start_element = check_element };
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, NULL, NULL);

  assert_ok(g_markup_parse_context_parse(context, svg, -1, &error));
  assert_ok(g_markup_parse_context_end_parse(context, &error));
}

static int
compare_sizes(const void *a, const void *b)
{
  return *(const int *)a - *(const int *)b;
}

Test(svg, stills_are_small_and_only_geometry)
{
  g_auto(GStrv) files = draw_many();
  guint count = g_strv_length(files);
  g_autofree int *sizes = g_new(int, count);

  for (guint i = 0; i < count; i++) {
    g_autofree char *svg = read_text(files[i]);

    assert_only_geometry(svg);
    cr_assert_null(strstr(svg, " id="), "%s", svg);
    sizes[i] = (int)strlen(svg);
  }
  qsort(sizes, count, sizeof *sizes, compare_sizes);
  g_print("%u SVG stills, in bytes: median %d, 95th percentile %d, largest %d\n", count,
          sizes[count / 2], sizes[count * 95 / 100], sizes[count - 1]);
  cr_assert_lt(sizes[count / 2], 3000);
  cr_assert_lt(sizes[count * 95 / 100], 5000);
}

Test(svg, labels_and_gradients_are_only_geometry)
{
  g_autofree char *svg = shell_read("mien sheet variants faces --color red,blue --format svg -o -");

  assert_only_geometry(svg);
}

Test(svg, nothing_flat_has_an_id)
{
  static const char *const commands[] = {
    "sheet shapes faces",
    "sheet shapes --face line --variant outline",
    "sheet states --face eyes --variant sticker",
    "stack a b c d --max 3 --face eyes --state error",
    "stack a b --series pixel",
    "render --face eyes --hud '{\"kind\": \"progress\", \"value\": 1}' --state error",
    "card --name A --face line --background white",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autofree char *svg = shell_read("mien %s --format svg -o -", commands[i]);

    assert_only_geometry(svg);
    cr_expect_null(strstr(svg, " id="), "%s", commands[i]);
  }
}

static void
assert_title(const char *command, const char *title)
{
  g_autofree char *svg = shell_read("mien %s --format svg -o -", command);
  g_autofree char *element = g_strconcat("\"><title>", title, "</title><", NULL);

  assert_only_geometry(svg);
  assert_contains(svg, " role=\"img\" ");
  assert_contains(svg, element);
  cr_assert_null(strstr(svg, "example"), "%s", svg);
}

Test(svg, the_title_describes_the_picture_and_never_its_key)
{
  assert_title("render --key ada@example.org --shape cat --color green --state thinking",
               "Green cat, thinking");
  assert_title("render --key ada@example.org --shape cat --color '#123,red'", "Cat, idle");
  assert_title("stack ada@example.org bob@example.org c --max 2", "Group of 3 avatars");
  assert_title("sheet faces --key ada@example.org", "Sheet of 4 avatars");
  assert_title("card --key ada@example.org --name Ada --caption Reviews", "Ada: Reviews");
}

Test(svg, text_in_a_title_stays_text)
{
  assert_title("card --name \"$(printf '</title>&lt;\\001]]>')\"",
               "&#60;/title&#62;&#38;lt; ]]&#62;");
}

Test(svg, every_run_gives_the_same_bytes)
{
  shell_run("mien render " BUSY " -o a.svg; mien render " BUSY " -o b.svg; cmp a.svg b.svg");
}

Test(svg, a_decimal_comma_changes_nothing)
{
  shell_need("localedef");
  shell_run("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8; mien render " BUSY " -o c.svg");
  assert_prints("export LOCPATH=$PWD; export LC_ALL=de_DE.UTF-8; locale decimal_point;"
                "mien render " BUSY " -o de.svg; cmp c.svg de.svg",
                ",\n");
}

Test(svg, every_id_takes_the_prefix)
{
  shell_run("mien render " BUSY " --id-prefix row7- -o a.svg");
  assert_prints("grep -oE '( id=\"|url\\(#).....' a.svg | sort -u", " id=\"row7-\nurl(#row7-\n");
}
