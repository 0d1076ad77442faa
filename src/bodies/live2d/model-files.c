/* Loads a model from its manifest down. */
#include "bodies/live2d/model-files.h"

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "bodies/live2d/framing.h"
#include "bodies/live2d/model-find.h"
#include "bodies/live2d/reach.h"
#include "bodies/live2d/still-pose.h"
#include "formats/png-file.h"
#include "scene/texture.h"

typedef struct {
  MienLoader *loader;
  MienModelFiles *files;
  MienManifest manifest;
  const char *path; /* of the manifest */
  /* By path, since a manifest may list one file many times. */
  GHashTable *clips, *expressions, *unreadable;
} Reader;

/* Hand-edited manifests have stray spaces around names. */
static MienPathKind
resolve(const MienRoot *root, const char *manifest, const char *written, char **found)
{
  g_autofree char *trimmed = g_strstrip(g_strdup(written));
  MienPathKind kind = mien_root_resolve(root, manifest, written, found);

  if (kind != MIEN_PATH_ABSENT || g_str_equal(trimmed, written))
    return kind;
  return mien_root_resolve(root, manifest, trimmed, found);
}

/* The message is about the manifest, and the finding's path is the one written in it. */
static void
report_path(Reader *reader, const char *written, const char *what, MienSeverity severity,
            const char *code, const char *problem)
{
  g_autofree char *shown = mien_root_display_name(reader->loader->root, reader->path);
  g_autofree char *quoted = mien_quote(written);

  if (mien_loader_has_room(reader->loader, severity))
    mien_findings_take(reader->loader->findings, severity, code, written,
                       g_error_new(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, "%s: the %s %s %s", shown,
                                   what, quoted, problem));
}

/* Whether two paths from a manifest differ only in their separators and dots. */
static gboolean
have_same_names(const char *manifest, const char *written, const char *found)
{
  g_autofree char *folder = mien_model_file_folder(manifest);
  g_autofree char *slashed = g_strdelimit(g_strdup(written), "\\", '/');
  g_autofree char *joined = g_strconcat("/", folder, slashed, NULL);
  g_autofree char *plain = g_canonicalize_filename(joined, "/");

  return g_str_equal(plain + 1, found);
}

static void
respell(Reader *reader, cJSON *written, const char *what, const char *found)
{
  g_autofree char *actual = mien_model_file_relative(found, reader->path);

  if (g_str_equal(actual, written->valuestring))
    return;
  if (!have_same_names(reader->path, written->valuestring, found)) {
    g_autofree char *quoted = mien_quote(actual);
    g_autofree char *problem = g_strdup_printf(
        "is %s on disk, which differs in letter case, spaces or Unicode form", quoted);

    report_path(reader, written->valuestring, what, MIEN_SEVERITY_WARNING, "inexact-path", problem);
  }
  cJSON_SetValuestring(written, actual);
  reader->files->is_respelt = TRUE;
}

/* The file that a path in the manifest names, which becomes one of the model's, or NULL. `written`
 * may be anything, or NULL. `what` is a noun such as "texture". */
static char *
find_file(Reader *reader, cJSON *written, const char *what, MienSeverity if_absent)
{
  const char *text = cJSON_GetStringValue(written);
  g_autofree char *found = NULL;

  if (!text || !*text || g_cancellable_is_cancelled(reader->loader->cancellable))
    return NULL;

  MienPathKind kind = resolve(reader->loader->root, reader->path, text, &found);
  const char *problem = mien_path_kind_describe(kind);
  g_hash_table_insert(reader->files->lookups, g_strdup(text), g_strconcat(problem, found, NULL));
  if (kind == MIEN_PATH_FILE) {
    respell(reader, written, what, found);
    mien_loader_use(reader->loader, found);
    return g_steal_pointer(&found);
  }
  if (kind == MIEN_PATH_ABSENT && !g_str_is_ascii(text))
    problem = "is missing; if its name on disk is garbled, unpack the archive again in its own "
              "encoding, such as GBK or Shift-JIS";
  if (kind == MIEN_PATH_ABSENT || kind == MIEN_PATH_FOLDER)
    report_path(reader, text, what, if_absent, "missing-asset", problem);
  else
    report_path(reader, text, what, MIEN_SEVERITY_ERROR, "unsafe-path", problem);
  return NULL;
}

/* A motion or an expression is listed as an object, or as its path alone. */
static cJSON *
file_of(const Reader *reader, cJSON *entry)
{
  return cJSON_IsString(entry)
             ? entry
             : cJSON_GetObjectItemCaseSensitive(entry, reader->manifest.keys->file);
}

static cJSON *
named_file(const Reader *reader, const char *key)
{
  return cJSON_GetObjectItemCaseSensitive(reader->manifest.files, key);
}

/* Settings that name no manifest, or one that has been renamed, are taken for this one's. */
static void
read_vtube(Reader *reader, const char *path)
{
  g_autoptr(cJSON) vtube =
      mien_loader_parse(reader->loader, path, MIEN_MAX_TEXT_BYTES, MIEN_SEVERITY_WARNING,
                        "malformed-json", (MienParseFunc)mien_json_parse);
  const char *model = mien_loose_text(mien_loose_object(vtube, "FileReferences"), "Model");
  g_autofree char *found = NULL;

  if (!vtube ||
      (model && mien_root_resolve(reader->loader->root, path, model, &found) == MIEN_PATH_FILE &&
       !g_str_equal(found, reader->path)))
    return;
  reader->files->vtube = g_steal_pointer(&vtube);
  mien_loader_use(reader->loader, path);
}

static void
read_side_files(Reader *reader)
{
  static const char *const FOR_OTHER_PROGRAMS[] = { "UserData", "MotionSync" };
  MienModelFiles *files = reader->files;
  GError *error = NULL;

  files->loose = mien_model_find_loose(reader->loader->root, reader->path, &error);
  g_prefix_error(&error, "loose motions and expressions were left out: ");
  if (error)
    mien_loader_take(reader->loader, reader->path, MIEN_SEVERITY_WARNING, "unreadable-asset",
                     error);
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
    g_free(find_file(reader, named_file(reader, FOR_OTHER_PROGRAMS[i]), "file",
                     MIEN_SEVERITY_WARNING));
}

static void
check_group(Reader *reader, const char *group)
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
read_display_info(Reader *reader)
{
  g_autofree char *path =
      find_file(reader, named_file(reader, "DisplayInfo"), "file", MIEN_SEVERITY_WARNING);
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
read_rig(Reader *reader)
{
  MienModelFiles *files = reader->files;
  g_autoptr(cJSON) display = read_display_info(reader);
  g_autofree char *path =
      find_file(reader, named_file(reader, reader->manifest.keys->moc), "moc", MIEN_SEVERITY_ERROR);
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
read_optional(Reader *reader, cJSON *written, const char *what, ReadFunc read)
{
  g_autofree char *path = find_file(reader, written, what, MIEN_SEVERITY_WARNING);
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
read_physics_and_pose(Reader *reader)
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
read_once(Reader *reader, const char *path, gboolean is_clip, MienSeverity severity)
{
  GHashTable *known = is_clip ? reader->clips : reader->expressions;
  gpointer item = g_hash_table_lookup(known, path);

  if (item || g_hash_table_contains(reader->unreadable, path))
    return item;
  item = is_clip ? (gpointer)mien_loader_read_clip(reader->loader, path, severity)
                 : (gpointer)mien_loader_read_expression(reader->loader, path, severity);
  g_hash_table_insert(item ? known : reader->unreadable, g_strdup(path), item);
  if (item)
    mien_loader_use(reader->loader, path);
  return item;
}

static void
add_expression(Reader *reader, const char *path, const char *name, MienSeverity severity)
{
  g_autofree char *stem = mien_model_file_stem(path);
  MienExpression *expression = read_once(reader, path, FALSE, severity);

  if (expression)
    mien_clip_library_add_expression(reader->loader->asset->clip_library, name ? name : stem, path,
                                     expression);
}

static void
add_listed_motion(Reader *reader, const char *group, cJSON *entry)
{
  const MienManifestKeys *keys = reader->manifest.keys;
  /* Negative for the file's own. */
  double fade_in = mien_loose_number(entry, keys->fade_in, -1) / keys->fade_units;
  double fade_out = mien_loose_number(entry, keys->fade_out, -1) / keys->fade_units;
  g_autofree char *path = find_file(reader, file_of(reader, entry), "motion", MIEN_SEVERITY_ERROR);
  const MienClip *shared = NULL;

  g_free(find_file(reader, cJSON_GetObjectItemCaseSensitive(entry, keys->sound), "sound",
                   MIEN_SEVERITY_WARNING));
  /* An expression among the motions is still an expression. */
  if (path && mien_model_file_kind(path) == MIEN_FILE_EXPRESSION_3)
    add_expression(reader, path, NULL, MIEN_SEVERITY_ERROR);
  else if (path)
    shared = read_once(reader, path, TRUE, MIEN_SEVERITY_ERROR);

  g_autoptr(MienClip) clip = shared ? mien_clip_with_fades(shared, fade_in, fade_out) : NULL;
  if (clip)
    mien_clip_library_add_clip(reader->loader->asset->clip_library, group, path, clip);
  else
    mien_clip_library_skip_clip(reader->loader->asset->clip_library, group);
}

/* Files of the other generation are another export's. */
static void
add_loose(Reader *reader, const char *path)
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
    add_expression(reader, path, NULL, MIEN_SEVERITY_WARNING);
  } else if (read_once(reader, path, TRUE, MIEN_SEVERITY_WARNING)) {
    mien_clip_library_add_clip(reader->loader->asset->clip_library, group, path,
                               g_hash_table_lookup(reader->clips, path));
  }
}

static void
check_vtube_file(Reader *reader, GHashTable *names, const char *written)
{
  MienFileKind kind = written ? mien_model_file_kind(written) : MIEN_FILE_OTHER;

  if (kind != MIEN_FILE_MOTION_3 && kind != MIEN_FILE_EXPRESSION_3)
    return;

  g_autofree char *name = mien_model_file_key(written);
  g_autofree char *quoted = mien_quote(written);
  if (!g_hash_table_contains(names, name))
    mien_loader_report(reader->loader, reader->path, MIEN_SEVERITY_WARNING, "missing-asset",
                       "its vtube.json names %s, which is missing", quoted);
}

static void
check_vtube_files(Reader *reader, const cJSON *vtube, const GPtrArray *loose)
{
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const cJSON *hotkeys = mien_loose_list(vtube, "Hotkeys");
  const cJSON *hotkey;

  for (guint i = 0; i < loose->len; i++)
    g_hash_table_add(names, mien_model_file_key(loose->pdata[i]));
  check_vtube_file(reader, names,
                   mien_loose_text(mien_loose_object(vtube, "FileReferences"), "IdleAnimation"));
  cJSON_ArrayForEach (hotkey, hotkeys)
    check_vtube_file(reader, names, mien_loose_text(hotkey, "File"));
}

/* The motions and expressions that the manifest lists, and then the loose ones. */
static void
read_clip_library(Reader *reader)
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
        find_file(reader, file_of(reader, entry), "expression", MIEN_SEVERITY_ERROR);

    if (path)
      add_expression(reader, path, mien_loose_text(entry, keys->name), MIEN_SEVERITY_ERROR);
  }
  for (guint i = 0; files->loose && i < files->loose->len; i++)
    add_loose(reader, files->loose->pdata[i]);
  if (files->vtube && files->loose)
    check_vtube_files(reader, files->vtube, files->loose);
}

/* Adds the bytes that it would take to `total`. */
static char *
check_texture(Reader *reader, cJSON *written, guint index, guint64 *total)
{
  g_autofree char *path = find_file(reader, written, "texture", MIEN_SEVERITY_ERROR);
  g_autoptr(GBytes) png =
      mien_loader_read(reader->loader, path, MIEN_MAX_ASSET_BYTES, MIEN_SEVERITY_ERROR);
  GError *error = NULL;
  gsize pixels = 0;

  if (!cJSON_IsString(written) || !*written->valuestring)
    mien_loader_report(reader->loader, reader->path, MIEN_SEVERITY_ERROR, "invalid-field",
                       "texture %u is not a path", index);
  if (!png)
    return NULL;

  g_autofree char *source = mien_root_locate(reader->loader->root, path);
  if (!mien_png_count_pixels(png, source, &pixels, &error))
    mien_loader_take(reader->loader, path, MIEN_SEVERITY_ERROR, "malformed-asset", error);
  *total += (guint64)pixels * MIEN_PIXEL_BYTES;
  return g_steal_pointer(&path);
}

static gboolean
is_drawn_with(const MienMeshSet *set, guint first, guint last)
{
  for (guint i = 0; i < set->mesh_count; i++) {
    const MienMesh *mesh = &set->meshes[i];

    if (mesh->index_count > 0 && mesh->texture >= first && mesh->texture <= last)
      return TRUE;
  }
  return FALSE;
}

static gpointer
decode_texture(GBytes *png, const char *source, GError **error)
{
  g_autoptr(MienImage) image = mien_png_decode(png, source, error);

  return image ? mien_texture_new(mien_image_pixel(image, 0, 0), image->width, image->height, error)
               : NULL;
}

/* None is decoded until all their headers are within the limits. */
static void
read_textures(Reader *reader)
{
  MienLoader *loader = reader->loader;
  MienModel *model = reader->files->model;
  const cJSON *list = mien_loose_list(reader->manifest.files, reader->manifest.keys->textures);
  guint count = (guint)cJSON_GetArraySize(list);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *shown = mien_root_display_name(loader->root, reader->path);
  guint64 total = 0;

  if (count == 0) {
    mien_loader_report(loader, reader->path, MIEN_SEVERITY_ERROR, "invalid-field",
                       "lists no textures");
    return;
  }
  if (model && is_drawn_with(model->rig->meshes, count, G_MAXUINT))
    mien_loader_report(loader, reader->path, MIEN_SEVERITY_WARNING, "odd-asset",
                       "lists %u textures, but the moc uses more, so some meshes will not show",
                       count);
  for (cJSON *item = list->child; item && total <= MIEN_MAX_TEXTURE_BYTES; item = item->next)
    g_ptr_array_add(paths, check_texture(reader, item, paths->len, &total));
  if (total > MIEN_MAX_TEXTURE_BYTES)
    mien_loader_take(loader, reader->path, MIEN_SEVERITY_ERROR, "oversized-asset",
                     g_error_new(MIEN_ERROR, MIEN_ERROR_LIMIT,
                                 "%s: the textures are over the limit of %d GiB decoded", shown,
                                 (int)(MIEN_MAX_TEXTURE_BYTES >> 30)));
  if (loader->asset->purpose != MIEN_LOAD_TO_DRAW || !model ||
      !mien_findings_check(loader->findings, NULL))
    return;

  loader->asset->weight += (gsize)total;
  model->textures = g_ptr_array_new_with_free_func((GDestroyNotify)mien_texture_unref);
  for (guint i = 0; i < count; i++) {
    /* Some manifests list spare costumes, for which one clear pixel keeps the numbering. */
    MienTexture *texture =
        is_drawn_with(model->rig->meshes, i, i)
            ? mien_loader_parse(loader, paths->pdata[i], MIEN_MAX_ASSET_BYTES, MIEN_SEVERITY_ERROR,
                                "malformed-asset", decode_texture)
            : mien_texture_new((const guint8[MIEN_PIXEL_BYTES]){ 0 }, 1, 1, NULL);

    if (!texture)
      return;
    g_ptr_array_add(model->textures, texture);
  }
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
  Reader reader = { loader, files, { 0 }, loader->asset->path, clips, expressions, unreadable };

  files->lookups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  if (mien_model_file_kind(reader.path) == MIEN_FILE_MOC) {
    mien_loader_report(loader, reader.path, MIEN_SEVERITY_ERROR, "missing-model",
                       "a moc is only part of a model; give its manifest or its folder");
    return files;
  }
  files->manifest = mien_loader_parse(loader, reader.path, MIEN_MAX_TEXT_BYTES, MIEN_SEVERITY_ERROR,
                                      "malformed-json", (MienParseFunc)mien_json_parse);
  reader.manifest = mien_manifest_from_json(files->manifest);
  if (files->manifest && mien_manifest_check(&reader.manifest, loader)) {
    read_side_files(&reader);
    read_rig(&reader);
    read_physics_and_pose(&reader);
    read_clip_library(&reader);
    read_textures(&reader);
  }
  if (files->model && mien_findings_check(loader->findings, NULL)) {
    const MienClip *idle = mien_idle_clip_find(loader->asset->clip_library, files->vtube);

    mien_model_find_landmarks(files->model, &reader.manifest, idle);
    mien_model_measure_reach(files->model, idle);
  }
  return files;
}

void
mien_model_files_free(gpointer data)
{
  MienModelFiles *files = data;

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
  g_autoptr(GPtrArray) loose = mien_model_find_loose(root, asset->path, NULL);
  g_autoptr(GList) paths = g_hash_table_get_keys(files->lookups);

  for (const GList *written = paths; written; written = written->next) {
    g_autofree char *found = NULL;
    MienPathKind kind = resolve(root, asset->path, written->data, &found);
    g_autofree char *now = g_strconcat(mien_path_kind_describe(kind), found, NULL);

    if (!g_str_equal(now, g_hash_table_lookup(files->lookups, written->data)))
      return FALSE;
  }
  if (!loose || !files->loose)
    return !loose && !files->loose;
  return g_strv_equal((const char *const *)loose->pdata, (const char *const *)files->loose->pdata);
}
