#include "paint/blend-mode.h"

/* Straight, and from 0 to 1. */
typedef struct {
  float rgb[3];
  float alpha;
} Color;

/* How much of a pixel shows both colors blended, the upper alone, and the lower alone. */
typedef struct {
  float both, above, below;
} Shares;

static inline float
unit(float value)
{
  return CLAMP(value, 0, 1);
}

static inline float
channel_of(guint32 word, int channel)
{
  return (float)(word >> (16 - 8 * channel) & 0xff);
}

static inline Color
unpack(guint32 word)
{
  float alpha = (float)(word >> 24);
  Color color = { .alpha = alpha / 255 };

  for (int i = 0; i < 3 && alpha > 0; i++)
    color.rgb[i] = MIN(channel_of(word, i), alpha) / alpha;
  return color;
}

static float
hard_light(float above, float below)
{
  return above <= 0.5F ? 2 * above * below : 1 - 2 * (1 - above) * (1 - below);
}

static float
soft_light(float above, float below)
{
  if (above <= 0.5F)
    return below - (1 - 2 * above) * below * (1 - below);

  float lifted = below <= 0.25F ? ((16 * below - 12) * below + 4) * below : sqrtf(below);
  return below + (2 * above - 1) * (lifted - below);
}

static float
dodge(float above, float below)
{
  if (below <= 0)
    return 0;
  return above >= 1 ? 1 : MIN(below / (1 - above), 1);
}

static inline float
blend_channel(MienColorMode mode, float above, float below)
{
  switch (mode) {
  case MIEN_COLOR_MODE_ADD:
    return MIN(above + below, 1);
  case MIEN_COLOR_MODE_ADD_GLOW:
    return above + below;
  case MIEN_COLOR_MODE_DARKEN:
    return MIN(above, below);
  case MIEN_COLOR_MODE_MULTIPLY:
    return above * below;
  case MIEN_COLOR_MODE_COLOR_BURN:
    return 1 - dodge(1 - above, 1 - below);
  case MIEN_COLOR_MODE_LINEAR_BURN:
    return MAX(above + below - 1, 0);
  case MIEN_COLOR_MODE_LIGHTEN:
    return MAX(above, below);
  case MIEN_COLOR_MODE_SCREEN:
    return above + below - above * below;
  case MIEN_COLOR_MODE_COLOR_DODGE:
    return dodge(above, below);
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

static float
least(const float *rgb)
{
  float lesser = MIN(rgb[0], rgb[1]);

  return MIN(lesser, rgb[2]);
}

static float
greatest(const float *rgb)
{
  float greater = MAX(rgb[0], rgb[1]);

  return MAX(greater, rgb[2]);
}

static float
luminance(const float *rgb)
{
  return 0.3F * rgb[0] + 0.59F * rgb[1] + 0.11F * rgb[2];
}

static void
set_saturation(float *rgb, float saturation)
{
  float low = least(rgb);
  float range = greatest(rgb) - low;

  for (int i = 0; i < 3; i++)
    rgb[i] = range > 0 ? (rgb[i] - low) * saturation / range : 0;
}

static void
set_luminance(float *rgb, float grey)
{
  float own = luminance(rgb);
  float fall = own - least(rgb);
  float rise = greatest(rgb) - own;
  float fit = fall > grey ? grey / fall : 1;

  if (rise > 0 && rise * fit > 1 - grey)
    fit = (1 - grey) / rise;
  for (int i = 0; i < 3; i++)
    rgb[i] = grey + (rgb[i] - own) * fit;
}

static inline Color
blend_colors(MienColorMode mode, Color above, Color below)
{
  if (mode == MIEN_COLOR_MODE_HUE)
    set_saturation(above.rgb, greatest(below.rgb) - least(below.rgb));
  if (mode == MIEN_COLOR_MODE_HUE || mode == MIEN_COLOR_MODE_COLOR)
    set_luminance(above.rgb, luminance(below.rgb));
  for (int i = 0; i < 3; i++)
    above.rgb[i] = blend_channel(mode, above.rgb[i], below.rgb[i]);
  return above;
}

static inline Shares
shares_of(MienAlphaMode mode, float above, float below)
{
  float both;

  switch (mode) {
  case MIEN_ALPHA_MODE_ATOP:
    return (Shares){ above * below, 0, below * (1 - above) };
  case MIEN_ALPHA_MODE_OUT:
    return (Shares){ 0, 0, below * (1 - above) };
  case MIEN_ALPHA_MODE_CONJOINT:
    both = MIN(above, below);
    break;
  case MIEN_ALPHA_MODE_DISJOINT:
    both = MAX(above + below - 1, 0);
    break;
  default:
    both = above * below;
  }
  return (Shares){ both, above - both, below - both };
}

static inline guint32
to_byte(float value)
{
  return (guint32)(unit(value) * 255 + 0.5F);
}

guint32
mien_blend_mode_apply(MienColorMode color_mode, MienAlphaMode alpha_mode, guint32 below,
                      guint32 above)
{
  if (above >> 24 == 0)
    return below;

  Color upper = unpack(above);
  Color lower = unpack(below);
  Shares shares = shares_of(alpha_mode, upper.alpha, lower.alpha);
  Color blended = blend_colors(color_mode, upper, lower);
  guint32 word = to_byte(shares.both + shares.above + shares.below);

  for (int i = 0; i < 3; i++)
    word = word << 8 | to_byte(shares.both * blended.rgb[i] + shares.above * upper.rgb[i] +
                               shares.below * lower.rgb[i]);
  return word;
}
