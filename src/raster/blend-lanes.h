/* The color and alpha modes that need floats, for several pixels at once.
 *
 * Whoever includes this defines LANES, and INLINE for its processor. Each lane does the same
 * arithmetic, so any number of them gives the same pixels. */
#pragma once

#include <float.h>

#include "raster/lanes.h"
#include "scene/mesh.h"

/* Straight, and from 0 to 1. */
typedef struct {
  Floats red, green, blue;
} Color;

/* How much of a pixel shows both colors blended, the upper alone, and the lower alone. */
typedef struct {
  Floats both, above, below;
} Shares;

INLINE Floats
unit(Floats value)
{
  return lesser(greater(value, all(0)), all(1));
}

/* At most 1. Neither may be negative, and a part of nothing is 0. */
INLINE Floats
share_of(Floats part, Floats whole)
{
  return lesser(part / greater(whole, all(1e-9F)), all(1));
}

INLINE Floats
channel_of(Words pixels, int shift)
{
  return to_floats(pixels >> shift & 0xff);
}

INLINE Color
color_of(Words pixels)
{
  /* It errs upwards, so that a full channel is exactly 1, as dodging and burning need. */
  Floats gain = (1 + 2 * FLT_EPSILON) / greater(channel_of(pixels, 24), all(1));

  return (Color){ lesser(channel_of(pixels, 16) * gain, all(1)),
                  lesser(channel_of(pixels, 8) * gain, all(1)),
                  lesser(channel_of(pixels, 0) * gain, all(1)) };
}

INLINE Floats
hard_light(Floats above, Floats below)
{
  return choose(above <= 0.5F, 2 * above * below, 1 - 2 * (1 - above) * (1 - below));
}

INLINE Floats
soft_light(Floats above, Floats below)
{
  Floats lifted =
      choose(below <= 0.25F, ((16 * below - 12) * below + 4) * below, square_root(below));

  return below + (2 * above - 1) * choose(above <= 0.5F, below * (1 - below), lifted - below);
}

INLINE Floats
blend_channel(MienColorMode mode, Floats above, Floats below)
{
  switch (mode) {
  case MIEN_COLOR_MODE_ADD:
    return lesser(above + below, all(1));
  case MIEN_COLOR_MODE_ADD_GLOW:
    return above + below;
  case MIEN_COLOR_MODE_DARKEN:
    return lesser(above, below);
  case MIEN_COLOR_MODE_MULTIPLY:
    return above * below;
  case MIEN_COLOR_MODE_COLOR_BURN:
    return 1 - share_of(1 - below, above);
  case MIEN_COLOR_MODE_LINEAR_BURN:
    return greater(above + below - 1, all(0));
  case MIEN_COLOR_MODE_LIGHTEN:
    return greater(above, below);
  case MIEN_COLOR_MODE_SCREEN:
    return above + below - above * below;
  case MIEN_COLOR_MODE_COLOR_DODGE:
    return share_of(below, 1 - above);
  case MIEN_COLOR_MODE_OVERLAY:
    return hard_light(below, above);
  case MIEN_COLOR_MODE_SOFT_LIGHT:
    return soft_light(above, below);
  case MIEN_COLOR_MODE_HARD_LIGHT:
    return hard_light(above, below);
  case MIEN_COLOR_MODE_LINEAR_LIGHT:
    return unit(below + 2 * above - 1);
  default:
    return above;
  }
}

INLINE Floats
least(Color color)
{
  return lesser(lesser(color.red, color.green), color.blue);
}

INLINE Floats
greatest(Color color)
{
  return greater(greater(color.red, color.green), color.blue);
}

INLINE Floats
luminance(Color color)
{
  return 0.3F * color.red + 0.59F * color.green + 0.11F * color.blue;
}

/* Moves the grey `from` to `to`, and scales the distances from it. */
INLINE Color
stretch(Color color, Floats from, Floats to, Floats factor)
{
  return (Color){ to + (color.red - from) * factor, to + (color.green - from) * factor,
                  to + (color.blue - from) * factor };
}

INLINE Color
with_saturation(Color color, Floats saturation)
{
  return stretch(color, least(color), all(0),
                 saturation / greater(greatest(color) - least(color), all(1e-9F)));
}

INLINE Color
with_luminance(Color color, Floats grey)
{
  Floats own = luminance(color);

  return stretch(
      color, own, grey,
      lesser(share_of(grey, own - least(color)), share_of(unit(1 - grey), greatest(color) - own)));
}

INLINE Color
blend_colors(MienColorMode mode, Color above, Color below)
{
  if (mode == MIEN_COLOR_MODE_HUE)
    above = with_saturation(above, greatest(below) - least(below));
  if (mode == MIEN_COLOR_MODE_HUE || mode == MIEN_COLOR_MODE_COLOR)
    return with_luminance(above, luminance(below));
  return (Color){ blend_channel(mode, above.red, below.red),
                  blend_channel(mode, above.green, below.green),
                  blend_channel(mode, above.blue, below.blue) };
}

INLINE Shares
shares_of(MienAlphaMode mode, Floats above, Floats below)
{
  Floats both = above * below;

  if (mode == MIEN_ALPHA_MODE_ATOP)
    return (Shares){ both, all(0), below - both };
  if (mode == MIEN_ALPHA_MODE_CONJOINT)
    both = lesser(above, below);
  if (mode == MIEN_ALPHA_MODE_DISJOINT)
    both = greater(above + below - 1, all(0));
  return (Shares){ both, above - both, below - both };
}

INLINE Vector
weigh(Shares shares, Floats both, Floats above, Floats below)
{
  Floats sum = shares.both * both + shares.above * above + shares.below * below;

  return round_down(unit(sum) * 255 + 0.5F);
}

/* A pixel that is transparent above stays as it is. */
INLINE Words
blend_in_floats(MienColorMode color_mode, MienAlphaMode alpha_mode, Words below, Words above)
{
  Floats alpha = channel_of(above, 24) * (1.0F / 255);
  Shares shares = shares_of(alpha_mode, alpha, channel_of(below, 24) * (1.0F / 255));
  Color upper = color_of(above);
  Color lower = color_of(below);
  Color both =
      color_mode == MIEN_COLOR_MODE_NORMAL ? upper : blend_colors(color_mode, upper, lower);
  Vector pixels = weigh(shares, all(1), all(1), all(1)) << 24 |
                  weigh(shares, both.red, upper.red, lower.red) << 16 |
                  weigh(shares, both.green, upper.green, lower.green) << 8 |
                  weigh(shares, both.blue, upper.blue, lower.blue);

  return (Words)choose(alpha > 0, (Floats)pixels, (Floats)below);
}
