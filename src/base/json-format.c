#include "base/json-format.h"

#include "base/json-parse.h"

static const struct {
  const char *description;
  const char *keys[10];
  const char *item_key; /* of the first item, where the file may be a bare list */
} FORMATS[] = {
  [MIEN_FORMAT_RECORD] = { "a character", { "avatar" }, NULL },
  [MIEN_FORMAT_SPEC] = { "a low-poly spec", { "skeleton", "character" }, NULL },
  [MIEN_FORMAT_SHAPE] = { "a shape", { "outline", "parts" }, NULL },
  [MIEN_FORMAT_PRESETS] = { "a file of presets", { "presets" }, NULL },
  [MIEN_FORMAT_SCRIPT] = { "an animation script", { "steps" }, "at" },
  [MIEN_FORMAT_EMOTES] = { "a pack's list of emotes", { "emotes" }, "name" },
  [MIEN_FORMAT_PACK] = { "a pack's manifest", { "extends" }, NULL },
  [MIEN_FORMAT_VOICE] = { "a voice preset", { "engineId", "references" }, NULL },
  [MIEN_FORMAT_MANIFEST] = { "a Live2D model's manifest", { "FileReferences", "textures" }, NULL },
  [MIEN_FORMAT_CLIP] = { "a Live2D motion", { "Curves" }, NULL },
  [MIEN_FORMAT_EXPRESSION] = { "a Live2D expression", { "Parameters", "params" }, NULL },
  [MIEN_FORMAT_PHYSICS] = { "a Live2D physics file", { "PhysicsSettings", "physics_hair" }, NULL },
  [MIEN_FORMAT_POSE] = { "a Live2D pose file", { "Groups", "parts_visible" }, NULL },
  [MIEN_FORMAT_CAST] = { "a cast", { "shapes", "colors" }, NULL },
  [MIEN_FORMAT_ENTRIES] = { "a file of catalog entries",
                            { "families", "eyeStyles", "accessories", "coats", "props", "signs",
                              "effects", "belts", "states" },
                            NULL },
};

static gboolean
has_keys_of(const cJSON *root, MienFormat format)
{
  if (cJSON_IsArray(root))
    return cJSON_GetObjectItemCaseSensitive(root->child, FORMATS[format].item_key) != NULL;
  for (const char *const *key = FORMATS[format].keys; *key; key++) {
    if (cJSON_GetObjectItemCaseSensitive(root, *key))
      return TRUE;
  }
  return FALSE;
}

MienFormat
mien_format_of_json(const cJSON *root, MienFormat preferred)
{
  if (has_keys_of(root, preferred))
    return preferred;
  for (MienFormat format = 0; format < G_N_ELEMENTS(FORMATS); format++) {
    if (has_keys_of(root, format))
      return format;
  }
  return MIEN_FORMAT_UNKNOWN;
}

MienFormat
mien_format_of_bytes(GBytes *bytes, MienFormat preferred)
{
  g_autoptr(cJSON) root = mien_json_parse(bytes, "", NULL);

  return mien_format_of_json(root, preferred);
}

const char *
mien_format_describe(MienFormat format)
{
  return FORMATS[format].description;
}
