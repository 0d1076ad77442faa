/* The window, which shows the messages that it is given. */
#pragma once

#include <adwaita.h>

#include "cli/wire.h"

#define COMPANION_TYPE_WINDOW (companion_window_get_type())
G_DECLARE_FINAL_TYPE(CompanionWindow, companion_window, COMPANION, WINDOW, AdwApplicationWindow)

CompanionWindow *companion_window_new(gboolean shows_one_face);
void companion_window_take(CompanionWindow *self, const WireMessage *message);
