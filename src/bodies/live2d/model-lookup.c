/* Follows a path in a manifest, says what is wrong with it, and mends it for an import. */
#include "base/error.h"
#include "base/limit.h"
#include "bodies/live2d/model-find.h"
#include "bodies/live2d/model-paths.h"
#include "bodies/live2d/model-reader.h"

/* The message is about the manifest, and the finding's path is the one written in it. */
static void
report_path(MienModelReader *reader, const char *written, const char *what, MienSeverity severity,
            const char *code, const char *problem)
{
  g_autofree char *shown = mien_root_display_name(reader->loader->root, reader->path);
  g_autofree char *quoted = mien_quote(written);

  if (mien_loader_has_room(reader->loader, severity))
    mien_findings_take(reader->loader->findings, severity, code, written,
                       g_error_new(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, "%s: the %s %s %s", shown,
                                   what, quoted, problem));
}

/* An import writes the manifest as it was understood. */
static void
mend(MienModelReader *reader, cJSON *written, const char *path)
{
  if (g_str_equal(written->valuestring, path))
    return;
  cJSON_SetValuestring(written, path);
  reader->files->is_mended = TRUE;
}

static void
respell(MienModelReader *reader, cJSON *written, const char *what, const char *found)
{
  const char *manifest = reader->files->path;
  g_autofree char *actual = mien_model_file_relative(found, manifest);
  g_autofree char *problem = mien_model_describe_misspelling(manifest, written->valuestring, found);

  if (problem)
    report_path(reader, written->valuestring, what, MIEN_SEVERITY_WARNING, "inexact-path", problem);
  mend(reader, written, actual);
}

/* Files that were taken out of a game are seldom in the folders that the manifest has for them.
 * Every costume has a "texture_00.png", though, so a name does not tell a texture or a moc. */
static char *
find_moved(const MienModelReader *reader, const char *written)
{
  g_autofree char *name = mien_model_file_key(written);
  const char *found = g_hash_table_lookup(reader->loose_by_name, name);

  if (!found || mien_model_file_kind(found) == MIEN_FILE_PICTURE ||
      mien_model_file_kind(found) == MIEN_FILE_MOC ||
      mien_root_resolve(reader->loader->root, NULL, found, NULL) != MIEN_PATH_FILE)
    return NULL;
  return g_strdup(found);
}

static char *
advise(const MienModelReader *reader, const char *written, MienPathKind kind)
{
  if (kind == MIEN_PATH_ABSENT && !g_str_is_ascii(written))
    return g_strdup("; if its name on disk is garbled, unpack the archive again in its own "
                    "encoding, such as GBK or Shift-JIS");
  if (kind != MIEN_PATH_CLIMBS_OUT || !reader->wider_address)
    return NULL;

  g_autofree char *shown = g_filename_display_name(reader->wider_address);
  return g_strdup_printf("; to let the model use the files there, give '%s'", shown);
}

static void
report_no_file(MienModelReader *reader, const char *written, const char *what, MienPathKind kind,
               MienSeverity severity)
{
  g_autofree char *advice = advise(reader, written, kind);
  g_autofree char *problem = g_strconcat(mien_path_kind_describe(kind), advice, NULL);
  gboolean is_missing = kind == MIEN_PATH_ABSENT || kind == MIEN_PATH_FOLDER;

  report_path(reader, written, what, severity, is_missing ? "missing-asset" : "unsafe-path",
              problem);
}

char *
mien_model_find_file(MienModelReader *reader, cJSON *written, const char *what,
                     MienSeverity if_absent)
{
  MienLoader *loader = reader->loader;
  const char *text = cJSON_GetStringValue(written);
  g_autofree char *found = NULL;
  GError *error = NULL;

  if (!text || !*text || g_cancellable_is_cancelled(loader->cancellable))
    return NULL;

  MienPathKind kind = mien_model_resolve(loader->root, reader->files->path, text, &found);
  g_hash_table_insert(reader->files->lookups, g_strdup(text),
                      g_strconcat(mien_path_kind_describe(kind), found, NULL));
  if (kind == MIEN_PATH_ABSENT)
    found = find_moved(reader, text);
  if (!found || kind == MIEN_PATH_FOLDER) {
    report_no_file(reader, text, what, kind, if_absent);
  } else if (!mien_root_check_size(loader->root, found, MIEN_MAX_ASSET_BYTES, &error)) {
    mien_loader_take(loader, found, if_absent, "oversized-asset", error);
    g_free(mien_root_stamp(loader->root, found)); /* to notice when it is mended */
  } else {
    respell(reader, written, what, found);
    mien_loader_use(loader, found);
    return g_steal_pointer(&found);
  }
  mend(reader, written, "");
  return NULL;
}
