#pragma once

#include <glib/gi18n.h>

/* Follows the user's locale, in the text domain that the apps share. $TEXTDOMAINDIR replaces the
 * installed catalogs, so that a translator can try one from a build folder. */
void app_language_init(void);
