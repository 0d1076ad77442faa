#include <unistd.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/name.h"
#include "character/animation.h"
#include "cli/interrupt.h"
#include "cli/request.h"
#include "paint/gif.h"

/* Browsers stretch a delay of ten whole milliseconds or less to a hundred. */
#define BROWSERS_MOST_FPS 90

/* As typed. NULL is not given. */
typedef struct {
  char *output, *format, *script, *duration, *fps, *columns;
  gboolean loop;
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
check_usage(const Options *options, const CliRequest *request, MienAnimationFormat format,
            GError **error)
{
  if (request->time)
    return cli_fail_usage(error, "--time is for stills; an animation has a --duration");
  if (options->columns && format != MIEN_ANIMATION_FORMAT_SPRITE_SHEET)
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
  return configure(options, animation, error) ? g_steal_pointer(&animation) : NULL;
}

/* `shown` points at the percentage on the terminal, which is -1 at first. */
static gboolean
show_progress(double fraction, gpointer shown)
{
  int percent = (int)(fraction * 100);

  if (percent != *(int *)shown && isatty(STDERR_FILENO))
    (void)fprintf(stderr, "\r\033[K%d%%", percent);
  *(int *)shown = percent;
  return !cli_is_interrupted();
}

static gboolean
record(const MienRecording *recording, const char *path, GError **error)
{
  if (!g_str_equal(path, "-"))
    return mien_recording_save(recording, path, error);

  g_autoptr(MienOutput) output = mien_output_new_stream(stdout, "standard output");
  return mien_recording_write(recording, output, error);
}

static void
warn_of_rate(const MienRecording *recording)
{
  if (recording->format == MIEN_ANIMATION_FORMAT_GIF && recording->fps > MIEN_GIF_MOST_FPS)
    (void)fprintf(stderr,
                  "mien: a GIF plays %d frames a second at most, so this one has that rate\n",
                  MIEN_GIF_MOST_FPS);
  if (recording->format == MIEN_ANIMATION_FORMAT_APNG && recording->fps > BROWSERS_MOST_FPS)
    (void)fprintf(stderr, "mien: browsers slow down an APNG of over %d frames a second\n",
                  BROWSERS_MOST_FPS);
}

static gboolean
write_animation(MienAnimation *animation, MienAnimationFormat format, const char *path,
                GError **error)
{
  int shown = -1;
  MienRecording recording = mien_animation_recording(animation, format, show_progress, &shown);

  recording.note_missing = cli_warn_of_missing;
  cli_hold_interrupts();
  gboolean written = record(&recording, path, error);
  if (shown >= 0)
    cli_show_progress(1, 1);
  cli_release_interrupts();

  if (written)
    warn_of_rate(&recording);
  return written;
}

gboolean
cli_animate(char **arguments, GError **error)
{
  g_auto(CliRequest) request = { 0 };
  g_auto(Options) options = { 0 };
  const GOptionEntry entries[] = {
    CLI_TEXT("output", 'o', &options.output, "FILE",
             "An .apng or .gif file, a .png sprite sheet, or - for standard output"),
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
  MienAnimationFormat format = MIEN_ANIMATION_FORMAT_APNG;

  cli_request_add_options(&request, context);

  g_auto(GStrv) words = cli_parse(context, arguments, 0, error);
  if (!words || !choose_format(&options, &format, error) ||
      !check_usage(&options, &request, format, error) || !cli_request_load(&request, error))
    return FALSE;

  g_autoptr(MienAnimation) animation = make_animation(&options, &request, error);
  return animation && write_animation(animation, format, options.output, error);
}
