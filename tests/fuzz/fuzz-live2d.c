/* The JSON of Live2D models: manifests, motions, expressions, physics and poses. */
#include "scratch.h"
#include "show.h"

#define MOST_LISTED_FILES 16

/* Whatever loads must import as a package that loads. */
static void
check_import(const MienScan *scan)
{
  g_autofree char *folder = scratch_locate("imported");
  g_autoptr(GError) error = NULL;

  if (!mien_scan_save_package(scan, folder, NULL))
    return;

  G_GNUC_UNUSED g_autoptr(MienPackage) package = mien_package_new_from_path(folder, &error);
  g_assert_no_error(error);
  scratch_remove("imported");
}

static gboolean
run_address(const char *address)
{
  g_autofree char *path = scratch_locate(address);
  GError *error = NULL;
  g_autoptr(MienScan) scan = mien_scan_new_from_path(path);
  g_autoptr(MienPackage) package = mien_package_new_from_path(path, &error);

  fuzz_check_findings(mien_scan_get_findings(scan));
  g_free(mien_scan_to_json(scan));
  if (!fuzz_check_outcome(package != NULL, &error))
    return FALSE;
  check_import(scan);

  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_assert_true(mien_character_set_package(character, package, NULL));
  mien_character_hit_test(character, 12, 8, 24);
  show_character(character);
  return TRUE;
}

/* The model has one moc, for a manifest that names none, and a sibling with files to share. */
static gboolean
run_manifest(GBytes *input)
{
  static gboolean is_laid_out;

  if (!is_laid_out) {
    scratch_copy(FUZZ_MODELS "doll", "family/new");
    scratch_copy(FUZZ_MODELS "doll/white.png", "family/shared/ Spaced.png");
    scratch_copy(FUZZ_MODELS "tess/moc", "family/old/moc");
    scratch_copy(FUZZ_MODELS "tess/exp/F_FUN.exp.json", "family/old/exp/F_FUN.exp.json");
    scratch_copy(FUZZ_MODELS "tess/mtn/REPEAT_01.mtn", "family/old/mtn/REPEAT_01.mtn");
  }
  is_laid_out = TRUE;

  const char *name = fuzz_mentions(input, "\"model\"") ? "old" : "new";
  g_autofree char *manifest = g_strdup_printf("family/%s/input.model3.json", name);
  g_autofree char *vtube = g_strdup_printf("family/%s/input.vtube.json", name);
  g_autofree char *rooted = g_strdup_printf("family#%s/input.model3.json", name);

  /* Each of the two readers ignores the other's keys. */
  scratch_write(manifest, input);
  scratch_write(vtube, input);

  gboolean is_accepted = run_address(manifest);
  return fuzz_mentions(input, "..") ? run_address(rooted) : is_accepted;
}

/* Each line names a file of a model that has no manifest. */
static gboolean
run_listing(GBytes *input)
{
  g_autofree char *text = g_strndup(g_bytes_get_data(input, NULL), g_bytes_get_size(input));
  g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_LISTED_FILES);

  scratch_copy(FUZZ_MODELS "doll/doll.moc3", "lone/doll.moc3");
  for (guint i = 1; lines[i]; i++) {
    /* One name each, in one of two folders, so that none is outside or in another's way. */
    const char *folder = *lines[i] == '/' ? "doll.1024/" : "";
    const char *name = g_strdelimit(lines[i] + (*folder ? 1 : 0), "/", '_');
    g_autofree char *path = g_strdup_printf("lone/%s%.100s", folder, name);

    if (g_str_has_suffix(path, ".png"))
      scratch_copy(FUZZ_MODELS "doll/white.png", path);
    else if (g_str_has_suffix(path, ".moc3"))
      scratch_copy(FUZZ_MODELS "doll/doll.moc3", path);
    else if (g_str_has_suffix(path, ".json"))
      scratch_copy(FUZZ_MODELS "doll/m1.motion3.json", path);
  }

  gboolean is_accepted = run_address("lone#doll.moc3");
  scratch_remove("lone");
  return is_accepted;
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
  if (fuzz_mentions(input, "FILES\n"))
    return run_listing(input);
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
