/* A starter is a spec with the word BUDGET for its budget. A line that ends in a range, such as
 * "  @400..499", "  @..399" or "  @500..", is only for the budgets in that range. */
#include "cli/mesh-new.h"

#include <errno.h>
#include <string.h>

#include "base/data.h"
#include "base/file.h"
#include "cli/cli.h"
#include "cli/warnings.h"

#define LEAST_BUDGET 300
#define FULL_BUDGET 700
#define MOST_BUDGET 1000000
#define RANGE_MARK "  @"
#define SUFFIX ".spec.py"

static GBytes *
choose_starter(const char *kind, GError **error)
{
  g_auto(GStrv) names = mien_data_list("starters");
  int index = cli_choose((const char *const *)names, kind, "kind", error);

  if (index < 0)
    return NULL;

  g_autofree char *path = g_strconcat(MIEN_DATA_PREFIX "starters/", names[index], ".spec.in", NULL);
  return g_resources_lookup_data(path, 0, error);
}

static gboolean
is_in_range(const char *range, int budget)
{
  const char *last = strstr(range, "..") + strlen("..");

  return budget >= g_ascii_strtoll(range, NULL, 10) &&
         (!*last || budget <= g_ascii_strtoll(last, NULL, 10));
}

static GBytes *
fit_to_budget(GBytes *starter, int budget)
{
  g_autofree char *text = g_strndup(g_bytes_get_data(starter, NULL), g_bytes_get_size(starter));
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  g_autofree char *number = g_strdup_printf("%d", budget);
  GString *spec = g_string_new(NULL);

  for (char **line = lines; *line; line++) {
    const char *mark = strstr(*line, RANGE_MARK);

    if (mark && !is_in_range(mark + strlen(RANGE_MARK), budget))
      continue;
    g_string_append_len(spec, *line, mark ? mark - *line : -1);
    g_string_append_c(spec, '\n');
  }
  g_string_replace(spec, "BUDGET", number, 1);
  return g_string_free_to_bytes(spec);
}

gboolean
cli_mesh_new(const char *kind, const char *budget, const char *output, GError **error)
{
  g_autoptr(GBytes) starter = choose_starter(kind, error);
  gboolean to_file = output && !g_str_equal(output, "-");
  int triangles = FULL_BUDGET;

  if (!starter ||
      !cli_parse_integer("budget", budget, LEAST_BUDGET, MOST_BUDGET, &triangles, error))
    return FALSE;
  if (to_file && !g_str_has_suffix(output, SUFFIX))
    return cli_fail_usage(error, "--new writes a spec, so give -o a name that ends in " SUFFIX);

  g_autoptr(GBytes) spec = fit_to_budget(starter, triangles);
  if (to_file && g_file_test(output, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) &&
      !mien_file_holds(output, spec))
    return mien_file_fail("create", output, EEXIST, error);
  if (!cli_write(spec, to_file ? output : "-", error))
    return FALSE;
  if (triangles > FULL_BUDGET)
    cli_warn("a new spec uses at most %d triangles; the rest of %d is yours", FULL_BUDGET,
             triangles);
  return TRUE;
}
