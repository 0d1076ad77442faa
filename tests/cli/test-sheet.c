#include "cli/shell.h"

SHELL_SUITE(sheet);

typedef struct {
  int width, height;
} Size;

static Size
measure(const char *arguments)
{
  shell_run("mien sheet %s -o sheet.png", arguments);

  g_autoptr(MienImage) image = read_image("sheet.png");
  return (Size){ mien_image_get_width(image), mien_image_get_height(image) };
}

Test(sheet, has_a_cell_for_each_name)
{
  static const char *const kinds[] = { "shapes", "colors", "faces",    "noses",   "mouths", "eyes",
                                       "states", "series", "variants", "presets", "huds" };

  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    g_autofree char *list = g_strconcat("mien list ", kinds[i], NULL);
    g_autofree char *arguments = g_strconcat(kinds[i], " --columns 1 --size 32 --no-labels", NULL);
    g_auto(GStrv) names = shell_read_lines(list);
    int count = (int)g_strv_length(names);
    Size size = measure(arguments);

    cr_expect(size.height >= 32 * count && size.height <= 64 * count, "%d %s in %d px", count,
              kinds[i], size.height);
  }
}

Test(sheet, a_second_kind_runs_down_the_rows)
{
  Size row = measure("noses --no-labels");
  Size grid = measure("noses faces --no-labels");

  cr_assert_eq(grid.width, row.width);
  cr_assert(grid.height > 3 * row.height && grid.height <= 4 * row.height);
}

Test(sheet, labels_take_room)
{
  cr_assert_gt(measure("faces").height, measure("faces --no-labels").height);
}

Test(sheet, scale_applies_once)
{
  cr_assert_eq(measure("faces --scale 2").width, 2 * measure("faces").width);
}

Test(sheet, takes_the_options_of_render)
{
  shell_run("mien sheet faces --color '#123456' --background '#abcdef' --format svg -o - >a.svg");

  g_autofree char *svg = read_text("a.svg");
  assert_contains(svg, "#123456");
  assert_contains(svg, "#abcdef");
}

Test(sheet, each_list_of_traits_sets_its_own_option)
{
  assert_refused("mien sheet accessories --accessory beanie -o a.png", 2, "only once");
  assert_refused("mien sheet eye-styles --eye-style owl -o a.png", 2, "only once");
  shell_run("mien sheet coats rest-mouths --size 8 -o a.png");
}
