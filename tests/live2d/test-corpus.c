/* Real models, which may not be kept here, against their reference values. MIEN_CORPUS names a
 * folder with cubism2/ and cubism3/, each holding pairs of NAME/ and NAME.reference.json.
 * MIEN_CORPUS_DAMAGE is how many damaged copies of each moc to read. */
#include <string.h>

#include "base/file.h"
#include "base/json-parse.h"
#include "base/limit.h"
#include "bodies/live2d/model.h"
#include "motion/clip.h"
#include "rigs.h"

#define SUFFIX ".reference.json"

typedef struct {
  const char *folder;
  gboolean is_old;
  cJSON *reference;
  const cJSON *files;
  MienRig *rig;
  struct {
    double position, opacity, color, order, curve, physics;
  } worst;
} Sample;

static const cJSON *
get(const cJSON *object, const char *key)
{
  return cJSON_GetObjectItemCaseSensitive(object, key);
}

static double
number(const cJSON *object, const char *key)
{
  return cJSON_GetNumberValue(get(object, key));
}

static double
number_at(const cJSON *list, int index)
{
  return cJSON_GetNumberValue(cJSON_GetArrayItem(list, index));
}

static const char *
string(const cJSON *object, const char *key)
{
  return cJSON_GetStringValue(get(object, key));
}

static GBytes *
read_file(const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  GBytes *bytes;

  assert_ok(bytes = mien_file_read(path, MIEN_MAX_MOC_BYTES, &error));
  return bytes;
}

static cJSON *
read_json(const char *folder, const char *name)
{
  g_autoptr(GBytes) bytes = read_file(folder, name);
  cJSON *json;

  assert_ok(json = mien_json_parse(bytes, name, &error));
  return json;
}

static void
note(double *worst, double difference)
{
  *worst = isnan(difference) ? INFINITY : MAX(*worst, fabs(difference));
}

static guint
parameter_of(const Sample *sample, const char *id)
{
  int index = mien_rig_find_parameter(sample->rig, id);

  cr_assert_geq(index, 0, "%s has no %s", sample->folder, id);
  return (guint)index;
}

/* The defaults, and then `given`: a list in the rig's order, an object by id, or NULL. */
static double *
values_new(const Sample *sample, const cJSON *given)
{
  double *values = g_new0(double, sample->rig->parameter_count);
  const cJSON *value;
  guint next = 0;

  for (guint i = 0; i < sample->rig->parameter_count; i++)
    values[i] = sample->rig->parameters[i].initial;
  cJSON_ArrayForEach (value, given)
    values[value->string ? parameter_of(sample, value->string) : next++] = value->valuedouble;
  return values;
}

static void
compare_color(Sample *sample, const float *channels, const cJSON *expected, double fallback)
{
  for (int i = 0; i < 3; i++)
    note(&sample->worst.color, channels[i] - (expected ? number_at(expected, i) : fallback));
}

static void
compare_mesh(Sample *sample, const MienMeshFrame *frame, guint index, const cJSON *expected)
{
  const MienTint *tint = &frame->mesh_tints[index];
  const MienPoint *vertices = frame->vertices + frame->set->meshes[index].first_vertex;
  const cJSON *listed = get(expected, sample->is_old ? "vertices" : "v");
  const cJSON *vertex;

  cr_assert_str_eq(sample->rig->mesh_ids[index], string(expected, "id"));
  cr_assert_eq(tint->is_active, get(expected, "opacity") != NULL);
  if (!tint->is_active)
    return;
  note(&sample->worst.opacity, tint->opacity - number(expected, "opacity"));
  compare_color(sample, tint->multiply, get(expected, "multiply"), 1);
  compare_color(sample, tint->screen, get(expected, "screen"), 0);
  cJSON_ArrayForEach (vertex, listed) {
    MienPoint p = vertices[(int)number_at(vertex, 0)];

    note(&sample->worst.position, p.x - number_at(vertex, 1));
    note(&sample->worst.position, (sample->is_old ? p.y : -p.y) - number_at(vertex, 2));
  }
}

static void
compare_case(Sample *sample, const cJSON *json)
{
  g_autoptr(MienEvaluator) evaluator = mien_evaluator_new(sample->rig);
  g_autofree double *values = values_new(sample, get(json, "values"));
  MienMeshFrame frame = mien_evaluator_run(evaluator, values, NULL);
  const cJSON *drawables = get(json, "drawables");
  gboolean may_round = sample->is_old && g_str_equal(string(json, "name"), "mixed");

  cr_assert_eq(cJSON_GetArraySize(drawables), (int)frame.set->mesh_count);
  for (guint i = 0; i < frame.set->mesh_count; i++) {
    const cJSON *expected = cJSON_GetArrayItem(drawables, (int)i);
    const cJSON *order = get(expected, sample->is_old ? "draw_order" : "order");
    double difference = order ? mien_evaluator_order(evaluator, i) - order->valuedouble : 0;

    compare_mesh(sample, &frame, i, expected);
    note(&sample->worst.order, difference);
    cr_expect_leq(fabs(difference), may_round, "%s: order of mesh %u", sample->folder, i);
  }
}

static const MienCurve *
find_curve(const MienClip *clip, const char *id)
{
  for (guint i = 0; i < clip->curves->len; i++) {
    if (g_str_equal(g_array_index(clip->curves, MienCurve, i).id, id))
      return &g_array_index(clip->curves, MienCurve, i);
  }
  cr_assert_fail("no curve %s", id);
  return NULL;
}

static void
compare_motion(Sample *sample, const cJSON *json)
{
  g_autoptr(GBytes) bytes = read_file(sample->folder, string(json, "file"));
  g_autoptr(MienClip) clip = NULL;
  const cJSON *times = get(json, "times");
  const cJSON *curves = get(json, "curves");
  const cJSON *expected;

  assert_ok(clip = mien_clip_read(bytes, "motion", &error));
  cJSON_ArrayForEach (expected, curves) {
    const MienCurve *curve = find_curve(clip, string(expected, "id"));

    for (int i = 0; i < cJSON_GetArraySize(times); i++)
      note(&sample->worst.curve, mien_clip_value(clip, curve, number_at(times, i), 1) -
                                     number_at(get(expected, "values"), i));
  }
}

static void
compare_chain_outputs(Sample *sample, const cJSON *outputs, int index, const double *values)
{
  const cJSON *output;

  cJSON_ArrayForEach (output, outputs) {
    guint i = parameter_of(sample, string(output, "id"));
    double range = sample->rig->parameters[i].max - sample->rig->parameters[i].min;

    note(&sample->worst.physics, (values[i] - number_at(get(output, "values"), index)) / range);
  }
}

/* The reference steps at the file's rate, between frames that come at another. It keeps time in
 * floats, whose rounding decides on which side of a frame a step that coincides with it falls. */
static void
compare_chains(Sample *sample, const cJSON *json, MienPendulums *pendulums, float step)
{
  const cJSON *frames = get(json, "frames");
  const cJSON *driven = get(json, "driven");
  g_autofree double *held = NULL;
  float remainder = 0;

  for (int frame = 1, next = 0; next < cJSON_GetArraySize(frames); frame++) {
    g_autofree double *values = values_new(sample, NULL);
    const cJSON *id;

    cJSON_ArrayForEach (id, driven)
      values[parameter_of(sample, id->valuestring)] = 8 * sin(frame / 8.0);
    if (!held)
      held = g_memdup2(values, sample->rig->parameter_count * sizeof *values);
    remainder += (float)number(json, "dt");
    while (remainder >= step) {
      for (guint i = 0; i < sample->rig->parameter_count; i++)
        held[i] = mien_lerp(held[i], values[i], step / remainder);
      mien_pendulums_step(pendulums, held, step);
      remainder -= step;
    }
    mien_pendulums_apply(pendulums, remainder / step, values);
    if (frame == number_at(frames, next))
      compare_chain_outputs(sample, get(json, "outputs"), next++, values);
  }
}

static void
compare_hairs(Sample *sample, const cJSON *json, MienPendulums *pendulums)
{
  const cJSON *outputs = get(json, "outputs");
  const cJSON *expected = cJSON_GetArrayItem(get(json, "samples"), 0);

  for (int update = 0; expected; update++) {
    g_autofree double *values =
        values_new(sample, update >= 5 && update < 30 ? get(json, "inputs") : NULL);

    mien_pendulums_step(pendulums, values, update > 0 ? 1 / 30.0 : 0);
    mien_pendulums_apply(pendulums, 1, values);
    if (update != number(expected, "update"))
      continue;
    for (int i = 0; i < cJSON_GetArraySize(outputs); i++)
      note(&sample->worst.physics,
           values[parameter_of(sample, cJSON_GetArrayItem(outputs, i)->valuestring)] -
               number_at(get(expected, "values"), i));
    expected = expected->next;
  }
}

static void
check_comes_to_rest(const Sample *sample, MienPendulums *pendulums, double step)
{
  g_autofree double *values = values_new(sample, NULL);

  for (int i = 0; i * step < 60 && !mien_pendulums_are_still(pendulums); i++)
    mien_pendulums_step(pendulums, values, step);
  cr_expect(mien_pendulums_are_still(pendulums), "%s never stops swinging", sample->folder);
}

static void
compare_physics(Sample *sample, const cJSON *json)
{
  const char *name = string(sample->files, sample->is_old ? "physics" : "Physics");
  g_autoptr(GBytes) bytes = read_file(sample->folder, name);
  g_autoptr(cJSON) file = read_json(sample->folder, name);
  g_autoptr(MienPhysics) physics = NULL;
  g_autoptr(MienPendulums) pendulums = NULL;
  gboolean has_rate = number(get(file, "Meta"), "Fps") > 0;
  double step;

  assert_ok(physics = mien_physics_read(bytes, name, sample->rig, &error));
  pendulums = mien_pendulums_new(physics);
  step = mien_physics_step_length(physics);
  if (sample->is_old)
    compare_hairs(sample, json, pendulums);
  else
    compare_chains(sample, json, pendulums, (float)(has_rate ? step : number(json, "dt")));
  check_comes_to_rest(sample, pendulums, step);
}

static void
settle_pose(const Sample *sample, const char *name, float *opacities)
{
  g_autoptr(GBytes) bytes = read_file(sample->folder, name);
  g_autoptr(MienPartGroups) groups = NULL;
  g_autofree double *switches = NULL;

  assert_ok(groups = mien_part_groups_read(bytes, name, sample->rig, &error));
  cr_assert_gt(groups->group_count, 0);
  switches = g_new(double, groups->choice_count);
  for (guint i = 0; i < groups->choice_count; i++)
    switches[i] = groups->choices[i].switch_initial;
  mien_part_groups_update(groups, switches, HUGE_VAL, opacities);
}

static void
compare_parts(Sample *sample, MienModel *model)
{
  const char *pose = string(sample->files, sample->is_old ? "pose" : "Pose");
  const cJSON *parts = get(sample->reference, "parts");

  if (pose)
    settle_pose(sample, pose, model->initial_opacities);
  for (int i = 0; i < cJSON_GetArraySize(parts); i++)
    note(&sample->worst.opacity,
         model->initial_opacities[i] - number(cJSON_GetArrayItem(parts, i), "opacity_after_pose"));
}

static void
judge(const Sample *sample)
{
  cr_log_info("%s: position %.2g, opacity %.2g, color %.2g, order %g, curve %.2g, physics %.2g",
              sample->folder, sample->worst.position, sample->worst.opacity, sample->worst.color,
              sample->worst.order, sample->worst.curve, sample->worst.physics);
  cr_expect_leq(sample->worst.position, sample->is_old ? 0.05 : 1e-4, "%s", sample->folder);
  cr_expect_leq(sample->worst.opacity, sample->is_old ? 1e-4 : 1e-3, "%s", sample->folder);
  cr_expect_leq(sample->worst.color, 1e-3, "%s", sample->folder);
  cr_expect_leq(sample->worst.curve, 1e-3, "%s", sample->folder);
  cr_expect_leq(sample->worst.physics, 1e-3, "%s", sample->folder);
}

static void
compare_model(const char *folder, cJSON *reference, gboolean is_old)
{
  g_autoptr(cJSON) manifest =
      read_json(folder, string(reference, is_old ? "settings_file" : "model"));
  const cJSON *files = is_old ? manifest : get(manifest, "FileReferences");
  g_autoptr(GBytes) moc = read_file(folder, string(files, is_old ? "model" : "Moc"));
  Sample sample = { .folder = folder, .is_old = is_old, .reference = reference, .files = files };
  const char *rounds = g_getenv("MIEN_CORPUS_DAMAGE");
  const cJSON *cases = get(reference, "cases");
  const cJSON *json;

  assert_ok(sample.rig = mien_rig_read(moc, folder, &error));

  g_autoptr(MienModel) model = mien_model_new(sample.rig);
  cr_assert_eq(sample.rig->version, number(reference, "moc_version"));
  cJSON_ArrayForEach (json, cases)
    compare_case(&sample, json);
  if (cJSON_IsObject(get(reference, "motion")))
    compare_motion(&sample, get(reference, "motion"));
  if (cJSON_IsObject(get(reference, "physics")))
    compare_physics(&sample, get(reference, "physics"));
  compare_parts(&sample, model);
  judge(&sample);
  if (rounds)
    cr_log_info("%u damaged copies refused",
                rigs_damage(moc, (guint)g_ascii_strtoull(rounds, NULL, 10)));
}

static void
compare_models(const char *generation, gboolean is_old)
{
  const char *corpus = g_getenv("MIEN_CORPUS");
  g_autofree char *root = corpus ? g_build_filename(corpus, generation, NULL) : NULL;
  g_autoptr(GDir) listing = NULL;
  guint count = 0;

  if (!root)
    cr_skip_test("MIEN_CORPUS is not set");
  assert_ok(listing = g_dir_open(root, 0, &error));
  for (const char *name = g_dir_read_name(listing); name; name = g_dir_read_name(listing)) {
    g_autofree char *folder = g_build_filename(root, name, NULL);
    g_autoptr(cJSON) reference = NULL;

    if (!g_str_has_suffix(name, SUFFIX))
      continue;
    folder[strlen(folder) - strlen(SUFFIX)] = '\0';
    reference = read_json(root, name);
    compare_model(folder, reference, is_old);
    count++;
  }
  cr_assert_gt(count, 0, "%s has no models", root);
}

Test(corpus, cubism_2_models_match_their_references)
{
  compare_models("cubism2", TRUE);
}

Test(corpus, cubism_3_models_match_their_references)
{
  compare_models("cubism3", FALSE);
}
