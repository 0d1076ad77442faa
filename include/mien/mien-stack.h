#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-character.h>

G_BEGIN_DECLS

#define MIEN_TYPE_STACK (mien_stack_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienStack, mien_stack, MIEN, STACK, GObject)

MIEN_API
MienStack *mien_stack_new(void);
MIEN_API
void mien_stack_add(MienStack *self, MienCharacter *character);
MIEN_API
gboolean mien_stack_add_photo(MienStack *self, const MienImage *image, GError **error);
MIEN_API
void mien_stack_set_theme(MienStack *self, MienTheme theme);
MIEN_API
void mien_stack_set_max(MienStack *self, guint max);
MIEN_API
void mien_stack_set_total(MienStack *self, guint total);
MIEN_API
void mien_stack_set_right_to_left(MienStack *self, gboolean right_to_left);
MIEN_API
void mien_stack_set_steady(MienStack *self, gboolean steady);
MIEN_API
MienPicture *mien_stack_snapshot(MienStack *self, const MienCanvas *canvas, GError **error);

G_END_DECLS
