/* The JSON form of a HUD. The setters check every value, so both ways in obey one set of rules. */
#include <string.h>

#include "base/json.h"
#include "overlay/hud.h"

#define SCHEMA_VERSION 1

static double
read_number(MienJson json)
{
  return mien_json_number(json, -G_MAXDOUBLE, G_MAXDOUBLE, 0);
}

static void
read_list(MienJson json, MienHud *hud, GError **error)
{
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));

  MIEN_JSON_FOREACH (item, mien_json_first_item(json)) {
    double value = read_number(item);

    g_array_append_val(values, value);
  }
  mien_hud_set_list(hud, json.key, (const double *)(gpointer)values->data, values->len, error);
}

static void
read_field(MienJson root, const MienHudField *field, MienHud *hud)
{
  MienJson json = (field->is_optional ? mien_json_get : mien_json_require)(root, field->name);
  GError *error = NULL;

  if (!mien_json_exists(json))
    return;
  if (field->slot == MIEN_HUD_SLOT_LIST)
    read_list(json, hud, &error);
  else if (field->slot == MIEN_HUD_SLOT_UNIT || field->slot == MIEN_HUD_SLOT_STATE)
    mien_hud_set_text(hud, field->name, mien_json_string(json, ""), &error);
  else
    mien_hud_set_number(hud, field->name, read_number(json), &error);

  /* The setter's message names the field already. */
  if (error)
    mien_json_take_error(root, error);
}

static void
read_fields(MienJson root, MienHud *hud)
{
  const MienHudField *fields = mien_hud_fields(hud->kind);
  const char *keys[2 + MIEN_HUD_MOST_FIELDS + 1] = { "schemaVersion", "kind" };

  for (int i = 0; fields[i].name; i++)
    keys[2 + i] = fields[i].name;
  mien_json_allow_keys(root, keys);
  for (int i = 0; fields[i].name; i++)
    read_field(root, &fields[i], hud);
}

/**
 * mien_hud_new_from_json:
 * @json: an object such as `{"kind": "progress", "value": 0.65}`
 * @error: return location for an error
 *
 * Reads a HUD.
 *
 * Returns: (transfer full): the HUD, or `NULL` with an error that names the field and the cause
 */
MienHud *
mien_hud_new_from_json(const char *json, GError **error)
{
  g_return_val_if_fail(json != NULL, NULL);

  g_autoptr(GBytes) bytes = g_bytes_new_static(json, strlen(json));
  g_autoptr(MienJsonReader) reader = mien_json_reader_new(bytes, "HUD");
  MienJson root = mien_json_reader_root(reader);

  mien_json_check_version(root, SCHEMA_VERSION);

  int kind = mien_json_choice(mien_json_require(root, "kind"), mien_hud_kind_names, "HUD kind", 0);
  g_autoptr(MienHud) hud = mien_hud_new(mien_hud_kind_names[kind], NULL);

  read_fields(root, hud);
  return mien_json_reader_finish(reader, error) ? g_steal_pointer(&hud) : NULL;
}
