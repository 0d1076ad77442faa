/* Text as outlines, so that no sink and no output file needs a font. */
#pragma once

#include "scene/fonts.h"
#include "scene/path.h"

typedef struct {
  MienFonts *fonts; /* or NULL for the system's */
  gboolean is_bold;
} MienTypeface;

/* Appends one line of text, laid out by Pango with font fallback, and returns its width. It
 * starts at the origin, on its baseline, and one em is `size`. Fonts are loaded by the first call,
 * and never otherwise. */
double mien_text_add_outlines(MienPath *path, const char *text, MienTypeface typeface, double size);

/* One line at an em of 1, kept so that text which stays is not laid out on every frame. All zeros
 * is an empty memo. */
typedef struct {
  char *text;
  MienTypeface typeface;
  MienPath *path;
  double width;
} MienTextMemo;

void mien_text_memo_set(MienTextMemo *memo, const char *text, MienTypeface typeface);
void mien_text_memo_clear(MienTextMemo *memo);
