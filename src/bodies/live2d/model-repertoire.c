/* A model's motions and expressions: those that its manifest lists, and then the loose ones. */
#include "base/error.h"
#include "base/limit.h"
#include "bodies/live2d/model-find.h"
#include "bodies/live2d/model-reader.h"

static GBytes *
load(MienModelReader *reader, const char *path, MienSeverity severity)
{
  GBytes *bytes = mien_model_reader_load(reader, path, MIEN_MAX_TEXT_BYTES, severity);

  reader->files->weight += bytes ? g_bytes_get_size(bytes) : 0;
  return bytes;
}

static MienClip *
read_clip(MienModelReader *reader, const char *path, MienSeverity severity)
{
  g_autoptr(GBytes) bytes = load(reader, path, severity);
  g_autofree char *source = mien_root_locate(reader->root, path);
  GError *error = NULL;
  MienClip *clip = bytes ? mien_clip_read(bytes, source, &error) : NULL;

  if (error)
    mien_model_reader_refuse(reader, path, severity, "malformed-asset", error);
  if (clip && clip->flaw)
    mien_model_reader_report(reader, path, MIEN_SEVERITY_WARNING, "odd-asset", "%s", clip->flaw);
  else if (clip && clip->is_miscounted)
    mien_model_reader_report(reader, path, MIEN_SEVERITY_WARNING, "wrong-counts",
                             "the counts in Meta do not fit the curves, and are ignored");
  return clip;
}

static MienExpression *
read_expression(MienModelReader *reader, const char *path, MienSeverity severity)
{
  g_autoptr(GBytes) bytes = load(reader, path, severity);
  g_autofree char *source = mien_root_locate(reader->root, path);
  GError *error = NULL;
  MienExpression *expression = bytes ? mien_expression_read(bytes, source, &error) : NULL;

  if (error)
    mien_model_reader_refuse(reader, path, severity, "malformed-asset", error);
  if (expression && expression->flaw)
    mien_model_reader_report(reader, path, MIEN_SEVERITY_WARNING, "odd-asset", "%s",
                             expression->flaw);
  return expression;
}

static gboolean
add_expression(MienModelReader *reader, const char *path, const char *name, MienSeverity severity)
{
  g_autofree char *stem = mien_model_file_stem(path);

  if (!g_hash_table_contains(reader->expressions, path))
    g_hash_table_insert(reader->expressions, g_strdup(path),
                        read_expression(reader, path, severity));

  MienExpression *expression = g_hash_table_lookup(reader->expressions, path);
  if (expression)
    mien_clip_library_add_expression(reader->files->clip_library, name ? name : stem, path,
                                     expression);
  return expression != NULL;
}

/* `clips` has each file that has been read, since several groups may list one. */
static void
add_listed_motion(MienModelReader *reader, const MienManifestMotion *motion, GHashTable *clips)
{
  g_autofree char *path =
      mien_model_reader_find(reader, motion->file, "motion", MIEN_SEVERITY_ERROR);

  g_free(mien_model_reader_find(reader, motion->sound, "sound", MIEN_SEVERITY_WARNING));
  /* An expression among the motions is still an expression. */
  if (path && mien_model_file_kind(path) == MIEN_FILE_EXPRESSION_3)
    add_expression(reader, path, NULL, MIEN_SEVERITY_ERROR);
  else if (path && !g_hash_table_contains(clips, path))
    g_hash_table_insert(clips, g_strdup(path), read_clip(reader, path, MIEN_SEVERITY_ERROR));

  const MienClip *shared = path ? g_hash_table_lookup(clips, path) : NULL;
  g_autoptr(MienClip) clip =
      shared ? mien_clip_with_fades(shared, motion->fade_in, motion->fade_out) : NULL;
  if (clip)
    mien_clip_library_add_clip(reader->files->clip_library, motion->group, path, clip);
  else
    mien_clip_library_skip_clip(reader->files->clip_library, motion->group);
}

static void
clip_unref_if_any(gpointer clip)
{
  if (clip)
    mien_clip_unref(clip);
}

static void
add_listed(MienModelReader *reader)
{
  const MienManifest *manifest = reader->files->manifest;
  g_autoptr(GHashTable) clips =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, clip_unref_if_any);

  for (guint i = 0; i < manifest->motions->len; i++)
    add_listed_motion(reader, &g_array_index(manifest->motions, MienManifestMotion, i), clips);
  for (guint i = 0; i < manifest->expressions->len; i++) {
    const MienManifestExpression *listed =
        &g_array_index(manifest->expressions, MienManifestExpression, i);
    g_autofree char *path =
        mien_model_reader_find(reader, listed->file, "expression", MIEN_SEVERITY_ERROR);

    if (path)
      add_expression(reader, path, listed->name, MIEN_SEVERITY_ERROR);
  }
}

static gboolean
add_loose_motion(MienModelReader *reader, const char *path)
{
  g_autoptr(MienClip) clip = read_clip(reader, path, MIEN_SEVERITY_WARNING);
  g_autofree char *group = mien_model_file_stem(path);

  if (clip)
    mien_clip_library_add_clip(reader->files->clip_library, group, path, clip);
  return clip != NULL;
}

/* Files of the other generation are another export's. */
static void
add_loose(MienModelReader *reader, const char *path)
{
  gboolean is_old = reader->files->manifest->generation == MIEN_CUBISM_2;
  MienFileKind kind = mien_model_file_kind(path);
  gboolean is_motion = kind == (is_old ? MIEN_FILE_MOTION_2 : MIEN_FILE_MOTION_3);

  if (g_hash_table_contains(reader->files->used, path) ||
      (!is_motion && kind != (is_old ? MIEN_FILE_EXPRESSION_2 : MIEN_FILE_EXPRESSION_3)))
    return;
  if (!g_utf8_validate(path, -1, NULL))
    mien_model_reader_report(reader, path, MIEN_SEVERITY_WARNING, "unreadable-asset",
                             "its name is not UTF-8; unpack the archive again in its own encoding, "
                             "such as GBK or Shift-JIS");
  else if (is_motion ? add_loose_motion(reader, path)
                     : add_expression(reader, path, NULL, MIEN_SEVERITY_WARNING))
    g_hash_table_add(reader->files->used, g_strdup(path));
}

static void
check_vtube_file(MienModelReader *reader, GHashTable *names, const char *written)
{
  MienFileKind kind = written ? mien_model_file_kind(written) : MIEN_FILE_OTHER;

  if (kind != MIEN_FILE_MOTION_3 && kind != MIEN_FILE_EXPRESSION_3)
    return;

  g_autofree char *name = mien_model_file_key(written);
  g_autofree char *quoted = mien_quote(written);
  if (!g_hash_table_contains(names, name))
    mien_model_reader_report(reader, reader->files->path, MIEN_SEVERITY_WARNING, "missing-asset",
                             "its vtube.json names %s, which is missing", quoted);
}

static void
check_vtube_files(MienModelReader *reader, const cJSON *vtube, const GPtrArray *loose)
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

static void
expression_unref_if_any(gpointer expression)
{
  if (expression)
    mien_expression_unref(expression);
}

void
mien_model_read_clip_library(MienModelReader *reader)
{
  const MienModelFiles *files = reader->files;

  reader->expressions =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, expression_unref_if_any);
  add_listed(reader);
  for (guint i = 0; files->loose && i < files->loose->len; i++)
    add_loose(reader, files->loose->pdata[i]);
  if (files->vtube && files->loose)
    check_vtube_files(reader, files->vtube, files->loose);
  g_clear_pointer(&reader->expressions, g_hash_table_unref);
}
