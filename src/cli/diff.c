#include "cli/cli.h"

#include <gio/gio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/name.h"
#include "base/transaction.h"
#include "cli/diff-pair.h"
#include "formats/format.h"
#include "golden/goldens.h"

#define MOST_NAMES_IN_ERROR 5

typedef struct {
  const char *expected, *actual, *output;
  CliDiffRules rules;
} Options;

static gboolean
is_report_name(const char *output)
{
  return mien_path_has_ending(output, ".html") || mien_path_has_ending(output, ".htm");
}

static gboolean
write_report(const Options *options, GPtrArray *pairs, GError **error)
{
  g_autoptr(GBytes) html = cli_diff_report(pairs, options->expected, options->actual, error);

  return html && cli_write(html, options->output, error);
}

static gboolean
write_panels(const MienDiff *diff, const char *output, GError **error)
{
  g_autoptr(MienImage) panels = mien_diff_render(diff, error);
  g_autoptr(GBytes) png = panels ? mien_image_encode(panels, error) : NULL;

  return png && cli_write(png, output, error);
}

static gboolean
can_update(const CliPair *pair)
{
  /* A golden with no actual file stays, since the run that drew them may have stopped early. */
  if (pair->status == CLI_PAIR_MATCHES || !pair->actual.contents)
    return FALSE;
  if (pair->actual.image && mien_image_is_diff_panels(pair->actual.image))
    return FALSE;
  /* A broken golden is replaced, but not a file of another kind that was named by mistake. */
  return pair->status != CLI_PAIR_UNREADABLE || cli_is_png_name(pair->expected.path);
}

static gboolean
update(const CliPair *pair, MienTransaction *transaction, cJSON *updated, GError **error)
{
  const char *path = pair->expected.path;

  cJSON_AddItemToArray(updated, cJSON_CreateString(pair->name));
  return mien_transaction_make_parent(transaction, path, error) &&
         mien_transaction_write(transaction, path, pair->actual.contents, error);
}

static gboolean
update_alone(const CliPair *pair, cJSON *updated, GError **error)
{
  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  g_autoptr(GString) panels = g_string_new(pair->expected.path);

  if (!update(pair, transaction, updated, error) || !mien_transaction_commit(transaction, error))
    return FALSE;
  if (g_str_has_suffix(panels->str, ".png")) {
    g_string_overwrite(panels, panels->len - strlen(".png"), MIEN_PANELS_SUFFIX);
    mien_goldens_remove_panels(panels->str);
  }
  return TRUE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

/* Takes the JSON. */
static gboolean
print_json(cJSON *json, GError **error)
{
  g_autoptr(GString) text = g_string_new(NULL);

  cli_append_json(text, json);
  return cli_print(text->str, error);
}

static void
add_counts(cJSON *json, const CliPair *pair)
{
  cJSON_AddNumberToObject(json, "pixels", pair->pixels);
  cJSON_AddNumberToObject(json, "largest", pair->largest);
}

static gboolean
compare_files(const Options *options, GError **error)
{
  g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func((GDestroyNotify)cli_pair_free);
  CliPair *pair =
      cli_pair_new(options->expected, options->expected, options->actual, options->rules);

  g_ptr_array_add(pairs, pair);
  cli_pair_load(pair);

  gboolean updates = options->rules.update && can_update(pair);
  if (options->output && is_report_name(options->output)) {
    if (!write_report(options, pairs, error))
      return FALSE;
  } else if (options->output && pair->diff && !write_panels(pair->diff, options->output, error)) {
    return FALSE;
  }
  if (!pair->diff && !updates)
    return mien_fail(error, MIEN_ERROR_INVALID_DATA, "%s", pair->message);

  g_autoptr(cJSON) json = cJSON_CreateObject();
  cJSON_AddBoolToObject(json, "match", pair->status == CLI_PAIR_MATCHES);
  add_counts(json, pair);

  cJSON *updated = options->rules.update ? cJSON_AddArrayToObject(json, "updated") : NULL;
  if ((updates && !update_alone(pair, updated, error)) ||
      !print_json(g_steal_pointer(&json), error))
    return FALSE;
  return pair->status == CLI_PAIR_MATCHES || updates ||
         mien_fail(error, MIEN_ERROR_GOLDEN_DIFFERS, "%s", pair->message);
}

static gboolean
is_folder(const char *path)
{
  return g_file_test(path, G_FILE_TEST_IS_DIR);
}

static gboolean
is_panels_or_absent(const char *path)
{
  return mien_goldens_is_panels(path) || !g_file_test(path, G_FILE_TEST_EXISTS);
}

static void
add_pair(const Options *options, const char *name, GPtrArray *pairs)
{
  g_autofree char *expected = g_build_filename(options->expected, name, NULL);
  g_autofree char *actual = g_build_filename(options->actual, name, NULL);

  if (g_str_has_suffix(name, MIEN_PANELS_SUFFIX) && is_panels_or_absent(expected) &&
      is_panels_or_absent(actual))
    return;

  CliPair *pair = cli_pair_new(name, expected, actual, options->rules);
  pair->by_bytes = !cli_is_png_name(name);
  g_ptr_array_add(pairs, pair);
}

/* Leaves out the folder `other`, if it lies inside. */
static gboolean
list_folder(const char *folder, const char *other, GPtrArray *names, GError **error)
{
  g_autoptr(GFile) outer = g_file_new_for_path(folder);
  g_autoptr(GFile) inner = g_file_new_for_path(other);
  g_autofree char *relative = g_file_get_relative_path(outer, inner);
  g_autofree char *prefix = g_strconcat(relative, "/", NULL);
  guint first = names->len;

  if (!mien_goldens_list(folder, "", names, error))
    return FALSE;
  for (guint i = names->len; prefix && i-- > first;) {
    if (g_str_has_prefix(names->pdata[i], prefix))
      g_ptr_array_remove_index_fast(names, i);
  }
  return TRUE;
}

/* Pairs the pictures of both folders, by name, and notes the other files. */
static gboolean
find_pairs(const Options *options, GPtrArray *pairs, cJSON *ignored, GError **error)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  gboolean is_new = options->rules.update && !g_file_test(options->expected, G_FILE_TEST_EXISTS);

  if ((!is_new && !list_folder(options->expected, options->actual, names, error)) ||
      !list_folder(options->actual, options->expected, names, error))
    return FALSE;

  g_ptr_array_sort(names, mien_name_compare_bytes);
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *shown = g_filename_display_name(name);
    g_autofree char *base = g_path_get_basename(name);

    if (g_str_equal(base, "index.json") || (i > 0 && g_str_equal(name, names->pdata[i - 1])))
      continue;
    if (cli_is_picture_name(name))
      add_pair(options, name, pairs);
    else
      cJSON_AddItemToArray(ignored, cJSON_CreateString(shown));
  }
  return TRUE;
}

static cJSON *
describe_failure(const CliPair *pair)
{
  cJSON *json = cJSON_CreateObject();

  cJSON_AddStringToObject(json, "file", pair->name);
  cJSON_AddStringToObject(json, "status", cli_pair_status_name(pair->status));
  if (pair->status == CLI_PAIR_DIFFERS && !pair->by_bytes)
    add_counts(json, pair);
  cJSON_AddStringToObject(json, "message", pair->message);
  return json;
}

/* Adds each pair that does not match to `failed`, unless its golden is renewed. */
static gboolean
settle_pairs(const Options *options, GPtrArray *pairs, cJSON *updated, GPtrArray *failed,
             GError **error)
{
  g_autoptr(MienTransaction) transaction = mien_transaction_new();

  for (guint i = 0; i < pairs->len; i++) {
    CliPair *pair = pairs->pdata[i];

    if (pair->status == CLI_PAIR_MATCHES)
      continue;
    if (options->rules.update)
      cli_pair_load(pair);
    if (!options->rules.update || !can_update(pair))
      g_ptr_array_add(failed, pair);
    else if (!update(pair, transaction, updated, error))
      return FALSE;
    cli_pair_unload(pair);
  }
  if (!mien_transaction_commit(transaction, error))
    return FALSE;
  if (options->rules.update)
    mien_goldens_remove_all_panels(options->expected);
  return TRUE;
}

static gboolean
fail_naming(const GPtrArray *failed, guint total, GError **error)
{
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; i < MIN(failed->len, MOST_NAMES_IN_ERROR); i++) {
    const CliPair *pair = failed->pdata[i];

    g_string_append_printf(names, "%s%s (%s)", i > 0 ? ", " : "", pair->name,
                           cli_pair_status_name(pair->status));
  }
  if (failed->len > MOST_NAMES_IN_ERROR)
    g_string_append_printf(names, " and %u more", failed->len - MOST_NAMES_IN_ERROR);
  return mien_fail(error, MIEN_ERROR_GOLDEN_DIFFERS, "%u of %u images failed: %s", failed->len,
                   total, names->str);
}

static gboolean
compare_folders(const Options *options, GError **error)
{
  g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func((GDestroyNotify)cli_pair_free);
  g_autoptr(GPtrArray) failed = g_ptr_array_new();
  g_autoptr(cJSON) ignored = cJSON_CreateArray();
  g_autoptr(cJSON) updated = cJSON_CreateArray();

  if (!find_pairs(options, pairs, ignored, error))
    return FALSE;
  for (guint i = 0; i < pairs->len; i++) {
    cli_pair_load(pairs->pdata[i]);
    cli_pair_unload(pairs->pdata[i]);
    cli_show_progress(i + 1, pairs->len);
  }
  /* The report comes first, to show what an update changes. */
  if (options->output && !write_report(options, pairs, error))
    return FALSE;
  if (pairs->len == 0)
    return mien_fail(error, MIEN_ERROR_GOLDEN_MISSING, "neither folder has an image to compare");
  if (!settle_pairs(options, pairs, updated, failed, error))
    return FALSE;

  cJSON *json = cJSON_CreateObject();
  cJSON_AddBoolToObject(json, "match", failed->len == 0 && !updated->child);
  cJSON_AddNumberToObject(json, "images", pairs->len);

  cJSON *failures = cJSON_AddArrayToObject(json, "failures");
  for (guint i = 0; i < failed->len; i++)
    cJSON_AddItemToArray(failures, describe_failure(failed->pdata[i]));
  cJSON_AddItemToObject(json, "ignored", g_steal_pointer(&ignored));
  if (options->rules.update)
    cJSON_AddItemToObject(json, "updated", g_steal_pointer(&updated));
  return print_json(json, error) && (failed->len == 0 || fail_naming(failed, pairs->len, error));
}

static gboolean
check_output(const char *output, gboolean needs_report, GError **error)
{
  if (!output || is_report_name(output))
    return TRUE;
  if (!*output || g_str_equal(output, "-"))
    return cli_fail_usage(error, "standard output is for the result; give -o a file");
  if (needs_report)
    return cli_fail_usage(error, "with folders or --update, -o is a report that ends in .html");
  if (!mien_path_has_ending(output, ".png"))
    return cli_fail_usage(error, "-o is a report that ends in .html, or panels that end in .png");
  return TRUE;
}

gboolean
cli_diff(char **arguments, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *tolerance_text = NULL;
  g_autofree char *max_pixels_text = NULL;
  gboolean updates = FALSE;
  const GOptionEntry entries[] = {
    CLI_TEXT(
        "tolerance", 0, &tolerance_text, "N",
        "How far a channel may be off, of 255 (default: " G_STRINGIFY(MIEN_DEFAULT_TOLERANCE) ")"),
    CLI_TEXT("max-pixels", 0, &max_pixels_text, "N",
             "How many pixels of an image may be off by more (default: 0)"),
    CLI_TEXT("output", 'o', &output, "FILE", "An HTML report, or a PNG file of three panels"),
    CLI_FLAG("update", &updates, "Copy what is new or different to EXPECTED"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context = cli_context_new(
      "EXPECTED_PATH ACTUAL_PATH",
      "Compares what can be seen of two PNG files, or of the images in two folders.\n"
      "Exits with 1 if they differ.",
      entries);
  g_auto(GStrv) words = cli_parse(context, arguments, 2, error);
  int tolerance = MIEN_DEFAULT_TOLERANCE;
  int max_pixels = 0;

  if (!words)
    return FALSE;
  if (g_strv_length(words) < 2 || !*words[0] || !*words[1])
    return cli_fail_usage(error, "give two PNG files, or two folders");

  gboolean has_folders = is_folder(words[0]) || is_folder(words[1]);
  if (!check_output(output, has_folders || updates, error) ||
      !cli_parse_integer("tolerance", tolerance_text, 0, 255, &tolerance, error) ||
      !cli_parse_integer("max-pixels", max_pixels_text, 0, G_MAXINT, &max_pixels, error) ||
      (updates && !mien_goldens_allow_update(error)))
    return FALSE;

  CliDiffRules rules = { (guint)tolerance, (guint)max_pixels, updates };
  Options options = { words[0], words[1], output, rules };
  return has_folders ? compare_folders(&options, error) : compare_files(&options, error);
}
