/* A drawing's own arms, ears and hat, and what comes out of one that has none. */
#include "face/eye.h"
#include "face/limb.h"
#include "face/look.h"
#include "support/shuffle.h"
#include "support/support.h"

#define SIDE 100

#define BLUE 0x2050e0
#define RED 0xe02020
#define GREEN 0x20a040
#define PINK 0xf080c0
#define GRAY 0x707070

#define FILL(path, color) "{'path': '" path "', 'color': '" color "'}"
#define LAYER(role, parts) "{'role': '" role "', 'parts': [" parts "]}"

/* Its limbs are cut straight and only touch it, which is the hardest case for a turn. */
#define BODY FILL("M20 35H80V95H20Z", "#2050e0")
#define SLEEVES FILL("M20 66H4V76H20ZM80 66H96V76H80Z", "#e02020")
#define PAWS FILL("M5 66H-4V76H5Z", "#f080c0") "," FILL("M95 66H104V76H95Z", "#f080c0")
#define ARMS LAYER("arm", SLEEVES "," PAWS)
#define EARS LAYER("ear", FILL("M23 35V5H35V35ZM77 35V5H65V35Z", "#20a040"))
#define HAT LAYER("hat", FILL("M41 37V22H59V37Z", "#707070"))
#define RABBIT ARMS "," EARS "," BODY "," HAT

static MienCharacter *
character_of(const char *parts, const char *words)
{
  MienCharacter *character = support_character_of_parts(parts);

  support_direct(character, "badge=never");
  support_direct(character, words);
  return character;
}

static const MienShape *
shape_of(MienCharacter *character)
{
  return mien_look_shape(mien_character_get_look(character));
}

static guint
count_limbs(const char *parts, MienPartRole role, int side)
{
  g_autoptr(MienCharacter) character = character_of(parts, "");
  const GPtrArray *limbs = shape_of(character)->limbs;
  guint count = 0;

  for (guint i = 0; i < limbs->len; i++) {
    const MienShapeLimb *limb = limbs->pdata[i];

    count += limb->role == role && limb->side == side;
  }
  return count;
}

static gboolean
has_color(const MienImage *image, int x, int y, guint32 rgb)
{
  const guint8 *pixel = support_pixel(image, x, y);

  return pixel[3] == 255 && (guint32)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == rgb;
}

/* The box round a color in the left half of a frame. */
static MienBox
find_on_left(MienCharacter *character, guint32 rgb)
{
  g_autoptr(MienImage) image = support_render(character, SIDE);
  MienBox box = MIEN_BOX_EMPTY;

  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE / 2; x++) {
      if (has_color(image, x, y, rgb))
        mien_box_add(&box, mien_point(x, y), 0.5);
    }
  }
  return box;
}

static MienBox
find_in_still(const char *parts, const char *words, guint32 rgb)
{
  g_autoptr(MienCharacter) character = character_of(parts, words);

  return find_on_left(character, rgb);
}

Test(limbs, a_layer_or_a_path_that_holds_both_is_split)
{
  for (int side = MIEN_LEFT; side <= MIEN_RIGHT; side++) {
    cr_expect_eq(count_limbs(RABBIT, MIEN_PART_ARM, side), 1);
    cr_expect_eq(count_limbs(RABBIT, MIEN_PART_EAR, side), 1);
  }
}

Test(limbs, layers_that_touch_are_one_limb_and_others_are_several)
{
  cr_expect_eq(
      count_limbs(LAYER("arm", SLEEVES) "," LAYER("arm", PAWS) "," BODY, MIEN_PART_ARM, MIEN_LEFT),
      1);
  cr_expect_eq(count_limbs(LAYER("arm", SLEEVES "," FILL("M20 44H4V54H20Z", "#e02020")) "," BODY,
                           MIEN_PART_ARM, MIEN_LEFT),
               2);
}

Test(limbs, what_cannot_be_a_limb_stays_in_place)
{
  static const char *const drawings[] = {
    LAYER("arm", FILL("M0 66H100V76H0Z", "#e02020")) "," BODY, /* both as one bar */
    LAYER("arm", FILL("M20 66H4V76H20Z", "#e0202000")) "," BODY,
    LAYER("arm", BODY),
  };

  for (gsize i = 0; i < G_N_ELEMENTS(drawings); i++) {
    g_autoptr(MienCharacter) character = character_of(drawings[i], "face=none state=success");

    cr_expect_eq(shape_of(character)->limbs->len, 0, "in %s", drawings[i]);
    cr_expect_not(mien_box_is_empty(find_on_left(character, BLUE)));
  }
}

Test(limbs, an_arm_turns_where_it_meets_the_body_and_a_wing_at_its_top)
{
  g_autoptr(MienCharacter) rabbit = character_of(RABBIT, "");
  g_autoptr(MienCharacter) bird =
      character_of(LAYER("arm", FILL("M22 50Q4 70 22 90Q28 70 22 50Z", "#e02020")) "," BODY, "");
  const MienShapeLimb *arm = mien_shape_arm(shape_of(rabbit), MIEN_LEFT);
  const MienShapeLimb *wing = mien_shape_arm(shape_of(bird), MIEN_LEFT);

  cr_expect_float_eq(arm->pivot.x, find_on_left(rabbit, BLUE).left, 2);
  cr_expect_float_eq(arm->pivot.y, mien_box_centre(find_on_left(rabbit, RED)).y, 1.5);
  cr_expect(mien_box_holds(find_on_left(rabbit, PINK), arm->tip));
  cr_expect_lt(wing->pivot.y, find_on_left(bird, RED).top + 8);
  cr_expect_gt(wing->tip.y, find_on_left(bird, RED).bottom - 8);
  cr_expect_null(mien_shape_arm(shape_of(bird), MIEN_RIGHT));
}

Test(limbs, at_rest_all_is_where_it_was_drawn)
{

  g_auto(GStrv) pieces = g_regex_split_simple("'role': '[a-z]+', ", RABBIT, 0, 0);
  g_autofree char *without_roles = g_strjoinv("", pieces);
  g_autoptr(MienCharacter) named = character_of(RABBIT, "face=none");
  g_autoptr(MienCharacter) unnamed = character_of(without_roles, "face=none");
  g_autoptr(MienImage) moving = support_render(named, SIDE);
  g_autoptr(MienImage) fixed = support_render(unnamed, SIDE);

  cr_expect_eq(shape_of(named)->limbs->len, 5);
  cr_expect_eq(shape_of(unnamed)->limbs->len, 0);
  cr_expect(support_images_match(moving, fixed, 2));
}

Test(limbs, an_arm_rises_whole_and_keeps_its_length)
{
  g_autoptr(MienCharacter) resting = character_of(RABBIT, "");
  g_autoptr(MienCharacter) cheering = character_of(RABBIT, "state=success");
  MienBox sleeve = find_on_left(cheering, RED);
  MienBox paw = find_on_left(cheering, PINK);

  cr_expect_lt(mien_box_centre(paw).y, mien_box_centre(sleeve).y - 4);
  cr_expect(mien_box_meets(mien_box_grow(paw, 1), sleeve));
  cr_expect_lt(
      mien_box_side(mien_box_union(paw, sleeve)),
      1.3 * mien_box_side(mien_box_union(find_on_left(resting, PINK), find_on_left(resting, RED))));
}

Test(limbs, a_hand_in_front_has_the_colors_of_the_arm_that_it_replaces)
{
  g_autoptr(MienCharacter) character = character_of(RABBIT, "state=reading");

  cr_expect_gt(mien_box_centre(find_on_left(character, PINK)).x,
               find_on_left(character, BLUE).left);
}

/* How far the outer edge of the left ear is past that of the body, as a share of its height. */
static double
spread_of_ear(const char *words)
{
  g_autoptr(MienCharacter) character = character_of(RABBIT, words);
  MienBox ear = find_on_left(character, GREEN);

  return (find_on_left(character, BLUE).left - ear.left) / mien_box_height(ear);
}

Test(limbs, ears_droop_and_perk_with_states_and_emotions)
{
  double rest = spread_of_ear("acting=quiet");

  cr_expect_gt(spread_of_ear("acting=quiet emotion=sad"), rest + 0.3);
  cr_expect_gt(spread_of_ear("face=none state=offline"), rest + 0.3);
  cr_expect_lt(spread_of_ear("acting=quiet emotion=surprised"), rest + 0.02);
}

Test(limbs, a_hat_lifts_in_a_hop_and_gives_way_to_another)
{
  g_autoptr(MienCharacter) character = character_of(RABBIT, "face=none");
  double sunk = find_on_left(character, GRAY).bottom - find_on_left(character, BLUE).top;
  double least = sunk;

  mien_character_advance(character, 0);
  support_direct(character, "state=success");
  for (gint64 now = SECOND / 3; now < 2 * SECOND / 3; now += SECOND / 30) {
    mien_character_advance(character, now);
    least = fmin(least, find_on_left(character, GRAY).bottom - find_on_left(character, BLUE).top);
  }
  cr_expect_lt(least, sunk - 1.5);
  cr_expect(mien_box_is_empty(find_in_still(RABBIT, "accessory=halo", GRAY)));
  cr_expect_not(mien_box_is_empty(find_in_still(RABBIT, "accessory=scarf", GRAY)));
}

/* Marks the pixels that are joined to one and mostly covered. */
static void
flood(const MienImage *image, int x, int y, guint8 *seen)
{
  if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || seen[y * SIDE + x] ||
      support_pixel(image, x, y)[3] < 128)
    return;
  seen[y * SIDE + x] = TRUE;
  flood(image, x - 1, y, seen);
  flood(image, x + 1, y, seen);
  flood(image, x, y - 1, seen);
  flood(image, x, y + 1, seen);
}

Test(limbs, no_limb_leaves_the_body_or_the_box)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(19);
  g_autoptr(MienCharacter) character = character_of(ARMS "," EARS "," BODY, "");
  gint64 now = 0;

  for (int round = 0; round < 150; round++) {
    g_autofree char *words =
        g_strdup_printf("state=%s emotion=%s", shuffle_name(shuffle, MIEN_KIND_STATE),
                        shuffle_name(shuffle, MIEN_KIND_EMOTION));
    guint8 seen[SIDE * SIDE] = { 0 };

    support_direct(character, words);
    mien_character_advance(character, now += g_rand_int_range(shuffle->rand, 0, SECOND));

    g_autoptr(MienImage) image = support_render(character, SIDE);
    for (int at = 0; at < SIDE * SIDE; at++) {
      if (has_color(image, at % SIDE, at / SIDE, BLUE))
        flood(image, at % SIDE, at / SIDE, seen);
    }
    for (int at = 0; at < SIDE * SIDE; at++) {
      int x = at % SIDE;
      int y = at / SIDE;
      gboolean is_limb = has_color(image, x, y, RED) || has_color(image, x, y, GREEN) ||
                         has_color(image, x, y, PINK);

      if ((is_limb && !seen[at]) ||
          ((MIN(x, y) == 0 || MAX(x, y) == SIDE - 1) && support_pixel(image, x, y)[3] > 0))
        cr_assert_fail("at %d, %d on the way to %s", x, y, words);
    }
  }
}

Test(limbs, a_root_that_is_cut_straight_opens_no_wedge)
{
  g_autoptr(MienCharacter) character = character_of(EARS "," BODY, "acting=quiet emotion=sad");
  g_autoptr(MienImage) image = support_render(character, 3 * SIDE);
  int edge = 0;
  int clear = 0;

  /* From the inner corner of the left ear's root, nothing clear lies under the ear. */
  for (int x = 3 * SIDE / 2; x > 0 && edge < 12; x--) {
    int y = 0;

    while (y < 3 * SIDE && !has_color(image, x, y, GREEN))
      y++;
    edge += y < 3 * SIDE;
    for (; y < 3 * SIDE && !has_color(image, x, y, BLUE); y++)
      clear += support_pixel(image, x, y)[3] < 100;
  }
  cr_expect_eq(edge, 12);
  cr_expect_eq(clear, 0);
}

Test(limbs, hands_come_out_past_a_drawing_that_is_wide_for_its_face)
{
  g_autoptr(MienCharacter) character =
      character_of(FILL("M0 30H100V72H0Z", "#2050e0"), "state=surprised");
  g_autoptr(MienImage) image = support_render(character, SIDE);
  MienBox body = find_on_left(character, BLUE);

  cr_expect_gt(support_pixel(image, (int)body.left - 4, (int)mien_box_centre(body).y)[3], 128);
}
