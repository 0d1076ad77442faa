/* The files in a package's folders, and the clips and expressions that no manifest lists. */
#include <string.h>

#include "base/error.h"
#include "base/findings.h"
#include "base/limit.h"
#include "package/package-reader.h"

#define AVATAR_FOLDER "avatar"
#define MOTIONS_FOLDER AVATAR_FOLDER "/motions/"

static const char *const CLIP_ENDINGS[] = { ".motion3.json", ".mtn", NULL };
static const char *const EXPRESSION_ENDINGS[] = { ".exp3.json", ".exp.json", NULL };

/* A file's name without one of some endings, or NULL if it has none of them. */
static char *
stem_of(const char *path, const char *const *endings)
{
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *lower = g_ascii_strdown(name, -1);

  for (; *endings; endings++) {
    if (g_str_has_suffix(lower, *endings))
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

static void
report_flaw(MienPackageReader *reader, const char *source, const char *flaw)
{
  g_autofree char *shown = g_filename_display_name(source);

  mien_findings_take(reader->package->findings, MIEN_SEVERITY_WARNING, "odd-asset", source,
                     g_error_new(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, "%s: %s", shown, flaw));
}

void
mien_package_read_clip(MienPackageReader *reader, const char *path)
{
  if (!g_hash_table_add(reader->clips_tried, g_strdup(path)))
    return;

  g_autoptr(GBytes) bytes = mien_package_reader_load(reader, path, MIEN_MAX_TEXT_BYTES);
  g_autofree char *source = mien_root_locate(reader->package->root, path);
  g_autofree char *group = group_of(path);
  GError *error = NULL;
  g_autoptr(MienClip) clip = bytes ? mien_clip_read(bytes, source, &error) : NULL;

  if (clip && clip->flaw)
    report_flaw(reader, source, clip->flaw);
  if (clip)
    mien_clip_library_add_clip(reader->package->clip_library, group, path, clip);
  else if (error)
    mien_package_reader_refuse(reader, path, "malformed-asset", error);
}

static void
read_expression(MienPackageReader *reader, const char *path, const char *id)
{
  g_autoptr(GBytes) bytes = mien_package_reader_load(reader, path, MIEN_MAX_TEXT_BYTES);
  g_autofree char *source = mien_root_locate(reader->package->root, path);
  GError *error = NULL;
  g_autoptr(MienExpression) expression = bytes ? mien_expression_read(bytes, source, &error) : NULL;

  if (expression && expression->flaw)
    report_flaw(reader, source, expression->flaw);
  if (expression)
    mien_clip_library_add_expression(reader->package->clip_library, id, path, expression);
  else if (error)
    mien_package_reader_refuse(reader, path, "malformed-asset", error);
}

static void
read_loose_file(MienPackageReader *reader, const char *path)
{
  g_autofree char *clip_stem = stem_of(path, CLIP_ENDINGS);
  g_autofree char *expression_id = stem_of(path, EXPRESSION_ENDINGS);

  if (clip_stem)
    mien_package_read_clip(reader, path);
  else if (expression_id)
    read_expression(reader, path, expression_id);
}

static void
refuse_entry(MienPackageReader *reader, const char *path, MienPathKind kind)
{
  g_autofree char *source = mien_root_locate(reader->package->root, path);
  g_autofree char *shown = g_filename_display_name(source);

  mien_package_reader_refuse(reader, path,
                             kind == MIEN_PATH_ABSENT ? "missing-asset" : "unsafe-path",
                             g_error_new(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, "%s %s", shown,
                                         mien_path_kind_describe(kind)));
}

static void
read_entry(MienPackageReader *reader, const MienRootEntry *entry, gboolean has_loose_files)
{
  GError *error = NULL;

  if (entry->kind != MIEN_PATH_FILE)
    refuse_entry(reader, entry->path, entry->kind);
  else if (!mien_root_check_size(reader->package->root, entry->path, MIEN_MAX_ASSET_BYTES, &error))
    mien_package_reader_refuse(reader, entry->path, "oversized-asset", error);
  else if (has_loose_files)
    read_loose_file(reader, entry->path);
}

static void
read_folder(MienPackageReader *reader, const char *name, gboolean has_loose_files)
{
  g_autofree char *folder = NULL;
  MienPathKind kind = mien_root_resolve(reader->package->root, NULL, name, &folder);
  GError *error = NULL;

  if (kind == MIEN_PATH_LINKS_OUT)
    refuse_entry(reader, name, kind);
  if (kind != MIEN_PATH_FOLDER)
    return;

  g_autoptr(GArray) entries = mien_root_scan(reader->package->root, folder, &error);
  if (!entries)
    mien_package_reader_refuse(reader, folder, "unreadable-asset", error);
  for (guint i = 0; entries && i < entries->len; i++)
    read_entry(reader, &g_array_index(entries, MienRootEntry, i), has_loose_files);
}

void
mien_package_read_assets(MienPackageReader *reader)
{
  read_folder(reader, AVATAR_FOLDER, reader->package->type != MIEN_AVATAR_LIVE2D);
  read_folder(reader, "voice", FALSE);
  read_folder(reader, "persona", FALSE);
}
