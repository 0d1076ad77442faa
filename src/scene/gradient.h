/* A gradient of many stops. Past its ends it keeps their colors. */
#pragma once

#include "base/color.h"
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

/* The inverse of its matrix. Fails if that has none, and the gradient is then its last color. */
gboolean mien_gradient_invert(const MienGradient *gradient, MienMatrix *inverse);

/* Where a linear one ends, on the line from its origin that crosses its bands at right angles. */
MienPoint mien_gradient_end(const MienGradient *gradient);

/* Whether a radial one is a circle, whose radius is the length of the matrix's x axis. */
gboolean mien_gradient_is_round(const MienGradient *gradient);

/* Its average color from one end to the other. */
MienColor mien_gradient_mean(const MienGradient *gradient);
