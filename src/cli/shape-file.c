#include "cli/shape-file.h"

#include "base/file.h"
#include "base/findings.h"
#include "base/limit.h"
#include "cli/warnings.h"
#include "face/catalog.h"
#include "svg/svg.h"

static GBytes *
convert(GBytes *svg, const char *path, MienFindings *findings, GError **error)
{
  g_auto(GStrv) messages = NULL;
  GBytes *json = svg ? mien_svg_import(svg, path, &messages, error) : NULL;

  for (char **message = messages; message && *message; message++) {
    if (findings)
      mien_findings_take(findings, MIEN_SEVERITY_WARNING, "odd-asset", path,
                         g_error_new_literal(MIEN_ERROR, MIEN_ERROR_UNSUPPORTED, *message));
    else
      cli_warn("%s", *message);
  }
  return json;
}

char *
cli_shape_load(MienCatalog *catalog, const char *path, MienFindings *findings, GError **error)
{
  if (!mien_svg_is_path(path))
    return mien_catalog_load_shape(catalog, path, error);

  g_autoptr(GBytes) svg = mien_file_read(path, MIEN_MAX_SVG_BYTES, error);
  g_autoptr(GBytes) json = convert(svg, path, findings, error);
  return mien_catalog_add_shape(catalog, json, path, error);
}

GBytes *
cli_shape_convert(GBytes *bytes, const char *path, MienFindings *findings, GError **error)
{
  return mien_svg_is_path(path) ? convert(bytes, path, findings, error) : g_bytes_ref(bytes);
}

gboolean
cli_shape_import(const char *path, const char *output, GError **error)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();
  g_autoptr(GBytes) svg = mien_file_read(path, MIEN_MAX_SVG_BYTES, error);
  g_autoptr(GBytes) json = convert(svg, path, NULL, error);
  g_autofree char *name = mien_catalog_add_shape(catalog, json, path, error);

  return name && cli_write(json, output, error);
}
