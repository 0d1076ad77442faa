#include "animation/recording.h"

#include <gio/gio.h>
#include <math.h>

#include "animation/player.h"
#include "base/error.h"
#include "base/limit.h"
#include "compose/canvas.h"
#include "formats/apng.h"
#include "formats/gif.h"
#include "formats/sprites.h"

/* A recording that is known to be within every limit. */
typedef struct {
  const MienRecording *recording;
  MienTimeline timeline;
  MienSpriteGrid grid; /* of a sprite sheet */
} Plan;

typedef enum {
  PASS_STUDY,
  PASS_ADD,
} Pass;

static gint64
time_of(MienTimeline timeline, guint index)
{
  return llround(index / timeline.fps * G_USEC_PER_SEC);
}

static gint64
loop_of(MienTimeline timeline)
{
  return timeline.loops ? time_of(timeline, timeline.count) : 0;
}

static gboolean
is_sheet(const MienRecording *recording)
{
  return recording->format == MIEN_ANIMATION_FORMAT_SPRITE_SHEET;
}

static gboolean
measure_side(const MienRecording *recording, int *side, GError **error)
{
  g_autoptr(MienCharacter) blank = mien_character_new(NULL);
  g_autoptr(MienPicture) picture = mien_character_snapshot(blank, recording->canvas, error);
  MienView view;

  if (!picture || !mien_canvas_view(recording->canvas, &view, error))
    return FALSE;
  *side = (int)lround(mien_picture_get_width(picture) * view.scale);
  return TRUE;
}

static gboolean
make_plan(Plan *plan, const MienRecording *recording, GError **error)
{
  gboolean is_gif = recording->format == MIEN_ANIMATION_FORMAT_GIF;
  double fps = is_gif ? fmin(recording->fps, MIEN_GIF_MOST_FPS) : recording->fps;
  double count = fmax(round(recording->duration * fps), 1);

  *plan = (Plan){ recording, .timeline = { 0, (guint)count, fps, recording->loops } };
  if (count > MIEN_MAX_FRAMES)
    return mien_fail(error, MIEN_ERROR_LIMIT, "%.0f frames are over the limit of %d", count,
                     MIEN_MAX_FRAMES);
  return measure_side(recording, &plan->timeline.side, error) &&
         mien_player_check(recording->script, loop_of(plan->timeline), error) &&
         (!is_sheet(recording) ||
          mien_sprite_grid_init(&plan->grid, plan->timeline, recording->columns, error));
}

static MienEncoder *
make_encoder(const Plan *plan, MienOutput *output, GError **error)
{
  switch (plan->recording->format) {
  case MIEN_ANIMATION_FORMAT_APNG:
    return mien_apng_encoder_new(plan->timeline, output, error);
  case MIEN_ANIMATION_FORMAT_GIF:
    return mien_gif_encoder_new(plan->timeline, output, error);
  case MIEN_ANIMATION_FORMAT_SPRITE_SHEET:
    return mien_sprite_encoder_new(&plan->grid, output, error);
  }
  g_return_val_if_reached(NULL);
}

static gboolean
report(const MienRecording *recording, double fraction, GError **error)
{
  if (!recording->progress || recording->progress(fraction, recording->user_data))
    return TRUE;
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "the animation was cancelled");
  return FALSE;
}

static MienImage *
draw_frame(const Plan *plan, MienPlayer *player, guint index, GError **error)
{
  mien_player_advance(player, time_of(plan->timeline, index));

  g_autoptr(MienPicture) picture =
      mien_character_snapshot(player->character, plan->recording->canvas, error);
  if (picture && plan->recording->note_missing)
    plan->recording->note_missing(mien_picture_get_missing_characters(picture));
  return picture ? mien_picture_render(picture, error) : NULL;
}

static double
fraction_done(const MienEncoder *encoder, Pass pass, double of_pass)
{
  if (pass == PASS_STUDY)
    return of_pass / 2;
  return encoder->study ? (1 + of_pass) / 2 : of_pass;
}

/* Each pass draws the frames afresh, so that none has to be kept. */
static gboolean
run_pass(const Plan *plan, Pass pass, MienEncoder *encoder, MienOutput *output, GError **error)
{
  const MienRecording *recording = plan->recording;
  g_auto(MienPlayer) player = { 0 };

  mien_player_init(&player, recording->model, recording->script, loop_of(plan->timeline));
  for (guint i = 0; i < plan->timeline.count; i++) {
    if (!report(recording, fraction_done(encoder, pass, (double)i / plan->timeline.count), error))
      return FALSE;

    g_autoptr(MienImage) frame = draw_frame(plan, &player, i, error);
    if (!frame)
      return FALSE;
    if (pass == PASS_STUDY)
      encoder->study(encoder, frame);
    else if (!encoder->add(encoder, frame, i, error) || !mien_output_check(output, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
encode(const Plan *plan, MienOutput *output, GError **error)
{
  g_autoptr(MienEncoder) encoder = make_encoder(plan, output, error);

  return encoder && (!encoder->study || run_pass(plan, PASS_STUDY, encoder, output, error)) &&
         run_pass(plan, PASS_ADD, encoder, output, error) && encoder->finish(encoder, error) &&
         mien_output_close(output, error) && report(plan->recording, 1, error);
}

gboolean
mien_recording_write(const MienRecording *recording, MienOutput *output, GError **error)
{
  Plan plan;

  return make_plan(&plan, recording, error) && encode(&plan, output, error);
}

gboolean
mien_recording_save_index(const MienRecording *recording, MienTransaction *transaction,
                          const char *path, GError **error)
{
  Plan plan;

  return !is_sheet(recording) || (make_plan(&plan, recording, error) &&
                                  mien_sprite_index_save(&plan.grid, path, transaction, error));
}

gboolean
mien_recording_save(const MienRecording *recording, MienTransaction *transaction, const char *path,
                    GError **error)
{
  gboolean is_device =
      g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
  Plan plan;

  if (!make_plan(&plan, recording, error))
    return FALSE;

  MienOutput *output = mien_transaction_open(transaction, path, error);
  return output && (is_device || mien_recording_save_index(recording, transaction, path, error)) &&
         encode(&plan, output, error);
}
