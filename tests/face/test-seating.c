/* Where the face goes on a drawing, what gives way to it, and its inks. */
#include "face/inks.h"
#include "face/shape-measure.h"
#include "support/support.h"

#define PART(path, color) "{'path': '" path "', 'color': '" color "'}"
#define NAMED(role, path, color) "{'role': '" role "', 'path': '" path "', 'color': '" color "'}"
#define LINE(path, width) "{'path': '" path "', 'color': '#202020', 'stroke': " #width "}"
#define DISC(x, y, r) "M" #x " " #y "m-" #r " 0a" #r " " #r " 0 1 0 0-.01z"

#define TILE "M0 0H100V100H0Z"
#define HEAD PART(DISC(50, 50, 50), "#ffcc4d")
#define EYES DISC(34, 40, 5) DISC(66, 40, 5)
#define SMILE "M34 68Q50 84 66 68Q50 74 34 68Z"
#define SMILEY HEAD "," PART(EYES SMILE, "#553300")
#define BEAK PART("M45 48H55L50 57Z", "#ff9900")
#define CROSS LINE("M0 0L100 100M100 0L0 100", 8)

/* Single quotes stand for double ones. */
static MienLook *
look_of_file(const char *text)
{
  g_autofree char *json = g_strdelimit(g_strdup_printf("{'name': 'own', %s}", text), "'", '"');
  g_autoptr(GBytes) bytes = support_bytes(json);
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autofree char *name = NULL;
  MienLook *look = mien_look_new(catalog);

  assert_ok(name = mien_catalog_load_shape_bytes(catalog, bytes, &error));
  assert_ok(mien_look_set_shape(look, name, &error));
  return look;
}

static MienLook *
look_of(const char *parts)
{
  g_autofree char *text = g_strdup_printf("'parts': [%s]", parts);

  return look_of_file(text);
}

/* A point of the box, from one of a drawing that fills 0 to 100 and was not moved for its face. */
static MienPoint
locate(const MienShape *shape, double x, double y)
{
  return mien_point(mien_lerp(shape->bounds.left, shape->bounds.right, x / 100),
                    mien_lerp(shape->bounds.top, shape->bounds.bottom, y / 100));
}

static MienPoint
on_face(const MienShape *shape, double x, double y)
{
  return mien_point(shape->seat.centre.x + x * shape->seat.eye_radius,
                    shape->seat.centre.y + y * shape->seat.eye_radius);
}

/* Round the parts of a color, which is 0xRRGGBB. */
static MienBox
box_of_color(const MienShape *shape, guint32 color)
{
  MienBox box = MIEN_BOX_EMPTY;

  for (const MienPart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
    if (part->has_color && part->color >> 8 == color)
      box = mien_box_union(box, mien_path_loose_bounds(mien_path_view(part->path)));
  }
  return box;
}

static gboolean
has_color(const MienShape *shape, guint32 color)
{
  return !mien_box_is_empty(box_of_color(shape, color));
}

static gboolean
is_on_tint(const MienShape *shape)
{
  return !shape->colors.under_eyes.has_colors && shape->colors.under_eyes.tone == MIEN_TONE_INNER;
}

Test(seating, a_silhouette_follows_what_shows_and_has_no_holes)
{
  g_autoptr(MienLook) look = look_of(
      "{'clip': '" DISC(50, 50, 50) "', 'parts': [{'fillRule': 'evenodd', 'color': '#3366cc', "
                                    "'path': 'M-900-900H900V900H-900Z" DISC(50, 88, 5) "'}]}");
  const MienShape *shape = mien_look_shape(look);
  double radius = mien_box_width(shape->bounds) / 2;

  cr_assert_gt(radius, 38);
  cr_assert_eq(mien_path_view(shape->islands).length, 0);
  for (int i = 0; i < MIEN_RING_POINTS; i++)
    cr_assert_float_eq(mien_point_distance(shape->ring[i], MIEN_BOX_MIDDLE), radius, 0.7);
}

Test(seating, a_face_finds_the_calm_area_by_colors_and_not_by_parts)
{
  g_autoptr(MienLook) striped =
      look_of(PART(TILE, "#3366cc") "," LINE("M5 6H95M5 20H95M5 34H95", 6));
  g_autoptr(MienLook) seamed =
      look_of(PART("M0 0H51V100H0Z", "#3366cc") "," PART("M49 0H100V100H49Z", "#3366cc"));
  const MienShape *low = mien_look_shape(striped);
  const MienShape *whole = mien_look_shape(seamed);

  cr_assert_gt(on_face(low, 0, -2.2).y, locate(low, 0, 37).y);
  cr_assert_null(low->as_drawn);
  cr_assert_float_eq(whole->seat.centre.x, 50, 0.5);
  cr_assert_lt(whole->seat.centre.y, 50);
  cr_assert_gt(whole->seat.eye_radius, 8);
}

Test(seating, the_ink_reads_on_any_ground_and_is_never_a_hole)
{
  static const char *const grounds[] = { "#000000", "#ffffff", "#777777", "#ffb000", "#5533cc" };

  for (gsize i = 0; i < G_N_ELEMENTS(grounds); i++) {
    g_autofree char *parts =
        g_strdup_printf(PART(TILE, "%s") "," PART("M0 0H9V9Z", "#ff0000"), grounds[i]);
    g_autoptr(MienLook) look = look_of(parts);
    MienColor ground = mien_color_unpack(mien_look_shape(look)->parts[0].color);

    for (MienTheme theme = MIEN_THEME_LIGHT; theme <= MIEN_THEME_DARK; theme++) {
      MienInks inks = mien_inks_new(look, theme, FALSE);

      cr_expect_geq(mien_color_contrast(inks.face, ground), 3, "%s", grounds[i]);
      cr_expect_eq(inks.holes, 0);
      cr_expect_eq(inks.keyline.alpha > 0, mien_color_contrast(ground, inks.page) < 1.4, "%s",
                   grounds[i]);
    }
  }
}

Test(seating, the_ink_follows_the_part_of_a_gradient_that_is_under_it)
{
  for (int y = 22; y < 100; y += 56) {
    g_autofree char *text =
        g_strdup_printf("'parts': [{'path': '" TILE "', 'color': {'from': [0, 0], 'to': [0, 100], "
                        "'stops': [[0, '#ffffff'], [1, '#000020']]}}], 'face': {'y': %d}",
                        y);
    g_autoptr(MienLook) look = look_of_file(text);

    cr_expect_eq(mien_inks_new(look, MIEN_THEME_LIGHT, FALSE).face.red > 0.5, y > 50);
  }
}

Test(seating, a_mouth_on_a_pale_muzzle_has_its_own_ink)
{
  g_autoptr(MienLook) look =
      look_of(PART(DISC(50, 50, 50), "#301860") "," PART(DISC(50, 76, 22), "#fff3d6") "," NAMED(
          "eyes", EYES, "#ffffff") "," NAMED("mouth", SMILE, "#000000"));
  MienInks inks = mien_inks_new(look, MIEN_THEME_LIGHT, FALSE);

  cr_assert_gt(inks.face.red, 0.9);
  cr_assert_lt(inks.lips.red, 0.2);
  cr_assert_eq(mien_color_pack(mien_inks_body(&inks)), 0x301860ff);
}

Test(seating, live_features_take_the_places_of_drawn_ones_with_or_without_roles)
{
  static const char *const drawings[] = {
    SMILEY,
    HEAD "," NAMED("eyes", EYES, "#553300") "," NAMED("mouth", SMILE, "#553300"),
    HEAD "," NAMED("eyes", EYES, "#553300") "," PART(SMILE, "#553300"),
    HEAD "," NAMED("face", EYES SMILE, "#553300"),
    "{'role': 'face', 'parts': [" SMILEY "]}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(drawings); i++) {
    g_autoptr(MienLook) look = look_of(drawings[i]);
    const MienShape *shape = mien_look_shape(look);
    MienPoint eye = on_face(shape, shape->fit.eye_x, shape->fit.eye_y);
    MienPoint mouth = on_face(shape, shape->fit.mouth_x, shape->fit.mouth_y);

    cr_expect_lt(mien_point_distance(eye, locate(shape, 66, 40)), 1, "drawing %zu", i);
    cr_expect_lt(mien_point_distance(mouth, locate(shape, 50, 71)), 2, "drawing %zu", i);
    cr_expect(has_color(shape, 0xffcc4d) && !has_color(shape, 0x553300), "drawing %zu", i);

    assert_ok(mien_look_set_face(look, "none", &error));
    cr_expect(has_color(mien_look_shape(look), 0x553300), "drawing %zu", i);
  }
}

Test(seating, a_beak_stays_and_the_mouth_keeps_off_it)
{
  g_autoptr(MienLook) roomy = look_of(HEAD "," NAMED("eyes", EYES, "#553300") "," BEAK);
  g_autoptr(MienLook) crowded = look_of(
      HEAD "," PART(DISC(50, 80, 18), "#ffffff") "," NAMED("eyes", EYES, "#553300") "," BEAK);
  const MienShape *shape = mien_look_shape(roomy);

  cr_assert(has_color(shape, 0xff9900));
  cr_assert_gt(on_face(shape, 0, shape->fit.mouth_y).y, box_of_color(shape, 0xff9900).bottom + 1);
  cr_assert_not(shape->fit.hides_mouth);
  cr_assert(mien_look_shape(crowded)->fit.hides_mouth);
  cr_assert(has_color(mien_look_shape(crowded), 0xffffff));
}

Test(seating, dots_in_a_row_or_with_nothing_under_them_are_no_face)
{
  static const char *const drawings[] = {
    HEAD "," PART(EYES, "#553300"),
    HEAD "," PART(EYES DISC(50, 40, 5) SMILE, "#553300"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS(drawings); i++) {
    g_autoptr(MienLook) look = look_of(drawings[i]);

    cr_expect_eq(mien_look_shape(look)->fit.eye_x, 0, "drawing %zu", i);
    cr_expect(has_color(mien_look_shape(look), 0x553300), "drawing %zu", i);
  }
}

#define MARKS(path) HEAD "," PART(path, "#553300")

Test(seating, marks_of_an_ornament_are_no_face)
{
  static const char *const drawings[] = {
    /* Four petals, two rows of windows over a door, a sword, and three letters. */
    MARKS("M20 46h20v10h-20zM60 46h20v10h-20zM45 61h10v20h-10zM45 21h10v20h-10z"),
    MARKS(DISC(36, 24, 5) DISC(64, 24, 5) DISC(36, 48, 5) DISC(64, 48, 5) "M42 64h16v20h-16z"),
    MARKS("M32 58h14v7h-14zM54 58h14v7h-14zM47 68h6v16h-6zM47 14h6v47h-6z"),
    MARKS("M24 36h10l4 4v17l-4 4h-10zM66 36h10l4 4v17l-4 4h-10zM45 43h10l4 4v17l-4 4h-10z"),
    /* Specks that are neither level nor alike, and fangs on a jaw. */
    MARKS(DISC(34, 42, 6) DISC(66, 39, 5) DISC(50, 62, 3)),
    MARKS("M45 46a1.2 2.5 0 1 0 .01 0zM55 46a1.2 2.5 0 1 0 .01 0zM42 50.5q8 8 16 0q-8 4-16 0z"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS(drawings); i++) {
    g_autoptr(MienLook) look = look_of(drawings[i]);

    cr_expect_eq(mien_look_shape(look)->fit.eye_x, 0, "drawing %zu", i);
    cr_expect(has_color(mien_look_shape(look), 0x553300), "drawing %zu", i);
  }
}

Test(seating, faces_that_are_near_to_an_ornament_are_still_found)
{
  static const char *const drawings[] = {
    /* Three like dots, brows like its shut eyes, a koala's nose, and a woozy face. */
    MARKS(EYES DISC(50, 66, 5)),
    HEAD "," LINE("M28 26q6-5 12 0M60 26q6-5 12 0M28 40q6-5 12 0M60 40q6-5 12 0",
                  3) "," PART(SMILE, "#202020"),
    MARKS(EYES "M50 37a8 14 0 1 0 .01 0z"),
    MARKS(DISC(34, 42, 6) DISC(66, 39, 5) "M28 62H72Q50 90 28 62Z"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS(drawings); i++) {
    g_autoptr(MienLook) look = look_of(drawings[i]);

    cr_expect_gt(mien_look_shape(look)->fit.eye_x, 0, "drawing %zu", i);
  }
}

Test(seating, a_figure_with_a_small_head_is_cropped_to_a_portrait)
{
  g_autoptr(MienLook) look = look_of(PART("M10 100H90V340H10Z", "#3366cc") "," PART(
      "M-30 340H130V420H-30Z", "#202020") "," SMILEY);
  const MienShape *shape = mien_look_shape(look);

  cr_assert_not(has_color(shape, 0x553300));
  cr_assert_gt(mien_box_width(box_of_color(shape, 0xffcc4d)), 28);
  cr_assert_lt(mien_point_distance(shape->seat.centre, MIEN_BOX_MIDDLE), 3);
  cr_assert_lt(shape->bounds.bottom, 94);
}

Test(seating, a_frame_holds_the_face_on_a_tint_even_with_a_gap_in_it)
{
  g_autoptr(MienLook) outline = look_of_file("'outline': '" TILE "M12 12V88H88V12Z'");
  g_autoptr(MienLook) open = look_of(LINE("M58 0H100V100H0V0H42", 8));

  for (int i = 0; i < 2; i++) {
    const MienShape *shape = mien_look_shape(i ? open : outline);

    cr_expect(is_on_tint(shape));
    cr_expect_gt(shape->seat.eye_radius, 6);
    cr_expect_lt(mien_point_distance(shape->seat.centre, MIEN_BOX_MIDDLE), 6);
    cr_expect_float_eq(mien_box_width(shape->bounds), mien_box_width(shape->as_drawn->bounds), 0.5);
  }
}

Test(seating, a_motif_moves_up_its_tile_and_a_thin_logo_becomes_an_emblem)
{
  g_autoptr(MienLook) tile = look_of(PART(TILE, "#3366cc") "," PART("M50 15L85 85H15Z", "#202020"));
  g_autoptr(MienLook) cross = look_of(CROSS);

  for (int i = 0; i < 2; i++) {
    const MienShape *shape = mien_look_shape(i ? cross : tile);
    MienBox logo = box_of_color(shape, 0x202020);

    cr_expect_eq(is_on_tint(shape), i);
    cr_expect_lt(logo.bottom, on_face(shape, 0, -2).y);
    cr_expect_gt(logo.top, shape->bounds.top + 2);
    cr_expect_gt(mien_box_width(logo), 28);
    cr_expect_float_eq(mien_box_width(logo), mien_box_height(logo), 0.01);
    cr_expect_gt(mien_box_width(box_of_color(shape->as_drawn, 0x202020)), 50);
  }
}

Test(seating, a_block_of_pattern_keeps_its_size_under_a_panel)
{
  g_autoptr(MienLook) look = look_of(PART(TILE, "#ffffff") "," PART(
      "M0 0H100V9H0ZM0 18H100V27H0ZM0 36H100V45H0ZM0 54H100V63H0ZM0 72H100V81H0ZM0 90H100V100H0Z",
      "#cc2233"));
  const MienShape *shape = mien_look_shape(look);

  cr_assert(is_on_tint(shape));
  cr_assert_gt(mien_box_width(box_of_color(shape, 0xcc2233)), 70);
}

Test(seating, a_given_place_and_size_win_and_are_never_refused)
{
  static const char *const places[] = { "'x': 50, 'y': 70", "'x': 30, 'y': 30",
                                        "'x': 90, 'y': 50" };
  double radius = 0;

  for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autofree char *text =
        g_strdup_printf("'parts': [" PART(TILE, "#3366cc") "," PART(
                            "M50 15L85 85H15Z", "#202020") "], 'face': {%s, 'size': 0.5}",
                        places[i]);
    g_autoptr(MienLook) look = look_of_file(text);
    const MienShape *shape = mien_look_shape(look);

    radius = i == 0 ? shape->seat.eye_radius : radius;
    cr_expect(i > 0 || mien_point_distance(shape->seat.centre, locate(shape, 50, 70)) < 0.5);
    cr_expect_float_eq(shape->seat.eye_radius, radius, 1e-9);
    cr_expect_lt(radius, MIEN_LEAST_EYE_RADIUS);
    cr_expect_null(shape->as_drawn);
  }

  g_autoptr(MienLook) far =
      look_of_file("'parts': [" CROSS "], 'face': {'x': 1e6, 'y': -1e6, 'size': 4}");
  const MienShape *shape = mien_look_shape(far);
  cr_assert(is_on_tint(shape));
  cr_assert(shape->bounds.top > 2 && shape->bounds.right < 98);
}

Test(seating, a_face_put_elsewhere_leaves_the_marks_that_looked_like_one)
{
  g_autoptr(MienLook) near = look_of_file("'parts': [" SMILEY "], 'face': {'y': 46}");
  g_autoptr(MienLook) away = look_of_file("'parts': [" SMILEY "], 'face': {'y': 95}");

  cr_assert_not(has_color(mien_look_shape(near), 0x553300));
  cr_assert(has_color(mien_look_shape(away), 0x553300));
}

Test(seating, eyes_alone_a_hairline_and_a_sliver_get_a_backing)
{
  static const char *const files[] = {
    "'parts': [" NAMED("eyes", EYES, "#553300") "]",
    "'parts': [" LINE("M0 0L900 300", 0.1) "]",
    "'outline': 'M0 0H100V4H0Z'",
    "'outline': 'M0 0H9V9H0Z', 'face': {'x': 20}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autoptr(MienLook) look = look_of_file(files[i]);

    cr_expect(is_on_tint(mien_look_shape(look)), "%s", files[i]);
    cr_expect_geq(mien_look_shape(look)->seat.eye_radius, MIEN_LEAST_EYE_RADIUS, "%s", files[i]);
  }
}

Test(seating, any_tangle_gets_a_face_that_is_no_speck)
{
  static const char *const roles[] = { "eyes", "mouth", "face", "arm", "ear", "hat" };
  g_autoptr(GRand) rand = g_rand_new_with_seed(19);

  for (int round = 0; round < 40; round++) {
    g_autoptr(GString) parts = g_string_new(LINE("M40 40L60 60", 2));

    for (int i = g_rand_int_range(rand, 0, 7); i > 0; i--) {
      g_string_append_printf(parts, ",{'color': '#%06x', 'stroke': %d, 'path': 'M",
                             g_rand_int(rand) & 0xffffff, i % 2 * 3);
      for (int j = 0; j < 10; j++)
        g_string_append_printf(parts, j == 2 ? "T%d " : "%d ", g_rand_int_range(rand, 0, 100));
      if (g_rand_int_range(rand, 0, 5) == 0)
        g_string_append_printf(parts, "', 'role': '%s", roles[g_rand_int_range(rand, 0, 6)]);
      g_string_append(parts, "'}");
    }

    g_autoptr(MienLook) look = look_of(parts->str);
    const MienShape *shape = mien_look_shape(look);

    cr_assert_geq(shape->seat.eye_radius, MIEN_LEAST_EYE_RADIUS, "%s", parts->str);
    cr_assert_gt(shape->room.least, 2.5 * shape->seat.eye_radius, "%s", parts->str);
    cr_assert(mien_box_holds(mien_box_grow(shape->bounds, 2), shape->seat.centre), "%s",
              parts->str);
  }
}
