#include <string.h>

#include "bodies/lowpoly/face-decal.h"
#include "bodies/lowpoly/skinned-mesh.h"
#include "bodies/lowpoly/worn-art.h"
#include "formats/cairo-sink.h"
#include "package/package.h"
#include "support/allocations.h"
#include "support/probe.h"
#include "support/support.h"

static const char *const SPECS[] = { "humanoid", "quadruped", "serpent", "spider" };
static const char *const STATES[] = { "idle",         "listening", "thinking", "working",
                                      "waiting_user", "speaking",  "success",  "error" };

#define BLOCK "'base': 'hexagon(6)', 'base_radius': 0.1, 'steps': [{'extrude': 0.2}]"

static MienPackage *
load_demo(const char *name)
{
  g_autofree char *path = g_strdup_printf(SOURCE_ROOT "/demos/lowpoly/%s.spec.py", name);
  MienPackage *package = NULL;

  assert_ok(package = mien_package_new_from_path(path, &error));
  return package;
}

static MienPackage *
load_text(const char *bones, const char *parts)
{
  g_autoptr(SupportFolder) folder = support_folder_new();
  g_autofree char *path = g_build_filename(folder, "test.spec.py", NULL);
  g_autofree char *text = g_strdup_printf("SPEC = {'skeleton': [%s], 'parts': {%s}}", bones, parts);
  MienPackage *package = NULL;

  assert_ok(g_file_set_contents(path, text, -1, &error));
  assert_ok(package = mien_package_new_from_path(path, &error));
  return package;
}

/* It takes the package. */
static MienCharacter *
embody(MienPackage *package, const char *words)
{
  MienCharacter *character = mien_character_new(NULL);

  assert_ok(mien_character_set_package(character, package, &error));
  mien_package_unref(package);
  mien_character_set_framing(character, MIEN_FRAMING_WHOLE);
  support_direct(character, words);
  mien_character_settle(character);
  return character;
}

static guint32 *
draw(MienCharacter *character, int side)
{
  guint32 *words = g_new(guint32, (gsize)side * (gsize)side);

  mien_character_draw_pixels(character, words, side, (gsize)side * sizeof *words, 1);
  return words;
}

static guint
count_pixels(MienCharacter *character, int side, guint32 color)
{
  g_autofree guint32 *words = draw(character, side);
  guint count = 0;

  for (int i = 0; i < side * side; i++)
    count += words[i] == color;
  return count;
}

static guint32 *
draw_with_cairo(const MienScene *scene, int side)
{
  guint32 *words = g_new0(guint32, (gsize)side * (gsize)side);
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create_for_data(
      (guchar *)words, CAIRO_FORMAT_ARGB32, side, side, side * 4);
  g_autoptr(cairo_t) cr = cairo_create(surface);

  cairo_scale(cr, side / mien_scene_width(scene), side / mien_scene_width(scene));
  mien_cairo_draw_scene(cr, scene, 0, 0);
  return words;
}

/* Of one channel, in the four by four pixels of a finer picture that stand for one. */
static double
mean_of(const guint32 *fine, int side, int pixel, int shift)
{
  double sum = 0;

  for (int i = 0; i < 16; i++)
    sum +=
        fine[(4 * (pixel / side) + i / 4) * 4 * side + 4 * (pixel % side) + i % 4] >> shift & 0xff;
  return sum / 16;
}

/* A seam is as wide as a pixel at any size, so a finer picture has less of it. */
static void
check_for_seams(const guint32 *words, const guint32 *fine, int side, guint alpha, double tolerance)
{
  guint inside = 0;
  double worst_alpha = 0;
  double worst_color = 0;

  for (int i = 0; i < side * side; i++) {
    if (mean_of(fine, side, i, 24) < alpha - 0.01)
      continue;
    inside++;
    worst_alpha = fmax(worst_alpha, fabs((double)(words[i] >> 24) - alpha));
    for (int shift = 0; shift < 24; shift += 8)
      worst_color =
          fmax(worst_color, fabs((words[i] >> shift & 0xff) - mean_of(fine, side, i, shift)));
  }
  cr_assert_gt(inside, (guint)(side * side / 8));
  cr_assert_leq(worst_alpha, tolerance, "an alpha is off by %g", worst_alpha);
  cr_assert_leq(worst_color, tolerance, "a color is off by %g", worst_color);
}

Test(facets, leave_no_seams_in_an_opaque_or_a_translucent_color)
{
  const int side = 160;

  for (gsize i = 0; i < G_N_ELEMENTS(SPECS); i++) {
    g_autoptr(MienCharacter) character = embody(
        load_demo(SPECS[i]), i % 2 ? "color=#3070f0 pose=160,0,0" : "color=#3070f080 pose=160,0,0");
    g_autofree guint32 *words = draw(character, side);
    const MienScene *scene = mien_character_scene(character, (MienView){ side, 1, 0 });
    g_autofree guint32 *by_cairo = draw_with_cairo(scene, side);
    g_autofree guint32 *fine = draw_with_cairo(scene, 4 * side);

    check_for_seams(words, fine, side, i % 2 ? 0xff : 0x80, 8);
    check_for_seams(by_cairo, fine, side, i % 2 ? 0xff : 0x80, 12);
  }
}

/* Of the silhouette, which is the first thing drawn. */
static MienBox
figure_bounds(MienCharacter *character, double size)
{
  const MienScene *scene = mien_character_scene(character, (MienView){ size, 1, 0 });
  g_autoptr(GPtrArray) nodes = probe_nodes(mien_scene_nodes(scene));

  return probe_bounds(scene, nodes->pdata[0]);
}

static gboolean
is_within(MienBox box, double from, double to)
{
  return box.left >= from && box.top >= from && box.right <= to && box.bottom <= to;
}

Test(facets, the_whole_never_touches_its_box_and_a_portrait_is_cut_to_it)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(3);

  for (gsize i = 0; i < G_N_ELEMENTS(SPECS); i++) {
    g_autoptr(MienCharacter) character = embody(load_demo(SPECS[i]), "");

    for (int step = 0; step < 200; step++) {
      double turn = g_rand_double_range(rand, -360, 360);
      double roll = g_rand_double_range(rand, -180, 180);

      if (step % 10 == 0) {
        mien_character_set_state(character, STATES[step / 10 % 8], NULL);
        mien_character_set_pose(character, turn, turn / 10, roll, NULL);
        mien_character_play_gesture(character, step % 20 ? "wave" : "celebrate", 0, NULL);
      }
      mien_character_advance(character, step * SECOND / 10);
      mien_character_set_framing(character, MIEN_FRAMING_WHOLE);
      cr_assert(is_within(figure_bounds(character, 100), 0.4, 99.6), "%s, step %d", SPECS[i], step);
      mien_character_set_framing(character, MIEN_FRAMING_PORTRAIT);
      cr_assert(is_within(figure_bounds(character, 100), -0.001, 100.001));
    }
  }
}

Test(facets, eight_states_differ_at_32_px)
{
  for (gsize i = 0; i < G_N_ELEMENTS(SPECS); i++) {
    g_autoptr(MienCharacter) character = embody(load_demo(SPECS[i]), "");
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)mien_image_unref);

    mien_character_set_framing(character, MIEN_FRAMING_AUTO);
    for (guint state = 0; state < G_N_ELEMENTS(STATES); state++) {
      mien_character_set_state(character, STATES[state], NULL);
      mien_character_settle(character);
      g_ptr_array_add(images, support_render(character, 32));
      for (guint other = 0; other < state; other++)
        cr_assert_not(support_images_match(images->pdata[state], images->pdata[other], 100));
    }
  }
}

Test(facets, the_face_turns_away_with_the_head)
{
  static const char *const faces[] = { "face=cute", "face=eyes", "face=line" };

  for (gsize i = 0; i < G_N_ELEMENTS(SPECS); i++) {
    g_autoptr(MienCharacter) character =
        embody(load_demo(SPECS[i]), "color=blue face-color=#00ff00");

    support_direct(character, faces[i % 3]);
    mien_character_settle(character);
    cr_assert_gt(count_pixels(character, 200, 0xff00ff00), 40, "%s", SPECS[i]);
    support_direct(character, "pose=180,0,0");
    mien_character_settle(character);
    cr_assert_eq(count_pixels(character, 200, 0xff00ff00), 0);
  }
}

Test(facets, what_is_in_front_hides_the_face)
{
  const char *bones = "{'bone': 'root', 'head': [0, 0, 0], 'tail': [0, 0, 1]},"
                      "{'bone': 'head', 'head': [0, 0, 1], 'tail': [0, 0, 2], 'parent': 'root'},"
                      "{'bone': 'fan', 'head': [0.06, 0.3, 1], 'tail': [0.06, 0.3, 2]}";
  const char *look = "color=blue face=eyes face-color=#00ff00 pose=-16,0,0";
  g_autoptr(MienCharacter) bare =
      embody(load_text(bones, "'head': {'bone': 'head', " BLOCK "}"), look);
  g_autoptr(MienCharacter) shy = embody(
      load_text(bones, "'head': {'bone': 'head', " BLOCK "}, 'fan': {'bone': 'fan', " BLOCK "}"),
      look);

  mien_character_set_framing(bare, MIEN_FRAMING_PORTRAIT);
  mien_character_set_framing(shy, MIEN_FRAMING_PORTRAIT);

  double both_eyes = count_pixels(bare, 200, 0xff00ff00);
  double shown = count_pixels(shy, 200, 0xff00ff00);
  cr_assert(shown > 0 && shown < 0.7 * both_eyes, "%g of %g", shown, both_eyes);
}

#define TRUNK                                                                                      \
  "{'bone': 'a', 'head': [0, 0, 0], 'tail': [0, 0, 1]},"                                           \
  "{'bone': 'b', 'head': [0, 0, 1], 'tail': [0, 0, 1.2], 'parent': 'a'},"
#define TRUNK_PARTS                                                                                \
  "'a': {'bone': 'a', 'base': 'square(4)', 'base_radius': 0.05, 'steps': [{'extrude': 1}]},"       \
  "'b': {'bone': 'b', " BLOCK "},"

Test(facets, wave_raises_the_arm_on_the_left_of_the_page_whatever_its_name)
{
  static const char *const names[] = { "arm_L", "arm_R", "c" };

  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *bones = g_strdup_printf(
        TRUNK "{'bone': '%s', 'head': [0.1, 0, 0.95], 'tail': [0.2, 0, 0.4], 'parent': 'a'}",
        names[i]);
    g_autofree char *parts =
        g_strdup_printf(TRUNK_PARTS "'limb': {'bone': '%s', 'base': 'square(4)', 'base_radius': "
                                    "0.03, 'steps': [{'extrude': 0.6}]}",
                        names[i]);
    g_autoptr(MienCharacter) character = embody(load_text(bones, parts), "");
    MienBox rest = figure_bounds(character, 100);

    mien_character_advance(character, 0);
    mien_character_play_gesture(character, "wave", 0, NULL);
    mien_character_advance(character, SECOND * 64 / 100);

    MienBox raised = figure_bounds(character, 100);
    cr_assert(raised.left < rest.left - 5 && raised.right < rest.right + 5, "%s", names[i]);
    mien_character_advance(character, SECOND * 82 / 100);
    cr_assert_gt(figure_bounds(character, 100).left, raised.left + 5);
  }
}

Test(facets, finds_a_head_and_limbs_in_each_of_our_specs)
{
  for (gsize i = 0; i < G_N_ELEMENTS(SPECS); i++) {
    g_autoptr(MienPackage) package = load_demo(SPECS[i]);
    g_autoptr(MienRenderMesh) mesh = mien_render_mesh_new(package->asset->data);
    MienAnatomy *anatomy = mien_anatomy_new(mesh);
    const MienBone *bones =
        &g_array_index(((MienSkinnedMesh *)package->asset->data)->bones, MienBone, 0);

    cr_assert_str_eq(bones[anatomy->head].name,
                     g_str_equal(SPECS[i], "spider") ? "cephalothorax" : "head");
    for (int side = 0; side < 2; side++) {
      int upper = anatomy->arms[side].upper;

      if (g_str_equal(SPECS[i], "serpent"))
        cr_assert(upper < 0 && anatomy->tail_count > 0);
      else
        cr_assert(upper >= 0 &&
                  (strstr(bones[upper].name, "arm") || strstr(bones[upper].name, "front")));
    }
    mien_anatomy_free(anatomy);
  }
}

static guint32 *
play_at(gint64 frames_a_second)
{
  g_autoptr(MienCharacter) character = embody(load_demo("quadruped"), "");

  mien_character_advance(character, 0);
  support_direct(character, "state=speaking color=red");
  mien_character_play_gesture(character, "wave", 0, NULL);
  for (gint64 frame = 1; frame < frames_a_second; frame++) {
    mien_character_advance(character, frame * SECOND / frames_a_second);
    g_free(draw(character, 64));
  }
  mien_character_advance(character, SECOND);
  return draw(character, 64);
}

Test(facets, a_frame_does_not_depend_on_the_frame_rate)
{
  g_autofree guint32 *slow = play_at(1);
  g_autofree guint32 *fast = play_at(90);

  cr_assert_arr_eq(slow, fast, sizeof *slow * 64 * 64);
}

Test(facets, a_steady_frame_allocates_nothing)
{
  g_autoptr(MienCharacter) character = embody(
      load_demo("spider"),
      "state=working accessory=beanie coat=spots hud={\"kind\":\"sync\",\"state\":\"syncing\"}");
  g_autofree guint32 *words = draw(character, 64);
  gsize before = 0;

  if (!allocations_are_counted())
    cr_skip_test("the allocator is a sanitizer's");
  for (int frame = 0; frame < 400; frame++) {
    before = frame == 300 ? allocations_count() : before;
    mien_character_advance(character, frame * SECOND / 30);
    mien_character_draw_pixels(character, words, 64, 64 * sizeof *words, 1);
  }
  cr_assert_eq(allocations_count(), before);
}

Test(facets, a_stage_does_not_give_it_the_picture_of_a_mark)
{
  g_autoptr(MienStage) stage = mien_stage_new();
  g_autoptr(MienCharacter) character = embody(load_demo("spider"), "");
  g_autoptr(MienSource) source = mien_source_new(character);

  mien_source_set_stage(source, stage);
  mien_source_draw(source, 48, 1);
  cr_assert_eq(mien_stage_count_appearances(stage), 0);
  assert_ok(mien_character_set_package(character, NULL, &error));
  mien_character_settle(character);
  mien_source_draw(source, 48, 1);
  cr_assert_eq(mien_stage_count_appearances(stage), 1);
}

Test(facets, a_portrait_fills_a_round_frame_and_no_more)
{
  g_autoptr(MienCharacter) character = embody(load_demo("humanoid"), "");

  mien_character_set_framing(character, MIEN_FRAMING_PORTRAIT);

  const MienScene *scene = mien_character_scene(character, (MienView){ 100, 1, 50 });
  g_autofree guint32 *words = draw_with_cairo(scene, 100);
  double farthest = 0;
  for (int y = 0; y < 100; y++) {
    for (int x = 0; x < 100; x++)
      farthest = fmax(farthest, words[y * 100 + x] ? mien_length(x - 49.5, y - 49.5) : 0);
  }
  cr_assert(farthest > 49 && farthest < 51, "it reaches %g", farthest);
}

/* Skulls that are hard to fit: a ridge down the front, a funnel, and one with a muzzle. Each is
 * clear of its trunk, and leans on a neck bone that has no part. */
static MienPackage *
load_awkward(gsize index)
{
  static const char *const heads[] = {
    "'head': {'bone': 'head', " BLOCK "}",
    "'head': {'bone': 'head', 'base': 'octagon(8)', 'base_radius': 0.03,"
    "         'steps': [{'extrude': 0.2, 'scale': 5}]}",
    "'head': {'bone': 'head', " BLOCK "},"
    "'muzzle': {'bone': 'head', 'base': 'hexagon(6)', 'base_radius': 0.04, 'offset': [0, 0, 0.07],"
    "           'rotation': [-90, 0, 0], 'steps': [{'extrude': 0.14}]}",
  };
  g_autofree char *parts =
      g_strconcat("'trunk': {'bone': 'trunk', 'base': 'octagon(8)', 'base_radius': 0.12,"
                  "          'steps': [{'extrude': 0.9}]},",
                  heads[index], NULL);

  return load_text("{'bone': 'trunk', 'head': [0, 0, 0], 'tail': [0, 0, 0.9]},"
                   "{'bone': 'neck', 'head': [0, 0, 0.9], 'tail': [0, 0, 1], 'parent': 'trunk'},"
                   "{'bone': 'head', 'head': [0, 0, 1], 'tail': [0, 0, 1.2], 'parent': 'neck'}",
                   parts);
}

#define FIGURE_COUNT (G_N_ELEMENTS(SPECS) + 3)

static MienPackage *
load_figure(gsize index)
{
  return index < G_N_ELEMENTS(SPECS) ? load_demo(SPECS[index])
                                     : load_awkward(index - G_N_ELEMENTS(SPECS));
}

Test(facets, the_face_lies_just_under_the_surface_of_the_head)
{
  /* In eye radii: the corners of the eyes, the cheeks and the mouth. */
  static const double spots[][2] = {
    { -2.5, 0.3 }, { 2.5, 0.3 }, { -2.8, -1.3 }, { 2.8, -1.3 }, { 0, -1.2 },
  };

  for (gsize i = 0; i < FIGURE_COUNT; i++) {
    g_autoptr(MienPackage) package = load_figure(i);
    g_autoptr(MienRenderMesh) mesh = mien_render_mesh_new(package->asset->data);
    MienAnatomy *anatomy = mien_anatomy_new(mesh);
    MienFaceDecal decal = mien_face_decal_new(mesh, anatomy);
    double unit = decal.eye_radius;

    for (gsize j = 0; j < G_N_ELEMENTS(spots); j++) {
      double x = spots[j][0];
      double y = spots[j][1];
      MienRayHit hit =
          mien_render_mesh_raycast(mesh, -1, decal.centre.x + x * unit, decal.centre.y + y * unit);
      double depth =
          (hit.z - decal.centre.z) / unit + decal.bend * (x * x + y * y) + decal.slope * y;

      cr_expect_gt(depth, -0.06, "figure %zu, spot %zu: %g", i, j, depth);
      cr_expect(depth < 0.6 || i >= G_N_ELEMENTS(SPECS), "figure %zu, spot %zu: %g", i, j, depth);
    }
    mien_face_decal_clear(&decal);
    mien_anatomy_free(anatomy);
  }
}

static int
count_opaque(const guint32 *row, int side)
{
  int count = 0;

  for (int x = 0; x < side; x++)
    count += row[x] >> 24 > 0x80;
  return count;
}

Test(facets, a_portrait_has_a_body_from_the_head_to_its_bottom_edge)
{
  static const int sides[] = { 24, 48, 128 };

  for (gsize i = 0; i < FIGURE_COUNT * G_N_ELEMENTS(STATES); i++) {
    g_autoptr(MienCharacter) character = embody(load_figure(i % FIGURE_COUNT), "");

    mien_character_set_framing(character, MIEN_FRAMING_PORTRAIT);
    mien_character_set_state(character, STATES[i / FIGURE_COUNT], NULL);
    mien_character_settle(character);
    for (gsize j = 0; j < 2 * G_N_ELEMENTS(sides); j++) {
      int side = sides[j / 2];
      gboolean is_round = j % 2 == 1;
      MienView view = { side, 1, is_round ? side / 2.0 : 0 };
      g_autofree guint32 *words = draw_with_cairo(mien_character_scene(character, view), side);

      /* A disc's last rows are too short to be sure of meeting a leg. */
      for (int y = side / 2; y < (is_round ? side * 15 / 16 : side); y++)
        cr_assert_geq(count_opaque(words + (gsize)y * (gsize)side, side), side / 12,
                      "figure %zu, %s, row %d of %d", i % FIGURE_COUNT, STATES[i / FIGURE_COUNT], y,
                      side);
    }
  }
}

/* A box round the pixels that differ between two characters. */
static MienBox
find_difference(MienCharacter *one, MienCharacter *other, int side)
{
  g_autofree guint32 *first = draw(one, side);
  g_autofree guint32 *second = draw(other, side);
  MienBox box = MIEN_BOX_EMPTY;

  for (int y = 0; y < side; y++) {
    for (int x = 0; x < side; x++) {
      if (first[y * side + x] != second[y * side + x])
        mien_box_add(&box, mien_point(x, y), 0);
    }
  }
  return box;
}

Test(facets, a_coat_shows_and_keeps_to_the_body)
{
  for (gsize i = 0; i < FIGURE_COUNT; i++) {
    g_autoptr(MienCharacter) bare = embody(load_figure(i), "pose=25,0,0");
    g_autoptr(MienCharacter) coated = embody(load_figure(i), "pose=25,0,0 coat=icing");
    g_autofree guint32 *before = draw(bare, 200);
    g_autofree guint32 *after = draw(coated, 200);
    MienBox coat = find_difference(bare, coated, 200);

    cr_assert_gt(coat.right, coat.left + 10, "figure %zu", i);
    for (int pixel = 0; pixel < 200 * 200; pixel++)
      cr_assert(before[pixel] != 0 || after[pixel] >> 24 < 0x10, "figure %zu", i);
  }
}

/* A hat that sat too high would leave a gap, and one too low would cover the eyes. */
Test(facets, a_hat_sits_on_the_head_at_every_turn)
{
  static const char *const poses[] = { "pose=0,0,0", "pose=40,25,0", "pose=-90,0,0",
                                       "pose=180,-20,0" };

  for (gsize i = 0; i < FIGURE_COUNT * G_N_ELEMENTS(poses); i++) {
    g_autoptr(MienCharacter) character =
        embody(load_figure(i % FIGURE_COUNT), "face=eyes face-color=#00ff00 accessory=beanie");

    support_direct(character, poses[i / FIGURE_COUNT]);
    mien_character_set_framing(character, MIEN_FRAMING_PORTRAIT);
    mien_character_settle(character);

    g_autofree guint32 *words = draw(character, 100);
    int top = 0;
    while (count_opaque(words + (gsize)top * 100, 100) < 12)
      top++;
    for (int y = top; y < top + 40; y++)
      cr_assert_geq(count_opaque(words + (gsize)y * 100, 100), 6, "case %zu, row %d", i, y);
    cr_assert(i >= FIGURE_COUNT || count_pixels(character, 100, 0xff00ff00) > 60, "case %zu", i);
  }
}

Test(facets, a_hop_in_a_hat_stays_in_the_view)
{
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(SPECS); i++) {
    g_autoptr(MienCharacter) character =
        embody(load_demo(SPECS[i / 2]), "accessory=beanie badge=never");

    mien_character_set_framing(character, i % 2 ? MIEN_FRAMING_PORTRAIT : MIEN_FRAMING_WHOLE);
    mien_character_advance(character, 0);
    mien_character_set_state(character, "success", NULL);
    for (int frame = 1; frame < 30; frame++) {
      mien_character_advance(character, frame * SECOND / 30);

      g_autofree guint32 *words = draw(character, 200);
      cr_assert_eq(count_opaque(words, 200), 0, "case %zu, frame %d", i, frame);
    }
  }
}

Test(facets, full_acting_raises_the_arms_and_quiet_acting_does_not)
{
  const char *bones =
      TRUNK "{'bone': 'arm_L', 'head': [-0.1, 0, 0.95], 'tail': [-0.2, 0, 0.4], 'parent': 'a'},"
            "{'bone': 'arm_R', 'mirror': 'arm_L'}";
  const char *parts =
      TRUNK_PARTS "'arm_L': {'bone': 'arm_L', 'base': 'square(4)', 'base_radius': 0.03,"
                  "          'steps': [{'extrude': 0.6}]}, 'arm_R': {'mirror': 'arm_L'}";
  g_autoptr(MienCharacter) full =
      embody(load_text(bones, parts), "state=success acting=full badge=never");
  g_autoptr(MienCharacter) quiet =
      embody(load_text(bones, parts), "state=success acting=quiet badge=never");

  cr_assert_lt(figure_bounds(full, 100).top, figure_bounds(quiet, 100).top - 3);
}

Test(facets, a_prop_comes_with_full_acting)
{
  g_autoptr(MienCharacter) full = embody(load_demo("serpent"), "state=working acting=full");
  g_autoptr(MienCharacter) quiet = embody(load_demo("serpent"), "state=working acting=quiet");
  MienBox laptop = find_difference(full, quiet, 100);

  cr_assert(laptop.bottom > 85 && laptop.right > laptop.left + 20);
}

Test(facets, a_held_prop_needs_an_arm_and_nothing_on_the_ground)
{
  const MienArt held = { .anchors = 1U << MIEN_ANCHOR_LEFT_HAND };
  const MienArt planted = { .anchors = held.anchors | 1U << MIEN_ANCHOR_GROUND };

  for (gsize i = 0; i < G_N_ELEMENTS(SPECS); i++) {
    g_autoptr(MienPackage) package = load_demo(SPECS[i]);
    g_autoptr(MienRenderMesh) mesh = mien_render_mesh_new(package->asset->data);
    MienAnatomy *anatomy = mien_anatomy_new(mesh);

    cr_assert_eq(mien_worn_art_can_show(anatomy, &held), !g_str_equal(SPECS[i], "serpent"));
    cr_assert_not(mien_worn_art_can_show(anatomy, &planted));
    mien_anatomy_free(anatomy);
  }
}

static guint
count_drawn(MienPackage *package)
{
  g_autoptr(MienCharacter) character = embody(package, "pose=30,10,5");
  g_autofree char *text = mien_character_to_text(character);

  cr_assert_not_null(text);
  return 64 * 64 - count_pixels(character, 64, 0);
}

Test(facets, flat_and_collapsed_parts_are_safe)
{
  static const char *const steps[] = {
    "{'extrude': 0}, {'extrude': 0, 'scale': 0}",
    "{'extrude': 1, 'scale': [0, 1]}, {'extrude': 1}",
    "{'extrude': 1, 'scale': 0}, {'extrude': 1}, {'extrude': -3}",
    "{'extrude': 1, 'scale': -1}",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
    g_autofree char *parts = g_strdup_printf(
        "'a': {'bone': 'a', 'base': 'square(4)', 'base_radius': 1, 'steps': [%s]}", steps[i]);

    cr_assert_gt(count_drawn(load_text(TRUNK, parts)), 0, "%s", steps[i]);
  }
}

/* Each is turned a little further about one point, so that it runs through all the others. */
static MienPackage *
load_tangle(int instances, int sides, int steps)
{
  g_autoptr(GString) parts = g_string_new(NULL);

  g_string_printf(parts, "'a': {'bone': 'a', 'base': 'round(%d)', 'base_radius': 0.5, 'steps': [",
                  sides);
  for (int i = 0; i < steps; i++)
    g_string_append(parts, "{'extrude': 0.02},");
  g_string_append(parts, "], 'instances': [");
  for (int i = 0; i < instances; i++)
    g_string_append_printf(parts, "{'rotation': [%d, %d, %d]},", i * 37 % 360, i * 11 % 360,
                           i % 360);
  g_string_append(parts, "]}");
  return load_text(TRUNK, parts->str);
}

Test(facets, a_tangle_is_drawn_and_a_large_spec_is_simplified)
{
  MienPackage *large = load_tangle(8, 64, 50);
  g_autoptr(MienRenderMesh) mesh = mien_render_mesh_new(large->asset->data);

  cr_assert_gt(((MienSkinnedMesh *)large->asset->data)->triangles->len, 5 * MIEN_MOST_FACETS);
  cr_assert(mesh->facet_count <= MIEN_MOST_FACETS && mesh->facet_count > MIEN_MOST_FACETS / 4);
  cr_assert_gt(count_drawn(large), 500);
  cr_assert_gt(count_drawn(load_tangle(2000, 8, 1)), 500);
}
