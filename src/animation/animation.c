#include "animation/animation.h"

#include <gio/gio.h>

#include "animation/budget.h"
#include "animation/player.h"
#include "animation/states.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limit.h"
#include "base/number.h"
#include "character/character.h"
#include "compose/canvas.h"
#include "face/look.h"
#include "package/package.h"

#define DEFAULT_SECONDS 4
/* Its delay is whole in the hundredths of a GIF, and in the milliseconds of a browser. */
#define DEFAULT_FPS 25
/* Between frames that are farther apart, a blink could not be followed. */
#define LEAST_KEYFRAME_FPS 50
#define LAST_STEP_SECONDS 2

/**
 * MienAnimation:
 *
 * A character over time, to be written as vectors, as pixels or as a sprite sheet.
 *
 * Frames are drawn and written one at a time, so a long APNG or GIF needs no more memory.
 * An animation copies the settings of the character that it is made from, so a program with a
 * window can make one, and save it on another thread. Use it from one thread at a time.
 *
 * A setter that fails leaves the animation as it was.
 */
struct _MienAnimation {
  GObject parent_instance;
  MienCharacter *model;
  MienCanvas *canvas;
  MienScript *script;
  GPtrArray *states; /* of MienState, or NULL */
  double duration;   /* 0 unless it is set */
  double fps;
  gboolean loops, has_auto_theme;
  guint columns;
  guint64 max_bytes;              /* or 0 */
  double reduced_fps, added_loss; /* of the last file; each is 0 unless it was needed */
};

G_DEFINE_FINAL_TYPE(MienAnimation, mien_animation, G_TYPE_OBJECT)

static void
mien_animation_finalize(GObject *object)
{
  MienAnimation *self = MIEN_ANIMATION(object);

  g_object_unref(self->model);
  mien_canvas_free(self->canvas);
  g_clear_pointer(&self->script, mien_script_free);
  g_clear_pointer(&self->states, g_ptr_array_unref);
  G_OBJECT_CLASS(mien_animation_parent_class)->finalize(object);
}

static void
mien_animation_class_init(MienAnimationClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = mien_animation_finalize;
}

static void
mien_animation_init(MienAnimation *self)
{
  self->model = mien_character_new(NULL);
  self->canvas = mien_canvas_new();
  self->fps = DEFAULT_FPS;
}

/**
 * mien_animation_new:
 * @character: the character whose settings to copy; it stays as it is
 * @canvas: (nullable): how to frame it, or `NULL` for the default
 *
 * Makes an animation that starts from the character's still, whatever time the character is at.
 *
 * Returns: (transfer full): the animation
 */
MienAnimation *
mien_animation_new(MienCharacter *character, const MienCanvas *canvas)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(character), NULL);

  MienAnimation *self = g_object_new(MIEN_TYPE_ANIMATION, NULL);

  g_object_unref(self->model);
  self->model = mien_character_new_like(character, character);
  mien_character_replay(self->model, character);
  if (canvas) {
    mien_canvas_free(self->canvas);
    self->canvas = mien_canvas_copy(canvas);
  }
  return self;
}

static gboolean
check_limit(const char *what, double value, double min, int limit, GError **error)
{
  if (value > limit)
    return mien_fail(error, MIEN_ERROR_LIMIT, "%s, %s, is over the limit of %d", what,
                     mien_number_text(value).text, limit);
  return mien_check_range(what, value, min, limit, error);
}

/**
 * mien_animation_set_duration:
 * @self: an animation
 * @seconds: up to 3600, or 0 for the default
 * @error: return location for an error
 *
 * Sets the length, which a file rounds to whole frames. Steps of a script that come after the end
 * are not played.
 *
 * Returns: whether the length was in range
 */
gboolean
mien_animation_set_duration(MienAnimation *self, double seconds, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), FALSE);

  if (!check_limit("the duration in seconds", seconds, 0, MIEN_MAX_ANIMATION_SECONDS, error))
    return FALSE;
  self->duration = seconds;
  return TRUE;
}

/**
 * mien_animation_get_duration:
 * @self: an animation
 *
 * Gets the length. Unless one is set, it is the script's `duration`. A script without one lasts
 * two seconds past its last step, or three in a loop. With no steps, the length is four seconds.
 *
 * Returns: the length in seconds
 */
double
mien_animation_get_duration(MienAnimation *self)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), 0);

  const MienScript *script = self->script;

  if (self->duration > 0)
    return self->duration;
  if (script && script->duration > 0)
    return script->duration;
  if (!script || script->count == 0)
    return DEFAULT_SECONDS;

  gint64 end = script->steps[script->count - 1].at + (self->loops ? MIEN_LOOP_RETURN : 0);
  return MIN((double)end / G_USEC_PER_SEC + LAST_STEP_SECONDS, MIEN_MAX_ANIMATION_SECONDS);
}

/**
 * mien_animation_set_fps:
 * @self: an animation
 * @fps: frames a second, from 1 to 120; the default is 25
 * @error: return location for an error
 *
 * Sets the frame rate. A GIF cannot be played faster than 50, so it gets that rate at most, and
 * lasts just as long.
 *
 * Returns: whether the rate was in range
 */
gboolean
mien_animation_set_fps(MienAnimation *self, double fps, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), FALSE);

  if (!check_limit("the frame rate", fps, 1, MIEN_MAX_FPS, error))
    return FALSE;
  self->fps = fps;
  return TRUE;
}

/**
 * mien_animation_set_loop:
 * @self: an animation
 * @loop: whether to loop; by default a file plays once
 *
 * Makes the file repeat for ever, with no seam: all motion bends to the length, and in the last
 * second whatever a script has changed goes back. A step in that second is then an error.
 */
void
mien_animation_set_loop(MienAnimation *self, gboolean loop)
{
  g_return_if_fail(MIEN_IS_ANIMATION(self));

  self->loops = !!loop;
}

/**
 * mien_animation_set_auto_theme:
 * @self: an animation
 * @auto_theme: whether to follow the page; by default the character's theme counts
 *
 * Makes an SVG file follow the color scheme of the page that shows it, by drawing each frame in
 * both themes. Any other format is then an error, and so is a script that sets the theme.
 *
 * Since: 1.1
 */
void
mien_animation_set_auto_theme(MienAnimation *self, gboolean auto_theme)
{
  g_return_if_fail(MIEN_IS_ANIMATION(self));

  self->has_auto_theme = !!auto_theme;
}

/**
 * mien_animation_set_columns:
 * @self: an animation
 * @columns: frames in a row, or 0 for as square a sheet as can be, which is the default
 * @error: return location for an error
 *
 * Sets the layout of a sprite sheet. Other formats ignore it.
 *
 * Returns: whether the number was in range
 */
gboolean
mien_animation_set_columns(MienAnimation *self, int columns, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), FALSE);

  if (!check_limit("the number of columns", columns, 0, MIEN_MAX_OUTPUT_SIDE, error))
    return FALSE;
  self->columns = (guint)columns;
  return TRUE;
}

/**
 * mien_animation_set_states:
 * @self: an animation
 * @names: (nullable) (array zero-terminated=1): states such as `thinking`, where `core` stands for
 *   the eight core states; `NULL` or none for the character's state alone, which is the default
 * @error: return location for an error
 *
 * Puts several states in one Lottie or dotLottie file. Each has the marker `NAME` for a loop of the
 * animation's duration, `NAME-in` for the way there from the still of `idle`, and `NAME-out` for
 * the way back. A dotLottie file also gets a state machine, whose one input is the string `state`.
 *
 * Such an animation cannot be written in another format, or with a script.
 *
 * Returns: whether the states are known, and the character has no gesture or emote to play
 *
 * Since: 1.1
 */
gboolean
mien_animation_set_states(MienAnimation *self, const char *const *names, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), FALSE);

  GPtrArray *states = NULL;

  if (names && *names) {
    states = mien_states_find(self->model, names, error);
    if (!states)
      return FALSE;
  }
  g_clear_pointer(&self->states, g_ptr_array_unref);
  self->states = states;
  return TRUE;
}

/**
 * mien_animation_set_max_bytes:
 * @self: an animation
 * @max_bytes: the most that a file may have, or 0 for no limit, which is the default
 *
 * Makes each file the best that fits in a size. If the usual file is too large, a few more are
 * tried, with less accuracy or fewer frames a second. The size in pixels, the duration and the
 * seam of a loop never change. If none fits, writing fails with `MIEN_ERROR_LIMIT`.
 *
 * Since: 1.1
 */
void
mien_animation_set_max_bytes(MienAnimation *self, guint64 max_bytes)
{
  g_return_if_fail(MIEN_IS_ANIMATION(self));

  self->max_bytes = max_bytes;
}

/**
 * mien_animation_get_reduction:
 * @self: an animation
 * @loss: (out) (optional): the accuracy that was given up, from 0 for none to 1 for all that the
 *   format can
 * @fps: (out) (optional): the lower frame rate, or 0 if the rate was kept
 *
 * Tells what the last file that was saved or encoded gave up, to fit in the size from
 * [method@Animation.set_max_bytes].
 *
 * Returns: whether it gave up anything
 *
 * Since: 1.1
 */
gboolean
mien_animation_get_reduction(MienAnimation *self, double *loss, double *fps)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), FALSE);

  if (loss)
    *loss = self->added_loss;
  if (fps)
    *fps = self->reduced_fps;
  return self->added_loss > 0 || self->reduced_fps > 0;
}

/* `bytes` is NULL if they could not be read. */
static gboolean
load(MienAnimation *self, GBytes *bytes, const char *source, GError **error)
{
  MienScript *script = bytes ? mien_script_read(bytes, source, self->model, error) : NULL;

  if (!script)
    return FALSE;
  g_clear_pointer(&self->script, mien_script_free);
  self->script = script;
  return TRUE;
}

/**
 * mien_animation_load_script:
 * @self: an animation
 * @path: (type filename): a JSON file of timed changes
 * @error: return location for an error
 *
 * Reads and checks a whole script, which takes the place of any other. Its shapes and presets come
 * from the catalog of the character's look.
 *
 * Returns: whether the script was good
 */
gboolean
mien_animation_load_script(MienAnimation *self, const char *path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), FALSE);
  g_return_val_if_fail(path != NULL, FALSE);

  g_autoptr(GBytes) bytes = mien_file_read(path, MIEN_MAX_TEXT_BYTES, error);

  return load(self, bytes, path, error);
}

/**
 * mien_animation_load_script_bytes:
 * @self: an animation
 * @bytes: the contents of a script file
 * @error: return location for an error
 *
 * Does what [method@Animation.load_script] does, from memory.
 *
 * Returns: whether the script was good
 */
gboolean
mien_animation_load_script_bytes(MienAnimation *self, GBytes *bytes, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), FALSE);
  g_return_val_if_fail(bytes != NULL, FALSE);

  return load(self, bytes, "script", error);
}

/**
 * mien_animation_load_script_resource:
 * @self: an animation
 * @resource_path: the path of a script file in a registered `GResource`
 * @error: return location for an error
 *
 * Does what [method@Animation.load_script] does, from a resource.
 *
 * Returns: whether the script was good
 */
gboolean
mien_animation_load_script_resource(MienAnimation *self, const char *resource_path, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), FALSE);
  g_return_val_if_fail(resource_path != NULL, FALSE);

  g_autoptr(GBytes) bytes = mien_file_read_resource(resource_path, MIEN_MAX_TEXT_BYTES, error);

  return load(self, bytes, resource_path, error);
}

const MienScript *
mien_animation_script(MienAnimation *self)
{
  return self->script;
}

/* Draws the frames that a format asks for. Each pass plays them afresh, so that none is kept. */
typedef struct {
  MienFrames frames;
  MienAnimation *animation;
  MienRecording recording;
  MienOutput *output;
  MienPlayer player, dark_player; /* the second is for the theme auto */
  MienStatePlayer *states;        /* or NULL; plays in their place */
  guint drawn;                    /* in all passes */
} Recorder;

static gint64
time_of(const MienFrames *frames, guint index)
{
  return llround(index / frames->fps * G_USEC_PER_SEC);
}

static gint64
loop_of(const MienFrames *frames)
{
  return frames->loops ? time_of(frames, frames->count) : 0;
}

gboolean
mien_recording_report(const MienRecording *recording, double fraction, GError **error)
{
  if (!recording->progress || recording->progress(fraction, recording->user_data))
    return TRUE;
  g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, "the animation was cancelled");
  return FALSE;
}

static void
restart(Recorder *recorder)
{
  const MienAnimation *self = recorder->animation;
  gint64 loop = loop_of(&recorder->frames);

  mien_player_clear(&recorder->player);
  mien_player_clear(&recorder->dark_player);
  if (!self->has_auto_theme) {
    mien_player_init(&recorder->player, self->model, self->script, loop);
    return;
  }
  mien_player_init_in_theme(&recorder->player, self->model, self->script, loop, MIEN_THEME_LIGHT);
  mien_player_init_in_theme(&recorder->dark_player, self->model, self->script, loop,
                            MIEN_THEME_DARK);
}

static MienPicture *
snapshot_at(Recorder *recorder, guint index, GError **error)
{
  const MienAnimation *self = recorder->animation;
  gint64 time = time_of(&recorder->frames, index);

  if (recorder->states)
    return mien_character_snapshot(mien_state_player_seek(recorder->states, index), self->canvas,
                                   error);
  if (index == 0)
    restart(recorder);
  mien_player_advance(&recorder->player, time);

  g_autoptr(MienPicture) picture =
      mien_character_snapshot(recorder->player.character, self->canvas, error);
  if (!picture || !self->has_auto_theme)
    return g_steal_pointer(&picture);
  mien_player_advance(&recorder->dark_player, time);

  g_autoptr(MienPicture) dark =
      mien_character_snapshot(recorder->dark_player.character, self->canvas, error);
  return dark ? mien_picture_new_auto_theme(picture, dark, error) : NULL;
}

static MienPicture *
draw_frame(MienFrames *frames, guint index, GError **error)
{
  Recorder *recorder = (Recorder *)frames;
  const MienRecording *recording = &recorder->recording;
  double total = frames->count * (1.0 + recording->format->extra_passes);

  if (!mien_output_check(recorder->output, error) ||
      !mien_recording_report(recording, recorder->drawn++ / total, error))
    return NULL;

  MienPicture *picture = snapshot_at(recorder, index, error);
  if (picture && recording->note_missing)
    recording->note_missing(mien_picture_get_missing_characters(picture));
  return picture;
}

static gboolean
measure_side(const MienCanvas *canvas, int *side, GError **error)
{
  g_autoptr(MienCharacter) blank = mien_character_new(NULL);
  g_autoptr(MienPicture) picture = mien_character_snapshot(blank, canvas, error);
  MienView view;

  if (!picture || !mien_canvas_view(canvas, &view, error))
    return FALSE;
  *side = (int)lround(mien_picture_get_width(picture) * view.scale);
  return TRUE;
}

static gboolean
add_states(Recorder *recorder, GError **error)
{
  const MienAnimation *self = recorder->animation;

  if (!self->states)
    return TRUE;
  if (!recorder->recording.format->has_markers)
    return mien_fail(
        error, MIEN_ERROR_INVALID_VALUE,
        "several states need a format with markers: lottie (.json) or dotlottie (.lottie)");
  if (self->script)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                     "an animation plays either a script or several states, not both");
  recorder->states = mien_state_player_new(self->model, self->states, &recorder->frames, error);
  return recorder->states != NULL;
}

static gboolean
write_file(Recorder *recorder, MienTransaction *transaction, const char *path, GError **error)
{
  const MienRecording recording = recorder->recording;
  const MienFileFormat *format = recording.format;
  guint64 max_bytes = recorder->animation->max_bytes;
  g_autoptr(GBytes) fitted = NULL;

  if (max_bytes > 0) {
    recorder->recording.progress = NULL;
    fitted = mien_budget_fit(&recorder->frames, &recording, max_bytes, error);
    if (!fitted)
      return FALSE;
  }
  if (transaction && format->save_index &&
      !format->save_index(&recorder->frames, path, transaction, error))
    return FALSE;
  if (fitted)
    mien_output_write_bytes(recorder->output, fitted);
  return fitted || format->write_frames(&recorder->frames, recorder->output, error);
}

/* How many frames keyframes are fitted to, for each that was asked for. Pixel art has nothing
 * between its frames, but a script may change the series. */
static double
count_samples(MienAnimation *self, double fps)
{
  const MienLook *look = mien_character_direction(self->model)->look;

  if (!self->script && mien_variant_series(mien_look_variant(look)) == MIEN_SERIES_PIXEL)
    return 1;
  return ceil(LEAST_KEYFRAME_FPS / fps);
}

/* Other bodies are bitmaps, or are traced afresh for each frame. */
static gboolean
check_vectors(MienCharacter *model, GError **error)
{
  const MienPackage *package = mien_character_embodiment(model);

  return !package ||
         mien_fail(error, MIEN_ERROR_INVALID_VALUE,
                   "a %s cannot move as vectors; write .webp or .apng", package->kind->noun);
}

gboolean
mien_animation_write(MienAnimation *self, MienRecording recording, MienOutput *output,
                     MienTransaction *transaction, const char *path, GError **error)
{
  const MienFileFormat *format = recording.format;
  double fps = format->max_fps > 0 ? fmin(self->fps, format->max_fps) : self->fps;
  double samples = format->has_keyframes ? count_samples(self, fps) : 1;
  guint count = (guint)(fmax(round(mien_animation_get_duration(self) * fps), 1) * samples);
  Recorder recorder = { { 0, count, fps * samples, self->loops, self->columns, .draw = draw_frame },
                        self,
                        recording,
                        .output = output };
  MienFrames *frames = &recorder.frames;

  if (count > MIEN_MAX_FRAMES)
    return mien_fail(error, MIEN_ERROR_LIMIT, "%u frames are over the limit of %d", count,
                     MIEN_MAX_FRAMES);
  if (self->has_auto_theme && (!mien_file_format_check_auto_theme(format, error) ||
                               !mien_script_check_auto_theme(self->script, error)))
    return FALSE;
  if ((format->has_keyframes && !check_vectors(self->model, error)) ||
      !measure_side(self->canvas, &frames->side, error) ||
      !mien_player_check(self->script, loop_of(frames), error) || !add_states(&recorder, error))
    return FALSE;

  gboolean is_written = write_file(&recorder, transaction, path, error);
  if (is_written) {
    self->added_loss = frames->loss;
    self->reduced_fps = frames->fps < fps ? frames->fps : 0;
  }
  mien_player_clear(&recorder.player);
  mien_player_clear(&recorder.dark_player);
  g_clear_pointer(&recorder.states, mien_state_player_free);
  return is_written && mien_output_close(output, error) &&
         mien_recording_report(&recording, 1, error);
}

gboolean
mien_animation_commit(MienAnimation *self, MienRecording recording, MienTransaction *transaction,
                      const char *path, GError **error)
{
  gboolean is_device =
      g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
  MienOutput *output = mien_transaction_open(transaction, path, error);

  return output &&
         mien_animation_write(self, recording, output, is_device ? NULL : transaction, path,
                              error) &&
         mien_transaction_commit(transaction, error);
}

/**
 * mien_animation_encode:
 * @self: an animation
 * @format: the file format
 * @progress: (nullable) (scope call) (closure user_data): is called for each frame, and can cancel;
 *   it must not change the animation
 * @user_data: data for @progress
 * @error: return location for an error
 *
 * Writes the animation as a file in memory. A sprite sheet comes without its index.
 *
 * Returns: (transfer full): the file's contents, or `NULL` on error
 */
GBytes *
mien_animation_encode(MienAnimation *self, MienAnimationFormat format, MienProgressFunc progress,
                      gpointer user_data, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), NULL);

  g_autoptr(GPtrArray) formats = mien_file_formats_list(MIEN_MOVING_FORMATS);
  g_autoptr(MienOutput) output = mien_output_new_memory();

  g_return_val_if_fail((guint)format < formats->len, NULL);

  MienRecording recording = { formats->pdata[format], progress, user_data, NULL };
  return mien_animation_write(self, recording, output, NULL, NULL, error)
             ? mien_output_steal_bytes(output)
             : NULL;
}

/**
 * mien_animation_save:
 * @self: an animation
 * @path: (type filename): the file to write, ending in `.svg`, `.json` for Lottie, `.lottie`,
 *   `.apng`, `.gif`, `.webp`, or `.png` for a sprite sheet
 * @progress: (nullable) (scope call) (closure user_data): is called for each frame, and can cancel;
 *   it must not change the animation
 * @user_data: data for @progress
 * @error: return location for an error
 *
 * Writes the animation to a file, atomically: a failure leaves an old file whole, and no new one.
 * A sprite sheet `walk.png` gets the index `walk.json`, which replaces only an earlier index.
 *
 * More than 100,000 frames, or a sheet of more than 8192 pixels a side, fails at once.
 *
 * Returns: whether the file was written
 */
gboolean
mien_animation_save(MienAnimation *self, const char *path, MienProgressFunc progress,
                    gpointer user_data, GError **error)
{
  g_return_val_if_fail(MIEN_IS_ANIMATION(self), FALSE);
  g_return_val_if_fail(path != NULL, FALSE);

  g_autoptr(GPtrArray) formats = mien_file_formats_list(MIEN_MOVING_FORMATS);
  g_autoptr(MienTransaction) transaction = mien_transaction_new();
  MienRecording recording = { mien_file_formats_for_path(formats, path, error), progress, user_data,
                              NULL };

  return recording.format && mien_animation_commit(self, recording, transaction, path, error);
}
