/* Text as outlines and bitmaps, so that no sink and no output file needs a font. */
#pragma once

#include "text/fonts.h"
#include "text/lettering.h"

typedef struct {
  MienFonts *fonts; /* or NULL for the system's */
  gboolean is_bold;
} MienTypeface;

/* Appends one line of text, laid out by Pango with font fallback, and returns its width. It
 * starts at the origin, on its baseline, and one em is `size`. Fonts are loaded by the first call,
 * and never otherwise. A character that no font can draw is a box. */
double mien_text_add_line(MienLettering *lettering, const char *text, MienTypeface typeface,
                          double size);

/* At an em of 1. */
typedef struct {
  MienLettering *lettering;
  double width;
} MienSymbol;

/* Lays a static string out once for all who ask. It lasts as long as the fonts, or with the
 * system's as long as the thread, so the strings must be of a small set. */
const MienSymbol *mien_text_symbol(const char *text, MienFonts *fonts);

typedef struct {
  MienTypeface typeface;
  double size;
  double leading; /* from baseline to baseline, in ems */
  double width;
  guint max_lines;
  gboolean is_flush_right;
} MienParagraph;

typedef struct {
  guint lines;
  gboolean is_cut; /* and so ends in an ellipsis */
  gboolean splits_a_word;
} MienTextFit;

/* Appends text wrapped into lines of even length, with the first baseline through the origin. With
 * no lettering it only measures. */
MienTextFit mien_text_add_paragraph(MienLettering *lettering, const char *text,
                                    const MienParagraph *paragraph);

/* The direction of valid UTF-8 is that of its first letter or direction mark. */
gboolean mien_text_is_right_to_left(const char *text);

/* For each character of valid UTF-8, whether a grapheme starts there. Free it with g_free(). */
gboolean *mien_text_find_graphemes(const char *text);

/* One line at an em of 1, kept so that text which stays is not laid out on every frame. All zeros
 * is an empty memo. */
typedef struct {
  char *text;
  MienTypeface typeface;
  MienLettering *lettering;
  double width;
} MienTextMemo;

void mien_text_memo_set(MienTextMemo *memo, const char *text, MienTypeface typeface);
void mien_text_memo_clear(MienTextMemo *memo);
