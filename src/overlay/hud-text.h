/* A HUD in words, the same in every locale. */
#pragma once

#include "overlay/hud.h"

/* A few ASCII characters, such as "65%" or "2:30". */
char *mien_hud_readout(const MienHud *hud);
/* The line under a dial, which has room for a total, a change or a unit too. */
char *mien_hud_caption(const MienHud *hud);

/* A clock's minutes since its own midnight, with their fraction. */
double mien_hud_minute_of_day(const MienHud *hud);

/* Valid UTF-8 as one line that fits a caption and MIEN_HUD_UNIT_BYTES. */
char *mien_hud_shorten_unit(const char *unit);
