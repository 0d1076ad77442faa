#include "base/css.h"

#include <pango/pango.h>
#include <string.h>

#include "base/maths.h"
#include "base/number.h"

/* Marks a channel that is an angle, where the others give the value of 100%. */
#define HUE 0

typedef struct {
  const char *name;
  double full[3];
  MienColor (*convert)(const double *channels);
} ColorFunction;

static MienColor
from_rgb(const double *channels)
{
  return (MienColor){ channels[0] / 255, channels[1] / 255, channels[2] / 255, 1 };
}

/* One channel of the purest color of a hue; `peak` is the hue at which it is brightest. */
static double
hue_channel(double hue, double peak)
{
  return mien_clamp(2 - fabs(remainder(hue - peak, 360)) / 60, 0, 1);
}

static MienColor
from_hue(double hue, double darkest, double lightest)
{
  return (MienColor){ mien_lerp(darkest, lightest, hue_channel(hue, 0)),
                      mien_lerp(darkest, lightest, hue_channel(hue, 120)),
                      mien_lerp(darkest, lightest, hue_channel(hue, 240)), 1 };
}

static double
percent(double value)
{
  return mien_clamp(value / 100, 0, 1);
}

static MienColor
from_hsl(const double *channels)
{
  double lightness = percent(channels[2]);
  double reach = percent(channels[1]) * MIN(lightness, 1 - lightness);

  return from_hue(channels[0], lightness - reach, lightness + reach);
}

static MienColor
from_hwb(const double *channels)
{
  double white = percent(channels[1]);
  double black = percent(channels[2]);
  double total = MAX(white + black, 1);

  return from_hue(channels[0], white / total, 1 - black / total);
}

static MienColor
from_lab(const double *channels)
{
  return mien_color_from_lab(100 * percent(channels[0]), channels[1], channels[2]);
}

static MienColor
from_lch(const double *channels)
{
  double chroma = MAX(channels[1], 0);
  double hue = mien_radians(channels[2]);

  return from_lab((double[]){ channels[0], chroma * cos(hue), chroma * sin(hue) });
}

static MienColor
from_oklch(const double *channels)
{
  return mien_color_from_lch(
      (MienLch){ mien_clamp(channels[0], 0, 1), mien_clamp(channels[1], 0, 1), channels[2] });
}

static MienColor
from_oklab(const double *channels)
{
  return from_oklch((double[]){ channels[0], hypot(channels[1], channels[2]),
                                atan2(channels[2], channels[1]) * 180 / G_PI });
}

static const ColorFunction FUNCTIONS[] = {
  { "rgb", { 255, 255, 255 }, from_rgb },   { "rgba", { 255, 255, 255 }, from_rgb },
  { "hsl", { HUE, 100, 100 }, from_hsl },   { "hsla", { HUE, 100, 100 }, from_hsl },
  { "hwb", { HUE, 100, 100 }, from_hwb },   { "lab", { 100, 125, 125 }, from_lab },
  { "lch", { 100, 150, HUE }, from_lch },   { "oklab", { 1, 0.4, 0.4 }, from_oklab },
  { "oklch", { 1, 0.4, HUE }, from_oklch },
};

gboolean
mien_css_scan_token(const char **cursor, const char *token)
{
  const char *start = mien_skip_spaces(*cursor);
  gsize length = strlen(token);

  if (g_ascii_strncasecmp(start, token, length) != 0 ||
      (g_ascii_isalpha(token[0]) && g_ascii_isalnum(start[length])))
    return FALSE;
  *cursor = start + length;
  return TRUE;
}

gboolean
mien_css_scan_angle(const char **cursor, double *degrees)
{
  static const struct {
    const char *name;
    double turn;
  } units[] = { { "deg", 360 }, { "grad", 400 }, { "rad", MIEN_TAU }, { "turn", 1 } };
  const char *next = mien_skip_spaces(*cursor);
  double value;

  if (!mien_number_scan(&next, &value))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(units); i++) {
    if (mien_css_scan_token(&next, units[i].name)) {
      *degrees = fmod(value, units[i].turn) * (360 / units[i].turn);
      *cursor = next;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
scan_channel(const char **cursor, double full, double *value)
{
  *value = 0;
  if (mien_css_scan_token(cursor, "none") || (full == HUE && mien_css_scan_angle(cursor, value)))
    return TRUE;

  *cursor = mien_skip_spaces(*cursor);
  if (!mien_number_scan(cursor, value))
    return FALSE;
  /* CSS clamps such values too; this keeps the conversions finite. */
  *value = mien_clamp(*value, -1e6, 1e6);
  if (full != HUE && mien_css_scan_token(cursor, "%"))
    *value *= full / 100;
  return TRUE;
}

static gboolean
scan_arguments(const char **cursor, const ColorFunction *function, MienColor *color)
{
  double channels[3];

  if (!mien_css_scan_token(cursor, "("))
    return FALSE;
  for (int i = 0; i < 3; i++) {
    if (i > 0)
      mien_css_scan_token(cursor, ",");
    if (!scan_channel(cursor, function->full[i], &channels[i]))
      return FALSE;
  }

  *color = function->convert(channels);
  if ((mien_css_scan_token(cursor, ",") || mien_css_scan_token(cursor, "/")) &&
      !scan_channel(cursor, 1, &color->alpha))
    return FALSE;
  *color = mien_color_unpack(mien_color_pack(*color));
  return mien_css_scan_token(cursor, ")");
}

/* RGB or RGBA, with one digit or two for each. Pango could read these, but the command would then
 * have to load it for every still. */
static gboolean
read_hex(const char *digits, MienColor *color)
{
  gsize length = strlen(digits);
  gsize width = length > 4 ? 2 : 1;
  double channels[4] = { [3] = 1 };

  if ((length != 3 * width && length != 4 * width) ||
      strspn(digits, "0123456789abcdefABCDEF") != length)
    return FALSE;
  for (gsize i = 0; i < length / width; i++, digits += width)
    channels[i] =
        (16 * g_ascii_xdigit_value(digits[0]) + g_ascii_xdigit_value(digits[width - 1])) / 255.0;
  *color = (MienColor){ channels[0], channels[1], channels[2], channels[3] };
  return TRUE;
}

static gboolean
read_name(const char *name, MienColor *color)
{
  PangoColor parsed;

  if (!pango_color_parse(&parsed, name))
    return FALSE;
  *color = (MienColor){ parsed.red / 65535.0, parsed.green / 65535.0, parsed.blue / 65535.0, 1 };
  return TRUE;
}

static gboolean
scan_word(const char **cursor, MienColor *color)
{
  const char *start = mien_skip_spaces(*cursor);
  gsize length = *start == '#';

  while (g_ascii_isalnum(start[length]))
    length++;

  g_autofree char *word = g_strndup(start, length);
  if (length == 0 || !(*word == '#' ? read_hex(word + 1, color) : read_name(word, color)))
    return FALSE;
  *cursor = start + length;
  return TRUE;
}

gboolean
mien_css_scan_color(const char **cursor, MienColor *color)
{
  if (mien_css_scan_token(cursor, "transparent")) {
    *color = (MienColor){ 0 };
    return TRUE;
  }
  for (gsize i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++) {
    if (mien_css_scan_token(cursor, FUNCTIONS[i].name))
      return scan_arguments(cursor, &FUNCTIONS[i], color);
  }
  return scan_word(cursor, color);
}
