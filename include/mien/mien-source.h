#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-character.h>
#include <mien/mien-stage.h>

G_BEGIN_DECLS

#define MIEN_TYPE_SOURCE (mien_source_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienSource, mien_source, MIEN, SOURCE, GObject)

MIEN_API
MienSource *mien_source_new(MienCharacter *character);

MIEN_API
void mien_source_set_stage(MienSource *self, MienStage *stage);
MIEN_API
MienStage *mien_source_get_stage(MienSource *self);

MIEN_API
guint64 mien_source_draw(MienSource *self, int side, double scale);
MIEN_API
const guint8 *mien_source_get_pixels(MienSource *self, gsize *size);
MIEN_API
void mien_source_release(MienSource *self);

G_END_DECLS
