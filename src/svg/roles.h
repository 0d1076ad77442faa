/* Gives the groups of named layers their roles. */
#pragma once

#include "svg/node.h"

/* Takes out the layers that are named as the background, if they fill the canvas and are not all
 * that it has. */
void svg_drop_backgrounds(SvgNode *root, SvgLosses *losses);
void svg_assign_roles(SvgNode *root);
