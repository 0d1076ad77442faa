#include "bodies/loader.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"

gboolean
mien_loader_has_room(const MienLoader *loader, MienSeverity severity)
{
  return !loader->asset || mien_findings_get_length(loader->findings) < MIEN_MAX_FINDINGS ||
         (severity == MIEN_SEVERITY_ERROR && mien_findings_check(loader->findings, NULL));
}

void
mien_loader_take(MienLoader *loader, const char *path, MienSeverity severity, const char *code,
                 GError *error)
{
  g_autofree char *source = mien_root_locate(loader->root, path);

  if (g_error_matches(error, MIEN_ERROR, MIEN_ERROR_LIMIT))
    code = "oversized-asset";
  if (mien_loader_has_room(loader, severity))
    mien_findings_take(loader->findings, severity, code, source, error);
  else
    g_error_free(error);
}

void
mien_loader_report(MienLoader *loader, const char *path, MienSeverity severity, const char *code,
                   const char *format, ...)
{
  g_autofree char *shown = mien_root_display_name(loader->root, path);
  va_list arguments;

  va_start(arguments, format);
  GError *error = g_error_new_valist(MIEN_ERROR, MIEN_ERROR_INVALID_DATA, format, arguments);
  va_end(arguments);
  g_prefix_error(&error, "%s: ", shown);
  mien_loader_take(loader, path, severity, code, error);
}

void
mien_loader_use(MienLoader *loader, const char *path)
{
  /* The stamp makes the root watch the file, even if it is never read. */
  if (g_hash_table_add(loader->asset->used, g_strdup(path)))
    g_free(mien_root_stamp(loader->root, path));
}

GBytes *
mien_loader_read(MienLoader *loader, const char *path, gsize limit, MienSeverity severity)
{
  GError *error = NULL;
  GBytes *bytes = NULL;

  if (!path || g_cancellable_is_cancelled(loader->cancellable))
    return NULL;

  MienPathKind kind = mien_root_resolve(loader->root, NULL, path, NULL);
  if (kind != MIEN_PATH_FILE || mien_root_check_size(loader->root, path, limit, &error))
    bytes = mien_root_read(loader->root, path, limit, &error);
  if (!bytes)
    mien_loader_take(loader, path, severity,
                     kind == MIEN_PATH_LINKS_OUT ? "unsafe-path" : "unreadable-asset", error);
  if (loader->asset && bytes)
    loader->asset->weight += g_bytes_get_size(bytes);
  else if (loader->asset)
    g_free(mien_root_stamp(loader->root, path)); /* to notice when it is mended */
  return bytes;
}

gpointer
mien_loader_parse(MienLoader *loader, const char *path, gsize limit, MienSeverity severity,
                  const char *code, MienParseFunc parse)
{
  g_autoptr(GBytes) bytes = mien_loader_read(loader, path, limit, severity);
  g_autofree char *source = mien_root_locate(loader->root, path);
  GError *error = NULL;
  gpointer result = bytes ? parse(bytes, source, &error) : NULL;

  if (error)
    mien_loader_take(loader, path, severity, code, error);
  return result;
}

MienClip *
mien_loader_read_clip(MienLoader *loader, const char *path, MienSeverity severity)
{
  MienClip *clip = mien_loader_parse(loader, path, MIEN_MAX_TEXT_BYTES, severity, "malformed-asset",
                                     (MienParseFunc)mien_clip_read);

  if (clip && clip->flaw)
    mien_loader_report(loader, path, MIEN_SEVERITY_WARNING, "odd-asset", "%s", clip->flaw);
  return clip;
}

MienExpression *
mien_loader_read_expression(MienLoader *loader, const char *path, MienSeverity severity)
{
  MienExpression *expression =
      mien_loader_parse(loader, path, MIEN_MAX_TEXT_BYTES, severity, "malformed-asset",
                        (MienParseFunc)mien_expression_read);

  if (expression && expression->flaw)
    mien_loader_report(loader, path, MIEN_SEVERITY_WARNING, "odd-asset", "%s", expression->flaw);
  return expression;
}
