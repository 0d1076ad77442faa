/* A gradient of many stops. Past its ends it keeps their colors. */
#pragma once

#include "base/limit.h"
#include "scene/geometry.h"

typedef struct {
  float offset;  /* from 0 to 1, and no less than the last stop's */
  guint32 color; /* 0xRRGGBBAA, blended with straight alpha, as in SVG */
} MienStop;

/* In its own space it runs along x from 0 to 1, or from the origin out to the unit circle. */
typedef struct {
  MienMatrix matrix; /* from that space to the path's */
  gboolean is_radial;
  guint stop_count;
  MienStop stops[MIEN_MAX_GRADIENT_STOPS];
} MienGradient;
