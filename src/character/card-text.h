/* The name and caption of a share card, set to fit. */
#pragma once

#include "scene/text.h"

/* Either text may be empty. Lengths are those of a card at its default size. */
typedef struct {
  const char *name, *caption;
  MienFonts *fonts;
  double width;
  gboolean is_flush_right;
} MienCardText;

/* Appends the outlines of each, from x = 0 to the width and together centered on y = 0. */
void mien_card_text_set(const MienCardText *text, MienPath *name, MienPath *caption);
