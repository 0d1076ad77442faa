/* The JSON of Live2D models: manifests, motions, expressions, physics and poses. */
#include "scratch.h"
#include "show.h"

static gboolean
run_manifest(GBytes *input)
{
  g_autofree char *path = scratch_locate("model/input.model3.json");

  if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
    scratch_copy(FUZZ_MODELS "doll", "model");
    scratch_copy(FUZZ_MODELS "tess/moc", "model/moc");
    scratch_copy(FUZZ_MODELS "tess/exp/F_FUN.exp.json", "model/exp/F_FUN.exp.json");
    scratch_copy(FUZZ_MODELS "tess/mtn/REPEAT_01.mtn", "model/mtn/REPEAT_01.mtn");
  }
  /* Each of the two readers ignores the other's keys. */
  scratch_write("model/input.model3.json", input);
  scratch_write("model/input.vtube.json", input);

  GError *error = NULL;
  g_autoptr(MienScan) scan = mien_scan_new_from_path(path);
  g_autoptr(MienPackage) package = mien_package_new_from_path(path, &error);

  fuzz_check_findings(mien_scan_get_findings(scan));
  g_free(mien_scan_to_json(scan));
  if (!fuzz_check_outcome(package != NULL, &error))
    return FALSE;

  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_assert_true(mien_character_set_package(character, package, NULL));
  mien_character_hit_test(character, 12, 8, 24);
  show_character(character);
  return TRUE;
}

static gboolean
run_expression(GBytes *input, MienModel *model)
{
  GError *error = NULL;
  g_autoptr(MienExpression) expression = mien_expression_read(input, "input", &error);

  if (!fuzz_check_outcome(expression != NULL, &error))
    return FALSE;
  show_model(model, &(MienPlayback){ .expression = expression,
                                     .fade_in = expression->fade_in,
                                     .fade_out = expression->fade_out });
  return TRUE;
}

static gboolean
run_physics_and_pose(GBytes *input, MienModel *model)
{
  GError *error = NULL;

  model->physics = mien_physics_read(input, "input", model->rig, &error);
  fuzz_check_outcome(model->physics != NULL, &error);
  model->part_groups = mien_part_groups_read(input, "input", model->rig, &error);
  fuzz_check_outcome(model->part_groups != NULL, &error);

  gboolean is_accepted = model->physics || model->part_groups;
  if (is_accepted)
    show_model(model, NULL);
  g_clear_pointer(&model->physics, mien_physics_free);
  g_clear_pointer(&model->part_groups, mien_part_groups_free);
  return is_accepted;
}

static gboolean
run(GBytes *input)
{
  static MienModel *doll;
  static MienModel *tess;

  if (!doll) {
    doll = show_load_model(FUZZ_MODELS "doll/doll.moc3");
    tess = show_load_model(FUZZ_MODELS "tess/moc/tess.moc");
  }
  if (fuzz_mentions(input, "extures\""))
    return run_manifest(input);

  /* Only Cubism 2 has ids in capitals. */
  MienModel *model = fuzz_mentions(input, "\"PAR") ? tess : doll;
  if (fuzz_mentions(input, "\"Curves\""))
    return show_clip(input, model);
  if (fuzz_mentions(input, "\"Parameters\"") || fuzz_mentions(input, "\"params\""))
    return run_expression(input, model);
  return run_physics_and_pose(input, model);
}

const FuzzTarget fuzz_live2d = {
  .name = "live2d",
  .run = run,
  .seeds =
      FUZZ_SEEDS(FUZZ_MODELS "doll/*.json", FUZZ_MODELS "tess/*.json",
                 FUZZ_MODELS "tess/exp/*.json", SOURCE_ROOT "/faces/moves/*.json",
                 SOURCE_ROOT "/faces/expressions/a*.json", FUZZ_PACKAGES "sorrel/avatar/*.json"),
};
