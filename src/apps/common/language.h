#pragma once

#include <glib/gi18n.h>

/* Follows the user's locale, in the text domain that the apps share. */
void app_language_init(void);
