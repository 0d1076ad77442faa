#include "rigs.h"

typedef struct {
  MienRig *rig;
  MienEvaluator *evaluator;
  MienMeshFrame frame;
} Posed;

static void
posed_clear(Posed *posed)
{
  mien_evaluator_free(posed->evaluator);
  mien_rig_free(posed->rig);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Posed, posed_clear)

static void
pose(Posed *posed, double first, double second, double third)
{
  posed->frame = mien_evaluator_run(posed->evaluator, (double[]){ first, second, third }, NULL);
}

static Posed
load(const char *name)
{
  Posed posed = { .rig = rigs_load(name) };

  posed.evaluator = mien_evaluator_new(posed.rig);
  pose(&posed, 0, 0, 0);
  return posed;
}

static guint
index_of(const Posed *posed, const char *id)
{
  int index = mien_rig_find_mesh(posed->rig, id);

  cr_assert_geq(index, 0, "no mesh %s", id);
  return (guint)index;
}

static const MienMesh *
mesh_of(const Posed *posed, const char *id)
{
  return &posed->rig->meshes->meshes[index_of(posed, id)];
}

static const MienTint *
tint_of(const Posed *posed, const char *id)
{
  return &posed->frame.mesh_tints[index_of(posed, id)];
}

static int
order_of(const Posed *posed, const char *id)
{
  return mien_evaluator_order(posed->evaluator, index_of(posed, id));
}

static void
assert_at(const Posed *posed, const char *id, guint vertex, double x, double y)
{
  MienPoint p = posed->frame.vertices[mesh_of(posed, id)->first_vertex + vertex];

  cr_assert(tint_of(posed, id)->is_active && hypot(p.x - x, p.y - y) < 1e-3,
            "version %d: %s[%u] is at %g, %g, not %g, %g", posed->rig->version, id, vertex, p.x,
            p.y, x, y);
}

/* The versions of a .moc3 end at 6, and those of a .moc here start at 7, so one number says both.
 */
static void
for_each_version(void (*check)(Posed *posed, int version))
{
  static const char *const names[] = {
    "1.moc3",   "2.moc3", "3.moc3", "4.moc3", "5.moc3", "6.moc3",
    "big.moc3", "7.moc",  "8.moc",  "9.moc",  "10.moc", "11.moc"
  };

  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *name = g_strconcat("common-", names[i], NULL);
    g_auto(Posed) posed = load(name);

    check(&posed, posed.rig->version);
  }
}

static void
check_lists(Posed *posed, int version)
{
  const MienRig *rig = posed->rig;

  cr_assert_eq(rig->generation, version <= 6 ? MIEN_CUBISM_3 : MIEN_CUBISM_2);
  assert_close(rig->canvas.left, version <= 6 ? -10 : 0);
  assert_close(rig->canvas.bottom, version <= 6 ? 5 : 100);
  cr_assert_eq(mien_rig_find_parameter(rig, "Unused"), 2);
  cr_assert_eq(mien_rig_find_parameter(rig, "unused"), -1);
  cr_assert(rig->parameters[0].min == -1 && rig->parameters[2].initial == 0.25);
  cr_assert(rig->parameters[1].moves_something && !rig->parameters[2].moves_something);
  cr_assert(rig->parts[0].is_visible && !rig->parts[mien_rig_find_part(rig, "Hidden")].is_visible);
}

Test(moc, lists_its_canvas_parameters_and_parts)
{
  for_each_version(check_lists);
}

static void
check_surface(Posed *posed, int version)
{
  const MienMesh *quad = mesh_of(posed, "quad");
  MienPoint uv = posed->rig->meshes->uvs[quad->first_vertex + 1];

  cr_assert(quad->texture == 1 && quad->index_count == 6 && quad->indices[4] == 3);
  cr_assert(uv.x == 1 && uv.y == 0 && !quad->is_double_sided);
  if (version != 7) {
    cr_assert_eq(quad->blending.color_mode, MIEN_COLOR_MODE_ADDITIVE);
    cr_assert_eq(mesh_of(posed, "empty")->blending.color_mode, MIEN_COLOR_MODE_MULTIPLICATIVE);
    cr_assert(mesh_of(posed, "empty")->is_double_sided);
  }
  cr_assert_eq(quad->blending.mask_count, version <= 6 || version == 11 ? 2 : 0);
  if (quad->blending.mask_count > 0)
    cr_assert_eq(quad->blending.masks[1], index_of(posed, "empty"));
}

Test(moc, meshes_have_triangles_modes_and_masks)
{
  for_each_version(check_surface);
}

static void
check_keyforms(Posed *posed, int version)
{
  pose(posed, 0.5, 1, 0);
  assert_at(posed, "keyed", 0, 5, 10);
  assert_close(tint_of(posed, "keyed")->opacity, 0.75);
  /* The order is 502 exactly, which Cubism 2 truncates twice on the way. */
  cr_assert_eq(order_of(posed, "keyed"),
               version <= 6 ? (int)posed->rig->meshes->mesh_count - 1 : 501);
  cr_assert_eq(posed->frame.steps[posed->frame.step_count - 1].index, index_of(posed, "keyed"));
  pose(posed, -7, INFINITY, 0);
  assert_at(posed, "keyed", 0, -10, 20);
  pose(posed, 0.0009, NAN, 0);
  assert_at(posed, "keyed", 0, version <= 6 ? 0 : 0.009, 0);
  cr_assert(posed->frame.steps[0].index == 0 && posed->frame.steps[1].index == 1);
}

Test(moc, keyforms_mix_snap_and_sort)
{
  for_each_version(check_keyforms);
}

static void
check_warps(Posed *posed, int version)
{
  double middle = version >= 2 && version <= 6 ? 7.5 : 5;

  assert_at(posed, "warped", 0, 2.5, 2.5);
  assert_at(posed, "warped", 1, 12.5, 12.5);
  /* Outside, the map tends to (-2.5, -2.5) + u (15, 5) + v (5, 15). */
  assert_at(posed, "warped", 2, -16.25, -6.25);
  assert_at(posed, "warped", 3, 33.75, 23.75);
  assert_at(posed, "warped", 4, 57.5, 17.5);
  assert_at(posed, "smooth", 0, middle, middle);
  assert_at(posed, "cells", 0, 6, 2);
  assert_close(tint_of(posed, "warped")->opacity, version <= 6 || version >= 10 ? 0.5 : 1);
}

Test(moc, warps_bend_inside_and_outside_their_grids)
{
  for_each_version(check_warps);
}

static void
check_rotations(Posed *posed, int version)
{
  gboolean flips = version <= 6 || version >= 10;

  assert_at(posed, "finger", 0, -1, 7);
  assert_at(posed, "rigid", 0, -45, 57);
  assert_at(posed, "upright", 0, 4, 3);
  pose(posed, 0, 1.9, 0);
  assert_at(posed, "flipped", 0, flips ? -1 : 1, 2);
  pose(posed, 0, 2, 0);
  assert_at(posed, "flipped", 0, 1, flips ? -2 : 2);
}

Test(moc, rotations_stay_rigid_and_flip)
{
  for_each_version(check_rotations);
}

static void
check_hiding(Posed *posed, int version)
{
  guint count = posed->rig->meshes->mesh_count;

  cr_assert_eq(posed->frame.step_count, count);
  pose(posed, 0.6, 0, 0);
  cr_assert(!tint_of(posed, "brief")->is_active && posed->frame.step_count == count - 1);
  pose(posed, -0.1, 0, 0);
  cr_assert_not(tint_of(posed, "brief")->is_active);
  posed->frame = mien_evaluator_run(posed->evaluator, (double[3]){ 0 }, (float[]){ 0.25F, 1 });
  assert_close(tint_of(posed, "keyed")->opacity, 0.25);
}

Test(moc, keys_and_parts_hide_meshes)
{
  for_each_version(check_hiding);
}

Test(moc, a_canvas_that_is_y_up_is_turned_over)
{
  g_auto(Posed) posed = load("y-up.moc3");
  const MienMesh *quad = mesh_of(&posed, "quad");

  assert_at(&posed, "finger", 0, -1, -7);
  cr_assert(quad->indices[0] == 2 && quad->indices[2] == 0);
  cr_assert_eq(posed.rig->meshes->uvs[quad->first_vertex].y, 1);
}

Test(moc, cubism_2_bears_late_and_unknown_parents_and_undeclared_parameters)
{
  g_auto(Posed) posed = load("untidy.moc");
  g_autofree char *warnings = g_strjoinv("\n", posed.rig->warnings);

  pose(&posed, 1, 1, 0);
  assert_at(&posed, "finger", 0, -1, 7);
  assert_at(&posed, "keyed", 0, 10, 0);
  cr_assert_not(tint_of(&posed, "orphan")->is_active);
  cr_assert(strstr(warnings, "'lost'") && strstr(warnings, "'B'") && strstr(warnings, "'nothing'"));
}

Test(moc3, parameters_wrap_glue_pulls_and_parts_disable)
{
  g_auto(Posed) posed = load("newer-3.moc3");

  pose(&posed, 1, 0, -30);
  assert_at(&posed, "spun", 0, 330, 0);
  assert_at(&posed, "shaped", 0, 1, 1);
  assert_at(&posed, "left", 0, 1, 0);
  assert_at(&posed, "right", 0, 5, 0);
  cr_assert_not(tint_of(&posed, "off")->is_active);
  cr_assert(mesh_of(&posed, "tinted")->blending.inverts_mask);
  assert_close(tint_of(&posed, "tinted")->multiply[0], 1);
  pose(&posed, 0, 0, INFINITY);
  assert_at(&posed, "spun", 0, 0, 0);
}

Test(moc3, version_4_tints_and_blends_only_points)
{
  g_auto(Posed) posed = load("newer-4.moc3");

  assert_close(tint_of(&posed, "tinted")->multiply[0], 0.25);
  assert_close(tint_of(&posed, "tinted")->screen[0], 0.75);
  pose(&posed, 0.5, 0, 0);
  assert_at(&posed, "shaped", 0, 5, 1);
  assert_at(&posed, "tinted", 0, 0, 2);
  assert_at(&posed, "turned", 0, 1, 0);
  assert_close(tint_of(&posed, "shaped")->opacity, 1);
}

Test(moc3, the_least_limit_scales_a_blend_shape)
{
  g_auto(Posed) posed = load("newer-4.moc3");

  pose(&posed, 2, 1, 200);
  assert_at(&posed, "shaped", 0, 5, 1);
  pose(&posed, 2, 0.25, 200);
  assert_at(&posed, "shaped", 0, 7, 1);
  pose(&posed, 2, 0.25, 0);
  assert_at(&posed, "shaped", 0, 8, 1);
}

Test(moc3, version_5_blends_and_clamps_values)
{
  g_auto(Posed) posed = load("newer-5.moc3");

  cr_assert(order_of(&posed, "front") == 2 && order_of(&posed, "shaped") == 4);
  pose(&posed, 1, 0, 0);
  assert_close(tint_of(&posed, "shaped")->opacity, 0.5);
  assert_close(tint_of(&posed, "shaped")->multiply[0], 0);
  assert_close(tint_of(&posed, "shaped")->screen[1], 0.5);
  assert_at(&posed, "turned", 0, 1, 2);
  assert_at(&posed, "left", 0, 2, 0);
  cr_assert(order_of(&posed, "shaped") == 6 && order_of(&posed, "back") == 7);
}

Test(moc3, an_offscreen_is_a_layer_that_takes_its_parts_opacity)
{
  g_auto(Posed) posed = load("newer-6.moc3");
  const MienBlending *layer = &posed.rig->meshes->layers[0];
  const MienMeshStep *steps = posed.frame.steps;

  cr_assert(layer->color_mode == MIEN_COLOR_MODE_OVERLAY &&
            layer->alpha_mode == MIEN_ALPHA_MODE_ATOP);
  cr_assert(layer->mask_count == 1 && layer->masks[0] == index_of(&posed, "left"));
  cr_assert_eq(mesh_of(&posed, "back")->blending.alpha_mode, MIEN_ALPHA_MODE_OUT);
  cr_assert(steps[0].kind == MIEN_MESH_STEP_BEGIN_LAYER &&
            steps[3].kind == MIEN_MESH_STEP_END_LAYER);
  cr_assert(steps[1].index == index_of(&posed, "back") && order_of(&posed, "back") == 2);

  posed.frame =
      mien_evaluator_run(posed.evaluator, (double[]){ 1, 0, 0 }, (float[]){ 1, 0.5F, 0.25F });
  assert_close(posed.frame.layer_tints[0].opacity, 0.375);
  assert_close(posed.frame.layer_tints[0].screen[2], 1);
  assert_close(tint_of(&posed, "back")->opacity, 0.25);
}

static gpointer
sweep(gpointer rig)
{
  g_autoptr(MienEvaluator) evaluator = mien_evaluator_new(rig);
  gboolean is_right = TRUE;

  for (int i = 0; i < 2000; i++) {
    MienMeshFrame frame = mien_evaluator_run(evaluator, (double[]){ 0, 0, i % 360 }, NULL);

    is_right &= fabs((double)frame.vertices[0].x - i % 360) < 1e-3;
  }
  return GINT_TO_POINTER(is_right);
}

Test(moc3, threads_share_a_rig)
{
  g_autoptr(MienRig) rig = rigs_load("newer-6.moc3");
  GThread *other = g_thread_new("sweep", sweep, rig);

  cr_assert(sweep(rig));
  cr_assert(g_thread_join(other));
}
