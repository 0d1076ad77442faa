#pragma once

#if !defined(MIEN_INSIDE) && !defined(MIEN_COMPILATION)
#error "Include <mien/mien.h> instead."
#endif

#include <mien/mien-version.h>

G_BEGIN_DECLS

#define MIEN_TYPE_STAGE (mien_stage_get_type())

MIEN_API
G_DECLARE_FINAL_TYPE(MienStage, mien_stage, MIEN, STAGE, GObject)

MIEN_API
MienStage *mien_stage_new(void);
MIEN_API
guint mien_stage_count_appearances(MienStage *self);

G_END_DECLS
