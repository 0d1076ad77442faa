/* How the emotions relate to each other, and to other words for feelings. Both return a name that
 * lasts for ever, or NULL. */
#pragma once

#include <glib.h>

/* The emotion nearest to any word for a feeling, such as "joy" or "sorrow". */
const char *mien_emotion_for_word(const char *word);
/* The core emotion that a canonical one refines, such as "concerned" for "sad". */
const char *mien_emotion_core(const char *name);
