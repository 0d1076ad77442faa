#include "director/rig.h"

#define RATE 16000

static double
mouth_at(MienCharacter *character, gint64 milliseconds)
{
  mien_character_advance(character, milliseconds * 1000);
  return probe_parameter(character, MIEN_ID_MOUTH_OPEN_Y);
}

Test(speech, a_level_opens_the_mouth_by_the_tuning_and_replaces_the_pulse)
{
  g_autoptr(MienCharacter) character = support_character("state=speaking");
  double open = 0.8 * pow((0.14 - 0.015) * 4, 0.65);

  assert_ok(mien_character_set_speech_level(character, 0.01, &error));
  for (gint64 time = 0; time <= 1000; time += 50)
    cr_assert_eq(mouth_at(character, time), 0, "under the gate");

  assert_ok(mien_character_set_speech_level(character, 0.14, &error));
  cr_assert_float_eq(mouth_at(character, 1035), open * (1 - exp(-1)), 1e-6);
  cr_assert_float_eq(mouth_at(character, 2000), open, 1e-6);
  assert_ok(mien_character_set_speech_level(character, 0, &error));
  cr_assert_float_eq(mouth_at(character, 2090), open * exp(-1), 1e-6);

  mien_character_stop_speech(character);
  cr_assert_gt(mouth_at(character, 4000) + mouth_at(character, 4150), 0.2, "the pulse is back");
  assert_fails(mien_character_set_speech_level(character, NAN, &error), MIEN_ERROR_INVALID_VALUE,
               "level");
}

/* Half a second of a square wave with a level of 0.14, as much silence, and the wave again. */
static GBytes *
make_audio(MienSampleFormat format, guint channels)
{
  GByteArray *audio = g_byte_array_new();

  for (guint i = 0; i < RATE * 3 / 2 * channels; i++) {
    guint frame = i / channels;
    float sample = frame / (RATE / 2) == 1 ? 0 : 0.14F - 0.28F * (float)(frame % 2);
    gint16 whole = GINT16_TO_LE((gint16)(sample * 32768));

    if (format == MIEN_SAMPLE_FORMAT_S16LE)
      g_byte_array_append(audio, (guint8 *)&whole, sizeof whole);
    else
      g_byte_array_append(audio, (guint8 *)&sample, sizeof sample);
  }
  return g_byte_array_free_to_bytes(audio);
}

static MienCharacter *
hear(MienSampleFormat format, guint channels, gsize chunk)
{
  MienCharacter *character = mien_character_new(NULL);
  g_autoptr(GBytes) audio = make_audio(format, channels);

  mien_character_advance(character, 0);
  for (gsize start = 0; start < g_bytes_get_size(audio); start += chunk) {
    g_autoptr(GBytes) part =
        g_bytes_new_from_bytes(audio, start, MIN(chunk, g_bytes_get_size(audio) - start));

    assert_ok(mien_character_queue_speech(character, part, format, channels, RATE, &error));
  }
  return character;
}

Test(speech, audio_plays_in_time_in_any_format_and_cutting)
{
  g_autoptr(MienCharacter) whole = hear(MIEN_SAMPLE_FORMAT_S16LE, 1, 1 << 20);
  g_autoptr(MienCharacter) cut = hear(MIEN_SAMPLE_FORMAT_F32LE, 2, 404);
  static const double expected[][2] = { { 400, 0.51 }, { 990, 0 }, { 1400, 0.51 }, { 2400, 0 } };
  gsize next = 0;

  for (gint64 time = 0; time <= 2400; time += 10) {
    cr_assert_float_eq(mouth_at(whole, time), mouth_at(cut, time), 1e-3);
    if (time == (gint64)expected[next][0]) {
      cr_assert_float_eq(mouth_at(whole, time), expected[next][1], 0.01, "at %d ms", (int)time);
      next++;
    }
  }
}

Test(speech, under_reduced_motion_a_change_is_still_reported)
{
  g_autoptr(MienCharacter) character = support_character("state=speaking");

  mien_character_set_reduced_motion(character, TRUE);
  mien_character_advance(character, 0);
  assert_ok(mien_character_set_speech_level(character, 0.5, &error));
  cr_assert(mien_character_advance(character, SECOND));
  mien_character_stop_speech(character);
  cr_assert(mien_character_advance(character, 2 * SECOND));
}

Test(speech, a_profile_tunes_it)
{
  g_auto(Rig) rig = rig_new();

  rig.profile->lip_tuning =
      (MienLipTuning){ TRUE, g_strsplit("ParamArmL", " ", -1), 1, 0, 1, 0, 0, 0.2, 1, TRUE };

  g_autoptr(MienCharacter) character = rig_character(&rig, "");
  assert_ok(mien_character_set_speech_level(character, 0.25, &error));
  cr_assert(mouth_at(character, 190) == 0 && probe_parameter(character, "ParamArmL") == 0);
  cr_assert(mouth_at(character, 210) == 0 && probe_parameter(character, "ParamArmL") == 0.25);
}

Test(speech, bad_audio_is_refused)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);
  g_autoptr(GBytes) odd = support_bytes("abc");

  assert_fails(
      mien_character_queue_speech(character, odd, MIEN_SAMPLE_FORMAT_S16LE, 1, RATE, &error),
      MIEN_ERROR_INVALID_VALUE, "whole samples");
  assert_fails(
      mien_character_queue_speech(character, odd, MIEN_SAMPLE_FORMAT_S16LE, 0, RATE, &error),
      MIEN_ERROR_INVALID_VALUE, "channels");
  assert_fails(mien_character_queue_speech(character, odd, MIEN_SAMPLE_FORMAT_S16LE, 1, 0, &error),
               MIEN_ERROR_INVALID_VALUE, "rate");
}
