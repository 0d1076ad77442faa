/* Finds a package's character.json, and reads it from the top. */
#include "base/error.h"
#include "base/file-type.h"
#include "base/findings.h"
#include "base/limit.h"
#include "bodies/live2d/model-find.h"
#include "director/pack.h"
#include "package/package-reader.h"

static void
read_identity(MienPackage *package, MienJson top)
{
  MienJson id_json = mien_json_require(top, "id");
  const char *id = mien_json_string(id_json, NULL);

  if (id && !*id)
    mien_json_fail(id_json, "an id cannot be empty");
  else
    package->id = g_strdup(id);
  package->name = g_strdup(mien_json_string(mien_json_get(top, "name"), id));
}

static void
read_avatar(MienDocument *record)
{
  MienPackage *package = record->reader->package;
  MienJson avatar = mien_json_get(record->top, "avatar");

  mien_document_check_keys(record, avatar,
                           MIEN_JSON_KEYS("type", "modelAssetId", "display", "look", "states",
                                          "gestures", "emotions", "lipSync"));
  if (mien_json_exists(avatar))
    package->type = (MienAvatarType)mien_json_choice(
        mien_json_require(avatar, "type"), mien_avatar_type_names, "avatar type", MIEN_AVATAR_MARK);
  if (!package->scan && !package->owns_no_folder)
    mien_package_read_assets(record->reader);
  if (package->type != MIEN_AVATAR_LIVE2D)
    mien_package_read_look(record, mien_json_get(avatar, "look"));
  else
    mien_document_check_unread(record, avatar, MIEN_JSON_KEYS("look"),
                               "a Live2D model has its own");
  if (package->type != MIEN_AVATAR_MARK)
    mien_package_read_model(record, avatar);
  else
    mien_document_check_unread(record, avatar, MIEN_JSON_KEYS("modelAssetId", "display"),
                               "the type is 'mark'");
  mien_package_read_profile(record, avatar);
}

static void
read_document(MienDocument *record)
{
  record->reader->package->record = g_bytes_ref(record->bytes);
  mien_document_check_version(record);
  /* The last three belong to the format, and are for the host. */
  mien_document_check_keys(record, record->top,
                           MIEN_JSON_KEYS("schemaVersion", "id", "name", "avatar", "voicePresetId",
                                          "personaPresetId", "version", "avatarImage", "behavior"));
  read_identity(record->reader->package, record->top);
  read_avatar(record);
  /* What lies beside a bare model or spec is no part of it. */
  if (record->reader->package->scan || record->reader->package->owns_no_folder)
    return;
  mien_package_read_voice(record);
  mien_package_read_persona(record);
}

/* What a file is, if it is plainly no record. One needs only an id, which a pack's manifest has
 * too. */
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
  mien_package_reader_refuse(reader, path, "missing-character", error);
}

static void
read_record(MienPackageReader *reader, const char *path)
{
  GBytes *bytes = mien_package_reader_load(reader, path, MIEN_MAX_TEXT_BYTES);
  const char *other = bytes ? describe_other_kind(bytes, path) : NULL;

  if (other) {
    refuse_as(reader, path, other);
    g_bytes_unref(bytes);
    return;
  }

  g_autoptr(MienDocument) record = bytes ? mien_document_new(reader, path, bytes) : NULL;
  if (!record)
    return;
  read_document(record);
  mien_package_set_stored(reader->package, path, record->bytes);
}

/* A model with no record gets the one that importing it would write. */
static void
read_bare_model(MienPackageReader *reader)
{
  MienPackage *package = reader->package;
  const MienModelFiles *files = package->scan->files;

  if (!mien_findings_check(files->findings, NULL)) {
    mien_findings_add_all(package->findings, files->findings);
    return;
  }

  g_autoptr(MienDocument) record =
      mien_document_new(reader, files->path, mien_scan_write_record(package->scan));
  if (!record)
    return;

  MienJson avatar = mien_json_get(record->top, "avatar");
  g_free(package->source);
  package->source = g_strdup(record->source);
  package->type = MIEN_AVATAR_LIVE2D;
  package->record = g_bytes_ref(record->bytes);
  read_identity(package, record->top);
  mien_package_read_model(record, avatar);
  mien_package_read_profile(record, avatar);
}

static void
read_bare_spec(MienPackageReader *reader, const char *path)
{
  MienPackage *package = reader->package;

  package->type = MIEN_AVATAR_LOWPOLY;
  package->owns_no_folder = TRUE;
  g_hash_table_add(package->used, g_strdup(path));
  mien_package_read_spec(reader, path);

  g_autoptr(MienDocument) record =
      mien_document_new(reader, path, mien_package_write_spec_record(package, path));
  if (!record)
    return;

  MienJson avatar = mien_json_get(record->top, "avatar");
  package->record = g_bytes_ref(record->bytes);
  read_identity(package, record->top);
  mien_package_read_look(record, mien_json_get(avatar, "look"));
  mien_package_read_profile(record, avatar);
}

/* `name` is the file that the user gave, or NULL for the folder. */
static gboolean
find_bare_model(MienPackage *package, const char *name, MienPathKind record,
                GCancellable *cancellable)
{
  gboolean is_moc = name && mien_model_file_kind(name) == MIEN_FILE_MOC;

  if (name ? !is_moc && !mien_model_is_entry(package->root, name) : record != MIEN_PATH_ABSENT)
    return FALSE;
  package->scan =
      mien_scan_read(mien_root_copy(package->root), name, MIEN_TEXTURES_DECODED, cancellable);
  return package->scan->models->len > 0;
}

static void
refuse_record(MienPackageReader *reader, const char *name, MienPathKind kind)
{
  const MienPackage *package = reader->package;
  const char *search =
      package->scan ? mien_findings_get_message(package->scan->files->findings, 0, NULL, NULL, NULL)
                    : NULL;

  mien_package_reader_refuse(
      reader, name, kind == MIEN_PATH_LINKS_OUT ? "unsafe-path" : "missing-character",
      g_error_new(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, "%s %s%s%s", package->source,
                  mien_path_kind_describe(kind), search ? ", and " : "", search ? search : ""));
}

static gboolean
is_pack(const MienRoot *root)
{
  return mien_root_resolve(root, NULL, MIEN_PACK_LIST, NULL) == MIEN_PATH_FILE ||
         mien_root_resolve(root, NULL, MIEN_PACK_MANIFEST, NULL) == MIEN_PATH_FILE;
}

static void
read_root(MienPackage *package, const char *given_name, GCancellable *cancellable)
{
  g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MienPackageReader reader = { package, cancellable, tried };
  const char *name = given_name ? given_name : MIEN_PACKAGE_RECORD;
  g_autofree char *source = mien_root_locate(package->root, name);
  g_autofree char *found = NULL;
  MienPathKind kind = mien_root_resolve(package->root, NULL, name, &found);

  package->source = g_filename_display_name(source);
  if (kind == MIEN_PATH_FILE && mien_package_is_spec(package->root, found))
    read_bare_spec(&reader, found);
  else if (find_bare_model(package, given_name, kind, cancellable))
    read_bare_model(&reader);
  else if (kind == MIEN_PATH_FILE)
    read_record(&reader, found);
  else if (kind == MIEN_PATH_ABSENT && is_pack(package->root))
    refuse_as(&reader, "", "an emote pack");
  else
    refuse_record(&reader, name, kind);
}

/* Takes the root, or else the error that says why there is none. */
static MienPackage *
read_package(const char *given, MienRoot *root, GError *error, const char *name,
             GCancellable *cancellable)
{
  MienPackage *package = mien_package_new();

  package->root = root;
  if (root)
    read_root(package, name, cancellable);
  else
    mien_findings_take(package->findings, MIEN_SEVERITY_ERROR, "missing-character", given, error);
  return package;
}

MienPackage *
mien_package_read(const char *path, GCancellable *cancellable)
{
  g_autofree char *name = NULL;
  GError *error = NULL;
  MienRoot *root = mien_root_new_around(path, &name, &error);

  return read_package(path, root, error, name, cancellable);
}

MienPackage *
mien_package_read_resource(const char *path)
{
  gboolean is_file = g_resources_get_info(path, 0, NULL, NULL, NULL);
  g_autofree char *folder = is_file ? g_path_get_dirname(path) : g_strdup(path);
  g_autofree char *name = is_file ? g_path_get_basename(path) : NULL;
  GError *error = NULL;
  MienRoot *root = mien_root_new_resource(folder, &error);

  return read_package(path, root, error, name, NULL);
}

MienPackage *
mien_package_read_edited(const MienPackage *base, GBytes *record)
{
  g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MienPackage *package = mien_package_new();
  MienPackageReader reader = { package, NULL, tried };

  package->root = mien_root_copy(base->root);
  package->source = g_strdup(base->source);
  package->scan = base->scan ? mien_scan_ref(base->scan) : NULL;
  package->stored = base->stored ? g_atomic_rc_box_acquire(base->stored) : NULL;
  package->owns_no_folder = base->owns_no_folder;

  g_autoptr(MienDocument) document = mien_document_new(&reader, MIEN_PACKAGE_RECORD, record);
  if (document)
    read_document(document);
  return package;
}
