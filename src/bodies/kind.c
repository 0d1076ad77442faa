#include "bodies/kind.h"

extern const MienBodyKind mien_live2d_kind, mien_lowpoly_kind;

const MienBodyKind *const mien_body_kinds[] = {
  &mien_mark_kind,
  &mien_live2d_kind,
  &mien_lowpoly_kind,
  NULL,
};
