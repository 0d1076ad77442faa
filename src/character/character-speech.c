/* What moves the mouth: audio, visemes and text. */
#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "character/character-private.h"

#define LOWEST_RATE 1000
#define HIGHEST_RATE 768000
#define MOST_CHANNELS 8
#define SAMPLES_AT_ONCE 1024

double
mien_character_backlog(MienCharacter *self)
{
  MienMixer *mixer = mien_character_mixer(self);

  return mien_lip_sync_backlog(mien_mixer_lip_sync(mixer), mien_mixer_seconds(mixer));
}

static gboolean
check_room(MienCharacter *self, double seconds, GError **error)
{
  return mien_character_backlog(self) + seconds <= MIEN_MAX_SPEECH_SECONDS ||
         mien_fail(error, MIEN_ERROR_LIMIT, "the speech that waits is over the limit of %d seconds",
                   MIEN_MAX_SPEECH_SECONDS);
}

/**
 * mien_character_set_speech_level:
 * @self: a character
 * @level: the root mean square of the audio that is playing now, from 0 to 1
 * @error: return location for an error
 *
 * Opens the mouth by a loudness, which holds until the next. This replaces the talking pulse until
 * [method@Character.stop_speech], or until the state changes in silence.
 *
 * Returns: whether the level was in range
 */
gboolean
mien_character_set_speech_level(MienCharacter *self, double level, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  MIEN_CHANGE(self);
  if (!mien_check_range("a speech level", level, 0, 1, error))
    return FALSE;
  self->is_dirty = TRUE;
  mien_director_set_speech_level(mien_character_director(self), level);
  return TRUE;
}

static float
decode_sample(const guint8 *bytes, MienSampleFormat format)
{
  guint32 word = (guint32)bytes[0] | (guint32)bytes[1] << 8;
  float sample;

  if (format == MIEN_SAMPLE_FORMAT_S16LE)
    return (float)(gint16)word / 32768;
  word |= (guint32)bytes[2] << 16 | (guint32)bytes[3] << 24;
  memcpy(&sample, &word, sizeof sample);
  return sample;
}

/**
 * mien_character_queue_speech:
 * @self: a character
 * @samples: interleaved PCM audio
 * @format: the format of a sample
 * @channels: from 1 to 8
 * @rate: frames a second, from 1000 to 768000
 * @error: return location for an error
 *
 * Moves the mouth to audio that the host plays. It starts at the character's time, or after the
 * audio that is still waiting, of which there may be an hour. Otherwise it is as
 * [method@Character.set_speech_level].
 *
 * Returns: whether the audio was taken
 */
gboolean
mien_character_queue_speech(MienCharacter *self, GBytes *samples, MienSampleFormat format,
                            guint channels, guint rate, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);
  g_return_val_if_fail(samples != NULL, FALSE);
  g_return_val_if_fail(format <= MIEN_SAMPLE_FORMAT_F32LE, FALSE);

  MIEN_CHANGE(self);
  gsize sample_bytes = format == MIEN_SAMPLE_FORMAT_S16LE ? 2 : 4;
  gsize length;
  const guint8 *bytes = g_bytes_get_data(samples, &length);
  gsize count = length / sample_bytes;

  if (!mien_check_range("the number of channels", channels, 1, MOST_CHANNELS, error) ||
      !mien_check_range("the sample rate", rate, LOWEST_RATE, HIGHEST_RATE, error))
    return FALSE;
  if (length % sample_bytes != 0)
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%zu bytes are not whole samples of %zu",
                     length, sample_bytes);
  if (!check_room(self, (double)count / channels / rate, error))
    return FALSE;

  self->is_dirty = TRUE;
  for (gsize done = 0; done < count;) {
    float decoded[SAMPLES_AT_ONCE];
    gsize filled = 0;

    for (; filled < SAMPLES_AT_ONCE && done < count; filled++, done++)
      decoded[filled] = decode_sample(bytes + done * sample_bytes, format);
    mien_director_queue_speech(self->director, decoded, filled, channels, rate);
  }
  return TRUE;
}

/**
 * mien_character_queue_viseme:
 * @self: a character
 * @viseme: `sil`, `PP`, `FF`, `TH`, `DD`, `kk`, `CH`, `SS`, `nn`, `RR`, `aa`, `E`, `ih`, `oh` or
 * `ou`; or one of the five vowels
 * @seconds: how long it lasts
 * @error: return location for an error
 *
 * Shapes the mouth as a speech engine says. It starts at the character's time, or after the visemes
 * that are still waiting, and the mouth shuts after the last.
 *
 * Given audio too, the mouth follows that, unless its package's `lipSync` has the mode `viseme`.
 *
 * Returns: whether the viseme was taken
 *
 * Since: 1.1
 */
gboolean
mien_character_queue_viseme(MienCharacter *self, const char *viseme, double seconds, GError **error)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);
  g_return_val_if_fail(viseme != NULL, FALSE);

  MIEN_CHANGE(self);
  MienViseme shape;

  if (!mien_viseme_parse(viseme, &shape, error) ||
      !mien_check_range("a viseme's seconds", seconds, 0, MIEN_MAX_SPEECH_SECONDS, error) ||
      !check_room(self, seconds, error))
    return FALSE;
  self->is_dirty = TRUE;
  mien_director_queue_viseme(self->director, shape, seconds);
  return TRUE;
}

/**
 * mien_character_say:
 * @self: a character
 * @text: more words, in any script
 *
 * Mouths text as it streams in, at a speaking pace. The mouth shuts when the words run out. Words
 * that would wait for more than about a second are left out, so it never lags further behind.
 *
 * Even an empty text takes the mouth from the state's own pulse, until
 * [method@Character.stop_speech] or until the state changes in silence. Text is ignored while the
 * mouth follows audio or visemes.
 *
 * Since: 1.1
 */
void
mien_character_say(MienCharacter *self, const char *text)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));
  g_return_if_fail(text != NULL);

  MIEN_CHANGE(self);
  g_autofree char *valid = g_utf8_make_valid(text, -1);

  self->is_dirty = TRUE;
  mien_director_say(mien_character_director(self), valid);
}

/**
 * mien_character_is_saying:
 * @self: a character
 *
 * Tells whether any text, visemes or audio are yet to be mouthed.
 *
 * Returns: whether some are
 *
 * Since: 1.1
 */
gboolean
mien_character_is_saying(MienCharacter *self)
{
  g_return_val_if_fail(MIEN_IS_CHARACTER(self), FALSE);

  return mien_character_backlog(self) > 0;
}

/**
 * mien_character_stop_speech:
 * @self: a character
 *
 * Drops the speech that is waiting, and gives the mouth back to the state.
 */
void
mien_character_stop_speech(MienCharacter *self)
{
  g_return_if_fail(MIEN_IS_CHARACTER(self));

  MIEN_CHANGE(self);
  self->is_dirty = TRUE;
  if (self->director)
    mien_director_stop_speech(self->director);
}
