#pragma once

#define MIEN_GTK_INSIDE
#include <mien-gtk/mien-gtk-avatar.h>
#include <mien-gtk/mien-gtk-init.h>
#undef MIEN_GTK_INSIDE
