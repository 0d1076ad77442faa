/* Stacks a frame's meshes, masks and layers on one transparent strip of pixels. */
#pragma once

#include "paint/brush.h"

/* The most pixels in a strip. */
#define MIEN_STRIP_PIXELS (512 * 512)

/* Working memory, which is kept from one frame to the next. */
typedef struct MienMeshStack MienMeshStack;

/* The pixel (x, y) is `words[origin + y * stride + x]`. */
typedef struct {
  guint32 *words;
  gssize origin, stride;
  MienArea drawn; /* all else is zero */
  gboolean glows; /* some color may exceed its alpha */
} MienStrip;

MienMeshStack *mien_mesh_stack_new(void);
void mien_mesh_stack_free(MienMeshStack *stack);

/* The frame must last while it is drawn. */
void mien_mesh_stack_place(MienMeshStack *stack, const MienMeshFrame *frame,
                           const MienMatrix *to_pixels);

/* The pixels are the stack's, and the caller must leave them zero. */
MienStrip mien_mesh_stack_draw(MienMeshStack *stack, MienArea strip,
                               const MienBrushKernels *kernels);
