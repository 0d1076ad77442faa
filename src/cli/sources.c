#include "cli/request.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "cli/shape-file.h"
#include "face/cast.h"
#include "svg/svg.h"

void
cli_sources_add_options(CliSources *sources, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    CLI_LIST("shapes", &sources->shapes, "PATH", "Add a shape file or an SVG, or a folder of them"),
    CLI_CATALOG(sources),
    CLI_LIST("presets", &sources->presets, "FILE", "Add a file of presets"),
    CLI_TEXT("cast", 0, &sources->cast, "FILE", "The shapes and colors that keys pick from"),
    CLI_LIST("font", &sources->fonts, "FILE", "Use this font, and none that is installed"),
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries(context, entries, NULL);
}

void
cli_sources_clear(CliSources *sources)
{
  g_strfreev(sources->shapes);
  g_strfreev(sources->catalogs);
  g_strfreev(sources->presets);
  g_strfreev(sources->fonts);
  g_free(sources->cast);
}

static int
compare_paths(gconstpointer a, gconstpointer b)
{
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A file by itself, or the JSON files of a folder in the order of their names. Its SVG files count
 * only if it has none, since beside those they are sources or pictures. */
static GPtrArray *
find_shape_files(const char *path, GError **error)
{
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

  if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
    g_ptr_array_add(files, g_strdup(path));
    return g_steal_pointer(&files);
  }

  g_autoptr(GDir) folder = g_dir_open(path, 0, error);
  if (!folder)
    return NULL;

  g_autoptr(GPtrArray) drawings = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *shown = g_filename_display_name(path);
  guint visited = 0;
  for (const char *name; (name = g_dir_read_name(folder));) {
    g_autofree char *lower = g_ascii_strdown(name, -1);

    if (++visited > MIEN_MAX_SCAN_ENTRIES) {
      mien_fail(error, MIEN_ERROR_LIMIT, "%s: over the limit of %d entries", shown,
                MIEN_MAX_SCAN_ENTRIES);
      return NULL;
    }
    if (name[0] != '.' && (g_str_has_suffix(lower, ".json") || mien_svg_is_path(name)))
      g_ptr_array_add(mien_svg_is_path(name) ? drawings : files,
                      g_build_filename(path, name, NULL));
  }
  if (files->len == 0)
    g_ptr_array_extend_and_steal(files, g_steal_pointer(&drawings));
  if (files->len == 0) {
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s: no .json files, and no SVG, in this folder",
              shown);
    return NULL;
  }
  g_ptr_array_sort(files, compare_paths);
  return g_steal_pointer(&files);
}

static gboolean
load_shapes(MienCatalog *catalog, const char *path, GError **error)
{
  g_autoptr(GPtrArray) files = find_shape_files(path, error);

  for (guint i = 0; files && i < files->len; i++) {
    g_autofree char *name = cli_shape_load(catalog, files->pdata[i], NULL, error);

    if (!name)
      return FALSE;
  }
  return files != NULL;
}

MienCatalog *
cli_sources_load(const CliSources *sources, GError **error)
{
  g_autoptr(MienCatalog) catalog = mien_catalog_new();

  for (char **path = sources->shapes; path && *path; path++) {
    if (!load_shapes(catalog, *path, error))
      return NULL;
  }
  for (char **path = sources->catalogs; path && *path; path++) {
    if (mien_svg_is_path(*path) ? !load_shapes(catalog, *path, error)
                                : !mien_catalog_load(catalog, *path, error))
      return NULL;
  }
  if (sources->cast &&
      !mien_catalog_load_cast_with(catalog, sources->cast, cli_shape_convert, NULL, error))
    return NULL;
  for (char **path = sources->presets; path && *path; path++) {
    if (!mien_catalog_load_presets(catalog, *path, error))
      return NULL;
  }
  for (char **path = sources->fonts; path && *path; path++) {
    if (!mien_catalog_load_font(catalog, *path, error))
      return NULL;
  }
  return g_steal_pointer(&catalog);
}
