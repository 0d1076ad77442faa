/* Replaces the filters, masks, blend modes and paints that a drawing cannot have. */
#pragma once

#include "svg/node.h"

/* Takes the tree that was recorded in the plain pass, and returns one with none of those. */
SvgNode *svg_replace_effects(SvgNode *tree, const SvgDocument *document, MienBox frame,
                             SvgLosses *losses, GError **error);
