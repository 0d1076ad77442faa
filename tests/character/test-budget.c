#include <gio/gio.h>
#include <math.h>

#include "animation/budget.h"
#include "support/support.h"

#define FRAMES 75
#define FPS 25

/* A format whose size is known, and which keeps count of its work. */
static struct {
  guint files, frames;
} work;

static gsize
frame_bytes(double loss)
{
  /* The step is like that from lossless to lossy. */
  return loss > 0 ? (gsize)(1000 * pow(0.25, loss)) : 1500;
}

static gboolean
write_zeros(MienFrames *frames, MienOutput *output, GError **error)
{
  static const guint8 zeros[1500];

  work.files++;
  for (guint i = 0; i < frames->count; i++) {
    g_autoptr(MienPicture) picture = frames->draw(frames, i, error);

    if (!picture)
      return FALSE;
    work.frames++;
    mien_output_write(output, zeros, frame_bytes(frames->loss));
  }
  return TRUE;
}

static void
describe_loss(double loss, GString *text)
{
  g_string_append(text, "noise");
}

static const MienFileFormat LOSSY = { .write_frames = write_zeros, .describe_loss = describe_loss };
static const MienFileFormat KEYFRAMES = { .write_frames = write_zeros, .has_keyframes = TRUE };

typedef struct {
  MienFrames frames;
  MienPicture *picture;
} Source;

static MienPicture *
draw_same(MienFrames *frames, guint index, GError **error)
{
  return mien_picture_ref(((Source *)frames)->picture);
}

/* Returns the file's size, or 0. `frames` has a count and a rate. */
static gsize
fit(MienRecording recording, MienFrames *frames, guint64 budget, GError **error)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(MienPicture) picture = support_snapshot(character, 8);
  Source source = { { .count = frames->count, .fps = frames->fps, .draw = draw_same }, picture };

  work.files = work.frames = 0;

  g_autoptr(GBytes) file = mien_budget_fit(&source.frames, &recording, budget, error);
  *frames = source.frames;
  return file ? g_bytes_get_size(file) : 0;
}

Test(budget, a_file_that_fits_is_written_once)
{
  MienFrames frames = { .count = FRAMES, .fps = FPS };

  cr_assert_eq(fit((MienRecording){ .format = &LOSSY }, &frames, FRAMES * frame_bytes(0), NULL),
               FRAMES * frame_bytes(0));
  cr_assert(work.files == 1 && frames.loss == 0 && frames.count == FRAMES && frames.fps == FPS);
}

Test(budget, every_budget_is_nearly_filled_in_a_few_trials)
{
  for (gsize budget = 12 * frame_bytes(1); budget < FRAMES * frame_bytes(0);
       budget += budget / 16) {
    MienFrames frames = { .count = FRAMES, .fps = FPS };
    gsize size = 0;

    assert_ok(size = fit((MienRecording){ .format = &LOSSY }, &frames, budget, &error));
    cr_assert_leq(size, budget);
    cr_assert_geq((double)size, 0.9 * (double)MIN(budget, FRAMES * frame_bytes(0.025)), "%zu",
                  budget);
    cr_assert_eq(size, frames.count * frame_bytes(frames.loss), "%zu", budget);
    cr_assert_float_eq(frames.count / frames.fps, 3, 1e-9);
    cr_assert(frames.count == FRAMES || frames.loss >= 0.5, "%zu lost frames first", budget);
    cr_assert(work.files <= 5 && work.frames <= 4 * FRAMES, "%zu: %u files, %u frames", budget,
              work.files, work.frames);
  }
}

Test(budget, keyframes_keep_their_frames)
{
  MienRecording recording = { .format = &KEYFRAMES };
  MienFrames frames = { .count = FRAMES, .fps = FPS };

  assert_ok(fit(recording, &frames, FRAMES * frame_bytes(0.9), &error));
  cr_assert(frames.count == FRAMES && frames.fps == FPS && frames.loss >= 0.9);
  assert_fails(fit(recording, &frames, FRAMES * frame_bytes(1) - 1, &error), MIEN_ERROR_LIMIT,
               "its smallest file is 18750 bytes, with less exact motion");
}

Test(budget, a_hopeless_hour_is_not_drawn)
{
  MienFrames frames = { .count = 3600 * FPS, .fps = FPS };

  assert_fails(fit((MienRecording){ .format = &LOSSY }, &frames, 9000, &error), MIEN_ERROR_LIMIT,
               "is about 3600000 bytes, with noise and 4 frames a second; try a smaller size");
  cr_assert_lt(work.frames, 300);
}

typedef struct {
  double last, cancel_at;
} Progress;

static gboolean
follow(double fraction, gpointer data)
{
  Progress *progress = data;

  cr_assert(fraction >= progress->last && fraction <= 1, "%g after %g", fraction, progress->last);
  progress->last = fraction;
  return fraction < progress->cancel_at;
}

Test(budget, the_api_reports_progress_and_what_it_gave_up)
{
  g_autoptr(MienCharacter) character = support_character("state=working");
  g_autoptr(MienCanvas) canvas = mien_canvas_new();
  g_autoptr(GBytes) whole = NULL;
  g_autoptr(GBytes) third = NULL;
  g_autoptr(GBytes) same = NULL;
  Progress progress = { 0, 2 };
  double loss;
  double fps;

  assert_ok(mien_canvas_set_size(canvas, 32, &error));

  g_autoptr(MienAnimation) animation = mien_animation_new(character, canvas);
  assert_ok(mien_animation_set_duration(animation, 1, &error));
  assert_ok(whole =
                mien_animation_encode(animation, MIEN_ANIMATION_FORMAT_GIF, NULL, NULL, &error));

  mien_animation_set_max_bytes(animation, g_bytes_get_size(whole) / 3);
  assert_ok(third = mien_animation_encode(animation, MIEN_ANIMATION_FORMAT_GIF, follow, &progress,
                                          &error));
  cr_assert(g_bytes_get_size(third) <= g_bytes_get_size(whole) / 3 && progress.last == 1);
  cr_assert(mien_animation_get_reduction(animation, &loss, &fps));
  cr_assert(loss > 0 && loss <= 1 && fps >= 4 && fps < FPS, "%g, %g", loss, fps);

  progress = (Progress){ 0, 0.5 };
  assert_fails_in(
      mien_animation_encode(animation, MIEN_ANIMATION_FORMAT_GIF, follow, &progress, &error),
      G_IO_ERROR, G_IO_ERROR_CANCELLED, "cancelled");

  mien_animation_set_max_bytes(animation, g_bytes_get_size(whole));
  assert_ok(same = mien_animation_encode(animation, MIEN_ANIMATION_FORMAT_GIF, NULL, NULL, &error));
  cr_assert(g_bytes_equal(same, whole) && !mien_animation_get_reduction(animation, NULL, NULL));
}
