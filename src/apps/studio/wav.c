#include "wav.h"

#include <glib/gi18n.h>
#include <sndfile.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SNDFILE, sf_close)

static gboolean
refuse(GError **error, const char *message)
{
  g_set_error_literal(error, MIEN_ERROR, MIEN_ERROR_INVALID_DATA, message);
  return FALSE;
}

gboolean
studio_wav_speak(MienCharacter *character, const char *path, GError **error)
{
  SF_INFO info = { 0 };
  g_autoptr(SNDFILE) file = sf_open(path, SFM_READ, &info);

  if (!file)
    return refuse(error, sf_strerror(NULL));

  gsize frame_size = (gsize)info.channels * sizeof(float);
  g_autofree guint32 *samples = g_try_malloc_n((gsize)info.frames, frame_size);
  if (!samples && info.frames > 0)
    return refuse(error, _("It is too long."));

  sf_count_t frames = samples ? sf_readf_float(file, (float *)samples, info.frames) : 0;
  if (frames <= 0)
    return refuse(error, _("It has no sound in it."));
  for (sf_count_t i = 0; i < frames * info.channels; i++)
    samples[i] = GUINT32_TO_LE(samples[i]);

  g_autoptr(GBytes) audio = g_bytes_new_take(g_steal_pointer(&samples), (gsize)frames * frame_size);
  mien_character_stop_speech(character);
  return mien_character_queue_speech(character, audio, MIEN_SAMPLE_FORMAT_F32LE,
                                     (guint)info.channels, (guint)info.samplerate, error);
}
