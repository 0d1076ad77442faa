/* The ways to write an animation are put in one row of levels, from the default to the smallest.
 * Sizes fall about geometrically along it, so interpolation finds the first that fits. */
#include "animation/budget.h"

#include <math.h>

#include "base/error.h"
#include "base/number.h"

/* From one level to the next, either the loss rises or frames go. Both save about this share. */
#define LEVEL_SAVING 0.035
#define LEAST_LEVEL_SAVING 0.005
#define LOSS_STEPS 40

/* The search aims at this share of the budget, and is content with the second. */
#define AIM 0.97
#define CLOSE_ENOUGH 0.93
#define MOST_TRIALS 8
/* A trial that is over the budget goes on for a quarter of its frames, or this many, and its size
 * is estimated from them. */
#define MOST_SAMPLE_FRAMES 100
/* Of the progress that is left, each trial takes this share. */
#define TRIAL_PROGRESS 0.4

/* What is given up, in order: the loss rises to each of these, and then the rate falls. A small
 * loss is hard to see, motion is fluid down to 12 frames a second, and the last of the loss is
 * ugly. */
static const struct {
  double loss, fps;
} STAGES[] = { { 0.2, 25 }, { 0.6, 16 }, { 0.75, 12 }, { 0.85, 8 }, { 0.925, 4 }, { 1, 4 } };

typedef struct {
  double loss;
  guint count;
} Level;

typedef struct {
  int level;
  double bytes;
  gboolean is_estimate;
  double loss; /* as the format has left it */
} Outcome;

typedef struct {
  MienFrames frames; /* of the trial that is running; first, for draw_frame() */
  MienFrames *source;
  const MienRecording *recording;
  MienFrames wanted;
  GArray *levels;
  double budget;
  guint trials; /* that have ended */

  MienOutput *output;
  guint drawn, sample_frames;
  double opening_bytes; /* of the header and the first frame */
  double estimate;      /* or 0 until the trial is stopped */
} Search;

static GArray *
list_levels(const MienFrames *frames, const MienFileFormat *format)
{
  GArray *levels = g_array_new(FALSE, FALSE, sizeof(Level));
  gboolean is_lossy = format->describe_loss || format->has_keyframes;
  Level level = { 0, frames->count };
  int loss_step = 0;

  g_array_append_val(levels, level);
  for (gsize i = 0; i < G_N_ELEMENTS(STAGES); i++) {
    guint fewest = (guint)ceil(frames->count * STAGES[i].fps / frames->fps);

    while (is_lossy && loss_step < lround(STAGES[i].loss * LOSS_STEPS)) {
      level.loss = (double)++loss_step / LOSS_STEPS;
      g_array_append_val(levels, level);
    }
    while (!format->has_keyframes && level.count > fewest) {
      level.count = MAX(level.count - MAX((guint)lround(level.count * LEVEL_SAVING), 1), fewest);
      g_array_append_val(levels, level);
    }
  }
  return levels;
}

/* The rate follows the count, so the duration and a loop's seam stay as they are. */
static void
use_level(Search *search, int index)
{
  Level level = g_array_index(search->levels, Level, index);
  MienFrames *frames = search->source;

  *frames = search->wanted;
  frames->loss = level.loss;
  frames->count = level.count;
  frames->fps *= (double)level.count / search->wanted.count;
}

/* Notes an estimate of the whole file, if it is over the budget and enough of it is written. */
static gboolean
is_hopeless(Search *search, guint index)
{
  /* A GIF is a frame behind. */
  const guint opening_frames = 2;
  double bytes = (double)(mien_output_get_length(search->output) + search->frames.held_bytes);

  if (index == opening_frames)
    search->opening_bytes = bytes;
  if (bytes <= search->budget || index < opening_frames + search->sample_frames)
    return FALSE;

  double frame_bytes = (bytes - search->opening_bytes) / (index - opening_frames);
  search->estimate = bytes + frame_bytes * (search->frames.count - index);
  return TRUE;
}

static MienPicture *
draw_frame(MienFrames *frames, guint index, GError **error)
{
  Search *search = (Search *)frames;
  double total = frames->count * (1.0 + search->recording->format->extra_passes);
  double done = fmin(search->drawn++ / total, 1);
  double left = pow(1 - TRIAL_PROGRESS, search->trials) * (1 - TRIAL_PROGRESS * done);

  if (!mien_recording_report(search->recording, 1 - left, error))
    return NULL;
  if (is_hopeless(search, index)) {
    mien_fail(error, MIEN_ERROR_LIMIT, "the file is too large");
    return NULL;
  }
  return search->source->draw(search->source, index, error);
}

/* Sets `file` only if it fits. */
static gboolean
try_level(Search *search, int level, Outcome *outcome, GBytes **file, GError **error)
{
  g_autoptr(MienOutput) output = mien_output_new_memory();
  g_autoptr(GError) failure = NULL;
  /* Its size may be in an error, so it should not be an estimate. */
  gboolean is_last = level + 1 == (int)search->levels->len;

  use_level(search, level);
  search->frames = *search->source;
  search->frames.draw = draw_frame;
  search->output = output;
  search->drawn = 0;
  search->estimate = 0;
  search->sample_frames =
      is_last ? MOST_SAMPLE_FRAMES : MIN(search->frames.count / 4 + 1, MOST_SAMPLE_FRAMES);

  gboolean is_whole = search->recording->format->write_frames(&search->frames, output, &failure);
  if (!is_whole && search->estimate == 0) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
  }
  search->trials++;
  *outcome = (Outcome){ level, is_whole ? (double)mien_output_get_length(output) : search->estimate,
                        !is_whole, search->frames.loss };
  if (outcome->bytes <= search->budget)
    *file = mien_output_steal_bytes(output);
  return TRUE;
}

/* Where the line through the last two outcomes meets the aim. The default file is no guide to the
 * slope, since it alone may be lossless. */
static int
guess_level(const Search *search, Outcome before, Outcome latest)
{
  double saving = before.level > 0
                      ? log(before.bytes / latest.bytes) / (latest.level - before.level)
                      : LEVEL_SAVING;

  return latest.level +
         (int)lround(log(latest.bytes / (AIM * search->budget)) / fmax(saving, LEAST_LEVEL_SAVING));
}

static void
fail_to_fit(Search *search, Outcome smallest, GError **error)
{
  const MienFileFormat *format = search->recording->format;
  const MienFrames *frames = search->source;

  use_level(search, smallest.level);

  g_autofree char *reduction = mien_budget_describe(
      format, smallest.loss, frames->count < search->wanted.count ? frames->fps : 0);
  const char *advice = format->has_keyframes ? "a shorter duration or a plainer look"
                       : format->describe_loss
                           ? "a smaller size or a shorter duration"
                           : "a smaller size, a shorter duration or a lossy format such as WebP";

  mien_fail(
      error, MIEN_ERROR_LIMIT,
      "the animation does not fit in %.0f bytes: its smallest file is %s%.0f bytes%s%s; try %s",
      search->budget, smallest.is_estimate ? "about " : "", smallest.bytes,
      *reduction ? ", with " : "", reduction, advice);
}

GBytes *
mien_budget_fit(MienFrames *frames, const MienRecording *recording, guint64 max_bytes,
                GError **error)
{
  g_autoptr(GArray) levels = list_levels(frames, recording->format);
  g_autoptr(GBytes) best_file = NULL;
  Search search = { *frames, frames, recording, *frames, levels, .budget = (double)max_bytes };
  Outcome latest = { 0 };
  Outcome best = { 0 };
  /* The levels that are still worth a trial. */
  int first = 0;
  int last = (int)levels->len - 1;
  int level = 0;

  while (first <= last && best.bytes < CLOSE_ENOUGH * search.budget &&
         search.trials < MOST_TRIALS) {
    Outcome before = latest;
    GBytes *file = NULL;

    if (!try_level(&search, CLAMP(level, first, last), &latest, &file, error))
      return NULL;
    if (file) {
      g_bytes_unref(best_file);
      best_file = file;
      best = latest;
      last = latest.level - 1;
    } else {
      first = latest.level + 1;
    }
    level =
        best_file || search.trials + 1 < MOST_TRIALS ? guess_level(&search, before, latest) : last;
  }
  if (!best_file) {
    fail_to_fit(&search, latest, error);
    return NULL;
  }

  use_level(&search, best.level);
  frames->loss = best.loss;
  return g_steal_pointer(&best_file);
}

char *
mien_budget_describe(const MienFileFormat *format, double loss, double fps)
{
  GString *text = g_string_new(NULL);

  if (loss > 0 && format->describe_loss)
    format->describe_loss(loss, text);
  else if (loss > 0)
    g_string_append(text, "less exact motion");
  if (fps > 0)
    g_string_append_printf(text, "%s%s frames a second", text->len > 0 ? " and " : "",
                           mien_number_text(round(10 * fps) / 10).text);
  return g_string_free(text, FALSE);
}
