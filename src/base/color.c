#include "base/color.h"

typedef struct {
  double at[3];
} Triple;

typedef const double Matrix[3][3];

static Matrix LINEAR_TO_CONES = { { 0.4122214708, 0.5363325363, 0.0514459929 },
                                  { 0.2119034982, 0.6806995451, 0.1073969566 },
                                  { 0.0883024619, 0.2817188376, 0.6299787005 } };
static Matrix CONES_TO_OKLAB = { { 0.2104542553, 0.7936177850, -0.0040720468 },
                                 { 1.9779984951, -2.4285922050, 0.4505937099 },
                                 { 0.0259040371, 0.7827717662, -0.8086757660 } };
static Matrix OKLAB_TO_CONES = { { 1, 0.3963377774, 0.2158037573 },
                                 { 1, -0.1055613458, -0.0638541728 },
                                 { 1, -0.0894841775, -1.2914855480 } };
static Matrix CONES_TO_LINEAR = { { 4.0767416621, -3.3077115913, 0.2309699292 },
                                  { -1.2684380046, 2.6097574011, -0.3413193965 },
                                  { -0.0041960863, -0.7034186147, 1.7076147010 } };
static Matrix XYZ_D50_TO_LINEAR = { { 3.1338561, -1.6168667, -0.4906146 },
                                    { -0.9787684, 1.9161415, 0.0334540 },
                                    { 0.0719453, -0.2289914, 1.4052427 } };

static Triple
multiply(Matrix matrix, Triple in)
{
  Triple out;

  for (int i = 0; i < 3; i++)
    out.at[i] = matrix[i][0] * in.at[0] + matrix[i][1] * in.at[1] + matrix[i][2] * in.at[2];
  return out;
}

static double
decode(double channel)
{
  return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static double
encode(double light)
{
  light = mien_clamp(light, 0, 1);
  return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static Triple
to_linear(MienColor color)
{
  return (Triple){ { decode(color.red), decode(color.green), decode(color.blue) } };
}

static MienColor
from_linear(Triple light)
{
  return (MienColor){ encode(light.at[0]), encode(light.at[1]), encode(light.at[2]), 1 };
}

static double
luminance(MienColor color)
{
  Triple light = to_linear(color);

  return 0.2126 * light.at[0] + 0.7152 * light.at[1] + 0.0722 * light.at[2];
}

double
mien_color_contrast(MienColor a, MienColor b)
{
  double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);

  return MAX(ratio, 1 / ratio);
}

MienLch
mien_color_to_lch(MienColor color)
{
  Triple cones = multiply(LINEAR_TO_CONES, to_linear(color));

  for (int i = 0; i < 3; i++)
    cones.at[i] = cbrt(cones.at[i]);

  Triple lab = multiply(CONES_TO_OKLAB, cones);
  return (MienLch){ lab.at[0], hypot(lab.at[1], lab.at[2]),
                    atan2(lab.at[2], lab.at[1]) * 180 / G_PI };
}

static Triple
oklab_to_linear(double lightness, double a, double b)
{
  Triple cones = multiply(OKLAB_TO_CONES, (Triple){ { lightness, a, b } });

  for (int i = 0; i < 3; i++)
    cones.at[i] *= cones.at[i] * cones.at[i];
  return multiply(CONES_TO_LINEAR, cones);
}

static gboolean
fits_srgb(Triple light)
{
  for (int i = 0; i < 3; i++) {
    if (fabs(light.at[i] - 0.5) > 0.502)
      return FALSE;
  }
  return TRUE;
}

MienColor
mien_color_from_lch(MienLch lch)
{
  double a = lch.chroma * cos(mien_radians(lch.hue));
  double b = lch.chroma * sin(mien_radians(lch.hue));
  Triple light = oklab_to_linear(lch.lightness, a, b);
  double share = 0;

  if (fits_srgb(light))
    return from_linear(light);

  for (int bit = 1; bit <= 12; bit++) {
    double tried = share + ldexp(1, -bit);

    if (fits_srgb(oklab_to_linear(lch.lightness, a * tried, b * tried)))
      share = tried;
  }
  return from_linear(oklab_to_linear(lch.lightness, a * share, b * share));
}

MienColor
mien_color_from_lab(double lightness, double a, double b)
{
  static const double white[3] = { 0.96422, 1, 0.82521 };
  double y = (lightness + 16) / 116;
  Triple xyz = { { y + a / 500, y, y - b / 200 } };

  for (int i = 0; i < 3; i++) {
    double root = xyz.at[i];

    xyz.at[i] = white[i] * (root > 6 / 29.0 ? root * root * root : (116 * root - 16) * 27 / 24389);
  }
  return from_linear(multiply(XYZ_D50_TO_LINEAR, xyz));
}

static inline guint32
to_byte(double channel)
{
  return (guint32)(int)mien_min(mien_max(channel * 255 + 0.5, 0), 255);
}

guint32
mien_color_pack(MienColor color)
{
  return to_byte(color.red) << 24 | to_byte(color.green) << 16 | to_byte(color.blue) << 8 |
         to_byte(color.alpha);
}

MienColor
mien_color_unpack(guint32 rgba)
{
  MienColor color = MIEN_COLOR_HEX(rgba >> 8);

  color.alpha = (rgba & 0xff) / 255.0;
  return color;
}
