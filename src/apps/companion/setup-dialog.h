/* Connects agents to the companion, and disconnects them. */
#pragma once

#include <adwaita.h>

#define COMPANION_TYPE_SETUP_DIALOG (companion_setup_dialog_get_type())
G_DECLARE_FINAL_TYPE(CompanionSetupDialog, companion_setup_dialog, COMPANION, SETUP_DIALOG,
                     AdwPreferencesWindow)
