#include "motion/viseme.h"

#include <string.h>

#include "base/hash.h"
#include "base/name.h"

/* In seconds. They give about five syllables a second. */
#define VOWEL 0.11
#define SYLLABLE 0.14
#define CLOSURE 0.07
#define CONSONANT 0.045
#define SPACE 0.04
#define PAUSE 0.22

/* The vowels are first, in the order of VOWELS. */
static const char *const NAMES[] = { "a",  "e",  "i",  "o",  "u",  "aa", "ih", "oh", "ou", "sil",
                                     "pp", "ff", "th", "dd", "kk", "ch", "ss", "nn", "rr", NULL };
static const MienViseme VISEMES[G_N_ELEMENTS(NAMES) - 1] = {
  { 1, 0.1 },    { 0.6, 0.7 },  { 0.35, 1 },    { 0.85, -0.7 }, { 0.45, -1 },
  { 1, 0.1 },    { 0.35, 1 },   { 0.85, -0.7 }, { 0.45, -1 },   { 0, 0 },
  { 0, -0.1 },   { 0.1, 0.3 },  { 0.25, 0.3 },  { 0.25, 0.3 },  { 0.35, 0.2 },
  { 0.3, -0.5 }, { 0.15, 0.7 }, { 0.2, 0.2 },   { 0.3, -0.4 },
};
static const char VOWELS[] = "aeiou";
static const MienViseme SHUT = { 0, 0 };
static const MienViseme AJAR = { 0.2, 0.15 };

/* The letters of Latin, Greek, Cyrillic, Armenian, Georgian, Arabic and Hebrew that give each
 * vowel, and those that shut the lips. */
static const char *const VOWEL_LETTERS[] = { "aæαаяաაاא", "eəεеэєեէე", "iyıιηυиыіիიيیי",
                                             "oøœοωоոօო", "uwуюუوו" };
static const char LIP_LETTERS[] = "bmpμπбмпբմպփბმპფبمپבמםפᄆᄇᄈᄑᆷᆸᇁ";

/* The vowel of each character of a range, or '-' for another sound. */
static const struct {
  gunichar first;
  const char *vowels;
} RANGES[] = {
  /* Hiragana, which katakana is shifted to. */
  { 0x3041, "aaiiuueeooaaiiuueeooaaiiuueeooaaii-uueeooaiueoaaaiiiuuueeeoooaiueoaauuooaiueoaaieo-" },
  /* The vowels of Hangul, once a syllable is decomposed. */
  { 0x1161, "aeaeoeoeoaeeouoeiuuii" },
};

gboolean
mien_viseme_parse(const char *name, MienViseme *viseme, GError **error)
{
  int index = mien_name_find(NAMES, name, "viseme", error);

  if (index >= 0)
    *viseme = VISEMES[index];
  return index >= 0;
}

static MienSound
vowel(char letter, double seconds)
{
  return (MienSound){ VISEMES[strchr(VOWELS, letter) - VOWELS], seconds, FALSE };
}

/* Where writing does not show the vowel, the same character at least always gets the same one. */
static MienSound
any_vowel(gunichar character, double seconds)
{
  return vowel("aaeiou"[(guint)(6 * mien_hash_unit(character, 0))], seconds);
}

static guint
sounds_of_letter(gunichar letter, MienSound *sounds)
{
  const MienSound consonant = { AJAR, CONSONANT, TRUE };
  GUnicodeScript script = g_unichar_get_script(letter);
  gboolean is_kana = script == G_UNICODE_SCRIPT_HIRAGANA || script == G_UNICODE_SCRIPT_KATAKANA;
  gunichar own = script == G_UNICODE_SCRIPT_KATAKANA ? letter - 0x60 : letter;

  sounds[0] = consonant;
  if (g_utf8_strchr(LIP_LETTERS, -1, letter)) {
    sounds[0] = (MienSound){ SHUT, CLOSURE, FALSE };
    return 1;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(VOWEL_LETTERS); i++) {
    if (g_utf8_strchr(VOWEL_LETTERS[i], -1, letter)) {
      sounds[0] = vowel(VOWELS[i], VOWEL);
      return 1;
    }
  }
  for (gsize i = 0; i < G_N_ELEMENTS(RANGES); i++) {
    if (own - RANGES[i].first < strlen(RANGES[i].vowels) &&
        RANGES[i].vowels[own - RANGES[i].first] != '-') {
      sounds[is_kana] = vowel(RANGES[i].vowels[own - RANGES[i].first], VOWEL);
      return 1 + (guint)is_kana;
    }
  }

  switch (script) {
  case G_UNICODE_SCRIPT_LATIN:
  case G_UNICODE_SCRIPT_GREEK:
  case G_UNICODE_SCRIPT_CYRILLIC:
  case G_UNICODE_SCRIPT_ARMENIAN:
  case G_UNICODE_SCRIPT_GEORGIAN:
  case G_UNICODE_SCRIPT_HANGUL:
    return 1;
  default:
    /* An ideograph or a digit is a syllable. A letter of any other script is about half of one. */
    sounds[1] = any_vowel(
        letter, script == G_UNICODE_SCRIPT_HAN || g_unichar_isdigit(letter) ? SYLLABLE : CLOSURE);
    return 2;
  }
}

guint
mien_sounds_of(gunichar character, MienSound *sounds)
{
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
  gsize part_count =
      g_unichar_fully_decompose(g_unichar_tolower(character), TRUE, parts, G_N_ELEMENTS(parts));
  guint count = 0;

  for (gsize i = 0; i < part_count && count + 2 <= MIEN_MOST_SOUNDS; i++) {
    if (g_unichar_isalnum(parts[i]))
      count += sounds_of_letter(g_unichar_tolower(parts[i]), sounds + count);
    else if (g_utf8_strchr(".,;:!?\n。、،؟।", -1, parts[i]))
      sounds[count++] = (MienSound){ SHUT, PAUSE, FALSE };
    else if (g_unichar_isspace(parts[i]))
      sounds[count++] = (MienSound){ AJAR, SPACE, TRUE };
  }
  return count;
}
