/* What a drawing could not keep of an SVG, which becomes its findings. */
#pragma once

#include <glib.h>

typedef enum {
  SVG_LOSS_FILTER,
  SVG_LOSS_LOST_FILTER,
  SVG_LOSS_MASK,
  SVG_LOSS_BLEND,
  SVG_LOSS_PATTERN,
  SVG_LOSS_BITMAP,
  SVG_LOSS_GRADIENT,
  SVG_LOSS_DETAIL,
  SVG_LOSS_ANIMATION,
  SVG_LOSS_TEXT,
  SVG_LOSS_LINK,
  SVG_LOSS_IMAGE,
  SVG_LOSS_ELEMENT,
  SVG_LOSS_BACKGROUND,
  SVG_LOSS_COUNT,
} SvgLoss;

typedef struct {
  struct {
    guint count;
    char *first; /* the first that has a name, or NULL */
  } kinds[SVG_LOSS_COUNT];
} SvgLosses;

/* `place` says where, and may be NULL. */
void svg_losses_add(SvgLosses *self, SvgLoss kind, const char *place);
/* One message for each kind that occurs. */
char **svg_losses_describe(const SvgLosses *self, const char *source);
void svg_losses_clear(SvgLosses *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SvgLosses, svg_losses_clear)
