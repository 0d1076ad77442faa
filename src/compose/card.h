#pragma once

#include <mien/mien-card.h>

#include "face/look.h"

/* The size that sites ask of a link's preview. */
#define MIEN_CARD_WIDTH 1200
#define MIEN_CARD_HEIGHT 630

/* These are worked out from the character's look. */
typedef struct {
  MienColor page_start, page_end;
  MienColor stage; /* the disc behind the character */
  MienColor name, caption;
} MienCardColors;

/* `background` may be NULL, for a tint of the look's own color. */
MienCardColors mien_card_colors_new(const MienLook *look, MienTheme theme,
                                    const MienColorSpec *background);
