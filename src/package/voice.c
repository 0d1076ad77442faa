/* A package's voice and persona, which are checked and then handed to the host as text. */
#include <string.h>

#include "base/error.h"
#include "base/json-parse.h"
#include "base/limit.h"
#include "base/name.h"
#include "base/number.h"
#include "package/reader.h"

#define VOICE_FOLDERS MIEN_FOLDERS("voice/", "", "voice/references/")

/* Without the comments and trailing commas that the file may have. */
static char *
to_strict_json(const MienDocument *document)
{
  g_autoptr(cJSON) json = mien_json_parse_for_printing(document->bytes);
  char *printed = cJSON_PrintUnformatted(json);
  char *text = g_strdup(printed);

  cJSON_free(printed);
  return text;
}

/* A record's `key` names a preset. That may be the host's own, so its absence is only a warning. */
static MienDocument *
open_preset(MienDocument *record, const char *key, const char *path)
{
  MienJson id = mien_json_get(record->top, key);
  g_autofree char *found = NULL;
  MienPathKind kind = mien_root_resolve(record->reader->package->root, NULL, path, &found);

  if (mien_json_string(id, NULL) && kind == MIEN_PATH_ABSENT)
    mien_document_report(record, id, MIEN_SEVERITY_WARNING, "missing-asset", "%s is missing", path);
  if (kind != MIEN_PATH_FILE)
    return NULL;

  GBytes *bytes =
      mien_loader_read(&record->reader->loader, found, MIEN_MAX_TEXT_BYTES, MIEN_SEVERITY_ERROR);
  return bytes ? mien_document_new(record->reader, found, bytes) : NULL;
}

static gboolean
is_wave(GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data(bytes, &size);

  return size >= 12 && memcmp(data + 8, "WAVE", 4) == 0;
}

/* Other formats are left to the host's engine. */
static void
check_audio(MienDocument *voice, MienJson json, GHashTable *checked)
{
  g_autofree char *path = mien_document_find_file(voice, json, VOICE_FOLDERS, MIEN_SEVERITY_ERROR);
  g_autofree char *lower = g_ascii_strdown(path ? path : "", -1);

  if (!g_str_has_suffix(lower, ".wav") || !g_hash_table_add(checked, g_strdup(path)))
    return;

  g_autoptr(GBytes) bytes =
      mien_loader_read(&voice->reader->loader, path, MIEN_MAX_ASSET_BYTES, MIEN_SEVERITY_ERROR);
  g_autofree char *quoted = mien_quote(path);
  if (bytes && !is_wave(bytes))
    mien_document_report(voice, json, MIEN_SEVERITY_ERROR, "malformed-asset",
                         "%s is not a WAV file", quoted);
}

static void
check_reference(MienDocument *voice, MienJson json, GHashTable *checked)
{
  const char *transcript = mien_json_string(mien_json_get(json, "transcript"), "");

  mien_document_check_keys(voice, json,
                           MIEN_JSON_KEYS("audioAssetId", "transcript", "language", "tags"));
  check_audio(voice, mien_json_require(json, "audioAssetId"), checked);
  if (!*mien_skip_spaces(transcript))
    mien_document_report(voice, json, MIEN_SEVERITY_ERROR, "missing-transcript",
                         "reference audio needs a transcript");
}

static void
check_defaults(MienDocument *voice, MienJson defaults, MienJson references)
{
  MienJson json = mien_json_get(defaults, "reference");
  const char *name = mien_json_string(json, NULL);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  mien_document_check_keys(voice, defaults,
                           MIEN_JSON_KEYS("reference", "textLanguage", "speedFactor", "streaming"));
  if (!name || mien_json_exists(mien_json_get(references, name)))
    return;
  MIEN_JSON_FOREACH (reference, mien_json_first_member(references))
    g_ptr_array_add(names, (gpointer)reference.key);

  g_autofree char *hint = mien_name_hint((const char *const *)names->pdata, name);
  mien_json_fail(json, "there is no reference of that name%s", hint);
}

static void
read_voice(MienDocument *record)
{
  g_autoptr(MienDocument) voice = open_preset(record, "voicePresetId", "voice/voice.json");

  if (!voice)
    return;

  MienJson references = mien_json_get(voice->top, "references");
  g_autoptr(GHashTable) checked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  mien_document_check_version(voice);
  mien_document_check_keys(
      voice, voice->top,
      MIEN_JSON_KEYS("schemaVersion", "id", "engineId", "modelAssets", "references", "defaults"));
  /* Weights are large, and often installed with the engine instead. */
  MIEN_JSON_FOREACH (asset, mien_json_first_member(mien_json_get(voice->top, "modelAssets")))
    g_free(mien_document_find_file(voice, asset, VOICE_FOLDERS, MIEN_SEVERITY_WARNING));
  MIEN_JSON_FOREACH (reference, mien_json_first_member(references))
    check_reference(voice, reference, checked);
  check_defaults(voice, mien_json_get(voice->top, "defaults"), references);
  record->reader->package->voice = to_strict_json(voice);
}

void
mien_package_read_voice_and_persona(MienDocument *record)
{
  read_voice(record);

  g_autoptr(MienDocument) persona = open_preset(record, "personaPresetId", "persona/default.json");
  if (persona)
    record->reader->package->persona = to_strict_json(persona);
}
