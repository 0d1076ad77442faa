/* A picture as a body. */
#include <math.h>
#include <string.h>

#include "support/support.h"

#define SIZE 100
#define RED 0xff0000ff
#define GREEN 0x00ff00ff
#define BLUE 0x0000ffff
#define WHITE 0xffffffff

/* Gives 0xRRGGBBAA. */
typedef guint32 (*Painter)(int x, int y);

static MienPackage *
paint(int width, int height, Painter painter)
{
  guint32 *words = g_new(guint32, (gsize)width * (gsize)height);
  g_autoptr(GBytes) pixels = g_bytes_new_take(words, (gsize)width * (gsize)height * sizeof *words);
  MienPackage *package;

  for (int i = 0; i < width * height; i++)
    words[i] = GUINT32_TO_BE(painter(i % width, i / width));

  g_autoptr(MienImage) image = mien_image_new(width, height, pixels, NULL);
  assert_ok(package = mien_package_new_for_image(image, &error));
  return package;
}

/* Takes the package. */
static MienCharacter *
embody(MienPackage *package, const char *words)
{
  MienCharacter *character = mien_character_new(NULL);

  assert_ok(mien_character_set_package(character, package, &error));
  mien_package_unref(package);
  support_direct(character, words);
  mien_character_end_state_after(character, MIEN_NEVER);
  return character;
}

static MienImage *
still(MienPackage *package, const char *words)
{
  g_autoptr(MienCharacter) character = embody(package, words);

  return support_render(character, SIZE);
}

static gboolean
has_color(const MienImage *image, int x, int y, guint32 rgba)
{
  for (int i = 0; i < 4; i++) {
    if (abs(support_pixel(image, x, y)[i] - (int)(rgba >> (24 - 8 * i) & 0xff)) > 12)
      return FALSE;
  }
  return TRUE;
}

/* The pixels of a color, or with 0 all that are more than half covered. */
typedef struct {
  int count;
  double x, y; /* their mean */
} Patch;

static Patch
find_patch(const MienImage *image, guint32 rgba)
{
  int side = mien_image_get_width(image);
  Patch patch = { 0 };

  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++) {
      if (rgba ? has_color(image, x, y, rgba) : support_pixel(image, x, y)[3] > 127) {
        patch.count++;
        patch.x += (x + 0.5 - patch.x) / patch.count;
        patch.y += (y + 0.5 - patch.y) / patch.count;
      }
    }
  }
  return patch;
}

static guint32
green(int x, int y)
{
  return GREEN;
}

static guint32
halves(int x, int y)
{
  return x < 32 ? RED : GREEN;
}

/* Three squares of 64, along a row or a column. */
static guint32
thirds(int x, int y)
{
  return (const guint32[]){ RED, GREEN, BLUE }[MAX(x, y) / 64];
}

Test(photo, it_covers_what_the_round_mark_does)
{
  g_autoptr(MienCharacter) mark = support_character("shape=circle");
  g_autoptr(MienCharacter) person = embody(paint(8, 8, green), "");

  for (int size = 24; size < 200; size *= 2) {
    g_autoptr(MienImage) expected = support_render(mark, size);
    g_autoptr(MienImage) actual = support_render(person, size);
    Patch a = find_patch(expected, 0);
    Patch b = find_patch(actual, 0);

    cr_expect_leq(abs(a.count - b.count), a.count / 40, "%d px: %d, %d", size, a.count, b.count);
    cr_expect_lt(hypot(a.x - b.x, a.y - b.y), 0.3);
  }
}

Test(photo, a_wide_one_shows_its_middle_and_a_tall_one_its_top)
{
  g_autoptr(MienImage) wide = still(paint(192, 64, thirds), "");
  g_autoptr(MienImage) tall = still(paint(64, 192, thirds), "");
  g_autoptr(MienCharacter) character = embody(paint(64, 192, thirds), "");

  cr_expect(has_color(wide, 16, 50, GREEN) && has_color(wide, 83, 50, GREEN));
  cr_expect(has_color(tall, 50, 16, RED) && has_color(tall, 50, 75, RED));
  mien_character_set_framing(character, MIEN_FRAMING_WHOLE);

  g_autoptr(MienImage) whole = support_render(character, SIZE);
  cr_expect(has_color(whole, 50, 18, RED) && has_color(whole, 50, 82, BLUE));
}

static guint32
white_oval(int x, int y)
{
  return hypot((x - 34) / 30.0, (y - 15) / 10.0) < 1 ? WHITE : 0;
}

static guint32
red_oval(int x, int y)
{
  return white_oval(x, y) & RED;
}

static guint32
bust(int x, int y)
{
  return hypot(x - 40, y - 30) < 12 ? RED : y > 42 && abs(x - 40) < 26 ? GREEN : 0;
}

static guint32
coin(int x, int y)
{
  return hypot(x - 40, y - 50) < 30 ? GREEN : 0;
}

Test(photo, a_cut_out_is_centered_whole_on_a_backing_that_sets_it_off)
{
  g_autoptr(MienImage) dark = still(paint(100, 100, red_oval), "color=blue");
  g_autoptr(MienImage) light = still(paint(100, 100, white_oval), "color=blue");
  const guint8 *pale = support_pixel(dark, 50, 22);
  const guint8 *deep = support_pixel(light, 50, 22);
  Patch oval = find_patch(dark, RED);

  cr_expect_lt(hypot(oval.x - 50, oval.y - 50), 0.5);
  cr_expect(oval.count > 950 && oval.count < 1200, "%d", oval.count);
  cr_expect(pale[3] == 255 && pale[0] > 170 && pale[2] > pale[0]);
  cr_expect(deep[3] == 255 && deep[0] < 90 && deep[2] > 150);
}

Test(photo, a_bust_stands_on_the_bottom_and_a_round_one_fills_the_disc)
{
  g_autoptr(MienImage) person = still(paint(128, 64, bust), "");
  g_autoptr(MienImage) round = still(paint(128, 128, coin), "");
  Patch head = find_patch(person, RED);

  cr_expect(fabs(head.x - 50) < 1 && head.y < 45);
  cr_expect(has_color(person, 50, 85, GREEN));
  cr_expect(has_color(round, 15, 50, GREEN) && has_color(round, 50, 84, GREEN));
}

static guint32
stripes(int x, int y)
{
  return x % 2 ? WHITE : 0x000000ff;
}

Test(photo, fine_detail_averages_out_and_an_edge_stays_sharp)
{
  g_autoptr(MienImage) fine = still(paint(400, 400, stripes), "");
  g_autoptr(MienImage) edge = still(paint(64, 64, halves), "");

  for (int x = 25; x < 75; x++)
    cr_expect(abs(support_pixel(fine, x, 50)[0] - 128) < 48, "column %d", x);
  cr_expect(has_color(edge, 48, 50, RED) && has_color(edge, 51, 50, GREEN));
}

Test(photo, right_to_left_moves_the_badge_and_leaves_the_picture)
{
  g_autoptr(MienImage) plain = still(paint(64, 64, halves), "state=waiting_user");
  g_autoptr(MienImage) other = still(paint(64, 64, halves), "state=waiting_user right-to-left=yes");

  cr_expect(support_pixel(plain, 82, 8)[3] == 255 && support_pixel(plain, 17, 8)[3] == 0);
  cr_expect(support_pixel(other, 82, 8)[3] == 0 && support_pixel(other, 17, 8)[3] == 255);
  cr_expect_lt(find_patch(other, RED).x, find_patch(other, GREEN).x);
}

Test(photo, some_states_take_its_color_or_its_light)
{
  g_autoptr(MienImage) offline = still(paint(8, 8, green), "state=offline");
  g_autoptr(MienImage) sleeping = still(paint(8, 8, green), "state=sleeping");
  const guint8 *grey = support_pixel(offline, 45, 55);
  const guint8 *dim = support_pixel(sleeping, 45, 55);

  cr_expect(abs(grey[0] - grey[1]) <= 2 && grey[1] > 100 && grey[3] > 100 && grey[3] < 180);
  cr_expect(dim[0] == 0 && dim[1] > 140 && dim[1] < 200 && dim[3] == 255);
}

static int
count_ring_pixels(MienCharacter *character, double level, gint64 time)
{
  assert_ok(mien_character_set_speech_level(character, level, &error));
  mien_character_advance(character, time);

  g_autoptr(MienImage) image = support_render(character, SIZE);
  int count = 0;
  for (int i = 0; i < SIZE * SIZE; i++) {
    const guint8 *pixel = support_pixel(image, i % SIZE, i / SIZE);

    count += pixel[3] > 40 && pixel[2] > 200 && pixel[1] < 60;
  }
  return count;
}

Test(photo, a_ring_follows_the_voice)
{
  static const char *const states[] = { "state=idle", "state=speaking" };
  int silent[2];

  for (int i = 0; i < 2; i++) {
    g_autoptr(MienCharacter) character = embody(paint(8, 8, green), states[i]);

    support_direct(character, "color=#0000ff badge=never");
    mien_character_advance(character, 0);
    silent[i] = count_ring_pixels(character, 0, 2 * SECOND);
    cr_expect_gt(count_ring_pixels(character, 1, 2 * SECOND + SECOND / 5), silent[i] + 400);
  }
  cr_expect_eq(silent[0], 0);
  cr_expect_gt(silent[1], 300);
}

/* How far its middle ranges in a gesture, across and down. */
static Patch
measure_gesture(const char *gesture)
{
  g_autoptr(MienCharacter) character = embody(paint(8, 8, green), "badge=never");
  Patch least = { 0, SIZE, SIZE };
  Patch most = { 0 };

  mien_character_advance(character, 0);
  assert_ok(mien_character_play_gesture(character, gesture, MIEN_PRIORITY_DEFAULT, &error));
  for (int frame = 0; frame < 12; frame++) {
    mien_character_advance(character, frame * SECOND / 12);

    g_autoptr(MienImage) image = support_render(character, SIZE);
    Patch now = find_patch(image, 0);
    least = (Patch){ 0, fmin(least.x, now.x), fmin(least.y, now.y) };
    most = (Patch){ 0, fmax(most.x, now.x), fmax(most.y, now.y) };
  }
  return (Patch){ 0, most.x - least.x, most.y - least.y };
}

Test(photo, it_nods_shakes_and_hops)
{
  Patch nod = measure_gesture("nod");
  Patch shake = measure_gesture("shake_head");

  cr_expect(nod.y > 3 && nod.y > 2 * nod.x, "%g, %g", nod.x, nod.y);
  cr_expect(shake.x > 3 && shake.x > 2 * shake.y, "%g, %g", shake.x, shake.y);
  cr_expect_gt(measure_gesture("celebrate").y, 5);
}

static gboolean
is_picture(guint32 word)
{
  return (word >> 8 & 0xff) > 2 * (word >> 16 & 0xff) + 40 && (word & 0xff) < 30;
}

static gboolean
is_in_box(const guint32 *pixels, int side)
{
  for (int i = 0; i < side; i++) {
    if (is_picture(pixels[i]) || is_picture(pixels[(side - 1) * side + i]) ||
        is_picture(pixels[(gssize)i * side]) || is_picture(pixels[i * side + side - 1]))
      return FALSE;
  }
  return TRUE;
}

Test(photo, it_stays_in_the_box_in_every_state)
{
  enum {
    SIDE = 72
  };
  static guint32 pixels[SIDE * SIDE];
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);

  for (guint i = 0; i < 2 * g_strv_length(states); i++) {
    g_autofree char *words =
        g_strdup_printf("state=%s badge=%s", states[i / 2], i % 2 ? "never" : "auto");
    g_autoptr(MienCharacter) character = embody(paint(8, 8, green), words);

    for (int frame = 0; frame < 6; frame++) {
      mien_character_advance(character, frame * SECOND / 6);
      mien_character_draw_pixels(character, pixels, SIDE, SIDE * sizeof *pixels, 1);
      cr_assert(is_in_box(pixels, SIDE), "%s, frame %d", words, frame);
    }
  }
}

/* What is not the body must be just as it is beside a quiet mark, so none of it is covered. */
Test(photo, it_has_a_marks_badge_count_and_dial)
{
  static const char *const cases[] = {
    "state=waiting_user count=12",
    "state=success",
    "state=thinking font=pinned hud={\"kind\":\"progress\",\"value\":0.65}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *words = g_strconcat(cases[i], " color=#ff00ff acting=quiet", NULL);
    g_autoptr(MienCharacter) mark = support_character(words);
    g_autoptr(MienImage) expected = support_render(mark, SIZE);
    g_autoptr(MienImage) actual = still(paint(8, 8, green), words);
    Patch disc = find_patch(actual, GREEN);
    double radius = sqrt(disc.count / G_PI);
    int count = 0;

    for (int at = 0; at < SIZE * SIZE; at++) {
      int x = at % SIZE;
      int y = at / SIZE;
      const guint8 *pixel = support_pixel(actual, x, y);
      double distance = hypot(x + 0.5 - disc.x, y + 0.5 - disc.y);

      cr_assert(distance > radius - 1.5 || has_color(actual, x, y, GREEN), "%s", cases[i]);
      if (distance > radius + 3 && pixel[3] == 255)
        count += memcmp(pixel, support_pixel(expected, x, y), 4) == 0 ? 1 : -20;
    }
    cr_expect_gt(count, 50, "%s", cases[i]);
  }
}

Test(photo, one_from_memory_is_edited_saved_and_loaded_again)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autoptr(MienPackage) package = paint(64, 64, halves);
  MienPackage *edited;
  MienPackage *loaded;

  assert_ok(edited = mien_package_edit(
                package,
                "{\"id\": \"a\", \"avatar\": {\"type\": \"image\", \"modelAssetId\": "
                "\"picture.png\", \"display\": {\"scale\": 2, \"offsetX\": 0.25}}}",
                &error));
  assert_ok(mien_package_save(edited, folder, &error));
  assert_ok(loaded = mien_package_new_from_path(folder, &error));

  g_autoptr(MienImage) before = still(edited, "");
  g_autoptr(MienImage) after = still(loaded, "");
  cr_expect(support_images_match(before, after, 0));
  cr_expect(has_color(after, 65, 50, RED) && has_color(after, 73, 50, GREEN));
}
