#include <math.h>
#include <stdlib.h>

#include "support/support.h"

static MienImage *
render(const char *words, const MienCanvas *canvas)
{
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(MienPicture) picture = NULL;

  assert_ok(picture = mien_character_snapshot(character, canvas, &error));
  return mien_picture_render(picture, NULL);
}

Test(canvas, the_default_is_128_px_on_nothing)
{
  g_autoptr(MienImage) image = render("", NULL);

  cr_assert(mien_image_get_width(image) == 128 && mien_image_get_height(image) == 128);
  cr_assert_eq(support_pixel(image, 0, 0)[3], 0);
}

Test(canvas, padding_comes_out_of_the_size)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_autoptr(MienCharacter) character = support_character("shape=cat");
  g_autoptr(MienImage) bare = support_render(character, 96);

  assert_ok(mien_canvas_set_padding(canvas, 16, &error));

  g_autoptr(MienImage) padded = render("shape=cat", canvas);
  cr_assert_eq(mien_image_get_width(padded), 128);
  for (int i = 0; i < 96; i++)
    cr_assert_leq(abs(support_pixel(bare, i, 30)[3] - support_pixel(padded, i + 16, 46)[3]), 2);
}

Test(canvas, holes_show_the_background)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_autoptr(MienImage) clear = render("face=eyes", canvas);

  assert_ok(mien_canvas_set_background(canvas, "black", &error));

  g_autoptr(MienImage) backed = render("face=eyes", canvas);
  cr_assert_eq(support_pixel(clear, 48, 70)[3], 0);
  cr_assert_eq(support_pixel(clear, 64, 70)[3], 255);
  cr_assert_arr_eq(support_pixel(backed, 48, 70), "\0\0\0\xff", 4);
}

Test(canvas, nothing_leaves_a_circle)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);

  mien_canvas_set_circle(canvas, TRUE);
  for (guint i = 0; i < 2 * g_strv_length(shapes); i++) {
    g_autofree char *words =
        g_strdup_printf("shape=%s state=%s", shapes[i / 2], states[i % g_strv_length(states)]);
    int size = i % 3 ? 96 : 24;

    assert_ok(mien_canvas_set_size(canvas, size, &error));

    g_autoptr(MienImage) image = render(words, canvas);
    for (int at = 0; at < size * size; at++) {
      int x = at % size;
      int y = at / size;

      if (hypot(x + 0.5 - size / 2.0, y + 0.5 - size / 2.0) > size / 2.0 + 0.71 &&
          support_pixel(image, x, y)[3] > 0)
        cr_assert_fail("%s leaves a circle of %d px", words, size);
    }
  }
}

Test(canvas, scale_enlarges_the_small_drawing)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  assert_ok(mien_canvas_set_size(canvas, 48, &error));
  g_autoptr(MienImage) plain = render("", canvas);
  assert_ok(mien_canvas_set_size(canvas, 24, &error));
  assert_ok(mien_canvas_set_scale(canvas, 2, &error));
  g_autoptr(MienImage) dense = render("", canvas);

  cr_assert_eq(mien_image_get_width(dense), 48);
  cr_assert(support_pixel(plain, 2, 32)[3] == 0 && support_pixel(dense, 2, 32)[3] == 255);
}

Test(canvas, bad_settings_are_named)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  assert_fails(mien_canvas_set_size(canvas, 0, &error), MIEN_ERROR_INVALID_VALUE, "from 1 to 8192");
  assert_fails(mien_canvas_set_size(canvas, 8193, &error), MIEN_ERROR_LIMIT, "limit of 8192");
  assert_fails(mien_canvas_set_scale(canvas, NAN, &error), MIEN_ERROR_INVALID_VALUE, "NaN");
  assert_fails(mien_canvas_set_padding(canvas, -1, &error), MIEN_ERROR_INVALID_VALUE, "padding");
  assert_fails(mien_canvas_set_background(canvas, "whte", &error), MIEN_ERROR_INVALID_VALUE,
               "whte");
  assert_fails(mien_canvas_set_id_prefix(canvas, "a\"b", &error), MIEN_ERROR_INVALID_VALUE,
               "prefix");

  assert_ok(mien_canvas_set_padding(canvas, 64, &error));
  assert_fails(mien_character_snapshot(character, canvas, &error), MIEN_ERROR_INVALID_VALUE,
               "leaves nothing of 128 px");
  assert_ok(mien_canvas_set_size(canvas, 5000, &error));
  assert_ok(mien_canvas_set_scale(canvas, 2, &error));
  assert_fails(mien_character_snapshot(character, canvas, &error), MIEN_ERROR_LIMIT,
               "10000 x 10000");
}
