/* Makes an agent from a template. Its signal `created` gives the name, the caption and the look. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#define DEMO_TYPE_TEMPLATE_DIALOG (demo_template_dialog_get_type())
G_DECLARE_FINAL_TYPE(DemoTemplateDialog, demo_template_dialog, DEMO, TEMPLATE_DIALOG, GtkWindow)
