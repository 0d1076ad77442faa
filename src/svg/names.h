/* What the name of a layer says about it. */
#pragma once

#include <glib.h>

typedef struct {
  const char *role; /* as a shape file has it, or NULL */
  gboolean is_pair; /* as "arms" is */
  gboolean is_background;
} SvgMeaning;

/* The last word that means something decides. NULL if none does. */
const SvgMeaning *svg_name_meaning(const char *name);
