#pragma once

#define MIEN_GTK_INSIDE
#include <mien-gtk/mien-gtk-actor.h>
#include <mien-gtk/mien-gtk-avatar-stack.h>
#include <mien-gtk/mien-gtk-avatar.h>
#include <mien-gtk/mien-gtk-clock.h>
#include <mien-gtk/mien-gtk-hud-plate.h>
#include <mien-gtk/mien-gtk-init.h>
#include <mien-gtk/mien-gtk-label.h>
#include <mien-gtk/mien-gtk-paintable.h>
#include <mien-gtk/mien-gtk-picker-button.h>
#include <mien-gtk/mien-gtk-picker.h>
#include <mien-gtk/mien-gtk-wearer.h>
#undef MIEN_GTK_INSIDE
