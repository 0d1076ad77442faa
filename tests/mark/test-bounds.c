/* Features stay on the body, effects stay off it, and everything stays in the box. */
#include <string.h>

#include "support/probe.h"
#include "support/shuffle.h"
#include "support/support.h"

static const int SIZES[] = { 16, 24, 32, 48, 128 };

static int
shuffle_size(Shuffle *shuffle)
{
  return SIZES[g_rand_int_range(shuffle->rand, 0, G_N_ELEMENTS(SIZES))];
}

/* Counts the pixels that a face changes where the bare body is not solid. */
static int
count_strays(MienImage *bare, MienImage *faced)
{
  int strays = 0;

  for (int y = 0; y < mien_image_get_height(bare); y++) {
    for (int x = 0; x < mien_image_get_width(bare); x++) {
      const guint8 *under = support_pixel(bare, x, y);

      strays += under[3] < 250 && memcmp(under, support_pixel(faced, x, y), 4) != 0;
    }
  }
  return strays;
}

static MienImage *
render_sharply(MienCharacter *character, int size)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_autoptr(MienPicture) picture = NULL;

  /* A small drawing is enlarged, so that a feature near the edge shares no pixel with it. */
  assert_ok(mien_canvas_set_size(canvas, size, &error));
  assert_ok(mien_canvas_set_scale(canvas, 128.0 / size, &error));
  assert_ok(picture = mien_character_snapshot(character, canvas, &error));
  return mien_picture_render(picture, NULL);
}

static void
assert_faces_stay_on(MienCharacter *character, int size)
{
  static const char *const faces[] = { "face=cute face-color=red", "face=eyes", "face=line" };

  support_direct(character, "face=eyes face-color=transparent");

  g_autoptr(MienImage) bare = render_sharply(character, size);
  for (gsize i = 0; i < G_N_ELEMENTS(faces); i++) {
    support_direct(character, faces[i]);

    g_autoptr(MienImage) faced = render_sharply(character, size);
    const char *shape = mien_look_get_shape(mien_character_get_look(character));
    cr_assert_not(support_images_match(bare, faced, 0), "%s has no %s", shape, faces[i]);
    cr_assert_eq(count_strays(bare, faced), 0, "%s strays off %s at %d px", faces[i], shape, size);
  }
}

Test(bounds, features_stay_inside_every_silhouette)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(1);

  for (char **shape = shuffle->names[MIEN_KIND_SHAPE]; *shape; shape++) {
    for (int round = 0; round < 12; round++) {
      g_autofree char *words = g_strdup_printf("shape=%s line-weight=1.25 eyes=%s", *shape,
                                               shuffle_name(shuffle, MIEN_KIND_EYES));
      g_autoptr(MienCharacter) character = support_character(words);
      MienMouth mouth = shuffle_mouth(shuffle);

      assert_ok(mien_character_set_mouth(character, round % 3 == 0 ? &mouth : NULL, &error));
      shuffle_pose(shuffle, character);
      assert_faces_stay_on(character, shuffle_size(shuffle));
    }
  }
}

static void
assert_in_box(MienCharacter *character, int size)
{
  g_autoptr(GArray) edges =
      probe_edges(mien_scene_nodes(mien_character_scene(character, (MienView){ size, 1, 0 })));
  MienBox box = mien_edges_bounds(edges);
  double slack = size * 0.001;

  cr_assert_gt(edges->len, 0);
  cr_assert(box.left >= -slack && box.top >= -slack && box.right <= size + slack &&
                box.bottom <= size + slack,
            "%s, %s spans %g %g %g %g of %d px",
            mien_look_get_shape(mien_character_get_look(character)),
            mien_character_get_state(character), box.left, box.top, box.right, box.bottom, size);
}

Test(bounds, no_pose_of_any_shape_or_face_leaves_the_box)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(2);

  for (char **shape = shuffle->names[MIEN_KIND_SHAPE]; *shape; shape++) {
    for (int round = 0; round < 24; round++) {
      const char *state = shuffle_name(shuffle, MIEN_KIND_STATE);
      g_autofree char *words = g_strdup_printf("shape=%s face=%s state=%s variant=%s accessory=%s",
                                               *shape, shuffle->names[MIEN_KIND_FACE][round % 3],
                                               state, shuffle_name(shuffle, MIEN_KIND_VARIANT),
                                               shuffle_name(shuffle, MIEN_KIND_ACCESSORY));
      g_autoptr(MienCharacter) character = support_character(words);

      if (round % 2)
        shuffle_pose(shuffle, character);
      mien_character_advance(character, 0);
      mien_character_advance(character, g_rand_int_range(shuffle->rand, 0, 3 * SECOND));
      assert_in_box(character, shuffle_size(shuffle));
    }
  }
}

Test(bounds, no_transition_leaves_the_box)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(3);
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  gint64 now = 0;

  for (int round = 0; round < 3000; round++) {
    mien_character_advance(character, now += g_rand_int_range(shuffle->rand, 0, SECOND / 8));
    assert_in_box(character, shuffle_size(shuffle));
    shuffle_change(shuffle, character);
  }
}

/* A mark's one group ends with the group of its effect. */
static double
gap_to_effect(MienCharacter *character, int size)
{
  MienNodeRange scene = mien_scene_nodes(mien_character_scene(character, (MienView){ size, 1, 0 }));
  MienNodeRange body;
  MienNodeRange effect;
  double gap = HUGE_VAL;

  mien_node_range_next(&scene, &body);
  for (MienNodeRange rest = body; mien_node_range_next(&rest, &effect);)
    ;
  body.end = effect.next - 1;

  g_autoptr(GArray) body_edges = probe_edges(body);
  g_autoptr(GArray) effect_edges = probe_edges(effect);
  cr_assert(body_edges->len > 0 && effect_edges->len > 0);
  for (guint i = 0; i < effect_edges->len; i++) {
    const MienEdge *edge = &g_array_index(effect_edges, MienEdge, i);

    gap = fmin(gap, mien_edges_clearance(body_edges, edge->to, 1) - edge->padding);
  }
  return gap;
}

Test(bounds, effects_keep_clear_of_ears_leaves_and_hair)
{
  g_autoptr(Shuffle) shuffle = shuffle_new(4);

  for (char **shape = shuffle->names[MIEN_KIND_SHAPE]; *shape; shape++) {
    /* The first state is idle, which has no effect. */
    for (char **state = shuffle->names[MIEN_KIND_STATE] + 1; *state; state++) {
      g_autofree char *words = g_strdup_printf("shape=%s state=%s badge=always", *shape, *state);
      g_autoptr(MienCharacter) character = support_character(words);
      const gint64 times[] = { 0, SECOND * 32 / 100,
                               g_rand_int_range(shuffle->rand, SECOND / 2, 9 * SECOND) };

      mien_character_end_state_after(character, MIEN_NEVER);
      for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        mien_character_advance(character, times[i]);
        cr_expect_gt(gap_to_effect(character, shuffle_size(shuffle)), 0, "%s touches at %g s",
                     words, (double)times[i] / SECOND);
      }
    }
  }
}
