/* The built-in moves and expressions of faces/, on the standard parameters. Each is loaded once, on
 * first use from any thread, and never freed. All return NULL for an unknown name. */
#pragma once

#include "motion/clip.h"
#include "motion/expression.h"

MienClip *mien_builtin_move(const char *name);
MienExpression *mien_builtin_expression(const char *name);
