/* What a host puts on a HUD. Every field that is given is in range. */
#pragma once

#include <mien/mien-hud.h>

#include "face/state.h"

#define MIEN_HUD_MOST_FIELDS 3
#define MIEN_HUD_MOST_BANDS 32
#define MIEN_HUD_MOST_POINTS 64
#define MIEN_HUD_UNIT_BYTES 96

typedef enum {
  MIEN_HUD_PROGRESS,
  MIEN_HUD_TIMER,
  MIEN_HUD_CLOCK,
  MIEN_HUD_VOICE,
  MIEN_HUD_CONTEXT,
  MIEN_HUD_BALANCE,
  MIEN_HUD_GAUGE,
  MIEN_HUD_KPI,
  MIEN_HUD_NOTIFY,
  MIEN_HUD_SYNC,
  MIEN_HUD_KIND_COUNT,
} MienHudKind;

typedef enum {
  MIEN_SYNC_IDLE,
  MIEN_SYNC_SYNCING,
  MIEN_SYNC_DONE,
  MIEN_SYNC_ERROR,
  MIEN_SYNC_COUNT,
} MienSync;

/* The kinds share these, each under names of its own. What is not given is NaN, or empty. */
struct MienHud {
  MienHudKind kind;
  double value;     /* also remainingMs, date, level, used, count, and state as a MienSync */
  double reference; /* totalMs, utcOffsetMinutes, total, low, max or delta */
  double list[MIEN_HUD_MOST_POINTS];
  guint list_length;
  char unit[MIEN_HUD_UNIT_BYTES]; /* already cut to what a dial can show */
};

typedef enum {
  MIEN_HUD_SLOT_VALUE,
  MIEN_HUD_SLOT_REFERENCE,
  MIEN_HUD_SLOT_LIST,
  MIEN_HUD_SLOT_UNIT,
  MIEN_HUD_SLOT_STATE,
} MienHudSlot;

typedef struct {
  const char *name;
  MienHudSlot slot;
  double min, max;
  gboolean is_optional;
  gboolean is_divisor; /* and so not 0 */
  gboolean is_whole;
  guint most_items;
} MienHudField;

extern const char *const mien_sync_names[MIEN_SYNC_COUNT + 1];

/* They end with one that has no name. */
const MienHudField *mien_hud_fields(MienHudKind kind);

/* Fails if a field that the kind needs was never set. */
gboolean mien_hud_check(const MienHud *hud, GError **error);
