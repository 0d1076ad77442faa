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
    "svg",  "g",        "path", "rect", "defs", "mask", "linearGradient", "radialGradient",
    "stop", "clipPath", NULL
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
    sizes[i] = (int)strlen(svg);
  }
  qsort(sizes, count, sizeof *sizes, compare_sizes);
  g_print("%u SVG stills, in bytes: median %d, 95th percentile %d, largest %d\n", count,
          sizes[count / 2], sizes[count * 95 / 100], sizes[count - 1]);
  cr_assert_lt(sizes[count * 95 / 100], 3000);
}

Test(svg, labels_and_gradients_are_only_geometry)
{
  g_autofree char *svg = shell_read("mien sheet variants faces --color red,blue --format svg -o -");

  assert_only_geometry(svg);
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
