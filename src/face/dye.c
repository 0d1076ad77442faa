#include "face/dye.h"

#include <string.h>

#include "base/css.h"
#include "base/data.h"
#include "base/error.h"
#include "base/name.h"
#include "base/number.h"

#define TO_BOTTOM 180

static void
set_stops(MienDye *dye, MienTheme theme, MienColor start, MienColor end)
{
  dye->in_theme[theme].start = start;
  dye->in_theme[theme].end = end;
}

static MienColor
read_color(MienJson json)
{
  const char *text = mien_json_string(json, "");
  MienColor color = { 0 };

  if (!mien_css_scan_color(&text, &color))
    mien_json_fail(json, "not a color");
  return color;
}

static void
read_swatch(MienJson json, const char *name, gpointer entry)
{
  gboolean is_plain = mien_json_is_string(json);
  MienColor light = read_color(is_plain ? json : mien_json_require(json, "light"));
  MienColor dark = read_color(is_plain ? json : mien_json_require(json, "dark"));
  MienDye *dye = entry;

  g_strlcpy(dye->name, name, sizeof dye->name);
  set_stops(dye, MIEN_THEME_LIGHT, light, light);
  set_stops(dye, MIEN_THEME_DARK, dark, dark);
  dye->angle = TO_BOTTOM;
}

static MienTable swatches =
    MIEN_TABLE("shapes/palette.json", "colors", "color", MienDye, read_swatch);

const char *const *
mien_palette_names(void)
{
  return mien_table_names(&swatches);
}

const MienDye *
mien_palette_find(const char *name, GError **error)
{
  return mien_table_find(&swatches, name, error);
}

static gboolean
scan_swatch(const char **cursor, MienDye *dye)
{
  gsize length = strcspn(*cursor, ",)");
  g_autofree char *word = g_strndup(*cursor, length);
  int index = mien_name_index(mien_palette_names(), word);

  if (index < 0)
    return FALSE;
  *dye = *(const MienDye *)mien_table_entry(&swatches, (guint)index);
  *cursor += length;
  return TRUE;
}

static gboolean
scan_flat(const char **cursor, gboolean palette, MienDye *dye)
{
  MienColor color;

  if (palette && scan_swatch(cursor, dye))
    return TRUE;
  if (!mien_css_scan_color(cursor, &color))
    return FALSE;

  guint32 rgba = mien_color_pack(color);
  *dye = (MienDye){ .in_theme = { { color, color }, { color, color } }, .angle = TO_BOTTOM };
  g_snprintf(dye->name, sizeof dye->name, "#%08x", rgba);
  if ((rgba & 0xff) == 0xff)
    dye->name[strlen("#rrggbb")] = '\0';
  return TRUE;
}

/* Reads what follows "to", such as "bottom right". */
static gboolean
scan_sides(const char **cursor, double *angle)
{
  int right = 0;
  int up = 0;

  for (int word = 0; word < 2; word++) {
    if (mien_css_scan_token(cursor, "left"))
      right = -1;
    else if (mien_css_scan_token(cursor, "right"))
      right = 1;
    else if (mien_css_scan_token(cursor, "top"))
      up = 1;
    else if (mien_css_scan_token(cursor, "bottom"))
      up = -1;
  }
  *angle = atan2(right, up) * 180 / G_PI;
  return right != 0 || up != 0;
}

static gboolean
scan_direction(const char **cursor, double *angle)
{
  if (mien_css_scan_token(cursor, "to"))
    return scan_sides(cursor, angle) && mien_css_scan_token(cursor, ",");
  return !mien_css_scan_angle(cursor, angle) || mien_css_scan_token(cursor, ",");
}

static MienDye
join(const MienDye *start, const MienDye *end, double angle)
{
  MienDye dye = { .angle = fmod(round(angle) + 360, 360) };

  for (MienTheme theme = MIEN_THEME_LIGHT; theme <= MIEN_THEME_DARK; theme++)
    set_stops(&dye, theme, start->in_theme[theme].start, end->in_theme[theme].end);
  g_snprintf(dye.name, sizeof dye.name, "linear-gradient(%ddeg, %.16s, %.16s)", (int)dye.angle,
             start->name, end->name);
  return dye;
}

static gboolean
scan_dye(const char **cursor, gboolean palette, MienDye *dye)
{
  gboolean is_function = mien_css_scan_token(cursor, "linear-gradient");
  double angle = TO_BOTTOM;
  MienDye end;

  if (is_function && !(mien_css_scan_token(cursor, "(") && scan_direction(cursor, &angle)))
    return FALSE;
  if (!scan_flat(cursor, palette, dye))
    return FALSE;
  if (is_function)
    mien_css_scan_token(cursor, "0%");
  if (!mien_css_scan_token(cursor, ","))
    return !is_function;
  if (!scan_flat(cursor, palette, &end))
    return FALSE;
  if (is_function)
    mien_css_scan_token(cursor, "100%");
  *dye = join(dye, &end, angle);
  return !is_function || mien_css_scan_token(cursor, ")");
}

static gboolean
is_bare_hex(const char *text)
{
  return strlen(text) == 6 && strspn(text, "0123456789abcdefABCDEF") == 6;
}

gboolean
mien_dye_parse(const char *text, gboolean palette, MienDye *dye, GError **error)
{
  const char *cursor = text;
  MienDye parsed;

  if (scan_dye(&cursor, palette, &parsed) && !*mien_skip_spaces(cursor)) {
    *dye = parsed;
    return TRUE;
  }

  g_autofree char *quoted = mien_quote(text);
  if (is_bare_hex(text))
    return mien_fail(error, MIEN_ERROR_INVALID_VALUE, "%s is not a color; did you mean '#%s'?",
                     quoted, text);
  if (palette && !strpbrk(text, "#(,"))
    mien_name_fail(mien_palette_names(), text, "color", error);
  else
    mien_fail(error, MIEN_ERROR_INVALID_VALUE,
              "%s is not a color; give one such as 'teal', '#3d86f5' or 'hsl(216 90%% 60%%)', or "
              "two as 'linear-gradient(135deg, teal, navy)'",
              quoted);
  return FALSE;
}

gboolean
mien_dye_is_flat(const MienDye *dye)
{
  return !strchr(dye->name, '(');
}

MienPoint
mien_dye_direction(const MienDye *dye)
{
  return mien_point(sin(mien_radians(dye->angle)), -cos(mien_radians(dye->angle)));
}

MienPaint
mien_gradient_across(MienColor start, MienColor end, MienPoint direction, MienBox box)
{
  MienPoint centre = mien_box_centre(box);
  double length = mien_length(direction.x, direction.y);

  /* On its way to the opposite direction, a gradient passes through its middle color. */
  double strength = mien_smoothstep(0, 0.5, length);
  double x = length > 0 ? direction.x / length : 0;
  double y = length > 0 ? direction.y / length : 1;
  double reach = (fabs(x) * (box.right - box.left) + fabs(y) * (box.bottom - box.top)) / 2;

  return (MienPaint){
    .start_color = mien_color_pack(mien_color_mix(start, end, (1 - strength) / 2)),
    .end_color = mien_color_pack(mien_color_mix(end, start, (1 - strength) / 2)),
    .start = mien_point(centre.x - x * reach, centre.y - y * reach),
    .end = mien_point(centre.x + x * reach, centre.y + y * reach),
  };
}

MienPaint
mien_dye_paint(const MienDye *dye, MienBox box)
{
  return mien_gradient_across(dye->in_theme[MIEN_THEME_LIGHT].start,
                              dye->in_theme[MIEN_THEME_LIGHT].end, mien_dye_direction(dye), box);
}
