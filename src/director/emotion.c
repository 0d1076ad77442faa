#include "director/emotion.h"

#include "base/name.h"

/* Each has its name and then other words for it, and the core emotion that it refines, if any. */
static const struct {
  const char *words[7];
  const char *core;
} EMOTIONS[] = {
  { { "focused", "serious", "think", "thinking", "determined" }, NULL },
  { { "happy", "joy", "glad", "smile", "victory" }, NULL },
  { { "concerned", "worried", "sorry" }, NULL },
  { { "confused", "puzzled", "curious", "doubt" }, NULL },
  { { "annoyed", "irritated", "bored", "disgust" }, NULL },
  { { "embarrassed", "shy", "blush" }, NULL },
  { { "sad", "sorrow", "cry", "unhappy" }, "concerned" },
  { { "angry", "anger", "mad", "furious" }, "annoyed" },
  { { "surprised", "surprise", "shocked", "alert", "amazed" }, "confused" },
  { { "scared", "afraid", "fear" }, "concerned" },
  { { "laughing", "laugh" }, "happy" },
  { { "love" }, "happy" },
  { { "excited", "fun", "delighted" }, "happy" },
  { { "proud" }, "happy" },
  { { "playful" }, "happy" },
  { { "sleepy", "down", "tired" }, "neutral" },
};

const char *
mien_emotion_for_word(const char *word)
{
  for (gsize i = 0; i < G_N_ELEMENTS(EMOTIONS); i++) {
    if (mien_name_index(EMOTIONS[i].words, word) >= 0)
      return EMOTIONS[i].words[0];
  }
  return NULL;
}

const char *
mien_emotion_core(const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS(EMOTIONS); i++) {
    if (g_str_equal(EMOTIONS[i].words[0], name))
      return EMOTIONS[i].core;
  }
  return NULL;
}
