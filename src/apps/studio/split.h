/* Puts its first child beside its second, or above it when there is little width. */
#pragma once

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(StudioSplit, studio_split, STUDIO, SPLIT, GtkWidget)
