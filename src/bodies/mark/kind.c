#include "bodies/kind.h"
#include "bodies/mark/mark.h"

static MienBody *
instantiate(gpointer data, MienDisplay display)
{
  return mien_mark_new();
}

const MienBodyKind mien_mark_kind = {
  .name = "mark",
  .noun = "mark",
  .capabilities = MIEN_BODY_USES_LOOK | MIEN_BODY_USES_FACE | MIEN_BODY_USES_SHAPE,
  .instantiate = instantiate,
};
