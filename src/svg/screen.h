/* Makes the user's file safe to give to librsvg. */
#pragma once

#include "svg/losses.h"
#include "svg/xml.h"

/* Unpacks and parses a file, and takes out all that names another. */
SvgXml *svg_screen(GBytes *bytes, SvgLosses *losses, GError **error);

/* The name that the designer gave an element, or NULL. */
const char *svg_element_name(const xmlNode *element);
/* For a finding, as in "<g> 'body' on line 4". */
char *svg_element_describe(const xmlNode *element);
