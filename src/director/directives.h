#pragma once

#include <mien/mien-directives.h>

/* Whether a directive that starts with `head`, such as "emote:", reads `word` back. A pack may use
 * any text as a name, and not all of it survives. */
gboolean mien_directive_can_hold(const char *head, const char *word);
