/* The colors of a share card, worked out from its character's look. */
#pragma once

#include "face/look.h"

typedef struct {
  MienColor page_start, page_end;
  MienColor stage; /* the disc behind the character */
  MienColor name, caption;
} MienCardColors;

/* `background` may be NULL, for a tint of the look's own color. */
MienCardColors mien_card_colors_new(const MienLook *look, MienTheme theme,
                                    const MienColorSpec *background);
