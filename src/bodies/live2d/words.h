/* The words in the names that authors give, in English, Chinese and Japanese. */
#pragma once

#include <glib.h>

/* The words of a text in lower case and hiragana, each with a '_' before and after it. Digits are
 * no words. The functions below take this form. */
char *mien_words_split(const char *text);

/* A pattern is spelt in that form too, and '_' joins its words. A Latin one is a whole word, which
 * may be inflected; any other may stand anywhere. It may start with one of these. */
#define MIEN_WORD_ANY_ENDING '*'
#define MIEN_WORD_LAST '=' /* for one that is short or common enough to mean something else */

/* FALSE where the words deny it, as "not_happy" does. */
gboolean mien_words_have(const char *words, const char *pattern);
/* `patterns` have spaces between them. */
gboolean mien_words_have_any(const char *words, const char *patterns);

/* Reads a name that must say nothing but known terms, with or without gaps between them. Each of
 * `terms` has its spellings with spaces between them. Returns a bit for each that is there, or 0
 * if the name says anything else. */
guint mien_words_read_terms(const char *words, const char *const *terms, guint count);
