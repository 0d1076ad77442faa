/* The CSS notations of colors and angles. Each moves its cursor past what it reads. */
#pragma once

#include "base/color.h"

/* A color name, "transparent", a hex color, or rgb(), hsl(), hwb(), lab(), lch(), oklab() or
 * oklch(), with commas or spaces. */
gboolean mien_css_scan_color(const char **cursor, MienColor *color);

/* A number with "deg", "grad", "rad" or "turn", as degrees. */
gboolean mien_css_scan_angle(const char **cursor, double *degrees);

/* A whole word in any letter case, or a mark such as ",", after any spaces. */
gboolean mien_css_scan_token(const char **cursor, const char *token);
