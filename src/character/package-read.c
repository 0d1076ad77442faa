/* Finds a package's character.json, and reads it from the top. */
#include "base/error.h"
#include "character/findings.h"
#include "character/package-reader.h"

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
check_model(MienDocument *record, MienJson avatar)
{
  g_free(mien_document_find_file(record, mien_json_require(avatar, "modelAssetId"),
                                 MIEN_FOLDERS("", "avatar/"), MIEN_SEVERITY_ERROR));
}

static void
read_avatar(MienDocument *record)
{
  MienPackage *package = record->reader->package;
  MienJson avatar = mien_json_get(record->top, "avatar");

  if (mien_json_exists(avatar))
    package->type = (MienAvatarType)mien_json_choice(
        mien_json_require(avatar, "type"), mien_avatar_type_names, "avatar type", MIEN_AVATAR_MARK);
  mien_package_read_assets(record->reader);
  if (package->type == MIEN_AVATAR_MARK)
    mien_package_read_look(record, mien_json_get(avatar, "look"));
  else
    check_model(record, avatar);
  mien_package_read_profile(record, avatar);
}

static void
read_record(MienPackageReader *reader, const char *path)
{
  g_autoptr(MienDocument) record = mien_document_open(reader, path);

  if (!record)
    return;
  reader->package->record = g_bytes_ref(record->bytes);
  mien_document_check_version(record);
  read_identity(reader->package, record->top);
  read_avatar(record);
  mien_package_read_voice(record);
  mien_package_read_persona(record);
}

static void
read_root(MienPackage *package, const char *name, GCancellable *cancellable)
{
  g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MienPackageReader reader = { package, cancellable, tried };
  g_autofree char *source = mien_root_locate(package->root, name);
  g_autofree char *found = NULL;
  MienPathKind kind = mien_root_resolve(package->root, NULL, name, &found);

  package->source = g_filename_display_name(source);
  if (kind == MIEN_PATH_FILE)
    read_record(&reader, found);
  else
    mien_package_reader_refuse(&reader, name,
                               kind == MIEN_PATH_LINKS_OUT ? "unsafe-path" : "missing-character",
                               g_error_new(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, "%s %s",
                                           package->source, mien_path_kind_describe(kind)));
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
  gboolean is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR);
  g_autofree char *folder = is_file ? g_path_get_dirname(path) : g_strdup(path);
  g_autofree char *name = is_file ? g_path_get_basename(path) : g_strdup(MIEN_PACKAGE_RECORD);
  GError *error = NULL;
  MienRoot *root = mien_root_new(folder, &error);

  return read_package(path, root, error, name, cancellable);
}

MienPackage *
mien_package_read_resource(const char *folder)
{
  GError *error = NULL;
  MienRoot *root = mien_root_new_resource(folder, &error);

  return read_package(folder, root, error, MIEN_PACKAGE_RECORD, NULL);
}
