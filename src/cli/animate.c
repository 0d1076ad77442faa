#include <unistd.h>

#include "animation/animation.h"
#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "cli/folder.h"
#include "cli/warnings.h"
#include "formats/gif.h"

/* Browsers stretch a delay of ten whole milliseconds or less to a hundred. */
#define BROWSERS_MOST_FPS 90

/* As typed. NULL is not given. */
typedef struct {
  char *output, *format, *script, *duration, *fps, *columns;
  gboolean loop;

  MienAnimationFormat chosen_format;
} Options;

static void
options_clear(Options *options)
{
  g_free(options->output);
  g_free(options->format);
  g_free(options->script);
  g_free(options->duration);
  g_free(options->fps);
  g_free(options->columns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static gboolean
choose_format(const Options *options, MienAnimationFormat *format, GError **error)
{
  MienAnimationFormat named;

  if (!options->output || !*options->output)
    return cli_fail_usage(error, "give a file to write, with -o FILE");
  if (!options->format && g_str_equal(options->output, "-"))
    return cli_fail_usage(error, "standard output needs --format apng, gif or png");
  if (!options->format)
    return mien_animation_format_from_path(options->output, format, error);

  int index = mien_name_find(mien_animation_format_names, options->format, "format", error);
  if (index < 0)
    return FALSE;
  *format = (MienAnimationFormat)index;

  /* An APNG is a PNG too, and many sites take it only under that name. */
  if (!mien_animation_format_from_path(options->output, &named, NULL) || named == *format ||
      (*format == MIEN_ANIMATION_FORMAT_APNG && named == MIEN_ANIMATION_FORMAT_SPRITE_SHEET))
    return TRUE;
  return cli_fail_usage(error, "--format %s does not match a file that ends in .%s",
                        mien_animation_format_names[index], mien_animation_format_names[named]);
}

static gboolean
choose_folder_format(const Options *options, MienAnimationFormat *format, GError **error)
{
  const char *name = options->format ? options->format : "apng";
  int index = mien_name_find(mien_animation_format_names, name, "format", error);

  *format = (MienAnimationFormat)MAX(index, 0);
  return index >= 0 && cli_folder_check_usage(options->output, error);
}

static gboolean
check_usage(const Options *options, const CliRequest *request, GError **error)
{
  if (request->time)
    return cli_fail_usage(error, "--time is for stills; an animation has a --duration");
  if (options->columns && options->chosen_format != MIEN_ANIMATION_FORMAT_SPRITE_SHEET)
    return cli_fail_usage(error, "--columns is for a sprite sheet, which ends in .png");
  return TRUE;
}

static gboolean
configure(const Options *options, MienAnimation *animation, GError **error)
{
  double duration = 0;
  double fps = 0;
  int columns = 0;

  if (!cli_parse_number("duration", options->duration, &duration, error) ||
      !cli_parse_number("fps", options->fps, &fps, error) ||
      !cli_parse_integer("columns", options->columns, 1, MIEN_MAX_OUTPUT_SIDE, &columns, error))
    return FALSE;
  if (options->duration && duration <= 0)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "--duration must be more than 0");

  mien_animation_set_loop(animation, options->loop);
  return mien_animation_set_duration(animation, duration, error) &&
         (!options->fps || mien_animation_set_fps(animation, fps, error)) &&
         mien_animation_set_columns(animation, columns, error) &&
         (!options->script || mien_animation_load_script(animation, options->script, error));
}

static MienAnimation *
make_animation(const Options *options, const CliRequest *request, GError **error)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  if (!cli_request_set_up(request, character, canvas, error))
    return NULL;

  g_autoptr(MienAnimation) animation = mien_animation_new(character, canvas);
  if (!configure(options, animation, error))
    return NULL;
  cli_warn_of_script(request->package, mien_animation_script(animation),
                     mien_animation_get_duration(animation));
  return g_steal_pointer(&animation);
}

/* `shown` points at the percentage on the terminal, which is -1 at first. */
static gboolean
show_progress(double fraction, gpointer shown)
{
  int percent = (int)(fraction * 100);

  if (percent != *(int *)shown && isatty(STDERR_FILENO))
    (void)fprintf(stderr, "\r\033[K%d%%", percent);
  *(int *)shown = percent;
  return TRUE;
}

static gboolean
record(const MienRecording *recording, const char *path, GError **error)
{
  if (g_str_equal(path, "-")) {
    g_autoptr(MienOutput) output =
        mien_output_new_stream(stdout, "standard output", MIEN_STREAM_BORROWED);

    return mien_recording_write(recording, output, error);
  }

  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  return mien_transaction_make_parent(transaction, path, error) &&
         mien_recording_save(recording, transaction, path, error) &&
         mien_transaction_commit(transaction, error);
}

static void
warn_of_rate(const MienRecording *recording)
{
  if (recording->format == MIEN_ANIMATION_FORMAT_GIF && recording->fps > MIEN_GIF_MOST_FPS)
    cli_warn("a GIF plays %d frames a second at most, so this one has that rate",
             MIEN_GIF_MOST_FPS);
  if (recording->format == MIEN_ANIMATION_FORMAT_APNG && recording->fps > BROWSERS_MOST_FPS)
    cli_warn("browsers slow down an APNG of over %d frames a second", BROWSERS_MOST_FPS);
}

static GBytes *
make_file(const CliRequest *row, const char *path, MienTransaction *transaction, gconstpointer data,
          GError **error)
{
  const Options *options = data;
  g_autoptr(MienAnimation) animation = make_animation(options, row, error);

  if (!animation)
    return NULL;

  MienRecording recording = mien_animation_recording(animation, options->chosen_format, NULL, NULL);
  g_autoptr(MienOutput) output = mien_output_new_memory();

  recording.note_missing = cli_warn_of_missing;
  if (!mien_recording_save_index(&recording, transaction, path, error) ||
      !mien_recording_write(&recording, output, error))
    return NULL;
  return mien_output_steal_bytes(output);
}

static gboolean
write_animations(const Options *options, const CliRequest *request, CliKeys *keys, GError **error)
{
  MienAnimationFormat format = options->chosen_format;
  g_autoptr(MienAnimation) animation = make_animation(options, request, error);
  int shown = -1;

  if (!animation)
    return FALSE;

  MienRecording recording = mien_animation_recording(animation, format, show_progress, &shown);
  recording.note_missing = cli_warn_of_missing;

  CliFolder folder = { options->output, mien_animation_format_names[format], make_file, options,
                       format == MIEN_ANIMATION_FORMAT_SPRITE_SHEET };
  gboolean written = keys->path ? cli_keys_load(keys, NULL, request, error) &&
                                      cli_folder_write(&folder, keys, error)
                                : record(&recording, options->output, error);

  if (shown >= 0)
    cli_show_progress(1, 1);
  if (written)
    warn_of_rate(&recording);
  return written;
}

gboolean
cli_animate(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_auto(Options) options = { 0 };
  g_auto(CliKeys) keys = { 0 };
  const GOptionEntry entries[] = {
    CLI_TEXT("output", 'o', &options.output, "FILE",
             "An .apng or .gif file, a .png sprite sheet, - for standard output, or with --keys a "
             "folder"),
    CLI_TEXT("format", 0, &options.format, "NAME", "apng, gif or png, where FILE does not say"),
    CLI_TEXT("script", 0, &options.script, "FILE", "A JSON file of timed changes"),
    CLI_TEXT("duration", 0, &options.duration, "SECONDS",
             "The length (default: the script's, or 4)"),
    CLI_TEXT("fps", 0, &options.fps, "N", "Frames a second (default: 25)"),
    CLI_FLAG("loop", &options.loop, "Repeat for ever, with no seam"),
    CLI_TEXT("columns", 0, &options.columns, "N", "Frames in a row of a sprite sheet"),
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr(GOptionContext) context =
      cli_context_new("-o FILE", "Draws a state, or a script of changes, over time.", entries);

  cli_keys_add_options(&keys, context);
  cli_request_add_options(&request, context);

  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);
  return words && cli_keys_check_usage(&keys, &request, error) &&
         (keys.path ? choose_folder_format : choose_format)(&options, &options.chosen_format,
                                                            error) &&
         check_usage(&options, &request, error) && cli_request_load(&request, error) &&
         write_animations(&options, &request, &keys, error);
}
