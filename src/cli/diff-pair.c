#include "cli/diff-pair.h"

#include "base/file.h"
#include "base/limit.h"
#include "formats/format.h"
#include "formats/png-file.h"

gboolean
cli_is_png_name(const char *name)
{
  return mien_path_has_ending(name, ".png") || mien_path_has_ending(name, ".apng");
}

gboolean
cli_is_picture_name(const char *name)
{
  g_autoptr(GPtrArray) formats = mien_file_formats_list(MIEN_STILL_FORMATS | MIEN_MOVING_FORMATS);

  /* Other programs' pictures count too. */
  return mien_file_formats_for_path(formats, name, NULL) || mien_path_has_ending(name, ".jpg") ||
         mien_path_has_ending(name, ".jpeg") || mien_path_has_ending(name, ".webp");
}

CliPair *
cli_pair_new(const char *name, const char *expected, const char *actual, CliDiffRules rules)
{
  CliPair *pair = g_new(CliPair, 1);

  *pair = (CliPair){
    .name = g_filename_display_name(name),
    .expected.path = g_strdup(expected),
    .actual.path = g_strdup(actual),
    .rules = rules,
  };
  return pair;
}

void
cli_pair_free(CliPair *pair)
{
  cli_pair_unload(pair);
  g_free(pair->name);
  g_free(pair->expected.path);
  g_free(pair->actual.path);
  g_free(pair->message);
  g_free(pair);
}

static void
unload_file(CliPairFile *file)
{
  g_clear_pointer(&file->contents, g_bytes_unref);
  g_clear_pointer(&file->image, mien_image_unref);
}

void
cli_pair_unload(CliPair *pair)
{
  unload_file(&pair->expected);
  unload_file(&pair->actual);
  g_clear_pointer(&pair->diff, mien_diff_unref);
  pair->is_loaded = FALSE;
}

static void
load_file(CliPairFile *file, gboolean by_bytes, MienReadUse use, GError **error)
{
  g_autofree char *name = g_filename_display_name(file->path);

  file->contents =
      mien_file_read_full(file->path, file->path, MIEN_MAX_IMAGE_FILE_BYTES, use, error);
  if (!file->contents || by_bytes)
    return;
  file->image = mien_png_decode(file->contents, name, error);
  if (!file->image)
    unload_file(file);
}

static void
conclude(CliPair *pair, CliPairStatus status, const char *message)
{
  g_free(pair->message);
  pair->message = g_strdup(message);
  pair->status = status;
}

static void
compare_images(CliPair *pair)
{
  MienDiff *diff = mien_diff_new(pair->expected.image, pair->actual.image, pair->rules.tolerance);
  g_autofree char *summary = mien_diff_is_match(diff) ? NULL : mien_diff_to_string(diff);
  gboolean passes = mien_diff_is_within(diff, pair->rules.max_pixels);

  pair->diff = diff;
  pair->pixels = mien_diff_get_pixel_count(diff);
  pair->largest = mien_diff_get_largest_difference(diff);
  conclude(pair, passes ? CLI_PAIR_MATCHES : CLI_PAIR_DIFFERS, summary);
}

static void
conclude_unread(CliPair *pair, const GError *error, CliPairStatus if_absent)
{
  gboolean is_absent = g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);

  conclude(pair, is_absent ? if_absent : CLI_PAIR_UNREADABLE, error->message);
}

void
cli_pair_load(CliPair *pair)
{
  g_autoptr(GError) expected_error = NULL;
  g_autoptr(GError) actual_error = NULL;

  if (pair->is_loaded)
    return;
  pair->is_loaded = TRUE;
  load_file(&pair->expected, pair->by_bytes, pair->rules.update ? MIEN_READ_PROBE : MIEN_READ_INPUT,
            &expected_error);
  load_file(&pair->actual, pair->by_bytes, MIEN_READ_INPUT, &actual_error);

  if (expected_error && actual_error)
    conclude(pair, CLI_PAIR_UNREADABLE, expected_error->message);
  else if (expected_error)
    conclude_unread(pair, expected_error, CLI_PAIR_EXTRA);
  else if (actual_error)
    conclude_unread(pair, actual_error, CLI_PAIR_MISSING);
  else if (!pair->by_bytes)
    compare_images(pair);
  else if (g_bytes_equal(pair->expected.contents, pair->actual.contents))
    conclude(pair, CLI_PAIR_MATCHES, NULL);
  else
    conclude(pair, CLI_PAIR_DIFFERS, "the bytes differ");
}

const char *
cli_pair_status_name(CliPairStatus status)
{
  static const char *const names[] = {
    [CLI_PAIR_DIFFERS] = "differs", [CLI_PAIR_UNREADABLE] = "unreadable",
    [CLI_PAIR_MISSING] = "missing", [CLI_PAIR_EXTRA] = "extra",
    [CLI_PAIR_MATCHES] = "matches",
  };

  return names[status];
}
