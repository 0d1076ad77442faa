/* Reads a model from its manifest down. */
#include "bodies/live2d/model-files.h"

#include "base/error.h"
#include "base/json-format.h"
#include "base/limit.h"
#include "base/name.h"
#include "bodies/live2d/model-find.h"
#include "bodies/live2d/model-reader.h"
#include "bodies/live2d/model-setup.h"

static void
report_odd_keys(MienModelReader *reader, const GPtrArray *keys)
{
  for (guint i = 0; i < keys->len; i++) {
    g_autofree char *quoted = mien_quote(keys->pdata[i]);

    mien_model_reader_report(reader, reader->files->path, MIEN_SEVERITY_WARNING, "invalid-field",
                             "%s has a value of the wrong type, which is ignored", quoted);
  }
}

static void
report_typo(const char *typed, const char *meant, gpointer data)
{
  MienModelReader *reader = data;
  g_autofree char *quoted = mien_quote(typed);

  mien_model_reader_report(reader, reader->files->path, MIEN_SEVERITY_WARNING, "unknown-key",
                           "unknown key %s; did you mean '%s'?", quoted, meant);
}

static void
report_missing_moc(MienModelReader *reader, const cJSON *json)
{
  const char *path = reader->files->path;
  MienFormat format = mien_format_of_json(json, MIEN_FORMAT_MANIFEST);

  /* A manifest has "Groups" too, which is all that tells a pose file. */
  if (format == MIEN_FORMAT_MANIFEST || format == MIEN_FORMAT_UNKNOWN || format == MIEN_FORMAT_POSE)
    mien_model_reader_report(reader, path, MIEN_SEVERITY_ERROR, "missing-moc",
                             "names no moc, under either 'FileReferences.Moc' or 'model'");
  else
    mien_model_reader_report(reader, path, MIEN_SEVERITY_ERROR, "missing-moc", "this is %s, not %s",
                             mien_format_describe(format),
                             mien_format_describe(MIEN_FORMAT_MANIFEST));
}

static gboolean
read_manifest(MienModelReader *reader)
{
  MienModelFiles *files = reader->files;
  g_autoptr(cJSON) json = mien_model_reader_load_json(reader, files->path, MIEN_SEVERITY_ERROR);

  if (json && !cJSON_IsObject(json))
    mien_model_reader_report(reader, files->path, MIEN_SEVERITY_ERROR, "malformed-json",
                             "not a Live2D manifest: expected an object");
  if (!cJSON_IsObject(json))
    return FALSE;

  files->manifest = mien_manifest_new(g_steal_pointer(&json));
  g_hash_table_add(files->used, g_strdup(files->path));
  report_odd_keys(reader, files->manifest->odd_keys);
  mien_manifest_find_typos(files->manifest, report_typo, reader);
  if (files->manifest->has_unknown_version)
    mien_model_reader_report(reader, files->path, MIEN_SEVERITY_ERROR, "unsupported-version",
                             "Version: this Mien reads only 3, which Cubism 3 to 5 write");
  if (!files->manifest->moc)
    report_missing_moc(reader, files->manifest->json);
  return files->manifest->moc || files->manifest->generation == MIEN_CUBISM_3;
}

static void
list_loose_files(MienModelReader *reader)
{
  MienModelFiles *files = reader->files;
  GError *error = NULL;

  files->loose = mien_model_find_loose(reader->root, files->path, &error);
  if (files->loose)
    return;
  g_prefix_error(&error, "loose motions and expressions were left out: ");
  mien_model_reader_refuse(reader, files->path, MIEN_SEVERITY_WARNING, "unreadable-asset", error);
}

/* Settings that name no manifest, or one that has been renamed, are taken for this one's. */
static gboolean
is_for_another_model(MienModelReader *reader, const char *path, const cJSON *vtube)
{
  const char *model = mien_loose_text(mien_loose_object(vtube, "FileReferences"), "Model");
  g_autofree char *found = NULL;

  return model && mien_root_resolve(reader->root, path, model, &found) == MIEN_PATH_FILE &&
         !g_str_equal(found, reader->files->path);
}

static void
read_vtube(MienModelReader *reader, const char *path)
{
  g_autoptr(cJSON) vtube = mien_model_reader_load_json(reader, path, MIEN_SEVERITY_WARNING);

  if (!vtube || is_for_another_model(reader, path, vtube))
    return;
  reader->files->vtube = g_steal_pointer(&vtube);
  g_hash_table_add(reader->files->used, g_strdup(path));
}

static void
read_companions(MienModelReader *reader)
{
  MienModelFiles *files = reader->files;

  for (guint i = 0; files->loose && i < files->loose->len; i++) {
    const char *path = files->loose->pdata[i];
    MienFileKind kind = mien_model_file_kind(path);

    if (kind == MIEN_FILE_VTUBE && !files->vtube)
      read_vtube(reader, path);
    else if (kind == MIEN_FILE_TERMS &&
             mien_root_resolve(reader->root, NULL, path, NULL) == MIEN_PATH_FILE)
      g_hash_table_add(files->used, g_strdup(path));
  }
  for (guint i = 0; i < files->manifest->extras->len; i++)
    g_free(mien_model_reader_find(reader, files->manifest->extras->pdata[i], "file",
                                  MIEN_SEVERITY_WARNING));
}

static void
check_group(MienModelReader *reader, const char *group, const GPtrArray *ids)
{
  const MienRig *rig = reader->files->model->rig;
  g_autofree const char **known = g_new0(const char *, rig->parameter_count + 1);

  for (guint i = 0; i < rig->parameter_count; i++)
    known[i] = rig->parameters[i].id;
  for (guint i = 0; i < MIN(ids->len, MIEN_MAX_FINDINGS); i++) {
    if (mien_rig_find_parameter(rig, ids->pdata[i]) >= 0)
      continue;

    g_autofree char *quoted = mien_quote(ids->pdata[i]);
    g_autofree char *hint = mien_name_hint(known, ids->pdata[i]);
    mien_model_reader_report(reader, reader->files->path, MIEN_SEVERITY_WARNING,
                             "missing-parameter", "the group %s names %s, which the moc lacks%s",
                             group, quoted, hint);
  }
}

static void
read_rig(MienModelReader *reader)
{
  MienModelFiles *files = reader->files;
  g_autofree char *path =
      mien_model_reader_find(reader, files->manifest->moc, "moc", MIEN_SEVERITY_ERROR);
  g_autoptr(GBytes) bytes =
      path ? mien_model_reader_load(reader, path, MIEN_MAX_ASSET_BYTES, MIEN_SEVERITY_ERROR) : NULL;
  GError *error = NULL;

  if (!bytes)
    return;

  g_autofree char *source = mien_root_locate(reader->root, path);
  MienRig *rig = mien_rig_read(bytes, source, &error);
  if (!rig) {
    mien_model_reader_refuse(reader, path, MIEN_SEVERITY_ERROR, "malformed-asset", error);
    return;
  }
  for (char **warning = rig->warnings; warning && *warning; warning++)
    mien_model_reader_report(reader, path, MIEN_SEVERITY_WARNING, "odd-asset", "%s", *warning);
  files->weight += g_bytes_get_size(bytes);
  files->model = mien_model_new(rig);
  mien_model_set_up(files->model, files->manifest, files->vtube);
  if (mien_model_measure_overdraw(files->model) > MIEN_MAX_OVERDRAW)
    mien_model_reader_report(reader, path, MIEN_SEVERITY_ERROR, "oversized-asset",
                             "its meshes cover the canvas more than the limit of %d times",
                             MIEN_MAX_OVERDRAW);
  check_group(reader, "EyeBlink", files->manifest->blink_ids);
  check_group(reader, "LipSync", files->manifest->lip_ids);
}

typedef gpointer (*ReadFunc)(GBytes *bytes, const char *source, const MienRig *rig, GError **error);

static gpointer
read_optional(MienModelReader *reader, cJSON *written, const char *what, ReadFunc read)
{
  g_autofree char *path = mien_model_reader_find(reader, written, what, MIEN_SEVERITY_WARNING);
  g_autoptr(GBytes) bytes =
      path ? mien_model_reader_load(reader, path, MIEN_MAX_TEXT_BYTES, MIEN_SEVERITY_WARNING)
           : NULL;
  GError *error = NULL;

  if (!bytes || !reader->files->model)
    return NULL;

  g_autofree char *source = mien_root_locate(reader->root, path);
  gpointer result = read(bytes, source, reader->files->model->rig, &error);
  if (error)
    mien_model_reader_refuse(reader, path, MIEN_SEVERITY_WARNING, "malformed-asset", error);
  return result;
}

static void
read_physics_and_pose(MienModelReader *reader)
{
  const MienManifest *manifest = reader->files->manifest;
  MienModel *model = reader->files->model;
  MienPhysics *physics =
      read_optional(reader, manifest->physics, "physics file", (ReadFunc)mien_physics_read);
  MienPartGroups *groups =
      read_optional(reader, manifest->pose, "pose file", (ReadFunc)mien_part_groups_read);

  if (physics && !mien_physics_moves_something(physics)) {
    g_autofree char *quoted = mien_quote(manifest->physics->valuestring);

    mien_model_reader_report(reader, reader->files->path, MIEN_SEVERITY_WARNING, "odd-asset",
                             "the physics file %s moves none of the model's parameters", quoted);
  }
  if (model) {
    model->physics = physics;
    model->part_groups = groups;
  }
}

MienModelFiles *
mien_model_files_read(const MienRoot *root, const char *path, MienTextureUse use,
                      GCancellable *cancellable)
{
  MienModelReader reader = { root, mien_model_files_new(path), cancellable, NULL };

  if (mien_model_file_kind(path) == MIEN_FILE_MOC) {
    mien_model_reader_report(&reader, path, MIEN_SEVERITY_ERROR, "missing-model",
                             "a moc is only part of a model; give its manifest or its folder");
    return reader.files;
  }
  if (!read_manifest(&reader))
    return reader.files;
  list_loose_files(&reader);
  read_companions(&reader);
  read_rig(&reader);
  read_physics_and_pose(&reader);
  mien_model_read_clip_library(&reader);
  mien_model_read_textures(&reader, use);
  return reader.files;
}
