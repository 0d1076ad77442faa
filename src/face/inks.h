/* The colors and finish of a body, worked out from its look. All of them blend. */
#pragma once

#include "base/color.h"
#include "face/look.h"

typedef struct {
  MienColor body_start, body_end;
  double gradient_x, gradient_y;
  MienColor face, blush, inner, hair, leaf;
  MienColor lips;             /* the face's ink, unless the mouth lies on another color */
  MienColor ground, lid;      /* what the eyes lie on, and a heavy lid in its shade */
  MienColor keyline;          /* round a drawing that the page would hide, and else clear */
  MienColor shade, lit, deep; /* the body a little darker, a little lighter, and nearly black */
  MienColor trim, trim_shade; /* of an accessory */
  MienColor prop, prop_detail;
  MienColor accent; /* of what is drawn on the page, beside the body */
  MienColor page;   /* what is taken to lie behind the mark */
  double opacity;   /* of the whole, for a translucent color */

  double fill;     /* the body's opacity */
  double sheen;    /* 0 to 1: glass */
  double sticker;  /* 0 to 1: a white border and a shadow */
  double relief;   /* 0 to 1: light and shade */
  double rim;      /* the width of the outline, in the box's units */
  double line_art; /* 0 to 1: lines behind a part are cut away, as no fill hides them */
  double eye_rim;  /* 0 to 1: the face's ink is too dark to hold a pupil, and only rims the eye */
  double holes;    /* 0 to 1: features are cut out, unless the face has colors */
  double recolor;  /* 0 to 1: a drawing of one color takes the body's */
} MienInks;

/* The amber of a hand that asks for attention. */
#define MIEN_GLOVE_COLOR MIEN_COLOR_HEX(0xffb41f)

MienColor mien_inks_tone(const MienInks *inks, MienTone tone);
/* The dark side of something of a color. */
MienColor mien_inks_darken(MienColor color);

/* The look's color, or the main one of a drawing that keeps its own. */
MienColor mien_inks_main_color(const MienLook *look, MienTheme theme);

MienInks mien_inks_new(const MienLook *look, MienTheme theme, gboolean high_contrast);
/* The same, whatever the look's own variant is. */
MienInks mien_inks_new_for_variant(const MienLook *look, MienVariant variant, MienTheme theme,
                                   gboolean high_contrast);

static inline MienColor
mien_inks_body(const MienInks *inks)
{
  return mien_color_mix(inks->body_start, inks->body_end, 0.5);
}
