#include "overlay/dial.h"

#include <stddef.h>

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
