#include "bodies/live2d/model.h"

#include <string.h>

#include "base/maths.h"
#include "base/name.h"
#include "bodies/live2d/display-names.h"
#include "bodies/live2d/visibility.h"

static void
hit_area_clear(gpointer area)
{
  g_free(((MienHitArea *)area)->name);
}

MienModel *
mien_model_new(MienRig *rig)
{
  MienModel *model = g_atomic_rc_box_new(MienModel);

  *model = (MienModel){
    .rig = rig,
    .hit_areas = g_array_new(FALSE, FALSE, sizeof(MienHitArea)),
    .initial_values = g_new(double, rig->parameter_count),
    .widest_values = g_new0(double, rig->parameter_count),
    .roles = g_new0(const char *, rig->parameter_count),
    .initial_opacities = g_new(float, rig->part_count),
    .blink_group = g_array_new(FALSE, FALSE, sizeof(int)),
    .lip_group = g_array_new(FALSE, FALSE, sizeof(int)),
    .landmarks = { rig->canvas, rig->canvas, rig->canvas, rig->canvas, HUGE_VAL },
    .face_meshes = g_array_new(FALSE, FALSE, sizeof(guint)),
  };
  g_array_set_clear_func(model->hit_areas, hit_area_clear);
  for (guint i = 0; i < rig->parameter_count; i++)
    model->initial_values[i] = rig->parameters[i].initial;
  for (guint i = 0; i < rig->part_count; i++)
    model->initial_opacities[i] = rig->parts[i].is_visible ? 1 : 0;
  return model;
}

void
mien_model_list_parameters(const MienModel *model, MienParameter *parameters)
{
  for (guint i = 0; i < model->rig->parameter_count; i++) {
    const MienRigParameter *own = &model->rig->parameters[i];

    parameters[i] = (MienParameter){ own->id,
                                     own->min,
                                     own->max,
                                     model->initial_values[i],
                                     MIEN_PACE_EVEN,
                                     own->wraps,
                                     .role = model->roles[i],
                                     .widest = model->widest_values[i] };
  }
  for (guint i = 0; i < model->blink_group->len; i++)
    parameters[g_array_index(model->blink_group, int, i)].blinks = TRUE;
  for (guint i = 0; i < model->lip_group->len; i++)
    parameters[g_array_index(model->lip_group, int, i)].talks = TRUE;
}

double
mien_model_measure_overdraw(const MienModel *model)
{
  g_autoptr(MienEvaluator) evaluator = mien_evaluator_new(model->rig);
  MienMeshFrame frame =
      mien_evaluator_run(evaluator, model->initial_values, model->initial_opacities);
  MienBox canvas = model->rig->canvas;
  double whole = ((double)canvas.right - canvas.left) * ((double)canvas.bottom - canvas.top);
  double covers = 0;

  for (guint i = 0; whole > 0 && i < frame.set->mesh_count; i++) {
    const MienMesh *mesh = &frame.set->meshes[i];
    const MienPoint *at = frame.vertices + mesh->first_vertex;

    for (guint j = 0; frame.mesh_tints[i].is_active && j + 2 < mesh->index_count; j += 3) {
      MienPoint a = at[mesh->indices[j]];
      MienPoint b = at[mesh->indices[j + 1]];
      MienPoint c = at[mesh->indices[j + 2]];
      double area = fabs((double)(b.x - a.x) * (c.y - a.y) - (double)(b.y - a.y) * (c.x - a.x)) / 2;

      covers += isfinite(area) ? fmin(area / whole, 1) : 0;
    }
  }
  return covers;
}

MienModel *
mien_model_ref(MienModel *model)
{
  return g_atomic_rc_box_acquire(model);
}

static void
model_clear(gpointer data)
{
  MienModel *model = data;

  g_clear_pointer(&model->textures, g_ptr_array_unref);
  g_clear_pointer(&model->physics, mien_physics_free);
  g_clear_pointer(&model->part_groups, mien_part_groups_free);
  g_array_unref(model->hit_areas);
  g_free(model->initial_values);
  g_free(model->widest_values);
  g_strfreev(model->names);
  g_free(model->roles);
  g_free(model->initial_opacities);
  g_array_unref(model->blink_group);
  g_array_unref(model->lip_group);
  g_array_unref(model->face_meshes);
  g_clear_pointer(&model->face_tracker, mien_face_tracker_free);
  g_clear_pointer(&model->reach, g_array_unref);
  mien_rig_free(model->rig);
}

void
mien_model_unref(MienModel *model)
{
  g_atomic_rc_box_release_full(model, model_clear);
}

/* A standard id, the tracker's inputs that VTube Studio maps onto it, and its other spellings. */
typedef struct {
  const char *id;
  const char *inputs[3];
  const char *aliases[3];
} Role;

static const Role ROLES[] = {
  { MIEN_ID_ANGLE_X, { "FaceAngleX" }, { "ParamHeadX" } },
  { MIEN_ID_ANGLE_Y, { "FaceAngleY" }, { "ParamHeadY" } },
  { MIEN_ID_ANGLE_Z, { "FaceAngleZ" }, { "ParamHeadZ" } },
  { MIEN_ID_EYE_L_OPEN, { "EyeOpenLeft" }, { "ParamEyeOpenL" } },
  { MIEN_ID_EYE_R_OPEN, { "EyeOpenRight" }, { "ParamEyeOpenR" } },
  { MIEN_ID_EYE_BALL_X, { "EyeRightX", "EyeLeftX" }, { NULL } },
  { MIEN_ID_EYE_BALL_Y, { "EyeRightY", "EyeLeftY" }, { NULL } },
  { MIEN_ID_MOUTH_OPEN_Y, { "MouthOpen" }, { "ParamMouthOpen", "ParamA" } },
  { "ParamMouthForm", { "MouthSmile" }, { NULL } },
  { "ParamBrowLY", { "BrowLeftY", "Brows" }, { NULL } },
  { "ParamBrowRY", { "BrowRightY", "Brows" }, { NULL } },
  { "ParamBodyAngleX", { NULL }, { "ParamBodyX" } },
  { "ParamBodyAngleY", { NULL }, { "ParamBodyY" } },
  { "ParamBodyAngleZ", { NULL }, { "ParamBodyZ" } },
  { "ParamEyeBallForm", { NULL }, { "ParamEteBallForm" } },
  { "ParamCheek", { NULL }, { "ParamTere" } },
  { "ParamTear", { NULL }, { "ParamTears", "ParamNamida" } },
  { "ParamEyeLSmile", { NULL }, { NULL } },
  { "ParamEyeRSmile", { NULL }, { NULL } },
  { MIEN_ID_BREATH, { NULL }, { NULL } },
};

static int
find_spelt_like(const MienRig *rig, const char *id)
{
  for (guint i = 0; i < rig->parameter_count; i++) {
    if (mien_name_equal(rig->parameters[i].id, id))
      return (int)i;
  }
  return -1;
}

int
mien_model_find_in_role(const MienModel *model, const char *id)
{
  for (guint i = 0; i < model->rig->parameter_count; i++) {
    if (g_strcmp0(model->roles[i], id) == 0)
      return (int)i;
  }
  return find_spelt_like(model->rig, id);
}

/* One input often drives several parameters, such as the head's angle and the body's. */
static gboolean
has_role(const MienModel *model, int index)
{
  for (gsize i = 0; i < G_N_ELEMENTS(ROLES); i++) {
    if (mien_name_equal(model->rig->parameters[index].id, ROLES[i].id))
      return TRUE;
  }
  return model->roles[index] != NULL;
}

/* The parameter that a setting drives from a role's input, the right way round, or -1. */
static int
find_driven(const MienModel *model, const cJSON *setting, const Role *role)
{
  const char *input = mien_loose_text(setting, "Input");
  const char *output = mien_loose_text(setting, "OutputLive2D");
  gboolean is_reversed = mien_loose_number(setting, "OutputRangeLower", 0) >
                         mien_loose_number(setting, "OutputRangeUpper", 1);
  /* The tracker's sideways axes are mirrored as often as not, so only an opening has a way up. */
  gboolean is_opening = input && strstr(input, "Open");

  if (!input || !output || !g_strv_contains(role->inputs, input) || (is_reversed && is_opening))
    return -1;
  return mien_rig_find_parameter(model->rig, output);
}

static void
try_role(MienModel *model, const char *id, int index)
{
  if (index >= 0 && !has_role(model, index) && mien_model_find_in_role(model, id) < 0)
    model->roles[index] = id;
}

static void
assign_roles(MienModel *model, const cJSON *settings)
{
  const cJSON *setting;

  for (const Role *role = ROLES; role < ROLES + G_N_ELEMENTS(ROLES); role++) {
    for (const char *const *alias = role->aliases; !role->inputs[0] && *alias; alias++)
      try_role(model, role->id, find_spelt_like(model->rig, *alias));
  }
  for (const Role *role = ROLES; role < ROLES + G_N_ELEMENTS(ROLES); role++) {
    cJSON_ArrayForEach (setting, settings)
      try_role(model, role->id, find_driven(model, setting, role));
    for (const char *const *alias = role->aliases; *alias; alias++)
      try_role(model, role->id, find_spelt_like(model->rig, *alias));
  }
}

/* For the roles that no id and no tracker's input has taken. */
static void
assign_roles_by_name(MienModel *model)
{
  for (guint i = 0; i < model->rig->parameter_count; i++) {
    const char *id = mien_display_name_find_role(model->names[i], &model->rig->parameters[i]);

    if (id)
      try_role(model, id, (int)i);
  }
}

static void
add_to_group(GArray *group, int index)
{
  for (guint i = 0; i < group->len; i++) {
    if (g_array_index(group, int, i) == index)
      return;
  }
  if (index >= 0)
    g_array_append_val(group, index);
}

static void
add_driven(const MienModel *model, GArray *group, const cJSON *settings, const char *id)
{
  const Role *role = ROLES;
  const cJSON *setting;

  while (!g_str_equal(role->id, id))
    role++;
  cJSON_ArrayForEach (setting, settings) {
    int index = find_driven(model, setting, role);

    if (index >= 0 && (!has_role(model, index) || index == mien_model_find_in_role(model, id)))
      add_to_group(group, index);
  }
}

/* From the first of three sources that names a parameter of the rig. */
static void
fill_group(MienModel *model, GArray *group, const GPtrArray *listed, const cJSON *settings,
           const char *const *standard_ids)
{
  for (guint i = 0; i < listed->len; i++)
    add_to_group(group, mien_rig_find_parameter(model->rig, listed->pdata[i]));
  if (group->len > 0)
    return;
  for (const char *const *id = standard_ids; *id; id++)
    add_driven(model, group, settings, *id);
  if (group->len > 0)
    return;
  for (const char *const *id = standard_ids; *id; id++)
    add_to_group(group, mien_model_find_in_role(model, *id));
}

static void
add_hit_areas(MienModel *model, const MienManifest *manifest)
{
  const cJSON *items = mien_loose_list(manifest->json, manifest->keys->hit_areas);
  const cJSON *item;

  cJSON_ArrayForEach (item, items) {
    const char *id = mien_loose_text(item, manifest->keys->id);
    const char *name = mien_loose_text(item, manifest->keys->name);
    int mesh = id ? mien_rig_find_mesh(model->rig, id) : -1;

    if (mesh >= 0)
      g_array_append_vals(model->hit_areas,
                          &(MienHitArea){ g_strdup(name ? name : id), (guint)mesh }, 1);
  }
}

/* From a list of a Cubism 2 manifest, of parameters' values or else of parts' opacities. */
static void
set_initial(MienModel *model, const cJSON *items, gboolean are_parts)
{
  const MienRig *rig = model->rig;
  const cJSON *item;

  cJSON_ArrayForEach (item, items) {
    const char *id = mien_loose_text(item, "id");
    double value = mien_loose_number(item, "val", mien_loose_number(item, "value", NAN));

    if (!id || isnan(value))
      continue;

    int index = are_parts ? mien_rig_find_part(rig, id) : mien_rig_find_parameter(rig, id);
    if (index >= 0 && are_parts)
      model->initial_opacities[index] = (float)mien_clamp(value, 0, 1);
    else if (index >= 0)
      model->initial_values[index] =
          mien_clamp(value, rig->parameters[index].min, rig->parameters[index].max);
  }
}

void
mien_model_set_up(MienModel *model, const MienManifest *manifest, const cJSON *vtube,
                  const cJSON *display)
{
  const cJSON *settings = mien_loose_list(vtube, "ParameterSettings");
  g_autoptr(GPtrArray) blink_ids = mien_manifest_list_group(manifest, "EyeBlink");
  g_autoptr(GPtrArray) lip_ids = mien_manifest_list_group(manifest, "LipSync");

  add_hit_areas(model, manifest);
  if (manifest->is_cubism2) {
    set_initial(model, mien_loose_list(manifest->json, "init_param"), FALSE);
    set_initial(model, mien_loose_list(manifest->json, "init_params"), FALSE);
    set_initial(model, mien_loose_list(manifest->json, "init_parts_visible"), TRUE);
    set_initial(model, mien_loose_list(manifest->json, "init_opacities"), TRUE);
  }
  model->names = mien_display_names_read(display, model->rig);
  assign_roles(model, settings);
  assign_roles_by_name(model);
  fill_group(model, model->blink_group, blink_ids, settings,
             (const char *const[]){ MIEN_ID_EYE_L_OPEN, MIEN_ID_EYE_R_OPEN, NULL });
  fill_group(model, model->lip_group, lip_ids, settings,
             (const char *const[]){ MIEN_ID_MOUTH_OPEN_Y, NULL });
}

/* A difference that no eye would see, and the least that turns a part's switch on. */
#define EPSILON 0.001

static gboolean
is_visible(const MienModel *model, int parameter)
{
  return parameter >= 0 &&
         (model->rig->parameters[parameter].moves_something ||
          (model->physics && mien_physics_reads(model->physics, (guint)parameter)));
}

static gboolean
differs_from(const MienCurve *curve, double rest)
{
  for (guint i = 0; i < curve->keys->len; i++) {
    const MienKey *key = &g_array_index(curve->keys, MienKey, i);

    if (fabs(key->value - rest) > EPSILON)
      return TRUE;
    if (key->interpolation == MIEN_INTERPOLATION_BEZIER &&
        fmax(fabs(key->handle_values[0] - rest), fabs(key->handle_values[1] - rest)) > EPSILON)
      return TRUE;
  }
  return FALSE;
}

gboolean
mien_model_has_part_groups(const MienModel *model)
{
  return model->part_groups && model->part_groups->choice_count > 0;
}

static gboolean
fades_a_part(const MienModel *model, const MienCurve *curve)
{
  const char *prefix = mien_part_curve_prefix(model->rig->generation);
  int part = g_str_has_prefix(curve->id, prefix)
                 ? mien_rig_find_part(model->rig, curve->id + strlen(prefix))
                 : -1;

  return part >= 0 && differs_from(curve, model->initial_opacities[part]);
}

static gboolean
switches_a_part(const MienPartGroups *groups, const MienCurve *curve)
{
  for (guint i = 0; i < groups->choice_count; i++) {
    if (g_str_equal(groups->choices[i].switch_id, curve->id))
      return differs_from(curve, groups->choices[i].switch_initial);
  }
  return FALSE;
}

static gboolean
shows_curve(const MienModel *model, const MienCurve *curve)
{
  if (curve->target == MIEN_TARGET_EYE_BLINK)
    return model->blink_group->len > 0 && differs_from(curve, 1);
  if (curve->target == MIEN_TARGET_LIP_SYNC)
    return model->lip_group->len > 0 && differs_from(curve, 0);
  if (g_str_equal(curve->id, MIEN_ID_OPACITY))
    return differs_from(curve, 1);

  int parameter = mien_rig_find_parameter(model->rig, curve->id);
  if (is_visible(model, parameter) && differs_from(curve, model->initial_values[parameter]))
    return TRUE;
  return mien_model_has_part_groups(model) ? switches_a_part(model->part_groups, curve)
                                           : fades_a_part(model, curve);
}

gboolean
mien_model_shows_clip(const MienModel *model, const MienClip *clip)
{
  for (guint i = 0; i < clip->curves->len; i++) {
    if (shows_curve(model, &g_array_index(clip->curves, MienCurve, i)))
      return TRUE;
  }
  return FALSE;
}

gboolean
mien_model_shows_expression(const MienModel *model, const MienExpression *expression)
{
  for (guint i = 0; i < expression->modifiers->len; i++) {
    const char *id = g_array_index(expression->modifiers, MienModifier, i).id;

    if (is_visible(model, mien_rig_find_parameter(model->rig, id)))
      return TRUE;
  }
  return FALSE;
}

GArray *
mien_model_list_changes(const MienModel *model, const MienExpression *expression)
{
  GArray *changes = g_array_new(FALSE, FALSE, sizeof(MienParameterChange));

  for (guint i = 0; i < expression->modifiers->len; i++) {
    const MienModifier *modifier = &g_array_index(expression->modifiers, MienModifier, i);
    int index = mien_rig_find_parameter(model->rig, modifier->id);

    if (!is_visible(model, index))
      continue;

    double rest = model->initial_values[index];
    double value = mien_modifier_apply(modifier, rest, 1);
    if (fabs(mien_rig_parameter_fit(&model->rig->parameters[index], value) - rest) > EPSILON)
      g_array_append_vals(
          changes,
          &(MienParameterChange){ model->names[index], value > rest, has_role(model, index) }, 1);
  }
  return changes;
}
