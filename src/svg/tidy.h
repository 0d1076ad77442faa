#pragma once

#include "svg/node.h"

/* Drops what does not show, the clips that cut nothing and the groups that do nothing. The root
 * stays a plain group. */
void svg_tidy(SvgNode *root);
