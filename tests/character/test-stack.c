#include "formats/picture.h"
#include "scene/node.h"
#include "support/support.h"

#define SIZE 100
/* The gap is 4 px, and the last of them is left to antialiasing. */
#define SURE_GAP 2

static MienStack *
stack_of(const char *front, const char *behind)
{
  g_autoptr(MienCharacter) first = support_character(front);
  g_autoptr(MienCharacter) second = support_character(behind);
  MienStack *stack = mien_stack_new();

  mien_stack_add(stack, first);
  mien_stack_add(stack, second);
  return stack;
}

static MienImage *
render(MienStack *stack)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_autoptr(MienPicture) picture = NULL;
  MienImage *image = NULL;

  assert_ok(mien_canvas_set_size(canvas, SIZE, &error));
  assert_ok(picture = mien_stack_snapshot(stack, canvas, &error));
  assert_ok(image = mien_picture_render(picture, &error));
  return image;
}

static MienImage *
render_alone(const char *words)
{
  g_autoptr(MienCharacter) character = support_character(words);

  return support_render(character, SIZE);
}

static gboolean
is_alike(const guint8 *a, const guint8 *b)
{
  for (int i = 0; i < 3; i++) {
    if (abs(a[i] * a[3] - b[i] * b[3]) > 8 * 255)
      return FALSE;
  }
  return abs(a[3] - b[3]) <= 8;
}

static gboolean
is_near_ink(const MienImage *image, int x, int y)
{
  for (int row = MAX(y - SURE_GAP, 0); row <= MIN(y + SURE_GAP, SIZE - 1); row++) {
    for (int column = MAX(x - SURE_GAP, 0); column <= MIN(x + SURE_GAP, SIZE - 1); column++) {
      if (support_pixel(image, column, row)[3] > 200)
        return TRUE;
    }
  }
  return FALSE;
}

/* Wherever the front member has ink, and for a gap round that, the stack must show it alone. */
static void
expect_clear_gap(const char *front)
{
  g_autoptr(MienStack) stack = stack_of(front, "shape=tofu face=eyes pose=45,0,0");
  g_autoptr(MienImage) both = render(stack);
  g_autoptr(MienImage) alone = render_alone(front);
  int wrong = 0;

  for (int y = 0; y < SIZE; y++) {
    for (int x = 0; x < SIZE; x++)
      wrong += is_near_ink(alone, x, y) &&
               !is_alike(support_pixel(both, x, y), support_pixel(alone, x, y));
  }
  cr_expect_eq(wrong, 0, "%s: %d pixels", front, wrong);
}

Test(stack, the_gap_follows_every_shape_and_its_effect)
{
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);

  for (char **shape = shapes; *shape; shape++) {
    g_autofree char *words = g_strconcat("state=thinking shape=", *shape, NULL);

    expect_clear_gap(words);
  }
}

Test(stack, the_gap_follows_every_series_and_variant)
{
  static const char *const looks[] = {
    "variant=outline",
    "variant=glass",
    "variant=sticker",
    "variant=soft",
    "series=pixel",
    "series=pixel variant=dot",
    "series=pixel variant=block",
    "series=kaomoji",
    "series=kaomoji variant=bubble",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(looks); i++) {
    g_autofree char *words = g_strconcat("font=pinned shape=cat ", looks[i], NULL);

    expect_clear_gap(words);
  }
}

Test(stack, an_outline_hides_what_is_behind_it)
{
  g_autoptr(MienStack) stack =
      stack_of("shape=circle variant=outline face=eyes", "shape=tofu pose=45,0,0");
  g_autoptr(MienImage) both = render(stack);
  g_autoptr(MienImage) behind = render_alone("shape=tofu pose=45,0,0");
  int shift = mien_image_get_width(both) - SIZE;

  cr_assert_eq(support_pixel(behind, 76 - shift, 62)[3], 255);
  cr_expect_eq(support_pixel(both, 76, 62)[3], 0);
}

/* The face is the only pure green, so all of it can be counted. */
static int
count_face(const MienImage *image)
{
  int count = 0;

  for (int y = 0; y < SIZE; y++) {
    for (int x = 0; x < mien_image_get_width(image); x++)
      count += is_alike(support_pixel(image, x, y), (const guint8[]){ 0, 255, 0, 255 });
  }
  return count;
}

Test(stack, every_face_stays_whole)
{
  static const char *const hows[] = { "face=cute", "face=eyes pose=-40,0,0",
                                      "face=line pose=40,0,20", "state=thinking" };
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);

  for (guint i = 0; shapes[i]; i++) {
    for (gsize j = 0; j < G_N_ELEMENTS(hows); j++) {
      g_autofree char *words =
          g_strdup_printf("face-color=#00ff00 shape=%s %s", shapes[i], hows[j]);
      g_autoptr(MienStack) stack = stack_of("shape=tofu", words);
      g_autoptr(MienImage) alone = render_alone(words);

      mien_stack_set_right_to_left(stack, (i + j) % 2 == 1);

      g_autoptr(MienImage) both = render(stack);
      cr_assert_gt(count_face(alone), 0, "%s", words);
      cr_expect_leq(abs(count_face(both) - count_face(alone)), 1, "%s", words);
    }
  }
}

Test(stack, one_member_is_its_still)
{
  const char *words = "shape=fox face=line nose=hook line-weight=1.25";
  g_autoptr(MienCharacter) character = support_character(words);
  g_autoptr(MienStack) stack = mien_stack_new();

  mien_stack_add(stack, character);

  g_autoptr(MienImage) actual = render(stack);
  g_autoptr(MienImage) expected = render_alone(words);
  cr_expect(support_images_match(expected, actual, 0));
}

Test(stack, right_to_left_starts_on_the_right)
{
  g_autoptr(MienStack) stack = stack_of("shape=circle color=#ff0000", "shape=circle color=#0000ff");

  mien_stack_set_right_to_left(stack, TRUE);

  g_autoptr(MienImage) image = render(stack);
  int width = mien_image_get_width(image);
  cr_expect_lt(width, 180);
  cr_expect_eq(support_pixel(image, width - 50, 25)[0], 255);
  cr_expect_eq(support_pixel(image, 50, 25)[2], 255);
}

static MienStack *
crowd(guint count)
{
  g_autoptr(MienCharacter) character = support_character("font=pinned");
  MienStack *stack = mien_stack_new();

  for (guint i = 0; i < count; i++)
    mien_stack_add(stack, character);
  return stack;
}

static guint
count_tiles(MienStack *stack)
{
  g_autoptr(MienPicture) picture = NULL;
  guint count = 0;

  assert_ok(picture = mien_stack_snapshot(stack, NULL, &error));
  for (MienNodeRange nodes = mien_scene_nodes(picture->scene); mien_node_range_next(&nodes, NULL);)
    count++;
  return count;
}

Test(stack, a_maximum_counts_the_rest_on_a_disc)
{
  g_autoptr(MienStack) many = crowd(10000);
  g_autoptr(MienStack) few = crowd(5);

  mien_stack_set_max(many, 5);
  mien_stack_set_max(few, 5);
  cr_expect_eq(count_tiles(many), 6);
  cr_expect_eq(count_tiles(few), 5);

  g_autoptr(MienImage) expected = render(many);
  for (guint total = 9999; total <= 10000; total++) {
    mien_stack_set_total(few, total);

    g_autoptr(MienImage) actual = render(few);
    cr_expect_eq(support_images_match(expected, actual, 0), total == 10000);
  }
}

Test(stack, any_number_is_inside_its_disc)
{
  static const guint totals[] = { 2, 100, 1000, G_MAXUINT };

  for (gsize i = 0; i < G_N_ELEMENTS(totals); i++) {
    g_autoptr(MienStack) stack = crowd(1);
    g_autoptr(MienPicture) picture = NULL;
    MienNodeRange badge;

    mien_stack_set_total(stack, totals[i]);
    assert_ok(picture = mien_stack_snapshot(stack, NULL, &error));

    MienNodeRange nodes = mien_scene_nodes(picture->scene);
    mien_node_range_next(&nodes, &badge);

    MienBox disc =
        mien_path_loose_bounds(mien_scene_path(nodes.scene, mien_node_range_next(&badge, NULL)));
    MienBox number =
        mien_path_loose_bounds(mien_scene_path(nodes.scene, mien_node_range_next(&badge, NULL)));
    cr_expect(number.left > disc.left + 10 && number.right < disc.right - 10, "%u", totals[i]);
    cr_expect_gt(number.bottom - number.top, 18, "%u", totals[i]);
    cr_expect_leq(disc.right, mien_picture_get_width(picture));
  }
}

Test(stack, none_and_too_many_are_errors)
{
  g_autoptr(MienStack) empty = crowd(0);
  g_autoptr(MienStack) endless = crowd(10000);

  assert_fails(mien_stack_snapshot(empty, NULL, &error), MIEN_ERROR_INVALID_VALUE, "one member");
  assert_fails(mien_stack_snapshot(endless, NULL, &error), MIEN_ERROR_LIMIT, "set a maximum");
}

/* Whether a member's still is all that the stack has in its square. */
static gboolean
shows_alone(const MienImage *stack, int shift, const char *words)
{
  g_autoptr(MienImage) alone = render_alone(words);

  for (int y = 0; y < SIZE; y++) {
    for (int x = 0; x < SIZE; x++) {
      if (!is_alike(support_pixel(stack, x + shift, y), support_pixel(alone, x, y)))
        return FALSE;
    }
  }
  return TRUE;
}

Test(stack, no_neighbor_is_above_or_below_a_badge_or_a_count)
{
  static const char *const owners[] = {
    "state=thinking badge=always",
    "count=3",
    "state=thinking badge=always right-to-left=yes",
    "count=3 right-to-left=yes",
  };

  for (guint i = 0; i < 4 * G_N_ELEMENTS(owners); i++) {
    const char *owner = owners[i / 4];
    gboolean is_mirrored = (i & 1) != 0;
    gboolean is_left = strstr(owner, "right-to-left") != NULL;
    /* The neighbor is on the side of the sign. */
    g_autoptr(MienStack) stack =
        is_left == is_mirrored ? stack_of(owner, "shape=tofu") : stack_of("shape=tofu", owner);

    mien_stack_set_right_to_left(stack, is_mirrored);
    mien_stack_set_steady(stack, (i & 2) != 0);

    g_autoptr(MienImage) image = render(stack);
    cr_expect(shows_alone(image, is_left ? mien_image_get_width(image) - SIZE : 0, owner),
              "%s, case %u", owner, i % 4);
  }
}

Test(stack, a_photo_is_its_middle_cropped_round)
{
  static const guint8 red[] = { 255, 0, 0, 255 };
  static const guint8 green[] = { 0, 255, 0, 255 };
  guint8 pixels[16][64][4];
  g_autoptr(MienStack) stack = mien_stack_new();

  for (int i = 0; i < 16 * 64; i++)
    memcpy(pixels[i / 64][i % 64], abs(i % 64 - 32) < 12 ? green : red, sizeof red);

  g_autoptr(GBytes) bytes = g_bytes_new(pixels, sizeof pixels);
  g_autoptr(MienImage) photo = mien_image_new(64, 16, bytes, NULL);
  assert_ok(mien_stack_add_photo(stack, photo, &error));
  mien_stack_set_total(stack, 5);

  g_autoptr(MienImage) light = render(stack);
  cr_assert(is_alike(support_pixel(light, 15, 50), green));
  cr_assert(is_alike(support_pixel(light, 84, 50), green));
  cr_assert_eq(support_pixel(light, 14, 16)[3], 0);
  cr_assert_eq(support_pixel(light, 89, 50)[3], 0, "the gap before the disc");
  mien_stack_set_theme(stack, MIEN_THEME_DARK);

  g_autoptr(MienImage) dark = render(stack);
  cr_assert_not(support_images_match(light, dark, 8));
}

Test(stack, a_steady_one_keeps_the_width_that_it_has_at_rest)
{
  g_autoptr(MienStack) resting = stack_of("shape=circle", "shape=cat");
  g_autoptr(MienStack) turned = stack_of("shape=circle", "shape=cat pose=-40,0,0");
  g_autoptr(MienImage) at_rest = render(resting);
  g_autoptr(MienImage) loose = render(turned);

  mien_stack_set_steady(turned, TRUE);

  g_autoptr(MienImage) steady = render(turned);
  cr_assert_neq(mien_image_get_width(loose), mien_image_get_width(at_rest));
  cr_assert_eq(mien_image_get_width(steady), mien_image_get_width(at_rest));

  mien_stack_set_total(turned, 9);

  g_autoptr(MienImage) counted = render(turned);
  cr_assert_gt(mien_image_get_width(counted), mien_image_get_width(steady));
}
