#pragma once

#include "base/maths.h"

/* sRGB with straight alpha, each from 0 to 1. */
typedef struct {
  double red, green, blue, alpha;
} MienColor;

/* OKLCH, in which equal steps look equal. The hue is in degrees. */
typedef struct {
  double lightness, chroma, hue;
} MienLch;

#define MIEN_COLOR_HEX(rgb)                                                                        \
  {                                                                                                \
    ((rgb) >> 16 & 0xff) / 255.0, ((rgb) >> 8 & 0xff) / 255.0, ((rgb)&0xff) / 255.0, 1             \
  }

static inline MienColor
mien_color_mix(MienColor from, MienColor to, double amount)
{
  return (MienColor){
    mien_lerp(from.red, to.red, amount),
    mien_lerp(from.green, to.green, amount),
    mien_lerp(from.blue, to.blue, amount),
    mien_lerp(from.alpha, to.alpha, amount),
  };
}

/* The WCAG contrast ratio, from 1 to 21. */
double mien_color_contrast(MienColor a, MienColor b);

MienLch mien_color_to_lch(MienColor color);
/* A color outside sRGB loses chroma until it fits. */
MienColor mien_color_from_lch(MienLch lch);
/* From CIE Lab under D50, as CSS defines it. */
MienColor mien_color_from_lab(double lightness, double a, double b);

/* 0xRRGGBBAA, and back. */
guint32 mien_color_pack(MienColor color);
MienColor mien_color_unpack(guint32 rgba);
