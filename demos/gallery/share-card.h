/* A MienCard of a `look`, a `title` and a `caption`, at any width. */
#pragma once

#include <mien-gtk/mien-gtk.h>

#define DEMO_TYPE_SHARE_CARD (demo_share_card_get_type())
G_DECLARE_FINAL_TYPE(DemoShareCard, demo_share_card, DEMO, SHARE_CARD, GtkWidget)

/* The card as it is shown, at its full size. */
MienPicture *demo_share_card_dup_picture(DemoShareCard *self, GError **error);
