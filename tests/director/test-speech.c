#include <string.h>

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
      (MienLipTuning){ TRUE, g_strsplit("ParamArmL", " ", -1), 1, 0, 1, 0, 0, 0.2, 1, TRUE, FALSE,
                       NULL };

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

typedef struct {
  int syllables;
  int last_open; /* in milliseconds */
  double roundest, widest;
} Mouthing;

/* Streams text at some characters a second, and watches for two seconds more. */
static Mouthing
watch(MienCharacter *character, const char *text, int rate)
{
  Mouthing seen = { 0 };
  gboolean is_open = FALSE;
  int sent = 0;

  mien_character_say(character, "");
  mouth_at(character, 0);
  for (int time = 0, end = 2000; time < end; time += 5) {
    for (; *text && sent * 1000 <= time * rate; sent++, end = time + 2000) {
      g_autofree char *letter = g_utf8_substring(text, 0, 1);

      mien_character_say(character, letter);
      text += strlen(letter);
    }

    double open = mouth_at(character, time);
    seen.syllables += !is_open && open > 0.3;
    is_open = open > (is_open ? 0.27 : 0.3);
    seen.last_open = open > 0.05 ? time : seen.last_open;
    seen.roundest = fmin(seen.roundest, probe_parameter(character, MIEN_ID_MOUTH_SPREAD));
    seen.widest = fmax(seen.widest, probe_parameter(character, MIEN_ID_MOUTH_SPREAD));
  }
  return seen;
}

static Mouthing
mouth(const char *text, int rate)
{
  g_autoptr(MienCharacter) character = support_character("state=speaking");

  return watch(character, text, rate);
}

Test(speech, with_no_words_the_mouth_stays_shut)
{
  cr_expect_eq(mouth("", 1).last_open, 0);
  cr_expect_eq(mouth("🤖★→🎉", 100).last_open, 0);
}

Test(speech, vowels_shape_the_lips_and_some_letters_shut_them)
{
  static const char *const round[] = { "oo", "ÜÖ", "уо", "こう", "ウ", "오우" };
  static const char *const wide[] = { "ee", "Íé", "ии", "きし", "キ", "이기" };

  for (gsize i = 0; i < G_N_ELEMENTS(round); i++) {
    cr_expect(mouth(round[i], 50).roundest < -0.4 && mouth(round[i], 50).widest < 0.15, "%s",
              round[i]);
    cr_expect(mouth(wide[i], 50).widest > 0.4 && mouth(wide[i], 50).roundest == 0, "%s", wide[i]);
  }
  cr_expect_eq(mouth("mamama", 50).syllables, 3);
}

Test(speech, any_script_is_mouthed_at_a_speaking_pace_and_never_far_behind)
{
  static const char *const sentences[] = {
    "The quick brown fox jumps over a lazy dog, and then goes home. ",
    "Привет, это обычное предложение для проверки. ",
    "今天天气很好，我们去公园散步吧。",
    "こんにちは、きょうはいいてんきですね。",
    "안녕하세요, 오늘 날씨가 좋네요. ",
    "مرحبا بكم في هذا الاختبار الصغير. ",
    "שלום לכולם, זהו משפט לבדיקה. ",
    "नमस्ते, यह एक छोटा सा वाक्य है। ",
    "สวัสดีครับวันนี้อากาศดี ",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(sentences); i++) {
    g_autoptr(GString) text = g_string_new(NULL);

    /* Five seconds of a fast model. */
    while (g_utf8_strlen(text->str, -1) < 1000)
      g_string_append(text, sentences[i]);

    int sent = (int)g_utf8_strlen(text->str, -1) * 5;
    Mouthing seen = mouth(text->str, 200);
    cr_expect(seen.last_open > sent && seen.last_open < sent + 1300, "%s ends %d ms late",
              sentences[i], seen.last_open - sent);
    cr_expect(seen.syllables >= 10 && seen.syllables <= 45, "%s has %d syllables in six seconds",
              sentences[i], seen.syllables);
  }
}

Test(speech, the_mouth_shuts_when_text_stalls_and_opens_for_more)
{
  g_autoptr(MienCharacter) character = support_character("state=speaking");

  mouth_at(character, 0);
  mien_character_say(character, "ha");
  cr_assert(mien_character_is_saying(character));
  mouth_at(character, 900);
  cr_assert_not(mien_character_is_saying(character));
  cr_assert_eq(mouth_at(character, 3000), 0);
  cr_assert_eq(probe_parameter(character, "mouthOpen"), 0);
  mien_character_say(character, "a\xff");
  cr_assert_gt(mouth_at(character, 3100), 0.6);
}

Test(speech, visemes_play_in_turn_and_beat_text)
{
  g_autoptr(MienCharacter) character = mien_character_new(NULL);

  mouth_at(character, 0);
  mien_character_say(character, "aaaaaaa");
  assert_ok(mien_character_queue_viseme(character, "PP", 0.5, &error));
  assert_ok(mien_character_queue_viseme(character, "ou", 0.5, &error));
  mien_character_say(character, "aaaaaaa");
  cr_assert_lt(mouth_at(character, 450), 0.01);
  cr_assert_float_eq(mouth_at(character, 950), 0.8 * 0.45, 0.01);
  cr_assert_float_eq(probe_parameter(character, MIEN_ID_MOUTH_SPREAD), -0.8, 0.01);
  cr_assert_lt(mouth_at(character, 1300), 0.01);
  assert_fails(mien_character_queue_viseme(character, "xx", 1, &error), MIEN_ERROR_UNKNOWN_NAME,
               "viseme");
  assert_fails(mien_character_queue_viseme(character, "aa", -1, &error), MIEN_ERROR_INVALID_VALUE,
               "seconds");
}

Test(speech, the_mode_chooses_between_audio_and_visemes)
{
  for (int prefers_visemes = 0; prefers_visemes <= 1; prefers_visemes++) {
    g_auto(Rig) rig = rig_new();

    rig.profile->lip_tuning.prefers_visemes = prefers_visemes;

    g_autoptr(MienCharacter) character = rig_character(&rig, "");
    mouth_at(character, 0);
    assert_ok(mien_character_queue_viseme(character, "PP", 1, &error));
    assert_ok(mien_character_set_speech_level(character, 1, &error));
    assert_ok(mien_character_queue_viseme(character, "PP", 1, &error));
    cr_expect_float_eq(mouth_at(character, 1500), prefers_visemes ? 0 : 0.8, 0.01);
  }
}

Test(speech, text_moves_the_picture_of_every_body)
{
  static const char *const bodies[][2] = {
    { "face=cute" },
    { "face=eyes" },
    { "face=line series=pixel" },
    { "series=kaomoji font=pinned" },
    { "", "demos/packages/sorrel" },
    { "", "demos/lowpoly/humanoid.spec.py" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS(bodies); i++) {
    MienImage *images[3];
    static const char *const texts[] = { "", "aa", "uu" };

    for (gsize j = 0; j < G_N_ELEMENTS(texts); j++) {
      g_autoptr(MienCharacter) character = support_character(bodies[i][0]);
      g_autofree char *path = support_source_path(bodies[i][1] ? bodies[i][1] : "");
      g_autoptr(MienPackage) package = bodies[i][1] ? mien_package_new_from_path(path, NULL) : NULL;

      if (package)
        assert_ok(mien_character_set_package(character, package, &error));
      mien_character_advance(character, 0);
      mien_character_say(character, texts[j]);
      mien_character_advance(character, SECOND / 5);
      images[j] = support_render(character, 96);
    }
    cr_expect_not(support_images_match(images[0], images[1], 32), "body %zu stays shut", i);
    cr_expect_not(support_images_match(images[1], images[2], 32), "body %zu has one shape", i);
    for (gsize j = 0; j < G_N_ELEMENTS(texts); j++)
      mien_image_unref(images[j]);
  }
}
