/* Makes the user's file safe to give to librsvg. */
#pragma once

#include "svg/losses.h"
#include "svg/xml.h"

/* With every <use> and every other reference expanded. */
typedef struct {
  double elements, path_bytes, pixels, masks, filter_steps;
} SvgWeight;

/* Unpacks and parses a file, takes out all that names another, and refuses one past the limits. */
SvgXml *svg_screen(GBytes *bytes, SvgWeight *weight, SvgLosses *losses, GError **error);

/* The name that the designer gave an element, or NULL. */
const char *svg_element_name(const xmlNode *element);
/* For a finding, as in "<g> 'body' on line 4". */
char *svg_element_describe(const xmlNode *element);
