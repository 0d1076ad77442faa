#include "bodies/live2d/model-setup.h"

#include <string.h>

#include "base/maths.h"
#include "base/name.h"
#include "motion/parameter.h"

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

static int
find_in_role(const MienModel *model, const char *id)
{
  for (guint i = 0; i < model->rig->parameter_count; i++) {
    if (g_strcmp0(model->roles[i], id) == 0)
      return (int)i;
  }
  return find_spelt_like(model->rig, id);
}

/* One input often drives several parameters, such as the head's angle and the body's. */
static gboolean
is_spoken_for(const MienModel *model, int index)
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
offer_role(MienModel *model, const Role *role, int index)
{
  if (index >= 0 && !is_spoken_for(model, index) && find_in_role(model, role->id) < 0)
    model->roles[index] = role->id;
}

static void
cast_roles(MienModel *model, const cJSON *settings)
{
  const cJSON *setting;

  for (const Role *role = ROLES; role < ROLES + G_N_ELEMENTS(ROLES); role++) {
    for (const char *const *alias = role->aliases; !role->inputs[0] && *alias; alias++)
      offer_role(model, role, find_spelt_like(model->rig, *alias));
  }
  for (const Role *role = ROLES; role < ROLES + G_N_ELEMENTS(ROLES); role++) {
    cJSON_ArrayForEach (setting, settings)
      offer_role(model, role, find_driven(model, setting, role));
    for (const char *const *alias = role->aliases; *alias; alias++)
      offer_role(model, role, find_spelt_like(model->rig, *alias));
  }
}

static void
join(GArray *group, int index)
{
  for (guint i = 0; i < group->len; i++) {
    if (g_array_index(group, int, i) == index)
      return;
  }
  if (index >= 0)
    g_array_append_val(group, index);
}

static void
join_driven(const MienModel *model, GArray *group, const cJSON *settings, const char *id)
{
  const Role *role = ROLES;
  const cJSON *setting;

  while (!g_str_equal(role->id, id))
    role++;
  cJSON_ArrayForEach (setting, settings) {
    int index = find_driven(model, setting, role);

    if (index >= 0 && (!is_spoken_for(model, index) || index == find_in_role(model, id)))
      join(group, index);
  }
}

/* From the first of three sources that names a parameter of the rig. */
static void
fill_group(MienModel *model, GArray *group, const GPtrArray *listed, const cJSON *settings,
           const char *const *standard_ids)
{
  for (guint i = 0; i < listed->len; i++)
    join(group, mien_rig_find_parameter(model->rig, listed->pdata[i]));
  if (group->len > 0)
    return;
  for (const char *const *id = standard_ids; *id; id++)
    join_driven(model, group, settings, *id);
  if (group->len > 0)
    return;
  for (const char *const *id = standard_ids; *id; id++)
    join(group, find_in_role(model, *id));
}

static void
add_hit_areas(MienModel *model, const GArray *items)
{
  for (guint i = 0; i < items->len; i++) {
    const MienManifestItem *item = &g_array_index(items, MienManifestItem, i);
    int mesh = mien_rig_find_mesh(model->rig, item->id);

    if (mesh >= 0)
      g_array_append_vals(
          model->hit_areas,
          &(MienHitArea){ g_strdup(item->name ? item->name : item->id), (guint)mesh }, 1);
  }
}

static void
set_initial_values(MienModel *model, const GArray *items)
{
  for (guint i = 0; i < items->len; i++) {
    const MienManifestItem *item = &g_array_index(items, MienManifestItem, i);
    int index = mien_rig_find_parameter(model->rig, item->id);

    if (index >= 0 && !isnan(item->value))
      model->initial_values[index] = mien_clamp(item->value, model->rig->parameters[index].min,
                                                model->rig->parameters[index].max);
  }
}

static void
set_initial_opacities(MienModel *model, const GArray *items)
{
  for (guint i = 0; i < items->len; i++) {
    const MienManifestItem *item = &g_array_index(items, MienManifestItem, i);
    int index = mien_rig_find_part(model->rig, item->id);

    if (index >= 0 && !isnan(item->value))
      model->initial_opacities[index] = (float)mien_clamp(item->value, 0, 1);
  }
}

void
mien_model_set_up(MienModel *model, const MienManifest *manifest, const cJSON *vtube)
{
  const cJSON *settings = mien_loose_list(vtube, "ParameterSettings");

  add_hit_areas(model, manifest->hit_areas);
  set_initial_values(model, manifest->initial_values);
  set_initial_opacities(model, manifest->initial_opacities);
  cast_roles(model, settings);
  fill_group(model, model->blink_group, manifest->blink_ids, settings,
             (const char *const[]){ MIEN_ID_EYE_L_OPEN, MIEN_ID_EYE_R_OPEN, NULL });
  fill_group(model, model->lip_group, manifest->lip_ids, settings,
             (const char *const[]){ MIEN_ID_MOUTH_OPEN_Y, NULL });
}
