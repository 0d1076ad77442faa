#include "overlay/dial-reading.h"

#include "base/maths.h"
#include "overlay/hud-text.h"

#define CONTEXT_CAUTION 0.8
#define CONTEXT_ALARM 0.95

static double
share_of(const MienHud *hud)
{
  return mien_clamp(hud->value / hud->reference, 0, 1);
}

/* The loudest of the bands that a bar stands for. */
static double
band_under(const double *bands, guint count, guint bar)
{
  guint first = bar * count / MIEN_DIAL_BARS;
  double loudest = bands[first];

  for (guint i = first; i < (bar + 1) * count / MIEN_DIAL_BARS; i++)
    loudest = fmax(loudest, bands[i]);
  return loudest;
}

/* The level is the length of the longest bar, and the bands give the others theirs. */
static void
read_voice(const MienHud *hud, MienReading *reading)
{
  static const double speech[MIEN_DIAL_BARS] = { 0.2, 0.45, 0.3,  0.65, 1,   0.7, 0.4, 0.8,
                                                 1,   0.6,  0.35, 0.6,  0.8, 0.5, 0.3, 0.15 };
  const double *bands = hud->list_length > 0 ? hud->list : speech;
  guint count = hud->list_length > 0 ? hud->list_length : MIEN_DIAL_BARS;
  double loudest = G_MINDOUBLE;

  for (guint i = 0; i < count; i++)
    loudest = fmax(loudest, bands[i]);
  for (guint bar = 0; bar < MIEN_DIAL_BARS; bar++)
    reading->y[bar] = hud->value * band_under(bands, count, bar) / loudest;
}

/* A balance has no top, so the bowl fills ever more slowly past its low mark. */
static void
read_balance(const MienHud *hud, MienReading *reading)
{
  double low = isnan(hud->reference) ? 0 : hud->reference;

  reading->alarm = hud->value < low || (low == 0 && hud->value == 0);
  reading->has_low = low > 0;
  if (low > 0)
    reading->fill = 1 - pow(1 - MIEN_DIAL_LOW_FILL, fmax(hud->value / low, 0));
  else
    reading->fill = hud->value > 0;
}

/* A short series repeats its points, so that one of any length flows into any other. */
static void
read_trend(const double *series, guint count, MienReading *reading)
{
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  /* Halves, since the distance between two finite numbers need not be finite. */
  for (guint i = 0; i < count; i++) {
    least = fmin(least, series[i] / 2);
    most = fmax(most, series[i] / 2);
  }
  for (guint i = 0; i < MIEN_HUD_MOST_POINTS; i++) {
    guint point = i * count / MIEN_HUD_MOST_POINTS;

    reading->x[i] = point / (count - 1.0);
    reading->y[i] = most > least ? (series[point] / 2 - least) / (most - least) : 0.5;
  }
}

static void
read_kpi(const MienHud *hud, MienReading *reading)
{
  reading->good = hud->reference > 0;
  reading->alarm = hud->reference < 0;
  if (hud->list_length > 1)
    read_trend(hud->list, hud->list_length, reading);
  else
    read_trend((const double[]){ reading->alarm, reading->good }, 2, reading);
}

MienReading
mien_reading_new(const MienHud *hud)
{
  MienReading reading = { 0 };

  switch (hud->kind) {
  case MIEN_HUD_PROGRESS:
    reading.fill = hud->value;
    break;
  case MIEN_HUD_CLOCK:
    reading.hour = mien_fraction(mien_hud_minute_of_day(hud) / (12 * 60));
    reading.minute = mien_fraction(mien_hud_minute_of_day(hud) / 60);
    break;
  case MIEN_HUD_VOICE:
    read_voice(hud, &reading);
    break;
  case MIEN_HUD_CONTEXT:
    reading.fill = share_of(hud);
    reading.caution = reading.fill >= CONTEXT_CAUTION;
    reading.alarm = reading.fill >= CONTEXT_ALARM;
    break;
  case MIEN_HUD_BALANCE:
    read_balance(hud, &reading);
    break;
  case MIEN_HUD_KPI:
    read_kpi(hud, &reading);
    break;
  case MIEN_HUD_NOTIFY:
    reading.pips = fmin(hud->value, MIEN_DIAL_MOST_PIPS + 1);
    break;
  case MIEN_HUD_SYNC:
    reading.idle = hud->value == MIEN_SYNC_IDLE;
    reading.busy = hud->value == MIEN_SYNC_SYNCING;
    reading.good = hud->value == MIEN_SYNC_DONE;
    reading.alarm = hud->value == MIEN_SYNC_ERROR;
    break;
  default:
    reading.fill = share_of(hud);
  }
  return reading;
}
