#include "bodies/kind.h"

extern const MienBodyKind mien_live2d_kind, mien_lowpoly_kind, mien_image_kind;

const MienBodyKind *const mien_body_kinds[] = {
  &mien_mark_kind, &mien_live2d_kind, &mien_lowpoly_kind, &mien_image_kind, NULL,
};

gboolean
mien_body_kind_shows(const MienBodyKind *kind, MienTraitScope scope)
{
  guint needed = scope == MIEN_SCOPE_MARKS ? MIEN_BODY_USES_SHAPE : MIEN_BODY_USES_FACE;

  return scope == MIEN_SCOPE_ALL || (kind->capabilities & needed) != 0;
}
