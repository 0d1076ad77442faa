/* The name and caption of a share card, set to fit. */
#pragma once

#include "text/text.h"

/* Either text may be empty. Lengths are those of a card at its default size. */
typedef struct {
  const char *name, *caption;
  MienFonts *fonts;
  double width;
  gboolean is_flush_right;
} MienCardText;

typedef struct {
  double name, caption;
} MienCardBaselines;

/* Appends each from x = 0 to the width, with its first baseline at y = 0. Returns where those go
 * for the two together to be centered on y = 0. */
MienCardBaselines mien_card_text_set(const MienCardText *text, MienLettering *name,
                                     MienLettering *caption);
