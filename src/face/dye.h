/* What a body or a background is colored with: a palette color, a CSS color, or two of them. */
#pragma once

#include <mien/mien-enums.h>

#include "scene/scene.h"

typedef struct {
  char name[64]; /* canonical, and parses to the same dye */
  struct {
    MienColor start, end;
  } in_theme[2];
  double angle; /* as in CSS: degrees clockwise from "to top" */
} MienDye;

const char *const *mien_palette_names(void);
const MienDye *mien_palette_find(const char *name, GError **error);

/* Reads a color, "A,B" or "linear-gradient([ANGLE,] A, B)". With `palette`, its names come before
 * those of CSS. */
gboolean mien_dye_parse(const char *text, gboolean palette, MienDye *dye, GError **error);
gboolean mien_dye_is_flat(const MienDye *dye);

/* A gradient across a box, along a direction whose length does not matter. */
MienPaint mien_gradient_across(MienColor start, MienColor end, MienPoint direction, MienBox box);
MienPoint mien_dye_direction(const MienDye *dye);
/* A dye that is the same in both themes, across a box. */
MienPaint mien_dye_paint(const MienDye *dye, MienBox box);
