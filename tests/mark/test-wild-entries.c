/* Whatever entries the reader takes, however wild, are drawn inside the box. */
#include "support/shuffle.h"
#include "support/support.h"

#define ROUNDS 100
#define PADDING 24

typedef struct {
  const char *key;
  double min, max;
} Range;

static gboolean
chance(Shuffle *shuffle, double odds)
{
  return g_rand_double(shuffle->rand) < odds;
}

static const char *
pick(Shuffle *shuffle, const char *const *names)
{
  return names[g_rand_int_range(shuffle->rand, 0, (gint32)g_strv_length((char **)names))];
}

/* Each member comes with its comma, which JSON files may end on. */
static void
add_numbers(Shuffle *shuffle, GString *json, const Range *ranges, double odds)
{
  for (; ranges->key; ranges++) {
    if (chance(shuffle, odds))
      support_append(json, "'%s': %g,", ranges->key,
                     shuffle_number(shuffle, ranges->min, ranges->max));
  }
}

static void
add_piece(Shuffle *shuffle, GString *json, double reach)
{
  const Range tracks[] = { { "x", -reach, reach }, { "y", -reach, reach }, { "turn", -360, 360 },
                           { "scale", 0, 2 },      { "stretch", -2, 2 },   { "opacity", 0, 1.5 } };
  const Range others[] = { { "spin", -720, 720 }, { "orbit", -720, 720 },   { "phase", 0, 1 },
                           { "growth", -1, 1 },   { "stroke", 0.1, reach }, { NULL, 0, 0 } };

  g_string_append(json, "'pieces': [{'path': '");
  for (int i = 0; i < 4; i++)
    support_append(json, "%s%g %g",
                   i == 0   ? "M"
                   : i == 1 ? "C"
                            : " ",
                   shuffle_number(shuffle, -reach, reach), shuffle_number(shuffle, -reach, reach));
  g_string_append(json, "',");
  for (gsize i = 0; i < G_N_ELEMENTS(tracks); i++) {
    if (!chance(shuffle, 0.3))
      continue;
    support_append(json, "'%s': [", tracks[i].key);
    for (int count = g_rand_int_range(shuffle->rand, 1, 13); count > 0; count--)
      support_append(json, "%g,", shuffle_number(shuffle, tracks[i].min, tracks[i].max));
    g_string_append(json, "],");
  }
  add_numbers(shuffle, json, others, 0.3);
}

static gboolean
load(MienCatalog *catalog, GString *json, GError **error)
{
  g_autoptr(GBytes) bytes = support_bytes(g_strdelimit(json->str, "'", '"'));

  return mien_catalog_load_bytes(catalog, bytes, error);
}

/* Tries until the reader takes one. Each is named "wild". */
static void
add_art(Shuffle *shuffle, MienCatalog *catalog, const char *section, double reach)
{
  static const char *const anchors[] = { "'body'",   "'crown'",    "'forehead'", "'neck'",
                                         "'temple'", "'ears'",     "'leftEar'",  "'chin'",
                                         "'ground'", "'face'",     "'rightEye'", "'bridge'",
                                         "'mouth'",  "'leftHand'", "[60, -60]",  NULL };
  static const char *const depths[] = { "front", "back", "skin", "top", NULL };
  gboolean is_belt = g_str_equal(section, "belts");
  g_autoptr(GString) json = g_string_new(NULL);

  do {
    g_string_printf(json, "{'%s': {'wild': {'period': 1, %s", section,
                    is_belt ? "'bead': [20, -20, 30]," : "");
    add_piece(shuffle, json, shuffle_number(shuffle, reach / 8, reach));
    if (!is_belt && !g_str_equal(section, "effects"))
      support_append(json, "'at': %s, 'depth': '%s'", pick(shuffle, anchors),
                     pick(shuffle, depths));
    g_string_append(json, "}]}}}");
  } while (!load(catalog, json, NULL));
}

static void
add_face_and_state(Shuffle *shuffle, MienCatalog *catalog)
{
  static const Range family[] = { { "eyeWidth", 0.2, 1.8 },  { "eyeHeight", 0.2, 1.8 },
                                  { "eyeX", 0.6, 2.4 },      { "eyeY", -1.5, 1.5 },
                                  { "square", 0, 1 },        { "mouthY", 0, 2.5 },
                                  { "mouthUnit", 0.2, 1 },   { "pen", 0.1, 0.8 },
                                  { "shutPen", 0.1, 0.8 },   { "smallPen", 1, 2.5 },
                                  { "smallGrowth", 0, 0.4 }, { NULL, 0, 0 } };
  static const Range style[] = { { "width", 0.5, 1.5 },    { "height", 0.5, 1.5 },
                                 { "spacing", 0.7, 1.25 }, { "pupil", 0, 0.9 },
                                 { "lash", 0, 1 },         { "lid", 0, 0.5 },
                                 { "slope", -0.5, 0.5 },   { NULL, 0, 0 } };
  static const Range joints[] = {
    { "turn", -45, 45 },     { "tilt", -35, 35 },  { "roll", -180, 180 },   { "lean", -25, 25 },
    { "shift", -20, 20 },    { "lift", -20, 20 },  { "squash", -0.3, 0.3 }, { "gazeX", -1, 1 },
    { "eyeSize", 0.3, 1.5 }, { "eyeX", -1, 1 },    { "eyeY", -1, 1 },       { "shut", 0, 1 },
    { "heart", 0, 1 },       { "brow", 0, 1 },     { "browY", -1, 1 },      { "mouthOpen", 0, 4 },
    { "mouthX", -2, 2 },     { "tongue", 0, 2 },   { "hand", 0, 1.6 },      { "handX", -40, 90 },
    { "handY", -80, 70 },    { "handOpen", 0, 1 }, { NULL, 0, 0 }
  };
  static const char *const switches[] = { "mouth", "nose",    "brows", "blush",
                                          "snout", "strokes", "pupils" };
  g_autoptr(GString) json = g_string_new("{'families': {'wild': {");

  for (gsize i = 0; i < G_N_ELEMENTS(switches); i++)
    support_append(json, "'%s': %s,", switches[i], chance(shuffle, 0.5) ? "true" : "false");
  add_numbers(shuffle, json, family, 0.8);
  g_string_append(json, "}}, 'eyeStyles': {'wild': {");
  add_numbers(shuffle, json, style, 0.8);
  support_append(json,
                 "}}, 'states': {'wild': {'refines': 'working', 'sign': 'wild', 'effect': 'wild', "
                 "'prop': '%s', 'belt': '%s', 'pose': {",
                 chance(shuffle, 0.5) ? "wild" : "none", chance(shuffle, 0.5) ? "wild" : "none");
  add_numbers(shuffle, json, joints, 0.4);
  support_append(json,
                 "}, 'moves': [{'of': 'lift', 'wave': 'hop', 'by': %g}, {'of': 'shift', 'wave': "
                 "'sway', 'by': %g}]}}}",
                 chance(shuffle, 0.3) * shuffle_number(shuffle, -40, 40),
                 chance(shuffle, 0.3) * shuffle_number(shuffle, -40, 40));
  assert_ok(load(catalog, json, &error));
}

static guint
count_pixels_outside(MienCharacter *character, int size)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_autoptr(MienPicture) picture = NULL;
  guint count = 0;

  assert_ok(mien_canvas_set_size(canvas, size + 2 * PADDING, &error));
  assert_ok(mien_canvas_set_padding(canvas, PADDING, &error));
  assert_ok(picture = mien_character_snapshot(character, canvas, &error));

  g_autoptr(MienImage) image = mien_picture_render(picture, NULL);
  for (int y = -PADDING; y < size + PADDING; y++) {
    for (int x = -PADDING; x < size + PADDING; x++) {
      if (MIN(x, y) < 0 || MAX(x, y) >= size)
        count += support_pixel(image, x + PADDING, y + PADDING)[3] > 24;
    }
  }
  return count;
}

/* `body` may be NULL for a mark. */
static void
expect_all_in_box(MienPackage *body, guint32 seed, int rounds)
{
  static const int sizes[] = { 16, 32, 48, 96 };
  g_autoptr(Shuffle) shuffle = shuffle_new(seed);

  for (int round = 0; round < rounds; round++) {
    g_autoptr(MienCatalog) catalog = mien_catalog_new();
    g_autoptr(MienLook) look = mien_look_new(catalog);
    g_autoptr(MienCharacter) character = mien_character_new(NULL);
    g_autofree char *words =
        g_strdup_printf("shape=%s variant=%s acting=%s badge=%s face=wild eye-style=wild "
                        "accessory=%s coat=wild state=custom.wild",
                        shuffle_name(shuffle, MIEN_KIND_SHAPE),
                        shuffle_name(shuffle, MIEN_KIND_VARIANT), round % 3 ? "full" : "quiet",
                        round % 2 ? "always" : "auto", round % 5 < 2 ? "wild" : "none");
    int size = sizes[g_rand_int_range(shuffle->rand, 0, G_N_ELEMENTS(sizes))];

    add_art(shuffle, catalog, "accessories", 80);
    add_art(shuffle, catalog, "coats", 110);
    add_art(shuffle, catalog, "props", 80);
    add_art(shuffle, catalog, "signs", 50);
    add_art(shuffle, catalog, "effects", 14);
    add_art(shuffle, catalog, "belts", 40);
    add_face_and_state(shuffle, catalog);
    assert_ok(mien_character_set_package(character, body, &error));
    mien_character_set_look(character, look);
    mien_character_advance(character, 0);
    support_direct(character, words);
    for (gint64 time = 0; time < 2 * SECOND;) {
      time += g_rand_int_range(shuffle->rand, 1, SECOND);
      mien_character_advance(character, time);

      guint outside = count_pixels_outside(character, size);
      cr_expect_eq(outside, 0, "round %d, %d px, %s: %u pixels at %g s", round, size, words,
                   outside, (double)time / SECOND);
    }
  }
}

Test(wild_entries, stay_in_the_box_on_a_mark)
{
  expect_all_in_box(NULL, 1, ROUNDS);
}

#ifndef WITHOUT_LOWPOLY
Test(wild_entries, stay_in_the_box_on_a_low_poly_body)
{
  g_autoptr(MienPackage) package = NULL;

  assert_ok(package =
                mien_package_new_from_path(SOURCE_ROOT "/demos/lowpoly/humanoid.spec.py", &error));
  expect_all_in_box(package, 2, ROUNDS / 5);
}
#endif
