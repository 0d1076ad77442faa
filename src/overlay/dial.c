#include "overlay/dial.h"

#include <stddef.h>

#include "base/maths.h"
#include "motion/parameter.h"
#include "overlay/hud-text.h"

#define CHANNEL(field) (offsetof(MienReading, field) / sizeof(double))

typedef union {
  MienReading named;
  double channels[MIEN_READING_LENGTH];
} Reading;

typedef struct {
  double target;
  MienSwing swing;
} Channel;

struct MienDial {
  MienHudKind kind;
  double changed_at;
  char *caption;
  MienTextMemo *memo; /* a cache, which drawing fills */
  gsize channel_count;
  Channel channels[]; /* the first of a reading's; the rest are zero */
};

/* A voice has to keep up with speech. Nothing else may overshoot, and show a value never given. */
static MienSpring
spring_of(const MienDial *dial)
{
  return mien_pace_spring(dial->kind == MIEN_HUD_VOICE ? MIEN_PACE_QUICK : MIEN_PACE_EVEN);
}

static MienDial *
dial_new(MienHudKind kind)
{
  gboolean has_points = kind == MIEN_HUD_VOICE || kind == MIEN_HUD_KPI;
  gsize channel_count = has_points ? MIEN_READING_LENGTH : CHANNEL(x);
  MienDial *dial = g_malloc0(sizeof *dial + channel_count * sizeof(Channel));

  dial->kind = kind;
  dial->channel_count = channel_count;
  dial->memo = g_new0(MienTextMemo, 1);
  return dial;
}

static void
dial_free(MienDial *dial)
{
  mien_text_memo_clear(dial->memo);
  g_free(dial->memo);
  g_free(dial->caption);
  g_free(dial);
}

static void
jump_to(MienDial *dial, const Reading *target)
{
  for (gsize i = 0; i < dial->channel_count; i++)
    dial->channels[i].target = target->channels[i];
  dial->changed_at = -HUGE_VAL;
}

static gboolean
is_aimed_at(const MienDial *dial, const Reading *target)
{
  for (gsize i = 0; i < dial->channel_count; i++) {
    if (dial->channels[i].target != target->channels[i])
      return FALSE;
  }
  return TRUE;
}

static void
swing_to(MienDial *dial, const Reading *target, double now)
{
  if (is_aimed_at(dial, target))
    return;

  MienSpringStep step = mien_spring_step(spring_of(dial), now - dial->changed_at);
  for (gsize i = 0; i < dial->channel_count; i++) {
    MienSwing *swing = &dial->channels[i].swing;

    *swing = mien_spring_apply(&step, *swing);
    swing->offset += dial->channels[i].target - target->channels[i];
    dial->channels[i].target = target->channels[i];
    /* A hand takes the short way round. */
    if (i == CHANNEL(hour) || i == CHANNEL(minute))
      swing->offset = remainder(swing->offset, 1);
  }
  dial->changed_at = now;
}

static double
weight_of(const MienDials *dials, const MienDial *dial, double now)
{
  for (guint i = 0; i < mien_crossfade_count(&dials->fade, now); i++) {
    MienShare share = mien_crossfade_share(&dials->fade, i, now);

    if (share.item == dial)
      return share.weight;
  }
  return 0;
}

static MienDial *
update_dial(MienDials *dials, const MienHud *hud, double now, gboolean snap)
{
  Reading target = { mien_reading_new(hud) };

  if (!dials->of_kind[hud->kind])
    dials->of_kind[hud->kind] = dial_new(hud->kind);

  /* A dial that is out of sight comes in with its value, and not from one long stale. */
  MienDial *dial = dials->of_kind[hud->kind];
  if (snap || weight_of(dials, dial, now) <= 0)
    jump_to(dial, &target);
  else
    swing_to(dial, &target, now);

  g_free(dial->caption);
  dial->caption = mien_hud_caption(hud);
  return dial;
}

void
mien_dials_init(MienDials *dials)
{
  *dials = (MienDials){ 0 };
  mien_crossfade_init(&dials->fade, NULL, NULL);
}

void
mien_dials_clear(MienDials *dials)
{
  mien_crossfade_clear(&dials->fade);
  for (MienHudKind kind = 0; kind < MIEN_HUD_KIND_COUNT; kind++)
    g_clear_pointer(&dials->of_kind[kind], dial_free);
  g_clear_pointer(&dials->readout, g_free);
}

void
mien_dials_show(MienDials *dials, const MienHud *hud, double now, gboolean snap)
{
  mien_crossfade_choose(&dials->fade, hud ? update_dial(dials, hud, now, snap) : NULL, now, snap);
  g_free(dials->readout);
  dials->readout = hud ? mien_hud_readout(hud) : NULL;
}

gboolean
mien_dials_are_moving(const MienDials *dials, double now)
{
  if (mien_crossfade_count(&dials->fade, now) > 1)
    return TRUE;

  const MienDial *dial = mien_crossfade_share(&dials->fade, 0, now).item;
  return dial && (dial->channels[CHANNEL(busy)].target > 0 ||
                  now - dial->changed_at < mien_spring_duration(spring_of(dial)));
}

double
mien_dials_presence(const MienDials *dials, double now)
{
  return 1 - weight_of(dials, NULL, now);
}

MienHudKind
mien_dial_kind(const MienDial *dial)
{
  return dial->kind;
}

MienReading
mien_dial_reading(const MienDial *dial, double now)
{
  MienSpringStep step = mien_spring_step(spring_of(dial), now - dial->changed_at);
  Reading reading = { 0 };

  for (gsize i = 0; i < dial->channel_count; i++) {
    const Channel *channel = &dial->channels[i];
    double value = channel->target + mien_spring_apply(&step, channel->swing).offset;

    if (i == CHANNEL(hour) || i == CHANNEL(minute))
      reading.channels[i] = mien_fraction(value);
    else
      reading.channels[i] = mien_clamp(value, 0, i == CHANNEL(pips) ? HUGE_VAL : 1);
  }
  return reading.named;
}

const MienTextMemo *
mien_dial_caption(const MienDial *dial, MienFonts *fonts)
{
  mien_text_memo_set(dial->memo, dial->caption, (MienTypeface){ fonts, .is_bold = TRUE });
  return dial->memo;
}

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
