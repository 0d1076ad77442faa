/* Centers its one child, and lets it grow no wider than `width`. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#define DEMO_TYPE_CLAMP (demo_clamp_get_type())
G_DECLARE_FINAL_TYPE(DemoClamp, demo_clamp, DEMO, CLAMP, GtkWidget)
