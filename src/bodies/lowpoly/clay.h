/* A sculpture while it is made, for the files that make it. Each stage needs those above it. */
#pragma once

#include "bodies/lowpoly/plan.h"

/* A vertex of a ring, before welding. */
typedef struct {
  MienVector position;
  guint stack;
  guint vertex; /* of the sculpture, once it is welded */
} MienRingPoint;

/* A rectangle of the texture. Its size is in metres until it is packed. */
typedef struct {
  double left, top, width, height;
} MienIsland;

/* The rings of one tube, whose points follow one another. */
typedef struct {
  const MienPart *part;
  const MienForm *form;
  guint instance, bone;
  guint first_point, ring_count;
  gboolean needs_lid[2];
  gboolean is_reversed; /* its quads would face inward in the order of its points */
  MienIsland wall, ends[2];
} MienRingStack;

typedef struct {
  MienSculpture *sculpture;
  GArray *points; /* of MienRingPoint */
  GArray *stacks; /* of MienRingStack */
} MienClay;

/* Adds a tube's points. Returns NULL, or else the step that took them out of range. */
const MienStep *mien_clay_add_rings(MienClay *clay, MienRingStack stack);
void mien_clay_weld(MienClay *clay);
void mien_clay_weigh(MienClay *clay);
void mien_clay_find_holes(MienClay *clay);
void mien_clay_unwrap(MienClay *clay);
/* Adds a tube's triangles, and says where they are. */
void mien_clay_add_faces(MienClay *clay, const MienRingStack *stack, MienTube *tube);

/* The mean distance from a ring's points to those of the next. */
double mien_clay_measure_band(const MienClay *clay, const MienRingStack *stack, guint ring);

static inline MienRingStack *
mien_clay_stack(const MienClay *clay, guint index)
{
  return &g_array_index(clay->stacks, MienRingStack, index);
}

/* `side` may go on round the ring. */
static inline MienRingPoint *
mien_clay_point(const MienClay *clay, const MienRingStack *stack, guint ring, guint side)
{
  guint sides = stack->form->sides;

  return &g_array_index(clay->points, MienRingPoint,
                        stack->first_point + ring * sides + side % sides);
}

/* The ring at the start, for 0, or at the end, for 1. */
static inline guint
mien_stack_end_ring(const MienRingStack *stack, guint end)
{
  return end * (stack->ring_count - 1);
}
