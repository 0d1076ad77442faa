/* Puts a frame's meshes and layers in the order in which they are painted. */
#pragma once

#include "bodies/live2d/rig-works.h"

typedef struct {
  const MienRig *rig;
  /* The caller fills in these two. What is not active has G_MININT. */
  int *mesh_orders, *part_orders;
  int *positions; /* of each mesh among all meshes and layers, or -1 if no group lists it */
  MienMeshStep *steps;
  guint step_count;

  guint64 *sorted, *spare; /* for each item, its order above its index */
  int next_position;
} MienDrawOrder;

void mien_draw_order_init(MienDrawOrder *order, const MienRig *rig);
void mien_draw_order_clear(MienDrawOrder *order);

/* There are no steps for what is not active. */
void mien_draw_order_update(MienDrawOrder *order, const MienTint *mesh_tints,
                            const MienTint *layer_tints);
