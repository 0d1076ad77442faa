/* The lines to paste for each agent. The companion itself changes no agent's settings. */
#pragma once

#include <gtk/gtk.h>

#define COMPANION_TYPE_SETUP_DIALOG (companion_setup_dialog_get_type())
G_DECLARE_FINAL_TYPE(CompanionSetupDialog, companion_setup_dialog, COMPANION, SETUP_DIALOG,
                     GtkWindow)
