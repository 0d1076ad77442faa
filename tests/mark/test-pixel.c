#include <stdlib.h>
#include <string.h>

#include "face/state.h"
#include "formats/cairo-sink.h"
#include "support/shuffle.h"
#include "support/support.h"

#define MOST_CELLS 64

typedef struct {
  int count;
  int left, top, right, bottom;
} Blob;

/* One pixel a cell. With the face in pure red, the eyes face shows its eyes alone in that. */
static MienImage *
render_cells(MienCharacter *character)
{
  return support_render(character, mien_look_get_grid(mien_character_get_look(character)));
}

static gboolean
is_red(const MienImage *image, int x, int y)
{
  int side = mien_image_get_width(image);

  return x >= 0 && y >= 0 && x < side && y < side &&
         memcmp(support_pixel(image, x, y), "\xff\0\0\xff", 4) == 0;
}

static void
flood(const MienImage *image, int x, int y, gboolean seen[][MOST_CELLS], Blob *blob)
{
  if (!is_red(image, x, y) || seen[y][x])
    return;
  seen[y][x] = TRUE;
  *blob = (Blob){ blob->count + 1, MIN(blob->left, x), MIN(blob->top, y), MAX(blob->right, x),
                  MAX(blob->bottom, y) };
  for (int i = 0; i < 9; i++)
    flood(image, x + i % 3 - 1, y + i / 3 - 1, seen, blob);
}

/* Cells that touch at a corner are one blob. */
static int
find_blobs(const MienImage *image, Blob *blobs)
{
  gboolean seen[MOST_CELLS][MOST_CELLS] = { { 0 } };
  int side = mien_image_get_width(image);
  int count = 0;

  for (int at = 0; at < side * side; at++) {
    Blob blob = { 0, side, side, 0, 0 };

    flood(image, at / side, at % side, seen, &blob);
    if (blob.count > 0 && count++ < 2)
      blobs[count - 1] = blob;
  }
  return count;
}

static gboolean
mirror_each_other(const MienImage *image, const Blob *a, const Blob *b)
{
  for (int y = 0; y <= a->bottom - a->top; y++) {
    for (int x = 0; x <= a->right - a->left; x++) {
      if (is_red(image, a->left + x, a->top + y) != is_red(image, b->right - x, b->top + y))
        return FALSE;
    }
  }
  return a->count == b->count;
}

/* A sign is in the ink of the eyes, and would be counted as a third. */
static const char *
pick_state_without_a_sign(Shuffle *shuffle)
{
  const MienState *state;

  do {
    state = mien_table_find(&mien_states_table, shuffle_name(shuffle, MIEN_KIND_STATE), NULL);
  } while (state->pose.sign);
  return state->name;
}

Test(pixel, eyes_match_never_vanish_and_never_touch)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(20);

  for (char **shape = shuffle->names[MIEN_KIND_SHAPE]; *shape; shape++) {
    for (int round = 0; round < 24; round++) {
      const char *eyes = shuffle_name(shuffle, MIEN_KIND_EYES);
      const char *state = round % 2 ? "idle" : pick_state_without_a_sign(shuffle);
      int grid = round % 3 ? g_rand_int_range(shuffle->rand, 8, 25)
                           : g_rand_int_range(shuffle->rand, 25, 65);
      g_autofree char *words =
          g_strdup_printf("series=pixel face=eyes face-color=red shape=%s eyes=%s state=%s grid=%d",
                          *shape, eyes, state, grid);
      g_autoptr(MienCharacter) character = support_character(words);
      Blob blobs[2];

      /* A talking state would show a mouth. */
      mien_character_say(character, "");
      if (round % 4 == 3)
        shuffle_pose(shuffle, character);
      mien_character_advance(character, 0);
      mien_character_advance(character, g_rand_int_range(shuffle->rand, 0, 6 * SECOND));

      g_autoptr(MienImage) image = render_cells(character);
      int count = find_blobs(image, blobs);
      cr_expect_eq(count, 2, "%d eyes: %s, round %d", count, words, round);
      if (count == 2 && !g_str_equal(eyes, "wink"))
        cr_expect(mirror_each_other(image, &blobs[0], &blobs[1]), "unequal: %s", words);
    }
  }
}

Test(pixel, eyes_blink_and_follow_the_pose)
{
  g_autoptr(MienCharacter) character = support_character("series=pixel face=eyes face-color=red");
  g_autoptr(MienCharacter) turned =
      support_character("series=pixel face=eyes face-color=red pose=30,0,0");
  g_autoptr(MienImage) still = render_cells(character);
  g_autoptr(MienImage) aside = render_cells(turned);
  Blob open[2];
  Blob blobs[2];
  int thinnest = MOST_CELLS;

  cr_assert(find_blobs(still, open) == 2 && find_blobs(aside, blobs) == 2);
  cr_assert_gt(blobs[0].left, open[0].left + 1);

  for (gint64 now = 0; now < 7 * SECOND; now += SECOND / 30) {
    mien_character_advance(character, now);

    g_autoptr(MienImage) image = render_cells(character);
    cr_assert_eq(find_blobs(image, blobs), 2);
    thinnest = MIN(thinnest, blobs[0].bottom - blobs[0].top + 1);
  }
  cr_assert_leq(2 * thinnest, open[0].bottom - open[0].top + 1);
}

static MienImage *
render_words(const char *first, const char *second)
{
  g_autofree char *words = g_strjoin(" ", "series=pixel badge=never", first, second, NULL);
  g_autoptr(MienCharacter) character = support_character(words);

  return render_cells(character);
}

static gboolean
is_pupil(const guint8 *pixel)
{
  return pixel[3] == 255 && MAX(MAX(pixel[0], pixel[1]), pixel[2]) < 80;
}

/* Returns how many cells of pupil there are, and where their middle is. */
static int
find_pupils(const MienImage *image, double *x, double *y)
{
  int side = mien_image_get_width(image);
  int count = 0;

  *x = *y = 0;
  for (int row = 0; row < side; row++) {
    for (int column = 0; column < side; column++) {
      if (is_pupil(support_pixel(image, column, row))) {
        count++;
        *x += (column - *x) / count;
        *y += (row - *y) / count;
      }
    }
  }
  return count;
}

Test(pixel, pupils_show_the_gaze)
{
  for (int grid = 16; grid <= MOST_CELLS; grid += 4) {
    g_autofree char *look = g_strdup_printf("color=blue grid=%d", grid);
    g_autoptr(MienImage) one_way = render_words(look, "gaze=-0.7,0.7");
    g_autoptr(MienImage) other_way = render_words(look, "gaze=0.7,-0.7");
    double x[2];
    double y[2];

    cr_assert(find_pupils(one_way, &x[0], &y[0]) >= 4 && find_pupils(other_way, &x[1], &y[1]) >= 4);
    cr_expect(x[1] - x[0] >= 1 && y[1] - y[0] >= 1, "%s", look);
  }
}

static int
count_differences(const MienImage *a, const MienImage *b, int rows)
{
  int side = mien_image_get_width(a);
  int count = 0;

  for (int at = 0; at < side * rows; at++)
    count += memcmp(support_pixel(a, at % side, at / side), support_pixel(b, at % side, at / side),
                    4) != 0;
  return count;
}

Test(pixel, the_core_states_differ_without_a_badge)
{
  static const char *const looks[] = { "face=cute",
                                       "face=eyes",
                                       "face=line",
                                       "face=eyes shape=cat",
                                       "face=line shape=star",
                                       "acting=quiet shape=tofu" };

  for (gsize i = 0; i < G_N_ELEMENTS(looks); i++) {
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)mien_image_unref);

    for (guint j = 0; j < MIEN_CORE_STATE_COUNT; j++) {
      g_autofree char *state = g_strconcat("state=", mien_core_state_names[j], NULL);

      g_ptr_array_add(images, render_words(looks[i], state));
      for (guint k = 0; k < j; k++)
        cr_expect_geq(count_differences(images->pdata[j], images->pdata[k], 24), 16,
                      "%s %s is like %s", looks[i], state, mien_core_state_names[k]);
    }
  }
}

Test(pixel, the_line_face_keeps_its_features_apart)
{
  for (int grid = 16; grid <= MOST_CELLS; grid++) {
    g_autofree char *size = g_strdup_printf("grid=%d", grid);
    g_autoptr(MienImage) image = render_words("face=line face-color=red nose=hook", size);
    Blob blobs[2];

    cr_expect_eq(find_blobs(image, blobs), grid > 32 ? 4 : 3, "%s", size);
  }
}

Test(pixel, glasses_leave_the_eyes_whole)
{
  g_autoptr(MienImage) bare = render_words("color=blue", "");
  g_autoptr(MienImage) worn = render_words("color=blue", "accessory=glasses");

  cr_assert_gt(count_differences(bare, worn, 24), 20);
  for (int at = 0; at < 24 * 24; at++) {
    if (is_pupil(support_pixel(bare, at % 24, at / 24)))
      cr_assert(is_pupil(support_pixel(worn, at % 24, at / 24)));
  }
}

Test(pixel, a_hat_holds_still_while_the_body_idles)
{
  g_autoptr(MienCharacter) character = support_character("series=pixel accessory=beanie");
  g_autoptr(MienImage) first = render_cells(character);

  for (gint64 now = 0; now < 8 * SECOND; now += SECOND / 10) {
    mien_character_advance(character, now);

    g_autoptr(MienImage) image = render_cells(character);
    cr_assert_eq(count_differences(first, image, 7), 0);
  }
}

static void
assert_only_whole_pixels(const MienImage *image)
{
  int side = mien_image_get_width(image);
  int filled = 0;

  for (int at = 0; at < side * side; at++) {
    guint8 alpha = support_pixel(image, at % side, at / side)[3];

    if (alpha != 0 && alpha != 255)
      cr_assert_fail("a soft pixel at %d px", side);
    filled += alpha == 255;
  }
  cr_assert_gt(filled, side * side / 6, "%d px", side);
}

Test(pixel, cells_fall_on_whole_device_pixels_at_any_size_and_scale)
{
  g_autoptr(MienCharacter) character = support_character("series=pixel shape=cat");
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  for (int size = 16; size < 140; size += 7) {
    assert_ok(mien_canvas_set_size(canvas, size, &error));
    assert_ok(mien_canvas_set_scale(canvas, 1 + size % 4 * 0.25, &error));
    assert_ok(mien_canvas_set_padding(canvas, size % 3 * 0.7, &error));

    g_autoptr(MienPicture) picture = mien_character_snapshot(character, canvas, NULL);
    g_autoptr(MienImage) image = mien_picture_render(picture, NULL);
    assert_only_whole_pixels(image);
  }
}

Test(pixel, drawing_follows_the_context_s_own_scale)
{
  g_autoptr(MienCharacter) character = support_character("series=pixel");
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 60, 60);
  int filled = 0;

  cairo_surface_set_device_scale(surface, 1.5, 1.5);

  g_autoptr(cairo_t) cr = cairo_create(surface);
  mien_character_draw(character, cr, 0, 0, 40);
  cairo_surface_flush(surface);
  for (int at = 0; at < 60 * 60; at++) {
    guint8 alpha = cairo_image_surface_get_data(surface)[at];

    cr_assert(alpha == 0 || alpha == 255);
    filled += alpha == 255;
  }
  cr_assert_gt(filled, 1000);
}

/* Plays a terminal, and checks each half-block against its two cells. */
Test(pixel, the_terminal_form_shows_the_same_cells)
{
  g_autoptr(MienCharacter) character =
      support_character("series=pixel shape=cherry state=error grid=21");
  g_autoptr(MienImage) image = render_cells(character);
  g_autofree char *text = mien_character_to_text(character);
  guint32 colors[2] = { 0, 0 };
  int x = 0;
  int y = 0;

  for (char *next = text; *next; next = g_utf8_next_char(next)) {
    if (*next == '\n') {
      cr_assert(x == 21 && !colors[0] && !colors[1], "a line must not leave a color on");
      x = 0;
      y += 2;
    } else if (*next == '\033') {
      long code = strtol(next + 2, &next, 10);
      guint32 color = 0;

      while (*next == ';')
        color = color << 8 | (guint32)strtol(next + 1, &next, 10);
      colors[0] = code == 0 ? 0 : colors[0];
      colors[code / 10 != 3] = color ? color << 8 | 0xff : 0;
    } else {
      guint32 shown[2] = { colors[g_utf8_get_char(next) != 0x2580],
                           colors[g_utf8_get_char(next) != 0x2584] };

      for (int half = 0; half < 2 && y + half < 21; half++) {
        const guint8 *pixel = support_pixel(image, x, y + half);

        cr_assert_eq(shown[half], (guint32)pixel[0] << 24 | (guint32)pixel[1] << 16 |
                                      (guint32)pixel[2] << 8 | pixel[3]);
      }
      x++;
    }
  }
  cr_assert(x == 21 && y == 20);
}

Test(pixel, the_grid_has_limits)
{
  g_autoptr(MienLook) look = support_look("grid=16");

  assert_fails(mien_look_set_grid(look, 7, &error), MIEN_ERROR_INVALID_VALUE, "from 8 to 64");
  assert_fails(mien_look_set_grid(look, 65, &error), MIEN_ERROR_INVALID_VALUE, "from 8 to 64");
  cr_assert_eq(mien_look_get_grid(look), 16);
  assert_ok(mien_look_set_grid(look, 0, &error));
  cr_assert_eq(mien_look_get_grid(look), 24);
}
