/* Finds a package's character.json, and reads it from the top. */
#include <math.h>
#include <string.h>

#include "base/address.h"
#include "base/error.h"
#include "base/file-type.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/name.h"
#include "base/number.h"
#include "director/pack.h"
#include "face/catalog.h"
#include "face/look.h"
#include "face/traits.h"
#include "package/reader.h"
#include "package/unwrap.h"

#define MOTIONS_FOLDER "avatar/motions/"
#define VOICE_FOLDERS MIEN_FOLDERS("voice/", "", "voice/references/")
#define SMALLEST_SCALE 0.01
#define LARGEST_SCALE 100
#define LARGEST_OFFSET 100
#define CENTER 0.5

static const char *const CLIP_ENDINGS[] = { ".motion3.json", ".mtn", NULL };
static const char *const EXPRESSION_ENDINGS[] = { ".exp3.json", ".exp.json", NULL };

/* A file's name without one of some endings, or NULL if it has none of them. */
static char *
stem_of(const char *path, const char *const *endings)
{
  g_autofree char *name = g_filename_display_basename(path);

  for (; *endings; endings++) {
    if (mien_path_has_ending(name, *endings))
      return g_strndup(name, strlen(name) - strlen(*endings));
  }
  return NULL;
}

static char *
group_of(const char *path)
{
  if (g_ascii_strncasecmp(path, MOTIONS_FOLDER, strlen(MOTIONS_FOLDER)) == 0) {
    const char *rest = path + strlen(MOTIONS_FOLDER);
    const char *slash = strchr(rest, '/');

    if (slash)
      return g_utf8_make_valid(rest, slash - rest);
  }

  char *stem = stem_of(path, CLIP_ENDINGS);
  return stem ? stem : g_filename_display_basename(path);
}

void
mien_package_read_clip(MienPackageReader *reader, const char *path)
{
  if (!g_hash_table_add(reader->clips_tried, g_strdup(path)))
    return;

  g_autoptr(MienClip) clip = mien_loader_read_clip(&reader->loader, path, MIEN_SEVERITY_ERROR);
  g_autofree char *group = group_of(path);
  if (clip)
    mien_clip_library_add_clip(reader->package->clip_library, group, path, clip);
}

static void
read_loose_file(MienPackageReader *reader, const char *path)
{
  g_autofree char *clip_stem = stem_of(path, CLIP_ENDINGS);
  g_autofree char *id = stem_of(path, EXPRESSION_ENDINGS);
  g_autoptr(MienExpression) expression =
      id ? mien_loader_read_expression(&reader->loader, path, MIEN_SEVERITY_ERROR) : NULL;

  if (clip_stem)
    mien_package_read_clip(reader, path);
  if (expression)
    mien_clip_library_add_expression(reader->package->clip_library, id, path, expression);
}

/* `more` follows the message. */
static void
refuse_path(MienPackageReader *reader, const char *path, MienPathKind kind, const char *code,
            const char *more)
{
  g_autofree char *shown = mien_root_display_name(reader->package->root, path);

  mien_loader_take(&reader->loader, path, MIEN_SEVERITY_ERROR, code,
                   g_error_new(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, "%s %s%s", shown,
                               mien_path_kind_describe(kind), more));
}

/* Checks every file in a folder, and may load the clips and expressions among them. */
static void
read_folder(MienPackageReader *reader, const char *name, gboolean has_loose_files)
{
  const MienRoot *root = reader->package->root;
  g_autofree char *folder = NULL;
  MienPathKind kind = mien_root_resolve(root, NULL, name, &folder);
  GError *error = NULL;
  g_autoptr(GArray) entries =
      kind == MIEN_PATH_FOLDER ? mien_root_scan(root, folder, &error) : NULL;

  if (kind == MIEN_PATH_LINKS_OUT)
    refuse_path(reader, name, kind, "unsafe-path", "");
  if (error)
    mien_loader_take(&reader->loader, folder, MIEN_SEVERITY_ERROR, "unreadable-asset", error);
  for (guint i = 0; entries && i < entries->len; i++) {
    const MienRootEntry *entry = &g_array_index(entries, MienRootEntry, i);

    if (entry->kind != MIEN_PATH_FILE)
      refuse_path(reader, entry->path, entry->kind,
                  entry->kind == MIEN_PATH_ABSENT ? "missing-asset" : "unsafe-path", "");
    else if (!mien_root_check_size(root, entry->path, MIEN_MAX_ASSET_BYTES, &error))
      mien_loader_take(&reader->loader, entry->path, MIEN_SEVERITY_ERROR, "oversized-asset",
                       g_steal_pointer(&error));
    else if (has_loose_files)
      read_loose_file(reader, entry->path);
  }
}

/* Returns the shape's name. */
static char *
load_shape(MienDocument *record, MienJson json, MienCatalog *catalog)
{
  MienPackageReader *reader = record->reader;
  g_autofree char *path =
      mien_document_find_file(record, json, MIEN_FOLDERS("", "avatar/"), MIEN_SEVERITY_ERROR);
  g_autoptr(GBytes) bytes =
      mien_loader_read(&reader->loader, path, MIEN_MAX_TEXT_BYTES, MIEN_SEVERITY_ERROR);
  g_autofree char *source = mien_root_locate(reader->package->root, path);
  GError *error = NULL;
  char *name = bytes ? mien_catalog_add_shape(catalog, bytes, source, &error) : NULL;

  if (error)
    mien_loader_take(&reader->loader, path, MIEN_SEVERITY_ERROR, "malformed-asset", error);
  return name;
}

static void
read_catalog(MienDocument *record, MienJson list)
{
  MienPackageReader *reader = record->reader;

  if (!mien_json_check_count(list, MIEN_MAX_CATALOG_FILES, "files"))
    return;
  MIEN_JSON_FOREACH (item, mien_json_first_item(list)) {
    g_autofree char *path =
        mien_document_find_file(record, item, MIEN_FOLDERS("", "avatar/"), MIEN_SEVERITY_ERROR);
    g_autoptr(GBytes) bytes =
        mien_loader_read(&reader->loader, path, MIEN_MAX_ENTRY_FILE_BYTES, MIEN_SEVERITY_ERROR);
    g_autofree char *source = bytes ? mien_root_locate(reader->package->root, path) : NULL;
    GError *error = NULL;

    if (bytes && !mien_catalog_add(reader->package->catalog, bytes, source, &error))
      mien_loader_take(&reader->loader, path, MIEN_SEVERITY_ERROR, "malformed-asset", error);
  }
}

static void
read_shape(MienDocument *record, MienJson json, MienLook *look)
{
  const char *text = mien_json_string(json, NULL);
  GError *error = NULL;

  if (!text)
    return;

  /* No name has a dot or a slash in it. */
  g_autofree char *name = strpbrk(text, "./\\")
                              ? load_shape(record, json, mien_look_get_catalog(look))
                              : g_strdup(text);
  if (!mien_look_set_shape(look, name, &error))
    mien_json_take_error(json, error);
}

static void
check_unread_traits(MienDocument *record, MienJson json, const MienLook *look)
{
  const MienBodyKind *kind = record->reader->package->kind;
  g_autofree char *reason = g_strconcat("it does nothing to a ", kind->noun, NULL);
  const char *variant = mien_json_string(mien_json_get(json, "variant"), "");
  gboolean is_mark = (kind->capabilities & MIEN_BODY_USES_SHAPE) != 0;

  for (MienTrait trait = MIEN_FIRST_PRESET_TRAIT; trait < MIEN_TRAIT_COUNT; trait++) {
    if (!mien_body_kind_shows(kind, mien_traits[trait].scope))
      mien_document_check_unread(record, json, MIEN_JSON_KEYS(mien_traits[trait].option.key),
                                 reason);
  }
  if (is_mark && mien_name_index(mien_variant_names, variant) >= 0 &&
      !mien_name_equal(variant, mien_look_get_variant(look)))
    mien_document_check_unread(record, json, MIEN_JSON_KEYS("variant"),
                               "it belongs to another series");
}

static void
read_look(MienDocument *record, MienJson json)
{
  MienPackage *package = record->reader->package;
  MienLook *look = package->look = mien_look_new(package->catalog);

  mien_document_check_keys(record, json, mien_trait_keys());
  mien_look_read_text(look, json);
  for (MienTrait trait = 0; trait < MIEN_TRAIT_COUNT; trait++) {
    MienJson member = mien_json_get(json, mien_traits[trait].option.key);
    /* A grid of 0 leaves it to the size. */
    gboolean is_unset = trait == MIEN_TRAIT_GRID && cJSON_GetNumberValue(member.node) == 0;

    if (is_unset || !mien_json_exists(member))
      continue;
    if (trait == MIEN_TRAIT_SHAPE)
      read_shape(record, member, look);
    else
      mien_look_read_trait(look, trait, json);
  }
  check_unread_traits(record, json, look);
}

static void
read_display(MienDocument *record, MienJson json, MienDisplay *display)
{
  static const char *const ANCHORS[] = { "anchorX", "anchorY" };

  mien_document_check_keys(record, json,
                           MIEN_JSON_KEYS("scale", "offsetX", "offsetY", "anchorX", "anchorY"));
  /* Other programs write the center, which is what Mien uses. */
  for (gsize i = 0; i < G_N_ELEMENTS(ANCHORS); i++) {
    if (cJSON_GetNumberValue(mien_json_get(json, ANCHORS[i]).node) != CENTER)
      mien_document_check_unread(record, json, MIEN_JSON_KEYS(ANCHORS[i]),
                                 "a model is scaled about its center; move it by an offset");
  }
  display->scale = mien_json_number(mien_json_get(json, "scale"), SMALLEST_SCALE, LARGEST_SCALE, 1);
  display->offset_x =
      mien_json_number(mien_json_get(json, "offsetX"), -LARGEST_OFFSET, LARGEST_OFFSET, 0);
  display->offset_y =
      mien_json_number(mien_json_get(json, "offsetY"), -LARGEST_OFFSET, LARGEST_OFFSET, 0);
}

static void
read_body(MienDocument *record, MienJson avatar)
{
  MienPackageReader *reader = record->reader;
  MienPackage *package = reader->package;

  read_display(record, mien_json_get(avatar, "display"), &package->display);

  g_autofree char *path =
      package->asset ? NULL
                     : mien_document_find_file(record, mien_json_require(avatar, "modelAssetId"),
                                               MIEN_FOLDERS("", "avatar/"), MIEN_SEVERITY_ERROR);
  if (path)
    package->asset = mien_asset_get(package->kind, package->root, path, MIEN_LOAD_TO_DRAW,
                                    package->findings, reader->loader.cancellable);
  if (!package->asset)
    return;

  const MienClipLibrary *listed = package->asset->clip_library;
  g_autoptr(GList) paths = g_hash_table_get_keys(package->asset->used);
  for (const GList *used = paths; used; used = used->next)
    g_hash_table_add(package->used, g_strdup(used->data));
  if (!(package->kind->capabilities & MIEN_BODY_LISTS_CLIPS))
    return;
  /* A copy, since the profile may name more clips by their files. */
  mien_clip_library_unref(package->clip_library);
  package->clip_library = mien_clip_library_copy(listed);
  for (guint i = 0; i < listed->clips->len; i++)
    g_hash_table_add(reader->clips_tried,
                     g_strdup(g_array_index(listed->clips, MienListedClip, i).file));
}

static const MienBodyKind *
read_kind(MienJson avatar)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

  for (const MienBodyKind *const *kind = mien_body_kinds; *kind; kind++)
    g_ptr_array_add(names, (gpointer)(*kind)->name);
  return mien_body_kinds[mien_json_choice(mien_json_require(avatar, "type"),
                                          (const char *const *)names->pdata, "avatar type", 0)];
}

static void
read_avatar(MienDocument *record)
{
  MienPackageReader *reader = record->reader;
  MienJson avatar = mien_json_get(record->top, "avatar");

  mien_document_check_keys(record, avatar,
                           MIEN_JSON_KEYS("type", "modelAssetId", "display", "catalog", "look",
                                          "states", "gestures", "emotions", "wear", "lipSync"));
  if (mien_json_exists(avatar))
    reader->package->kind = read_kind(avatar);

  const MienBodyKind *kind = reader->package->kind;
  g_autofree char *has_own_look = g_strdup_printf("a %s has its own", kind->noun);
  g_autofree char *has_no_file = g_strdup_printf("the type is '%s'", kind->name);
  if (!reader->package->is_bare) {
    read_folder(reader, "avatar", !(kind->capabilities & MIEN_BODY_LISTS_CLIPS));
    read_folder(reader, "voice", FALSE);
    read_folder(reader, "persona", FALSE);
  }
  read_catalog(record, mien_json_get(avatar, "catalog"));
  if (kind->capabilities & MIEN_BODY_USES_LOOK)
    read_look(record, mien_json_get(avatar, "look"));
  else
    mien_document_check_unread(record, avatar, MIEN_JSON_KEYS("look"), has_own_look);
  if (kind->probe)
    read_body(record, avatar);
  else
    mien_document_check_unread(record, avatar, MIEN_JSON_KEYS("modelAssetId", "display"),
                               has_no_file);
  mien_package_read_profile(record, avatar);
  mien_package_read_wear(record, avatar);
}

/* Without the comments and trailing commas that the file may have. */
static char *
to_strict_json(const MienDocument *document)
{
  g_autoptr(cJSON) json = mien_json_parse_for_printing(document->bytes);

  return mien_json_print(json);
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

static void
read_voice_and_persona(MienDocument *record)
{
  read_voice(record);

  g_autoptr(MienDocument) persona = open_preset(record, "personaPresetId", "persona/default.json");
  if (persona)
    record->reader->package->persona = to_strict_json(persona);
}

/* Takes the bytes. */
static void
read_record(MienPackageReader *reader, const char *path, GBytes *bytes)
{
  g_autoptr(MienDocument) record = mien_document_new(reader, path, bytes);

  if (!record)
    return;
  reader->package->record = g_bytes_ref(record->bytes);
  mien_document_check_version(record);
  /* The last three belong to the format, and are for the host. */
  mien_document_check_keys(record, record->top,
                           MIEN_JSON_KEYS("schemaVersion", "id", "name", "avatar", "voicePresetId",
                                          "personaPresetId", "version", "avatarImage", "behavior"));

  MienJson id_json = mien_json_require(record->top, "id");
  const char *id = mien_json_string(id_json, NULL);
  if (id && !*id)
    mien_json_fail(id_json, "an id cannot be empty");
  else
    reader->package->id = g_strdup(id);
  reader->package->name = g_strdup(mien_json_string(mien_json_get(record->top, "name"), id));
  read_avatar(record);
  if (!reader->package->is_bare)
    read_voice_and_persona(record);
}

/* What a file is, if it is plainly no record. A record needs only an id, and a pack's manifest has
 * one too, so that is told by its name. */
static const char *
describe_other_kind(GBytes *bytes, const char *path)
{
  g_autoptr(cJSON) json = mien_json_parse(bytes, path, NULL);
  MienFormat format = mien_format_of_json(json, MIEN_FORMAT_RECORD);

  if (!json)
    return mien_file_type_describe(bytes);
  if (format == MIEN_FORMAT_RECORD)
    return NULL;
  if (g_ascii_strcasecmp(path, MIEN_PACK_MANIFEST) == 0)
    return mien_format_describe(MIEN_FORMAT_PACK);
  return cJSON_GetObjectItemCaseSensitive(json, "id") ? NULL : mien_format_describe(format);
}

static void
refuse_as(MienPackageReader *reader, const char *path, const char *what)
{
  g_autofree char *source = mien_root_locate(reader->package->root, path);
  GError *error = NULL;

  mien_file_type_fail(source, what, mien_format_describe(MIEN_FORMAT_RECORD), &error);
  mien_loader_take(&reader->loader, path, MIEN_SEVERITY_ERROR, "missing-character", error);
}

static void
read_record_file(MienPackageReader *reader, const char *path)
{
  MienPackage *package = reader->package;
  g_autoptr(GBytes) bytes =
      mien_loader_read(&reader->loader, path, MIEN_MAX_TEXT_BYTES, MIEN_SEVERITY_ERROR);
  const char *other = bytes ? describe_other_kind(bytes, path) : NULL;

  if (other)
    refuse_as(reader, path, other);
  if (other || !bytes)
    return;
  read_record(reader, path, g_bytes_ref(bytes));
  package->stored = g_atomic_rc_box_new(MienStoredRecord);
  *package->stored = (MienStoredRecord){ .path = g_strdup(path), .bytes = g_bytes_ref(bytes) };
  g_mutex_init(&package->stored->lock);
  mien_root_forget(package->root, path);
}

/* A body with no record gets the one that saving it would write. */
static void
read_bare_body(MienPackageReader *reader, const MienBodyKind *kind, const char *path)
{
  MienPackage *package = reader->package;
  g_autofree char *file = g_utf8_make_valid(path, -1);
  MienAsset *asset = mien_asset_get(kind, package->root, path, MIEN_LOAD_TO_DRAW, package->findings,
                                    reader->loader.cancellable);

  g_free(package->source);
  package->source = mien_root_display_name(package->root, path);
  package->asset = asset;
  package->is_bare = TRUE;
  package->needs_import = kind->import != NULL;
  if (!mien_findings_check(package->findings, NULL))
    return;

  g_autoptr(cJSON) record = kind->suggest_record
                                ? kind->suggest_record(asset, package->root)
                                : mien_record_new(asset->id, asset->name, NULL, kind->name, file);
  read_record(reader, path, mien_json_print_for_people(record));
}

static void
read_file(MienPackageReader *reader, const char *path)
{
  for (const MienBodyKind *const *kind = mien_body_kinds; *kind; kind++) {
    if ((*kind)->probe && (*kind)->probe(reader->package->root, path)) {
      read_bare_body(reader, *kind, path);
      return;
    }
  }
  read_record_file(reader, path);
}

/* For a folder that has no record. */
static void
search_folder(MienPackageReader *reader, const char *folder)
{
  const MienRoot *root = reader->package->root;
  g_autoptr(GString) misses = g_string_new(NULL);

  for (const MienBodyKind *const *kind = mien_body_kinds; *kind; kind++) {
    if (!(*kind)->search)
      continue;

    g_autoptr(MienFindings) findings = mien_findings_new();
    g_autoptr(GPtrArray) paths =
        (*kind)->search(&(MienLoader){ root, reader->loader.cancellable, findings, NULL }, folder);
    if (paths->len == 1)
      read_bare_body(reader, *kind, paths->pdata[0]);
    if (paths->len > 0 || *folder) {
      mien_findings_add_all(reader->package->findings, findings);
      return;
    }
    g_string_append_printf(misses, ", and %s",
                           mien_findings_get_message(findings, 0, NULL, NULL, NULL));
  }
  if (mien_root_resolve(root, NULL, MIEN_PACK_LIST, NULL) == MIEN_PATH_FILE ||
      mien_root_resolve(root, NULL, MIEN_PACK_MANIFEST, NULL) == MIEN_PATH_FILE)
    refuse_as(reader, "", "an emote pack");
  else
    refuse_path(reader, MIEN_PACKAGE_RECORD, MIEN_PATH_ABSENT, "missing-character", misses->str);
}

/* Takes the root, which may be NULL. */
static MienPackage *
package_new(MienRoot *root)
{
  MienPackage *self = g_atomic_rc_box_new0(MienPackage);

  self->root = root;
  self->kind = &mien_mark_kind;
  self->used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->display.scale = 1;
  self->catalog = mien_catalog_new();
  self->profile = mien_profile_new();
  self->clip_library = mien_clip_library_new();
  self->findings = mien_findings_new();
  return self;
}

/* Takes the root, or else the error that says why there is none. `file` is NULL for all of the
 * root. */
static MienPackage *
read_package(const char *given, MienRoot *root, GError *error, const char *file,
             GCancellable *cancellable)
{
  MienPackage *package = package_new(root);

  if (!root) {
    mien_findings_take(package->findings, MIEN_SEVERITY_ERROR, "missing-character", given, error);
    return package;
  }

  g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MienPackageReader reader = { { root, cancellable, package->findings, NULL }, package, tried };
  const char *name = file ? file : MIEN_PACKAGE_RECORD;
  g_autofree char *found = NULL;
  MienPathKind kind = mien_root_resolve(root, NULL, name, &found);

  package->source = mien_root_display_name(root, name);
  if (kind == MIEN_PATH_FILE && !file)
    read_record_file(&reader, found);
  else if (kind == MIEN_PATH_ABSENT && !file)
    search_folder(&reader, "");
  else if (kind == MIEN_PATH_FOLDER && file)
    search_folder(&reader, file);
  else if (file && kind != MIEN_PATH_LINKS_OUT)
    read_file(&reader, file);
  else
    refuse_path(&reader, name, kind,
                kind == MIEN_PATH_LINKS_OUT ? "unsafe-path" : "missing-character", "");
  return package;
}

MienPackage *
mien_package_read(const char *path, GCancellable *cancellable)
{
  g_autofree char *name = NULL;
  GError *error = NULL;
  MienRoot *root = mien_address_open(path, &name, &error);

  if (root && mien_root_is_zipped(root))
    root = mien_package_unwrap(root, &name, &error);
  return read_package(path, root, error, name, cancellable);
}

MienPackage *
mien_package_read_resource(const char *path)
{
  g_autofree char *name = NULL;
  GError *error = NULL;
  MienRoot *root = mien_address_open_resource(path, &name, &error);

  return read_package(path, root, error, name, NULL);
}

MienPackage *
mien_package_read_edited(const MienPackage *base, GBytes *record)
{
  g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MienPackage *package = package_new(mien_root_copy(base->root));
  MienPackageReader reader = { { package->root, NULL, package->findings, NULL }, package, tried };

  package->source = g_strdup(base->source);
  package->stored = base->stored ? g_atomic_rc_box_acquire(base->stored) : NULL;
  package->is_bare = base->is_bare;
  package->needs_import = base->needs_import;
  if (base->needs_import) {
    package->asset = mien_asset_ref(base->asset);
    mien_asset_add_findings(package->asset, package->root, package->findings);
  }
  read_record(&reader, MIEN_PACKAGE_RECORD, record);
  return package;
}
