#include <unistd.h>

#include "animation/animation.h"
#include "animation/budget.h"
#include "base/error.h"
#include "base/limit.h"
#include "cli/export.h"
#include "cli/warnings.h"

typedef struct {
  const char *script;
  const char *const *states; /* or NULL */
  double duration, fps;      /* the rate is NaN unless it is given */
  int columns;
  gboolean loop;
  guint64 max_bytes; /* or 0 */
  MienRecording recording;
  GAsyncQueue *reductions; /* a line for each file that gave something up */
} Options;

static MienAnimation *
make_animation(const Options *options, const CliRequest *request, GError **error)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienCanvas) canvas = mien_canvas_new();

  if (!cli_request_set_up(request, character, canvas, error))
    return NULL;

  g_autoptr(MienAnimation) animation = mien_animation_new(character, canvas);
  mien_animation_set_loop(animation, options->loop);
  mien_animation_set_max_bytes(animation, options->max_bytes);
  mien_animation_set_auto_theme(animation, cli_request_has_auto_theme(request));
  if (!mien_animation_set_duration(animation, options->duration, error) ||
      (!isnan(options->fps) && !mien_animation_set_fps(animation, options->fps, error)) ||
      !mien_animation_set_columns(animation, options->columns, error) ||
      !mien_animation_set_states(animation, options->states, error) ||
      (options->script && !mien_animation_load_script(animation, options->script, error)))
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
write_one(MienAnimation *animation, MienRecording recording, const char *path, GError **error)
{
  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  int shown = -1;
  gboolean is_written;

  recording.progress = show_progress;
  recording.user_data = &shown;
  if (g_str_equal(path, "-")) {
    g_autoptr(MienOutput) output =
        mien_output_new_stream(stdout, "standard output", MIEN_STREAM_BORROWED);

    is_written = mien_animation_write(animation, recording, output, NULL, NULL, error);
  } else {
    is_written = mien_transaction_make_parent(transaction, path, error) &&
                 mien_animation_commit(animation, recording, transaction, path, error);
  }
  if (shown >= 0)
    cli_show_progress(1, 1);
  return is_written;
}

static int
compare_lines(gconstpointer a, gconstpointer b, gpointer unused)
{
  return g_strcmp0(a, b);
}

static void
note_reduction(const Options *options, MienAnimation *animation, const char *path)
{
  double loss;
  double fps;

  if (!mien_animation_get_reduction(animation, &loss, &fps))
    return;

  g_autofree char *name = g_filename_display_name(g_str_equal(path, "-") ? "the file" : path);
  g_autofree char *reduction = mien_budget_describe(options->recording.format, loss, fps);
  g_async_queue_push(options->reductions, g_strconcat(name, " has ", reduction, NULL));
}

static void
warn_of_reductions(const Options *options)
{
  char *line;

  g_async_queue_sort(options->reductions, compare_lines, NULL);
  while ((line = g_async_queue_try_pop(options->reductions))) {
    cli_warn("to fit in %" G_GUINT64_FORMAT " bytes, %s", options->max_bytes, line);
    g_free(line);
  }
}

static GBytes *
make_file(const CliRequest *row, const char *path, MienTransaction *transaction, gconstpointer data,
          GError **error)
{
  const Options *options = data;
  g_autoptr(MienAnimation) animation = make_animation(options, row, error);
  g_autoptr(MienOutput) output = mien_output_new_memory();

  if (!animation ||
      !mien_animation_write(animation, options->recording, output, transaction, path, error))
    return NULL;
  note_reduction(options, animation, path);
  return mien_output_steal_bytes(output);
}

static gboolean
write_animations(const CliExport *job, Options *options, GError **error)
{
  const MienFileFormat *format = job->format;
  /* For a folder this checks the options once, so that no row gets the blame for them. */
  g_autoptr(MienAnimation) animation = make_animation(options, &job->request, error);
  g_autoptr(GAsyncQueue) reductions = g_async_queue_new_full(g_free);
  double reduced_fps;

  options->reductions = reductions;
  options->recording = (MienRecording){ format, .note_missing = cli_warn_of_missing };
  if (!animation || !(job->is_folder ? cli_export_folder(job, make_file, options, error)
                                     : write_one(animation, options->recording, job->path, error)))
    return FALSE;
  note_reduction(options, animation, job->path);
  warn_of_reductions(options);
  if (mien_animation_get_reduction(animation, NULL, &reduced_fps) && reduced_fps > 0)
    return TRUE;
  if (format->max_fps > 0 && options->fps > format->max_fps)
    cli_warn("%s plays %d frames a second at most, so this one has that rate", format->noun,
             format->max_fps);
  if (format->max_fps_in_browser > 0 && options->fps > format->max_fps_in_browser)
    cli_warn("browsers slow down %s of over %d frames a second", format->noun,
             format->max_fps_in_browser);
  return TRUE;
}

gboolean
cli_animate(char **arguments, GError **error)
{
  g_auto(CliExport) job = { "-o FILE", "Draws a state, or a script of changes, over time.",
                            .refused_option = "time", .keys_use = CLI_KEYS_MAKE_FOLDER,
                            .is_moving = TRUE };
  g_autofree char *script = NULL;
  g_autofree char *states = NULL;
  g_autofree char *duration = NULL;
  g_autofree char *fps = NULL;
  g_autofree char *columns = NULL;
  g_autofree char *max_bytes = NULL;
  Options options = { .fps = NAN };

  job.entries = (const GOptionEntry[]){
    CLI_TEXT("script", 0, &script, "FILE", "A JSON file of timed changes"),
    CLI_TEXT("states", 0, &states, "NAMES",
             "Put these in one Lottie file (core, or a list with commas)"),
    CLI_TEXT("duration", 0, &duration, "SECONDS", "The length (default: the script's, or 4)"),
    CLI_TEXT("fps", 0, &fps, "N", "Frames a second (default: 25)"),
    CLI_FLAG("loop", &options.loop, "Repeat for ever, with no seam"),
    CLI_TEXT("columns", 0, &columns, "N", "Frames in a row of a sprite sheet"),
    CLI_TEXT("max-bytes", 0, &max_bytes, "SIZE", "Write the best file that fits, as in 512kB"),
    G_OPTION_ENTRY_NULL,
  };
  if (!cli_export_parse(&job, arguments, error))
    return FALSE;
  if (job.request.time)
    return cli_fail_usage(error, "--time is for stills; an animation has a --duration");
  if (!cli_export_load(&job, error))
    return FALSE;
  if (columns && !job.format->has_columns)
    return cli_fail_usage(error, "--columns is for a sprite sheet, which ends in .png");
  if (!cli_parse_number("duration", duration, &options.duration, error) ||
      !cli_parse_number("fps", fps, &options.fps, error) ||
      !cli_parse_bytes("max-bytes", max_bytes, &options.max_bytes, error) ||
      !cli_parse_integer("columns", columns, 1, MIEN_MAX_OUTPUT_SIDE, &options.columns, error))
    return FALSE;
  if (duration && options.duration <= 0)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "--duration must be more than 0");
  if (states && !*states)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "--states needs 'core', or names of states");

  g_auto(GStrv) names = states ? g_strsplit(states, ",", -1) : NULL;
  options.states = (const char *const *)names;
  options.script = script;
  return write_animations(&job, &options, error);
}
