/* Loads a model from its manifest down. */
#include "bodies/live2d/model-files.h"

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "bodies/live2d/face-features.h"
#include "bodies/live2d/framing.h"
#include "bodies/live2d/lids-and-lips.h"
#include "bodies/live2d/model-find.h"
#include "bodies/live2d/model-infer.h"
#include "bodies/live2d/model-paths.h"
#include "bodies/live2d/model-reader.h"
#include "bodies/live2d/reach.h"
#include "bodies/live2d/still-pose.h"
#include "bodies/live2d/texture-use.h"
#include "bodies/live2d/toggles.h"

/* A motion or an expression is listed as an object, or as its path alone. */
static cJSON *
file_of(const MienModelReader *reader, cJSON *entry)
{
  return cJSON_IsString(entry)
             ? entry
             : cJSON_GetObjectItemCaseSensitive(entry, reader->manifest.keys->file);
}

static cJSON *
named_file(const MienModelReader *reader, const char *key)
{
  return cJSON_GetObjectItemCaseSensitive(reader->manifest.files, key);
}

/* Settings that name no manifest, or one that has been renamed, are taken for this one's. */
static void
read_vtube(MienModelReader *reader, const char *path)
{
  g_autoptr(cJSON) vtube =
      mien_loader_parse(reader->loader, path, MIEN_MAX_TEXT_BYTES, MIEN_SEVERITY_WARNING,
                        "malformed-json", (MienParseFunc)mien_json_parse);
  const char *model = mien_loose_text(mien_loose_object(vtube, "FileReferences"), "Model");
  g_autofree char *found = NULL;

  if (!vtube ||
      (model && mien_root_resolve(reader->loader->root, path, model, &found) == MIEN_PATH_FILE &&
       !g_str_equal(found, reader->files->path)))
    return;
  reader->files->vtube = g_steal_pointer(&vtube);
  mien_loader_use(reader->loader, path);
}

static void
read_side_files(MienModelReader *reader)
{
  static const char *const FOR_OTHER_PROGRAMS[] = { "UserData", "MotionSync" };
  MienModelFiles *files = reader->files;

  for (guint i = 0; files->loose && i < files->loose->len; i++) {
    const char *path = files->loose->pdata[i];
    MienFileKind kind = mien_model_file_kind(path);

    if (kind == MIEN_FILE_VTUBE && !files->vtube)
      read_vtube(reader, path);
    else if (kind == MIEN_FILE_TERMS &&
             mien_root_resolve(reader->loader->root, NULL, path, NULL) == MIEN_PATH_FILE)
      mien_loader_use(reader->loader, path);
  }
  for (gsize i = 0; !reader->manifest.is_cubism2 && i < G_N_ELEMENTS(FOR_OTHER_PROGRAMS); i++)
    g_free(mien_model_find_file(reader, named_file(reader, FOR_OTHER_PROGRAMS[i]), "file",
                                MIEN_SEVERITY_WARNING));
}

static void
check_group(MienModelReader *reader, const char *group)
{
  g_autoptr(GPtrArray) ids = mien_manifest_list_group(&reader->manifest, group);
  const MienRig *rig = reader->files->model->rig;
  g_autofree const char **known = g_new0(const char *, rig->parameter_count + 1);

  for (guint i = 0; i < rig->parameter_count; i++)
    known[i] = rig->parameters[i].id;
  for (guint i = 0; i < MIN(ids->len, MIEN_MAX_FINDINGS); i++) {
    if (mien_rig_find_parameter(rig, ids->pdata[i]) >= 0)
      continue;

    g_autofree char *quoted = mien_quote(ids->pdata[i]);
    g_autofree char *hint = mien_name_hint(known, ids->pdata[i]);
    mien_loader_report(reader->loader, reader->path, MIEN_SEVERITY_WARNING, "missing-parameter",
                       "the group %s names %s, which the moc lacks%s", group, quoted, hint);
  }
}

/* The file that the manifest names, or else the one that is named like the manifest, or NULL. */
static cJSON *
read_display_info(MienModelReader *reader)
{
  g_autofree char *path = mien_model_find_file(reader, named_file(reader, "DisplayInfo"), "file",
                                               MIEN_SEVERITY_WARNING);
  g_autofree char *stem = mien_model_file_stem(reader->path);
  g_autofree char *beside = g_strconcat(stem, ".cdi3.json", NULL);

  if (!path &&
      mien_root_resolve(reader->loader->root, reader->path, beside, &path) != MIEN_PATH_FILE)
    return NULL;
  mien_loader_use(reader->loader, path);
  return mien_loader_parse(reader->loader, path, MIEN_MAX_TEXT_BYTES, MIEN_SEVERITY_WARNING,
                           "malformed-json", (MienParseFunc)mien_json_parse);
}

static void
read_rig(MienModelReader *reader)
{
  MienModelFiles *files = reader->files;
  g_autoptr(cJSON) display = read_display_info(reader);
  const char *path = reader->moc = mien_model_find_file(
      reader, named_file(reader, reader->manifest.keys->moc), "moc", MIEN_SEVERITY_ERROR);
  MienRig *rig = mien_loader_parse(reader->loader, path, MIEN_MAX_ASSET_BYTES, MIEN_SEVERITY_ERROR,
                                   "malformed-asset", (MienParseFunc)mien_rig_read);
  g_autoptr(GStrvBuilder) ids = g_strv_builder_new();

  if (!rig)
    return;
  for (char **warning = rig->warnings; warning && *warning; warning++)
    mien_loader_report(reader->loader, path, MIEN_SEVERITY_WARNING, "odd-asset", "%s", *warning);
  files->model = mien_model_new(rig);
  mien_model_set_up(files->model, &reader->manifest, files->vtube, display);
  if (mien_model_measure_overdraw(files->model) > MIEN_MAX_OVERDRAW)
    mien_loader_report(reader->loader, path, MIEN_SEVERITY_ERROR, "oversized-asset",
                       "its meshes cover the canvas more than the limit of %d times",
                       MIEN_MAX_OVERDRAW);
  check_group(reader, "EyeBlink");
  check_group(reader, "LipSync");
  for (guint i = 0; i < rig->parameter_count; i++)
    g_strv_builder_add_many(ids, rig->parameters[i].id, files->model->roles[i], NULL);
  reader->loader->asset->parameter_ids = g_strv_builder_end(ids);
}

typedef gpointer (*ReadFunc)(GBytes *bytes, const char *source, const MienRig *rig, GError **error);

static gpointer
read_optional(MienModelReader *reader, cJSON *written, const char *what, ReadFunc read)
{
  g_autofree char *path = mien_model_find_file(reader, written, what, MIEN_SEVERITY_WARNING);
  g_autoptr(GBytes) bytes =
      mien_loader_read(reader->loader, path, MIEN_MAX_TEXT_BYTES, MIEN_SEVERITY_WARNING);
  GError *error = NULL;

  if (!bytes || !reader->files->model)
    return NULL;

  g_autofree char *source = mien_root_locate(reader->loader->root, path);
  gpointer result = read(bytes, source, reader->files->model->rig, &error);
  if (error)
    mien_loader_take(reader->loader, path, MIEN_SEVERITY_WARNING, "malformed-asset", error);
  return result;
}

static void
read_physics_and_pose(MienModelReader *reader)
{
  cJSON *physics_file = named_file(reader, reader->manifest.keys->physics);
  MienModel *model = reader->files->model;
  MienPhysics *physics =
      read_optional(reader, physics_file, "physics file", (ReadFunc)mien_physics_read);
  MienPartGroups *groups = read_optional(reader, named_file(reader, reader->manifest.keys->pose),
                                         "pose file", (ReadFunc)mien_part_groups_read);

  if (physics && !mien_physics_moves_something(physics)) {
    g_autofree char *quoted = mien_quote(physics_file->valuestring);

    mien_loader_report(reader->loader, reader->path, MIEN_SEVERITY_WARNING, "odd-asset",
                       "the physics file %s moves none of the model's parameters", quoted);
  }
  if (model) {
    model->physics = physics;
    model->part_groups = groups;
  }
}

/* The clip or else the expression in a file, which is read only once. NULL if it cannot be. */
static gpointer
read_once(MienModelReader *reader, const char *path, gboolean is_clip)
{
  GHashTable *known = is_clip ? reader->clips : reader->expressions;
  gpointer item = g_hash_table_lookup(known, path);

  if (item || g_hash_table_contains(reader->unreadable, path))
    return item;
  item = is_clip
             ? (gpointer)mien_loader_read_clip(reader->loader, path, MIEN_SEVERITY_WARNING)
             : (gpointer)mien_loader_read_expression(reader->loader, path, MIEN_SEVERITY_WARNING);
  g_hash_table_insert(item ? known : reader->unreadable, g_strdup(path), item);
  if (item)
    mien_loader_use(reader->loader, path);
  return item;
}

static void
add_expression(MienModelReader *reader, const char *path, const char *name)
{
  g_autofree char *stem = mien_model_file_stem(path);
  MienExpression *expression = read_once(reader, path, FALSE);

  if (expression)
    mien_clip_library_add_expression(reader->loader->asset->clip_library, name ? name : stem, path,
                                     expression);
}

static void
add_listed_motion(MienModelReader *reader, const char *group, cJSON *entry)
{
  const MienManifestKeys *keys = reader->manifest.keys;
  /* Negative for the file's own. */
  double fade_in = mien_loose_number(entry, keys->fade_in, -1) / keys->fade_units;
  double fade_out = mien_loose_number(entry, keys->fade_out, -1) / keys->fade_units;
  g_autofree char *path =
      mien_model_find_file(reader, file_of(reader, entry), "motion", MIEN_SEVERITY_WARNING);
  const MienClip *shared = NULL;

  g_free(mien_model_find_file(reader, cJSON_GetObjectItemCaseSensitive(entry, keys->sound), "sound",
                              MIEN_SEVERITY_WARNING));
  /* An expression among the motions is still an expression. */
  if (path && mien_model_file_kind(path) == MIEN_FILE_EXPRESSION_3)
    add_expression(reader, path, NULL);
  else if (path)
    shared = read_once(reader, path, TRUE);

  g_autoptr(MienClip) clip = shared ? mien_clip_with_fades(shared, fade_in, fade_out) : NULL;
  if (clip)
    mien_clip_library_add_clip(reader->loader->asset->clip_library, group, path, clip);
  else
    mien_clip_library_skip_clip(reader->loader->asset->clip_library, group);
}

/* Files of the other generation are another export's. */
static void
add_loose(MienModelReader *reader, const char *path)
{
  gboolean is_old = reader->manifest.is_cubism2;
  MienFileKind kind = mien_model_file_kind(path);
  gboolean is_motion = kind == (is_old ? MIEN_FILE_MOTION_2 : MIEN_FILE_MOTION_3);
  g_autofree char *group = mien_model_file_stem(path);

  if (g_hash_table_contains(reader->loader->asset->used, path) ||
      (!is_motion && kind != (is_old ? MIEN_FILE_EXPRESSION_2 : MIEN_FILE_EXPRESSION_3)))
    return;
  if (!g_utf8_validate(path, -1, NULL)) {
    mien_loader_report(reader->loader, path, MIEN_SEVERITY_WARNING, "unreadable-asset",
                       "its name is not UTF-8; unpack the archive again in its own encoding, "
                       "such as GBK or Shift-JIS");
  } else if (!is_motion) {
    add_expression(reader, path, NULL);
  } else if (read_once(reader, path, TRUE)) {
    mien_clip_library_add_clip(reader->loader->asset->clip_library, group, path,
                               g_hash_table_lookup(reader->clips, path));
  }
}

static void
check_vtube_file(MienModelReader *reader, const char *written)
{
  MienFileKind kind = written ? mien_model_file_kind(written) : MIEN_FILE_OTHER;

  if (kind != MIEN_FILE_MOTION_3 && kind != MIEN_FILE_EXPRESSION_3)
    return;

  g_autofree char *name = mien_model_file_key(written);
  g_autofree char *quoted = mien_quote(written);
  if (!g_hash_table_contains(reader->loose_by_name, name))
    mien_loader_report(reader->loader, reader->path, MIEN_SEVERITY_WARNING, "missing-asset",
                       "its vtube.json names %s, which is missing", quoted);
}

static void
check_vtube_files(MienModelReader *reader, const cJSON *vtube)
{
  const cJSON *hotkeys = mien_loose_list(vtube, "Hotkeys");
  const cJSON *hotkey;

  check_vtube_file(reader,
                   mien_loose_text(mien_loose_object(vtube, "FileReferences"), "IdleAnimation"));
  cJSON_ArrayForEach (hotkey, hotkeys)
    check_vtube_file(reader, mien_loose_text(hotkey, "File"));
}

/* An exporter that miscounts does so in every file, so one finding stands for them all. */
static void
check_counts(MienModelReader *reader)
{
  const GArray *clips = reader->loader->asset->clip_library->clips;
  g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
  const char *first = NULL;

  for (guint i = 0; i < clips->len; i++) {
    char *path = g_array_index(clips, MienListedClip, i).file;
    const MienClip *clip = g_hash_table_lookup(reader->clips, path);

    if (clip->is_miscounted && !clip->flaw && g_hash_table_add(paths, path) && !first)
      first = path;
  }
  if (!first)
    return;

  guint count = g_hash_table_size(paths);
  g_autofree char *others = g_strdup_printf(", here and in %u more of the motions", count - 1);
  mien_loader_report(reader->loader, first, MIEN_SEVERITY_WARNING, "wrong-counts",
                     "the counts in Meta do not fit the curves, and are ignored%s",
                     count > 1 ? others : "");
}

/* The motions and expressions that the manifest lists, and then the loose ones. */
static void
read_clip_library(MienModelReader *reader)
{
  const MienModelFiles *files = reader->files;
  const MienManifestKeys *keys = reader->manifest.keys;
  const cJSON *groups = mien_loose_object(reader->manifest.files, keys->motions);
  const cJSON *expressions = mien_loose_list(reader->manifest.files, keys->expressions);
  const cJSON *group;
  cJSON *entry;

  cJSON_ArrayForEach (group, groups) {
    for (entry = cJSON_IsArray(group) ? group->child : NULL; entry; entry = entry->next)
      add_listed_motion(reader, group->string, entry);
  }
  cJSON_ArrayForEach (entry, expressions) {
    g_autofree char *path =
        mien_model_find_file(reader, file_of(reader, entry), "expression", MIEN_SEVERITY_WARNING);

    if (path)
      add_expression(reader, path, mien_loose_text(entry, keys->name));
  }
  for (guint i = 0; files->loose && i < files->loose->len; i++)
    add_loose(reader, files->loose->pdata[i]);
  if (files->vtube && files->loose)
    check_vtube_files(reader, files->vtube);
  check_counts(reader);
}

/* A moc stands for the manifest that names it, if one is near. */
static void
locate_manifest(MienModelReader *reader)
{
  MienAsset *asset = reader->loader->asset;
  gboolean is_moc = mien_model_file_kind(asset->path) == MIEN_FILE_MOC;
  g_autofree char *place =
      is_moc ? mien_model_infer_manifest_path(asset->path) : g_strdup(asset->path);
  char *found = is_moc ? mien_model_find_manifest(asset->root, asset->path, place) : NULL;

  if (found) {
    g_free(asset->path);
    asset->path = found;
    mien_loader_use(reader->loader, found);
  }
  reader->path = asset->path;
  reader->files->path = g_strdup(found ? found : place);
}

static void
list_loose_files(MienModelReader *reader)
{
  GError *error = NULL;
  GPtrArray *loose = mien_model_find_loose(reader->loader->root, reader->files->path, &error);

  reader->files->loose = loose;
  for (guint i = 0; loose && i < loose->len; i++) {
    char *name = mien_model_file_key(loose->pdata[i]);
    gboolean is_taken = g_hash_table_contains(reader->loose_by_name, name);

    g_hash_table_insert(reader->loose_by_name, name, is_taken ? NULL : loose->pdata[i]);
  }
  g_prefix_error(&error, "loose motions and expressions were left out: ");
  if (error)
    mien_loader_take(reader->loader, reader->path, MIEN_SEVERITY_WARNING, "unreadable-asset",
                     error);
}

/* Keeps what it can of a manifest that names no moc. */
static void
infer_manifest(MienModelReader *reader, const char *moc)
{
  MienModelFiles *files = reader->files;
  g_autofree char *written = mien_model_file_relative(moc, files->path);

  if (mien_manifest_recognize(files->manifest)) {
    MienManifest partial = mien_manifest_from_json(files->manifest);

    mien_manifest_set(&partial, partial.keys->moc, cJSON_CreateString(written));
  } else {
    cJSON_Delete(files->manifest);
    files->manifest = mien_model_infer_manifest(reader->loader, files->loose, files->path, moc);
    reader->path = moc;
  }
  reader->manifest = mien_manifest_from_json(files->manifest);
  files->is_mended = TRUE;
  mien_loader_report(reader->loader, moc, MIEN_SEVERITY_WARNING, "missing-manifest",
                     "no manifest names this moc, so its files are found by their names");
}

/* Returns whether there is a moc to go on with. */
static gboolean
read_manifest(MienModelReader *reader)
{
  MienModelFiles *files = reader->files;
  MienFileKind kind = mien_model_file_kind(reader->path);

  if (kind == MIEN_FILE_MOC) {
    infer_manifest(reader, reader->path);
    return TRUE;
  }

  const char *moc = kind == MIEN_FILE_MANIFEST ? mien_model_infer_moc(files->loose) : NULL;
  MienSeverity severity = moc ? MIEN_SEVERITY_WARNING : MIEN_SEVERITY_ERROR;
  files->manifest = mien_loader_parse(reader->loader, reader->path, MIEN_MAX_TEXT_BYTES, severity,
                                      "malformed-json", (MienParseFunc)mien_json_parse);
  reader->manifest = mien_manifest_from_json(files->manifest);
  if (files->manifest && mien_manifest_check(&reader->manifest, reader->loader, severity))
    return TRUE;
  if (moc)
    infer_manifest(reader, moc);
  return moc != NULL;
}

static void
measure_model(MienModelReader *reader)
{
  MienModel *model = reader->files->model;
  const MienClipLibrary *library = reader->loader->asset->clip_library;
  const MienClip *idle = mien_idle_clip_find(library, reader->files->vtube);

  mien_model_measure_texture_use(model, idle);
  mien_model_measure_lids(model, idle);

  MienModelFace face = mien_model_find_landmarks(model, &reader->manifest, idle);
  guint hidden = mien_model_complete_groups(model, library, idle, &face);
  if (hidden & MIEN_CUE_BLINK)
    mien_loader_report(reader->loader, reader->path, MIEN_SEVERITY_WARNING, "odd-asset",
                       "the eye parameters move nothing visible at rest, so blinks will not show");
  if (hidden & MIEN_CUE_SPEECH)
    mien_loader_report(
        reader->loader, reader->path, MIEN_SEVERITY_WARNING, "odd-asset",
        "the mouth parameters move nothing visible at rest, so speech will not show");
  mien_model_measure_reach(model, idle);
}

gpointer
mien_model_files_load(MienLoader *loader)
{
  MienModelFiles *files = g_new0(MienModelFiles, 1);
  g_autoptr(GHashTable) clips =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mien_clip_unref);
  g_autoptr(GHashTable) expressions =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)mien_expression_unref);
  g_autoptr(GHashTable) unreadable = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  MienModelReader reader = { .loader = loader,
                             .files = files,
                             .clips = clips,
                             .expressions = expressions,
                             .unreadable = unreadable,
                             .loose_by_name = names };

  files->lookups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  locate_manifest(&reader);
  list_loose_files(&reader);
  if (read_manifest(&reader)) {
    reader.wider_address = mien_model_wider_address(loader->root, files->path, files->manifest);
    read_side_files(&reader);
    read_rig(&reader);
    read_physics_and_pose(&reader);
    read_clip_library(&reader);
    loader->asset->aliases = mien_toggles_list_aliases(files->vtube, loader->asset->clip_library);
    mien_model_read_textures(&reader);
  }
  if (files->model && mien_findings_check(loader->findings, NULL))
    measure_model(&reader);
  g_free(reader.moc);
  g_free(reader.wider_address);
  return files;
}

void
mien_model_files_free(gpointer data)
{
  MienModelFiles *files = data;

  g_free(files->path);
  cJSON_Delete(files->manifest);
  cJSON_Delete(files->vtube);
  g_clear_pointer(&files->model, mien_model_unref);
  g_clear_pointer(&files->loose, g_ptr_array_unref);
  g_hash_table_unref(files->lookups);
  g_free(files);
}

/* A file may have appeared, gone or been renamed. */
gboolean
mien_model_files_are_current(const MienAsset *asset, const MienRoot *root)
{
  const MienModelFiles *files = asset->data;
  g_autoptr(GPtrArray) loose = mien_model_find_loose(root, files->path, NULL);
  g_autoptr(GList) paths = g_hash_table_get_keys(files->lookups);

  for (const GList *written = paths; written; written = written->next) {
    g_autofree char *found = NULL;
    MienPathKind kind = mien_model_resolve(root, files->path, written->data, &found);
    g_autofree char *now = g_strconcat(mien_path_kind_describe(kind), found, NULL);

    if (!g_str_equal(now, g_hash_table_lookup(files->lookups, written->data)))
      return FALSE;
  }
  if (!loose || !files->loose)
    return !loose && !files->loose;
  return g_strv_equal((const char *const *)loose->pdata, (const char *const *)files->loose->pdata);
}
