/* The built-in moves and expressions of faces/, on the standard parameters. Each is read once, on
 * first use, from any thread, and lasts for ever. All return NULL for a name that there is not. */
#pragma once

#include "motion/clip.h"
#include "motion/expression.h"

MienClip *mien_stock_move(const char *name);
MienExpression *mien_stock_expression(const char *name);

/* The expression nearest to any word for a feeling, such as "joy" or "sorrow". */
MienExpression *mien_stock_expression_for_word(const char *word);
