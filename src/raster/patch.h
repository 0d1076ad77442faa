/* The rectangle of pixels that a frame has to draw again. */
#pragma once

#include <glib.h>

/* `right` and `bottom` are just outside it. All zeros is empty. */
typedef struct {
  int left, top, right, bottom;
} MienPatch;

static inline gboolean
mien_patch_is_empty(MienPatch patch)
{
  return patch.right == 0;
}

static inline void
mien_patch_include(MienPatch *patch, int x, int y)
{
  if (mien_patch_is_empty(*patch))
    *patch = (MienPatch){ x, y, x + 1, y + 1 };
  else
    *patch = (MienPatch){ MIN(patch->left, x), MIN(patch->top, y), MAX(patch->right, x + 1),
                          MAX(patch->bottom, y + 1) };
}

/* A frame that changes nothing is still written, so that every tool counts it. */
static inline MienPatch
mien_patch_or_one_pixel(MienPatch patch)
{
  return mien_patch_is_empty(patch) ? (MienPatch){ 0, 0, 1, 1 } : patch;
}
