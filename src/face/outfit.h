/* What a key deals beside its shape, color and nose. As with those, the salts and the pools are
 * frozen once they are released. */
#pragma once

#include "face/color-spec.h"
#include "face/shape.h"

/* The colors of an accessory. */
typedef struct {
  MienColor color, shade;
  double hue;
} MienTrim;

/* Has a bit for each trim. */
typedef guint MienTrimSet;

/* Those that are far from the body's hue. */
MienTrimSet mien_trims_beside(MienColor body);
/* Here and below, the key and the accessory may be NULL. */
const MienTrim *mien_deal_trim(const char *key, MienTrimSet set, const MienArt *accessory);

/* These return names. */
const char *mien_deal_eye_style(const char *key);
const char *mien_deal_rest_mouth(const char *key);

/* These return NULL for none. */
const MienArt *mien_deal_accessory(const char *key, const MienShape *shape);
/* Without a key, only a shape and color that need a coat get one. */
const MienArt *mien_deal_coat(const char *key, const MienShape *shape, const MienColorSpec *color,
                              const MienArt *accessory);
