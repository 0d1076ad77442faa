#include "director/capabilities.h"

#include "base/json-parse.h"

/* cJSON would write a number by the locale, and with more digits than a model's floats have. */
static void
add_number(cJSON *object, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  cJSON_AddRawToObject(object, key, g_ascii_formatd(text, sizeof text, "%.7g", value));
}

static void
add_clips(cJSON *root, const MienClipLibrary *library)
{
  cJSON *groups = cJSON_AddObjectToObject(root, "motionGroups");
  cJSON *expressions = cJSON_AddArrayToObject(root, "expressions");
  g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; library && i < library->clips->len; i++) {
    const MienListedClip *listed = &g_array_index(library->clips, MienListedClip, i);
    cJSON *entry = cJSON_CreateObject();

    if (!g_hash_table_contains(lists, listed->group))
      g_hash_table_insert(lists, listed->group, cJSON_AddArrayToObject(groups, listed->group));
    add_number(entry, "index", listed->index);
    cJSON_AddStringToObject(entry, "file", listed->file);
    add_number(entry, "duration", listed->clip->duration);
    cJSON_AddItemToArray(g_hash_table_lookup(lists, listed->group), entry);
  }
  for (guint i = 0; library && i < library->expressions->len; i++) {
    const MienListedExpression *listed =
        &g_array_index(library->expressions, MienListedExpression, i);
    cJSON *entry = cJSON_CreateObject();

    cJSON_AddStringToObject(entry, "id", listed->id);
    cJSON_AddStringToObject(entry, "file", listed->file);
    cJSON_AddItemToArray(expressions, entry);
  }
}

static void
add_ids(cJSON *root, const char *key, const MienBody *body, const MienGroup *group)
{
  cJSON *list = cJSON_AddArrayToObject(root, key);

  for (guint i = 0; i < group->count; i++)
    cJSON_AddItemToArray(list, cJSON_CreateString(body->parameters[group->at[i]].id));
}

void
mien_capabilities_add_parameters(cJSON *root, const MienBody *body)
{
  cJSON *list = cJSON_AddArrayToObject(root, "parameters");
  g_auto(MienGroup) lips = mien_parameters_that_talk(body->parameters, body->parameter_count);
  g_auto(MienGroup) eyes = mien_parameters_that_blink(body->parameters, body->parameter_count);

  for (guint i = 0; i < body->parameter_count; i++) {
    const MienParameter *parameter = &body->parameters[i];

    if (!mien_body_offers(body, i))
      continue;

    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "id", parameter->id);
    add_number(entry, "min", parameter->min);
    add_number(entry, "max", parameter->max);
    add_number(entry, "default", parameter->initial);
    cJSON_AddItemToArray(list, entry);
  }
  add_ids(root, "lipSyncParameterIds", body, &lips);
  add_ids(root, "eyeBlinkParameterIds", body, &eyes);
  cJSON_AddBoolToObject(root, "supportsGaze", mien_has_parameter(body, MIEN_ID_EYE_BALL_X));
  cJSON_AddBoolToObject(root, "supportsAngle", mien_has_parameter(body, MIEN_ID_ANGLE_X));
  cJSON_AddBoolToObject(root, "supportsMouthForm", mien_has_parameter(body, "ParamMouthForm"));
}

static void
add_part_groups(cJSON *root, const MienBody *body)
{
  cJSON *groups = cJSON_AddArrayToObject(root, "partGroups");
  g_autoptr(GHashTable) lists = g_hash_table_new(NULL, NULL);

  for (guint i = 0; i < body->parameter_count; i++) {
    const MienParameter *parameter = &body->parameters[i];
    gpointer group = GUINT_TO_POINTER(parameter->part_group);

    if (!parameter->part)
      continue;
    if (!g_hash_table_contains(lists, group)) {
      g_hash_table_insert(lists, group, cJSON_CreateArray());
      cJSON_AddItemToArray(groups, g_hash_table_lookup(lists, group));
    }
    cJSON_AddItemToArray(g_hash_table_lookup(lists, group), cJSON_CreateString(parameter->part));
  }
}

char *
mien_capabilities_to_json(const MienCapabilities *capabilities)
{
  g_autoptr(cJSON) root = cJSON_CreateObject();

  add_clips(root, capabilities->clip_library);
  mien_capabilities_add_parameters(root, capabilities->body);
  add_part_groups(root, capabilities->body);
  return mien_json_print(root);
}
