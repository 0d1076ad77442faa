/* When badges show, and the unread count. */
#include "character/settings.h"
#include "compose/canvas.h"
#include "face/look.h"
#include "face/shape-measure.h"
#include "support/probe.h"
#include "support/support.h"

#define PROGRESS "hud={\"kind\":\"progress\",\"value\":1}"

static MienImage *
render(const char *words, const char *more, int size)
{
  g_autoptr(MienCharacter) character = support_character(words);

  support_direct(character, more);
  return support_render(character, size);
}

/* Whether two additions to the same words give the same picture. */
static gboolean
look_alike(const char *words, const char *one, const char *other, int size)
{
  g_autoptr(MienImage) first = render(words, one, size);
  g_autoptr(MienImage) second = render(words, other, size);

  return support_images_match(first, second, 0);
}

Test(badges, auto_shows_one_only_where_acting_is_not_enough)
{
  static const struct {
    const char *words;
    int size;
    gboolean shows;
  } cases[] = {
    { "state=working", 24, FALSE },
    { "state=working", 96, FALSE },
    { "state=loading face=eyes acting=full", 96, FALSE },
    { "state=working acting=quiet", 96, TRUE },
    { "state=loading face=line", 96, TRUE },
    { "state=waiting_user", 32, TRUE },
    { "state=waiting_user", 33, FALSE },
    { "state=error", 16, TRUE },
    { "state=error", 48, FALSE },
    { "state=error series=pixel", 96, TRUE },
    { "state=error series=pixel grid=48", 96, FALSE },
    { "state=working series=kaomoji font=pinned", 96, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    const char *words = cases[i].words;

    cr_expect_eq(look_alike(words, "", "badge=always", cases[i].size), cases[i].shows, "%s", words);
    cr_expect_neq(look_alike(words, "", "badge=never", cases[i].size), cases[i].shows, "%s", words);
  }
}

/* It is the last thing drawn, and reaches lower than a badge or a face does. */
static gboolean
has_belt(const char *words)
{
  g_autoptr(MienCharacter) character = support_character(words);
  MienNodeRange scene = mien_scene_nodes(mien_character_scene(character, (MienView){ 100, 1, 0 }));
  MienNodeRange mark;
  MienNodeRange last;

  mien_node_range_next(&scene, &mark);
  while (mien_node_range_next(&mark, &last))
    ;
  return mien_node_range_bounds(last).bottom > 90;
}

Test(badges, belts_go_with_quiet_acting_on_any_face)
{
  cr_expect(has_belt("state=searching face=cute acting=quiet"));
  cr_expect(has_belt("state=searching face=line badge=always"));
  cr_expect_not(has_belt("state=searching face=line acting=full badge=always"));
}

Test(badges, text_has_a_sign_unless_told_never_and_ends_with_the_count)
{
  g_autoptr(MienCharacter) character = support_character("state=success");
  g_autofree char *signed_text = mien_character_to_text(character);

  support_direct(character, "badge=never count=120");

  g_autofree char *counted = mien_character_to_text(character);
  cr_expect(g_str_has_suffix(signed_text, ")/✓"), "%s", signed_text);
  cr_expect(g_str_has_suffix(counted, ")/ [99+]"), "%s", counted);
}

Test(badges, a_change_eases_in)
{
  static const char *const changes[] = { "badge=always", "count=3" };

  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autoptr(MienCharacter) character = support_character("state=paused");

    mien_character_advance(character, 0);

    g_autoptr(MienImage) before = support_render(character, 48);
    support_direct(character, changes[i]);

    g_autoptr(MienImage) at_once = support_render(character, 48);
    cr_expect(support_images_match(before, at_once, 1), "%s jumps", changes[i]);
    cr_expect_eq(mien_character_get_next_redraw(character), 0);
  }
}

static gboolean
ever_rests(const char *words)
{
  g_autoptr(MienCharacter) character = support_character(words);

  mien_character_set_breathing(character, FALSE);
  for (gint64 now = 0; now < 5 * SECOND; now += SECOND / 10) {
    mien_character_advance(character, now);
    if (mien_character_get_next_redraw(character) > now)
      return TRUE;
  }
  return FALSE;
}

Test(badges, only_one_that_shows_asks_for_frames)
{
  cr_expect_not(ever_rests("state=paused badge=always"));
  cr_expect(ever_rests("state=paused"));
  cr_expect(ever_rests("state=paused face=eyes badge=never"));
  cr_expect(ever_rests("count=3"));
}

Test(badges, a_body_with_a_free_corner_keeps_its_size)
{
  static const char *const shapes[] = { "shape=mochi", "shape=circle", "shape=drop",
                                        "shape=onigiri", "shape=cloud" };

  for (gsize i = 0; i < G_N_ELEMENTS(shapes); i++) {
    g_autoptr(MienLook) look = support_look(shapes[i]);

    cr_expect_eq(mien_shape_room(mien_look_shape(look), 13.5, 0).scale, 1, "%s", shapes[i]);
  }
}

static void
expect_inside_circle(MienCharacter *character, int size, const char *words)
{
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  MienView view;

  mien_canvas_set_circle(canvas, TRUE);
  assert_ok(mien_canvas_set_size(canvas, size, &error) && mien_canvas_view(canvas, &view, &error));

  g_autoptr(GArray) edges = probe_edges(mien_scene_nodes(mien_character_scene(character, view)));
  MienPoint middle = mien_point(view.size / 2, view.size / 2);
  double reach = 0;

  for (guint i = 0; i < edges->len; i++) {
    const MienEdge *edge = &g_array_index(edges, MienEdge, i);

    reach = fmax(reach, mien_point_distance(edge->to, middle) + edge->padding);
  }
  cr_expect_leq(reach, size / 2.0, "%s reaches %g at %d px", words, reach, size);
}

Test(badges, all_stay_inside_a_round_frame_and_so_does_the_count)
{
  static const char *const extras[] = { "badge=always count=1", "acting=quiet count=100",
                                        ("badge=always font=pinned " PROGRESS) };
  static const int sizes[] = { 24, 32, 100, 400 };
  g_auto(GStrv) states = support_list(MIEN_KIND_STATE);

  for (char **state = states; *state; state++) {
    for (gsize i = 0; i < G_N_ELEMENTS(extras); i++) {
      g_autofree char *words = g_strdup_printf("state=%s %s", *state, extras[i]);
      g_autoptr(MienCharacter) character = support_character(words);

      for (gsize j = 0; j < G_N_ELEMENTS(sizes); j++) {
        mien_character_advance(character, (gint64)j * SECOND / 3);
        expect_inside_circle(character, sizes[j], words);
      }
    }
  }
}

Test(counts, each_has_its_own_picture_as_far_as_there_is_room)
{
  for (int count = 0; count < 100; count++) {
    g_autofree char *one = g_strdup_printf("count=%d", count);
    g_autofree char *next = g_strdup_printf("count=%d", count + 1);

    cr_expect_not(look_alike("", one, next, 32), "%d", count);
    cr_expect_eq(look_alike("", one, next, 24), count >= 10, "%d", count);
    cr_expect_eq(look_alike("", one, next, 16), count >= 1, "%d", count);
  }
  cr_expect(look_alike("", "count=100", "count=4294967295", 128));
}

static gboolean
is_red(const guint8 *pixel)
{
  return pixel[0] > 200 && pixel[1] < 60 && pixel[3] == 255;
}

Test(counts, one_shows_on_every_series_and_changes_sides)
{
  static const char *const looks[] = { "badge=never", "series=pixel", "series=kaomoji font=pinned",
                                       "variant=sticker", PROGRESS };

  for (gsize i = 0; i < G_N_ELEMENTS(looks); i++) {
    g_autoptr(MienImage) right = render(looks[i], "count=1", 32);
    g_autoptr(MienImage) left = render(looks[i], "count=1 right-to-left=yes", 32);

    cr_expect(is_red(support_pixel(right, 30, 25)) && is_red(support_pixel(left, 1, 25)), "%s",
              looks[i]);
    cr_expect_geq(support_pixel(right, 26, 25)[1], 250, "%s has a blurred digit", looks[i]);
    cr_expect_leq(support_pixel(right, 18, 25)[3], 16, "%s has no gap", looks[i]);
  }
}

/* The edges of a mark's body and of its badge, which are in the group that the count cuts. */
static double
gap_to_badge(MienCharacter *character, int size)
{
  MienNodeRange scene = mien_scene_nodes(mien_character_scene(character, (MienView){ size, 1, 0 }));
  MienNodeRange cut;
  MienNodeRange mark;
  MienNodeRange badge;
  double gap = HUGE_VAL;

  mien_node_range_next(&scene, &cut);
  mien_node_range_next(&cut, &mark);
  for (MienNodeRange rest = mark; mien_node_range_next(&rest, &badge);)
    ;
  mark.end = badge.next - 1;

  g_autoptr(GArray) body = probe_edges(mark);
  g_autoptr(GArray) sign = probe_edges(badge);
  for (guint i = 0; i < body->len; i++) {
    const MienEdge *edge = &g_array_index(body, MienEdge, i);

    gap = fmin(gap, mien_edges_clearance(sign, edge->to, 1) - edge->padding);
  }
  return gap;
}

Test(counts, no_body_is_pushed_into_its_badge)
{
  g_auto(GStrv) shapes = support_list(MIEN_KIND_SHAPE);

  for (char **shape = shapes; *shape; shape++) {
    g_autofree char *words = g_strdup_printf("shape=%s face=eyes state=error count=3", *shape);
    g_autoptr(MienCharacter) character = support_character(words);

    for (int size = 24; size <= 48; size += 8)
      cr_expect_gt(gap_to_badge(character, size), 0, "%s at %d px", *shape, size);
  }
}

Test(counts, a_popping_one_stays_in_the_box)
{
  g_autoptr(MienCharacter) character = support_character("");

  for (int frame = 0; frame < 90; frame++) {
    mien_character_advance(character, frame * SECOND / 60);
    mien_character_set_count(character, frame < 30 ? 9 : frame < 60 ? 100 : 0);

    const MienScene *scene = mien_character_scene(character, (MienView){ 32, 1, 0 });
    g_autoptr(GArray) edges = probe_edges(mien_scene_nodes(scene));
    MienBox box = mien_edges_bounds(edges);
    cr_assert(box.right < 32.01 && box.bottom < 32.01, "frame %d", frame);
  }
}

Test(counts, a_bad_one_is_an_error_and_leaves_the_last)
{
  static const char *const bad[] = { "-1", "1.5", "many", "", "1e10", "nan" };
  g_autoptr(MienCharacter) character = support_character("count=3");

  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
    assert_fails(mien_character_set_by_text(character, MIEN_SETTING_UNREAD, bad[i], &error),
                 MIEN_ERROR_INVALID_VALUE, "count must be a whole number");
  cr_assert_eq(mien_character_get_count(character), 3);
  assert_ok(mien_character_set_by_text(character, MIEN_SETTING_UNREAD, NULL, &error));
  cr_assert_eq(mien_character_get_count(character), 0);
}

Test(counts, only_equal_ones_share_a_picture_on_a_stage)
{
  static const char *const words[] = { "count=1", "count=1", "count=2" };
  g_autoptr(MienStage) stage = mien_stage_new();
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_object_unref);

  for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
    g_autoptr(MienCharacter) character = support_character(words[i]);

    g_ptr_array_add(sources, mien_source_new(character));
    mien_source_set_stage(sources->pdata[i], stage);
    mien_source_draw(sources->pdata[i], 32, 1);
  }
  cr_assert_eq(mien_stage_count_appearances(stage), 2);
}
