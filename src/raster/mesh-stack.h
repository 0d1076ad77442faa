/* Stacks a frame's meshes, masks and layers on one transparent strip of pixels. */
#pragma once

#include "raster/brush.h"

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

/* How many rows a strip of this width should have at most, which bounds the memory. May be 0. */
int mien_mesh_stack_count_rows(const MienMeshStack *stack, int width);

/* The pixels are the stack's, and the caller must leave them zero. */
MienStrip mien_mesh_stack_draw(MienMeshStack *stack, MienArea strip,
                               const MienBrushKernels *kernels);
