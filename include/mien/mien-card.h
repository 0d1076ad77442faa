#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-character.h>

G_BEGIN_DECLS

#define MIEN_TYPE_CARD (mien_card_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienCard, mien_card, MIEN, CARD, GObject)

MIEN_API
MienCard *mien_card_new(MienCharacter *character);
MIEN_API
gboolean mien_card_set_name(MienCard *self, const char *name, GError **error);
MIEN_API
gboolean mien_card_set_caption(MienCard *self, const char *caption, GError **error);
MIEN_API
gboolean mien_card_set_size(MienCard *self, int width, int height, GError **error);
MIEN_API
MienPicture *mien_card_snapshot(MienCard *self, const MienCanvas *canvas, GError **error);

G_END_DECLS
