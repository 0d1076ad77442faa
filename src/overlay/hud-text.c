#include "overlay/hud-text.h"

#include <string.h>

#include "base/maths.h"
#include "base/number.h"
#include "text/text.h"

#define MINUTES_A_DAY (24 * 60)
#define MOST_COUNT 999
/* A wide character, as in Chinese, takes two. */
#define UNIT_COLUMNS 10
#define ELLIPSIS "\u2026"
/* Between these, a sign stays to the left of its digits beside right-to-left text. */
#define LEFT_TO_RIGHT_ISOLATE 0x2066
#define POP_ISOLATE 0x2069

static MienNumberText
format(const char *pattern, double value)
{
  MienNumberText number;

  /* Adding 0 takes the sign off a negative zero. */
  g_ascii_formatd(number.text, sizeof number.text, pattern, value + 0.0);
  return number;
}

/* Three or four digits, however large or small the number is. */
static MienNumberText
compact(double value)
{
  static const char *const suffixes[] = { "k", "M", "B", "T" };
  double scaled = value;

  if (fabs(value) < 9999.5)
    return format(fabs(value) < 1 ? "%.2g" : "%.4g", value);
  for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++) {
    scaled /= 1000;
    if (fabs(scaled) < 999.5) {
      MienNumberText number = format("%.3g", scaled);

      g_strlcat(number.text, suffixes[i], sizeof number.text);
      return number;
    }
  }
  return format("%.2g", value);
}

/* Money keeps both its decimals. */
static MienNumberText
amount(double value)
{
  gboolean has_cents = value != floor(value) && fabs(value) >= 0.01 && fabs(value) < 1000;

  return has_cents ? format("%.2f", value) : compact(value);
}

/* Only what is complete reads 100%. */
static char *
percent(double share)
{
  return g_strdup_printf("%d%%", share >= 1 ? 100 : (int)fmin(round(100 * share), 99));
}

/* Only what is over reads 0:00. */
static char *
countdown(double milliseconds)
{
  double seconds = ceil(milliseconds / 1000);

  if (seconds >= 100 * 3600)
    return g_strconcat(compact(floor(seconds / 60 / MINUTES_A_DAY)).text, " d", NULL);

  int whole = (int)seconds;
  if (whole >= 3600)
    return g_strdup_printf("%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
  return g_strdup_printf("%d:%02d", whole / 60, whole % 60);
}

/* In milliseconds. Without one of its own, a clock has that of the local zone at its date. */
static double
utc_offset(const MienHud *hud)
{
  if (!isnan(hud->reference))
    return hud->reference * 60000;

  g_autoptr(GTimeZone) zone = g_time_zone_new_local();
  gint64 seconds = (gint64)floor(hud->value / 1000);
  int interval = g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, seconds);
  return g_time_zone_get_offset(zone, interval) * 1000.0;
}

double
mien_hud_minute_of_day(const MienHud *hud)
{
  const double day = MINUTES_A_DAY * 60000.0;
  double local = floor(hud->value + utc_offset(hud));

  return fmod(fmod(local, day) + day, day) / 60000;
}

static char *
time_of_day(const MienHud *hud)
{
  int minute = (int)mien_hud_minute_of_day(hud);

  return g_strdup_printf("%02d:%02d", minute / 60, minute % 60);
}

char *
mien_hud_readout(const MienHud *hud)
{
  switch (hud->kind) {
  case MIEN_HUD_PROGRESS:
  case MIEN_HUD_VOICE:
    return percent(hud->value);
  case MIEN_HUD_CONTEXT:
    return percent(hud->value / hud->reference);
  case MIEN_HUD_TIMER:
    return countdown(hud->value);
  case MIEN_HUD_CLOCK:
    return time_of_day(hud);
  case MIEN_HUD_BALANCE:
    return g_strdup(amount(hud->value).text);
  case MIEN_HUD_NOTIFY:
    return g_strconcat(compact(fmin(hud->value, MOST_COUNT)).text,
                       hud->value > MOST_COUNT ? "+" : "", NULL);
  case MIEN_HUD_SYNC:
    return g_strdup(mien_sync_names[(int)hud->value]);
  default:
    return g_strdup(compact(hud->value).text);
  }
}

static gboolean
is_currency_sign(const char *unit)
{
  return g_utf8_strlen(unit, -1) == 1 &&
         g_unichar_type(g_utf8_get_char(unit)) == G_UNICODE_CURRENCY_SYMBOL;
}

static char *
amount_with_unit(double value, const char *unit)
{
  if (is_currency_sign(unit))
    return g_strconcat(value < 0 ? "-" : "", unit, amount(fabs(value)).text, NULL);

  GString *text = g_string_new(amount(value).text);
  g_string_prepend_unichar(text, LEFT_TO_RIGHT_ISOLATE);
  g_string_append_unichar(text, POP_ISOLATE);
  g_string_append_printf(text, " %s", unit);
  return g_string_free(text, FALSE);
}

char *
mien_hud_caption(const MienHud *hud)
{
  if (hud->kind == MIEN_HUD_CONTEXT || hud->kind == MIEN_HUD_GAUGE)
    return g_strconcat(compact(hud->value).text, "/", compact(hud->reference).text, NULL);
  if (hud->kind == MIEN_HUD_KPI && !isnan(hud->reference))
    return g_strconcat(compact(hud->value).text, hud->reference < 0 ? " (" : " (+",
                       compact(hud->reference).text, ")", NULL);
  return hud->unit[0] ? amount_with_unit(hud->value, hud->unit) : mien_hud_readout(hud);
}

static char *
on_one_line(const char *text)
{
  GString *line = g_string_new(NULL);

  for (; *text && line->len < MIEN_HUD_UNIT_BYTES; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);

    if (!g_unichar_iscntrl(character) && !g_unichar_isspace(character))
      g_string_append_unichar(line, character);
    else if (line->len > 0 && line->str[line->len - 1] != ' ')
      g_string_append_c(line, ' ');
  }
  return g_strchomp(g_string_free(line, FALSE));
}

char *
mien_hud_shorten_unit(const char *unit)
{
  g_autofree char *line = on_one_line(unit);
  int length = (int)g_utf8_strlen(line, -1);
  g_autofree gboolean *starts_grapheme = mien_text_find_graphemes(line);
  char *next = line;
  char *cut = line;
  int columns = 0;

  /* A cut falls between graphemes, so that no letter loses its marks. */
  for (int i = 0; i < length; i++) {
    if (starts_grapheme[i]) {
      cut = columns < UNIT_COLUMNS ? next : cut;
      columns += g_unichar_iswide(g_utf8_get_char(next)) ? 2 : 1;
    }
    next = g_utf8_next_char(next);
    if (columns > UNIT_COLUMNS || (gsize)(next - line) + sizeof ELLIPSIS > MIEN_HUD_UNIT_BYTES) {
      *cut = '\0';
      return g_strconcat(g_strchomp(line), ELLIPSIS, NULL);
    }
  }
  return g_steal_pointer(&line);
}
