#include <string.h>

#include "base/error.h"
#include "base/name.h"
#include "bodies/live2d/model-files.h"
#include "cli/warnings.h"
#include "package/package.h"

/* cJSON would write by the locale, and a float's last digits are noise. */
static cJSON *
number(double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite(value))
    return cJSON_CreateNull();
  return cJSON_CreateRaw(g_ascii_formatd(text, sizeof text, "%.7g", value + 0.0));
}

static gboolean
apply_setting(const MienRig *rig, const char *setting, double *values, GError **error)
{
  const char *sign = strrchr(setting, '=');

  if (!sign) {
    g_autofree char *quoted = mien_quote(setting);

    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "--set must be ID=VALUE, not %s", quoted);
  }

  g_autofree char *id = g_strndup(setting, (gsize)(sign - setting));
  g_autofree const char **ids = g_new0(const char *, rig->parameter_count + 1);
  for (guint i = 0; i < rig->parameter_count; i++)
    ids[i] = rig->parameters[i].id;

  int exact = mien_rig_find_parameter(rig, id);
  int index = exact >= 0 ? exact : mien_name_find(ids, id, "parameter", error);
  return index >= 0 && cli_parse_number("set", sign + 1, &values[index], error);
}

static cJSON *
describe_parameter(const MienRigParameter *parameter, double value)
{
  cJSON *json = cJSON_CreateObject();

  cJSON_AddStringToObject(json, "id", parameter->id);
  cJSON_AddItemToObject(json, "min", number(parameter->min));
  cJSON_AddItemToObject(json, "max", number(parameter->max));
  cJSON_AddItemToObject(json, "default", number(parameter->initial));
  cJSON_AddItemToObject(
      json, "value",
      number(parameter->wraps ? value : mien_clamp(value, parameter->min, parameter->max)));
  return json;
}

static cJSON *
describe_mesh(const MienRig *rig, const MienMeshFrame *frame, guint index, int order)
{
  const MienMesh *mesh = &frame->set->meshes[index];
  const MienTint *tint = &frame->mesh_tints[index];
  /* Other programs give Cubism 3's positions with y upwards. */
  double down = rig->generation == MIEN_CUBISM_3 ? -1 : 1;
  cJSON *json = cJSON_CreateObject();

  cJSON_AddStringToObject(json, "id", rig->mesh_ids[index]);
  cJSON_AddBoolToObject(json, "visible", tint->is_active);
  cJSON_AddItemToObject(json, "opacity", number(tint->is_active ? tint->opacity : 0));
  cJSON_AddItemToObject(json, "order", number(order));

  cJSON *vertices = cJSON_AddArrayToObject(json, "vertices");
  for (guint i = 0; tint->is_active && i < mesh->vertex_count; i++) {
    MienPoint point = frame->vertices[mesh->first_vertex + i];
    cJSON *pair = cJSON_CreateArray();

    cJSON_AddItemToArray(pair, number(point.x));
    cJSON_AddItemToArray(pair, number(down * point.y));
    cJSON_AddItemToArray(vertices, pair);
  }
  return json;
}

static gboolean
print_rig(const MienRig *rig, const double *values, GError **error)
{
  g_autoptr(MienEvaluator) evaluator = mien_evaluator_new(rig);
  g_autoptr(GString) line = g_string_new(NULL);
  MienMeshFrame frame = mien_evaluator_run(evaluator, values, NULL);
  cJSON *json = cJSON_CreateObject();
  cJSON *parameters = cJSON_AddArrayToObject(json, "parameters");
  cJSON *drawables = cJSON_AddArrayToObject(json, "drawables");

  for (guint i = 0; i < rig->parameter_count; i++)
    cJSON_AddItemToArray(parameters, describe_parameter(&rig->parameters[i], values[i]));
  for (guint i = 0; i < frame.set->mesh_count; i++)
    cJSON_AddItemToArray(drawables,
                         describe_mesh(rig, &frame, i, mien_evaluator_order(evaluator, i)));
  cli_append_json(line, json);
  return cli_print(line->str, error);
}

gboolean
cli_inspect(char **arguments, GError **error)
{
  g_autofree char *path = NULL;
  g_auto(GStrv) settings = NULL;
  g_autoptr(GOptionContext) context = cli_context_new(
      "--character PATH",
      "Prints a Live2D model's parameters and meshes, with no pose, motion or physics.",
      (GOptionEntry[]){
          CLI_TEXT("character", 0, &path, "PATH", "A Live2D model, or a package of one"),
          CLI_LIST("set", &settings, "ID=VALUE", "Give a parameter a value"),
          G_OPTION_ENTRY_NULL });
  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);

  if (!words)
    return FALSE;
  if (!path)
    return cli_fail_usage(error, "give a model with --character");

  g_autoptr(MienPackage) package = cli_package_load(path, error);
  if (!package)
    return FALSE;

  const MienModel *model = mien_asset_get_model(package->asset);
  if (!model)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s: not a Live2D model", package->source);

  g_autofree double *values = g_new(double, model->rig->parameter_count);
  for (guint i = 0; i < model->rig->parameter_count; i++)
    values[i] = model->rig->parameters[i].initial;
  for (char **setting = settings; setting && *setting; setting++) {
    if (!apply_setting(model->rig, *setting, values, error))
      return FALSE;
  }
  return print_rig(model->rig, values, error);
}
