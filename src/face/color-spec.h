/* What a body or a background is colored with: a palette color, a CSS color, or two of them. */
#pragma once

#include <mien/mien-enums.h>

#include "scene/scene.h"

typedef struct {
  char name[64]; /* canonical, and parses to the same color spec */
  struct {
    MienColor start, end;
  } in_theme[2];
  double angle; /* as in CSS: degrees clockwise from "to top" */
} MienColorSpec;

const char *const *mien_palette_names(void);
const MienColorSpec *mien_palette_find(const char *name, GError **error);

/* Reads a color, "A,B" or "linear-gradient([ANGLE,] A, B)". With `palette`, its names come before
 * those of CSS. */
gboolean mien_color_spec_parse(const char *text, gboolean palette, MienColorSpec *color_spec,
                               GError **error);
gboolean mien_color_spec_is_flat(const MienColorSpec *color_spec);

/* A gradient across a box, along a direction whose length does not matter. */
MienPaint mien_gradient_across(MienColor start, MienColor end, MienPoint direction, MienBox box);
MienPoint mien_color_spec_direction(const MienColorSpec *color_spec);
/* A color spec that is the same in both themes, across a box. */
MienPaint mien_color_spec_paint(const MienColorSpec *color_spec, MienBox box);
