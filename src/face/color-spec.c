#include "face/color-spec.h"

#include <string.h>

#include "base/css.h"
#include "base/data.h"
#include "base/error.h"
#include "base/name.h"
#include "base/number.h"

#define TO_BOTTOM 180

static void
set_stops(MienColorSpec *color_spec, MienTheme theme, MienColor start, MienColor end)
{
  color_spec->in_theme[theme].start = start;
  color_spec->in_theme[theme].end = end;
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
read_swatch(MienJson json, const char *name, MienEntries *known, gpointer entry)
{
  gboolean is_plain = mien_json_is_string(json);
  MienColor light = read_color(is_plain ? json : mien_json_require(json, "light"));
  MienColor dark = read_color(is_plain ? json : mien_json_require(json, "dark"));
  MienColorSpec *color_spec = entry;

  g_strlcpy(color_spec->name, name, sizeof color_spec->name);
  set_stops(color_spec, MIEN_THEME_LIGHT, light, light);
  set_stops(color_spec, MIEN_THEME_DARK, dark, dark);
  color_spec->angle = TO_BOTTOM;
}

static MienTable swatches =
    MIEN_TABLE("shapes/palette.json", "colors", "color", MienColorSpec, read_swatch);

const char *const *
mien_palette_names(void)
{
  return mien_table_names(&swatches);
}

const MienColorSpec *
mien_palette_find(const char *name, GError **error)
{
  return mien_table_find(&swatches, name, error);
}

static gboolean
scan_swatch(const char **cursor, MienColorSpec *color_spec)
{
  gsize length = strcspn(*cursor, ",)");
  g_autofree char *word = g_strndup(*cursor, length);
  int index = mien_name_index(mien_palette_names(), word);

  if (index < 0)
    return FALSE;
  *color_spec = *(const MienColorSpec *)mien_table_entry(&swatches, (guint)index);
  *cursor += length;
  return TRUE;
}

static gboolean
scan_flat(const char **cursor, gboolean palette, MienColorSpec *color_spec)
{
  MienColor color;

  if (palette && scan_swatch(cursor, color_spec))
    return TRUE;
  if (!mien_css_scan_color(cursor, &color))
    return FALSE;

  guint32 rgba = mien_color_pack(color);
  *color_spec =
      (MienColorSpec){ .in_theme = { { color, color }, { color, color } }, .angle = TO_BOTTOM };
  g_snprintf(color_spec->name, sizeof color_spec->name, "#%08x", rgba);
  if ((rgba & 0xff) == 0xff)
    color_spec->name[strlen("#rrggbb")] = '\0';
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

static MienColorSpec
join(const MienColorSpec *start, const MienColorSpec *end, double angle)
{
  MienColorSpec color_spec = { .angle = fmod(round(angle) + 360, 360) };

  for (MienTheme theme = MIEN_THEME_LIGHT; theme <= MIEN_THEME_DARK; theme++)
    set_stops(&color_spec, theme, start->in_theme[theme].start, end->in_theme[theme].end);
  g_snprintf(color_spec.name, sizeof color_spec.name, "linear-gradient(%ddeg, %.16s, %.16s)",
             (int)color_spec.angle, start->name, end->name);
  return color_spec;
}

static gboolean
scan_color_spec(const char **cursor, gboolean palette, MienColorSpec *color_spec)
{
  gboolean is_function = mien_css_scan_token(cursor, "linear-gradient");
  double angle = TO_BOTTOM;
  MienColorSpec end;

  if (is_function && !(mien_css_scan_token(cursor, "(") && scan_direction(cursor, &angle)))
    return FALSE;
  if (!scan_flat(cursor, palette, color_spec))
    return FALSE;
  if (is_function)
    mien_css_scan_token(cursor, "0%");
  if (!mien_css_scan_token(cursor, ","))
    return !is_function;
  if (!scan_flat(cursor, palette, &end))
    return FALSE;
  if (is_function)
    mien_css_scan_token(cursor, "100%");
  *color_spec = join(color_spec, &end, angle);
  return !is_function || mien_css_scan_token(cursor, ")");
}

static gboolean
is_bare_hex(const char *text)
{
  return strlen(text) == 6 && strspn(text, "0123456789abcdefABCDEF") == 6;
}

gboolean
mien_color_spec_parse(const char *text, gboolean palette, MienColorSpec *color_spec, GError **error)
{
  const char *cursor = text;
  MienColorSpec parsed;

  if (scan_color_spec(&cursor, palette, &parsed) && !*mien_skip_spaces(cursor)) {
    *color_spec = parsed;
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
mien_color_spec_is_flat(const MienColorSpec *color_spec)
{
  return !strchr(color_spec->name, '(');
}

MienPoint
mien_color_spec_direction(const MienColorSpec *color_spec)
{
  return mien_point(sin(mien_radians(color_spec->angle)), -cos(mien_radians(color_spec->angle)));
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
mien_color_spec_paint(const MienColorSpec *color_spec, MienBox box)
{
  return mien_gradient_across(color_spec->in_theme[MIEN_THEME_LIGHT].start,
                              color_spec->in_theme[MIEN_THEME_LIGHT].end,
                              mien_color_spec_direction(color_spec), box);
}
