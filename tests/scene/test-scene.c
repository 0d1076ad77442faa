#include "scene/node.h"
#include "support/support.h"

static const MienPaint RED = { .start_color = 0xff0000ff, .end_color = 0xff0000ff };

static MienPathView
square(MienScene *scene, double side)
{
  MienPath *path = mien_scene_scratch(scene);

  mien_path_add_box(path, (MienBox){ 0, 0, side, side });
  return mien_path_view(path);
}

/* Writes a frame from letters: a path, a larger one, a faint one, an eraser, and groups.
 * A group that starts with '[' is opaque. */
static gboolean
write_frame(MienScene *scene, const char *letters)
{
  guint groups[4] = { 0 };
  int depth = 0;

  mien_scene_begin_frame(scene, 10, 10);
  for (const char *letter = letters; *letter; letter++) {
    MienPathView path = square(scene, *letter == 'P' ? 2 : 1);
    MienStyle style = mien_style_fill(RED, *letter == 'f' ? 0.5 : 1);

    if (*letter == '(' || *letter == '[')
      groups[depth++] = mien_scene_begin_group(scene, *letter == '(' ? 0.5 : 1);
    else if (*letter == ')' && depth > 0)
      mien_scene_end_group(scene, groups[--depth]);
    else if (*letter == 'e')
      mien_scene_erase(scene, path, &MIEN_IDENTITY, style);
    else
      mien_scene_draw(scene, path, &MIEN_IDENTITY, style);
  }
  return mien_scene_end_frame(scene);
}

static void
append_range(GString *letters, MienNodeRange range)
{
  MienNodeRange children;
  const MienNode *node;

  while ((node = mien_node_range_next(&range, &children))) {
    g_string_append_c(letters, "pe("[node->kind]);
    append_range(letters, children);
    if (node->kind == MIEN_NODE_GROUP)
      g_string_append_c(letters, ')');
  }
}

static void
expect_range(MienNodeRange range, const char *expected)
{
  g_autoptr(GString) letters = g_string_new(NULL);

  append_range(letters, range);
  cr_expect_str_eq(letters->str, expected);
}

static const MienNode *
first_node(const MienScene *scene)
{
  MienNodeRange range = mien_scene_nodes(scene);

  return mien_node_range_next(&range, NULL);
}

Test(scene, a_frame_says_whether_it_differs_from_the_last)
{
  static const char *const frames[] = { "", "p", "P", "f", "pp", "(p)p", "(pp)", "(pe)", "((p))" };
  g_autoptr(MienScene) scene = mien_scene_new();

  for (gsize i = 0; i < G_N_ELEMENTS(frames); i++) {
    for (gsize j = 0; j < G_N_ELEMENTS(frames); j++) {
      write_frame(scene, frames[i]);
      cr_expect_eq(write_frame(scene, frames[j]), i != j, "%s, then %s", frames[i], frames[j]);
    }
  }
}

Test(scene, a_new_size_is_a_change)
{
  g_autoptr(MienScene) scene = mien_scene_new();

  write_frame(scene, "");
  mien_scene_begin_frame(scene, 10, 11);
  cr_expect(mien_scene_end_frame(scene));
}

Test(scene, frames_share_their_memory)
{
  g_autoptr(MienScene) scene = mien_scene_new();

  write_frame(scene, "pp");
  const MienSegment *segments = mien_scene_path(scene, first_node(scene)).segments;
  write_frame(scene, "Pf");
  cr_expect_eq(mien_scene_path(scene, first_node(scene)).segments, segments);
}

static void
expect_outer_group(gpointer count, const MienSceneGroup *group)
{
  expect_range(group->children, "(pe)p()");
  expect_range(group->erasers, "ee");
  ++*(int *)count;
}

Test(scene, a_walk_splits_off_the_erasers_of_a_group_alone)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  int count = 0;

  write_frame(scene, "((pe)p()ee)p");
  mien_node_range_walk(mien_scene_nodes(scene), &(MienDrawFuncs){ .group = expect_outer_group },
                       &count);
  cr_expect_eq(count, 1);
}

static void
count_path(gpointer count, MienPathView path, const MienStyle *style)
{
  ++*(int *)count;
}

Test(scene, a_walk_may_stop_inside_a_group_and_go_on_from_there)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  MienDrawFuncs funcs = { .path = count_path, .group = expect_outer_group };
  int count = 0;

  write_frame(scene, "[pppe)p");
  cr_assert_eq(mien_scene_find_cut(scene, 3), 3);
  mien_node_range_walk((MienNodeRange){ scene, 0, 3 }, &funcs, &count);
  cr_expect_eq(count, 2);
  mien_node_range_walk((MienNodeRange){ scene, 3, 6 }, &funcs, &count);
  cr_expect_eq(count, 4);

  /* Here the eraser would cut the first path too. */
  write_frame(scene, "p[ppe)");
  cr_expect_eq(mien_scene_find_cut(scene, 3), 1);
}

Test(scene, one_scene_is_added_to_another_through_a_matrix)
{
  g_autoptr(MienScene) inner = mien_scene_new();
  g_autoptr(MienScene) outer = mien_scene_new();

  write_frame(inner, "p((pe)e)");
  mien_scene_begin_frame(outer, 50, 50);
  mien_scene_add_scene(outer, inner, &(MienMatrix){ 3, 0, 0, 3, 10, 20 });
  mien_scene_end_frame(outer);

  MienPoint corner = mien_scene_path(outer, first_node(outer)).segments[2].to;
  cr_expect(corner.x == 13 && corner.y == 23);
  expect_range(mien_scene_nodes(outer), "p((pe)e)");
}

static const MienNode *
draw_alone(MienScene *scene, MienMatrix matrix, MienStyle style)
{
  mien_scene_begin_frame(scene, 10, 10);
  mien_scene_draw(scene, square(scene, 1), &matrix, style);
  mien_scene_end_frame(scene);
  return first_node(scene);
}

Test(scene, the_pen_and_the_gradient_follow_the_matrix)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  MienPaint paint = mien_paint_linear(0xff0000ff, 0x0000ffff, mien_point(0, 0), mien_point(1, 0));
  MienStyle style =
      draw_alone(scene, (MienMatrix){ 0, 3, -3, 0, 5, 0 }, mien_style_stroke(paint, 1, 2))->style;

  cr_expect_eq(style.pen, 6);
  cr_expect(style.paint.start.x == 5 && style.paint.start.y == 0);
  cr_expect(style.paint.end.x == 5 && style.paint.end.y == 3);
}

Test(scene, a_gradient_of_no_length_is_its_last_color)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  MienPaint paint = mien_paint_linear(0xff0000ff, 0x0000ffff, mien_point(1, 1), mien_point(1, 1));

  paint = draw_alone(scene, MIEN_IDENTITY, mien_style_fill(paint, 1))->style.paint;
  cr_expect(paint.start_color == 0x0000ffff && paint.end_color == 0x0000ffff);
}

Test(scene, what_would_not_show_or_is_not_finite_is_skipped)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  const MienStyle styles[] = {
    mien_style_fill(RED, 0.001),          mien_style_fill(RED, NAN),
    mien_style_fill((MienPaint){ 0 }, 1), mien_style_stroke(RED, 1, 0),
    mien_style_stroke(RED, 1, NAN),
  };
  const double shifts[] = { NAN, INFINITY, -1e30 };

  for (gsize i = 0; i < G_N_ELEMENTS(styles); i++)
    cr_expect_null(draw_alone(scene, MIEN_IDENTITY, styles[i]), "style %zu", i);
  for (gsize i = 0; i < G_N_ELEMENTS(shifts); i++)
    cr_expect_null(
        draw_alone(scene, mien_matrix_move(MIEN_IDENTITY, 0, shifts[i]), mien_style_fill(RED, 1)));
}

static gboolean
write_gradient(MienScene *scene, const MienGradient *gradient, gboolean is_even_odd)
{
  mien_scene_begin_frame(scene, 10, 10);

  guint clip = mien_scene_begin_clip(scene, square(scene, 2), &MIEN_IDENTITY, is_even_odd);
  mien_scene_draw(scene, square(scene, 4), &MIEN_IDENTITY,
                  mien_style_fill((MienPaint){ .gradient = gradient }, 1));
  mien_scene_end_group(scene, clip);
  return mien_scene_end_frame(scene);
}

static void
expect_copied_clip(gpointer count, const MienSceneGroup *group)
{
  MienNodeRange children = group->children;
  const MienGradient *gradient = mien_node_range_next(&children, NULL)->style.paint.gradient;

  cr_expect(group->is_even_odd);
  cr_expect_eq(mien_path_loose_bounds(group->clip).right, 6);
  cr_expect_eq(gradient->matrix.xx, 12);
  cr_expect_eq(gradient->stops[1].color, 0x00ff00ff);
  ++*(int *)count;
}

Test(scene, a_gradient_is_kept_and_compared_by_its_contents)
{
  g_autoptr(MienScene) scene = mien_scene_new();
  g_autoptr(MienScene) outer = mien_scene_new();
  MienGradient first = { { 4, 0, 0, 4, 0, 0 }, FALSE, 2, { { 0, 0xff }, { 1, 0xff0000ff } } };
  MienGradient second = first;
  int count = 0;

  write_gradient(scene, &first, FALSE);
  cr_expect_not(write_gradient(scene, &second, FALSE));
  second.stops[1].color = 0x00ff00ff;
  cr_expect(write_gradient(scene, &second, FALSE));
  cr_expect(write_gradient(scene, &second, TRUE));

  second.stops[1].color = 0;
  mien_scene_begin_frame(outer, 30, 30);
  mien_scene_add_scene(outer, scene, &(MienMatrix){ .xx = 3, .yy = 3 });
  mien_scene_end_frame(outer);
  write_gradient(scene, &first, FALSE);
  mien_node_range_walk(mien_scene_nodes(outer), &(MienDrawFuncs){ .group = expect_copied_clip },
                       &count);
  cr_expect_eq(count, 1);
}
