#include "bodies/live2d/words.h"

#include <string.h>

static gunichar
fold_letter(gunichar letter)
{
  gboolean is_katakana = letter >= 0x30a1 && letter <= 0x30f6;

  return is_katakana ? letter - 0x60 : g_unichar_tolower(letter);
}

/* As in "tapBody", "IDLEMotion" and "idle待机". */
static gboolean
starts_word(gunichar before, gunichar letter, gunichar after)
{
  if (g_unichar_iswide(before) != g_unichar_iswide(letter))
    return TRUE;
  return g_unichar_isupper(letter) && (g_unichar_islower(before) || g_unichar_islower(after));
}

char *
mien_words_split(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC);
  GString *words = g_string_new("_");
  gunichar before = 0;

  for (const char *at = plain;; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    gboolean is_letter = g_unichar_isalpha(letter);

    if (words->str[words->len - 1] != '_' &&
        (!is_letter || starts_word(before, letter, g_utf8_get_char(g_utf8_next_char(at)))))
      g_string_append_c(words, '_');
    if (!letter)
      return g_string_free(words, FALSE);
    if (is_letter)
      g_string_append_unichar(words, fold_letter(letter));
    before = letter;
  }
}

static gboolean
is_denied(const char *words, const char *place)
{
  static const char *const DENIALS[] = { "_not_", "_no_", "_non_", "不", "没", "沒", "非" };

  for (gsize i = 0; i < G_N_ELEMENTS(DENIALS); i++) {
    gsize length = strlen(DENIALS[i]);

    if ((gsize)(place - words) >= length && strncmp(place - length, DENIALS[i], length) == 0)
      return TRUE;
  }
  return FALSE;
}

/* Whether a Latin word ends here, or after an inflection. */
static gboolean
ends_word(const char *rest)
{
  return rest[0] == '_' || g_str_has_prefix(rest, "s_") || g_str_has_prefix(rest, "ing_") ||
         g_str_has_prefix(rest, "ed_") || (rest[-1] == 'e' && g_str_has_prefix(rest, "d_"));
}

gboolean
mien_words_have(const char *words, const char *pattern)
{
  const char *bare = pattern + (pattern[0] == MIEN_WORD_ANY_ENDING || pattern[0] == MIEN_WORD_LAST);
  gboolean is_latin = g_ascii_isalpha(bare[0]);

  for (const char *at = strstr(words, bare); at; at = strstr(at + 1, bare)) {
    const char *rest = at + strlen(bare);

    if (is_denied(words, at) || ((is_latin || pattern[0] == MIEN_WORD_LAST) && at[-1] != '_'))
      continue;
    if (pattern[0] == MIEN_WORD_LAST
            ? g_str_equal(rest, "_")
            : !is_latin || pattern[0] == MIEN_WORD_ANY_ENDING || ends_word(rest))
      return TRUE;
  }
  return FALSE;
}

gboolean
mien_words_have_any(const char *words, const char *patterns)
{
  g_auto(GStrv) list = g_strsplit(patterns, " ", -1);

  for (char **pattern = list; *pattern; pattern++) {
    if (mien_words_have(words, *pattern))
      return TRUE;
  }
  return FALSE;
}

/* The length of the longest spelling that the words start with, or 0. */
static gsize
measure_term(const char *words, const char *spellings)
{
  gsize longest = 0;

  while (*spellings) {
    gsize length = strcspn(spellings, " ");

    if (length > longest && strncmp(words, spellings, length) == 0)
      longest = length;
    spellings += length + strspn(spellings + length, " ");
  }
  return longest;
}

guint
mien_words_read_terms(const char *words, const char *const *terms, guint count)
{
  guint found = 0;

  for (words += strspn(words, "_"); *words; words += strspn(words, "_")) {
    gsize longest = 0;
    guint term = 0;

    for (guint i = 0; i < count; i++) {
      gsize length = measure_term(words, terms[i]);

      if (length > longest) {
        longest = length;
        term = i;
      }
    }
    if (longest == 0)
      return 0;
    found |= 1U << term;
    words += longest;
  }
  return found;
}
