#pragma once

#include <glib.h>

/* Gives an edited JSON text the comments of the old one, each beside the same key or item. One
 * whose value is gone goes to the end. A text that has comments of its own stays as it is. Both
 * texts have parsed before. */
GBytes *mien_json_carry_comments(GBytes *old, GBytes *edited);
