/* The pieces of the .moc3 reader. */
#pragma once

#include "bodies/live2d/moc3-columns.h"

typedef enum {
  MOC3_PART,
  MOC3_WARP,
  MOC3_ROTATION,
  MOC3_MESH,
  MOC3_GLUE,
  MOC3_LAYER,
} Moc3Kind;

/* The rig's bindings get the numbers that they have in the file. */
void mien_moc3_read_bindings(Moc3 *moc);

/* These need the object's count of points. A layer's keyforms are found through its owner. */
void mien_moc3_read_keyforms(Moc3 *moc, Moc3Kind kind, guint row, MienRigObject *object);
void mien_moc3_read_layer_keyforms(Moc3 *moc, guint owner, MienRigObject *layer);

/* `targets` has the object of each row in that kind's table, or NULL if nothing uses the row. */
void mien_moc3_read_blend_shapes(Moc3 *moc, Moc3Kind kind, MienRigObject **targets);

void mien_moc3_read_order_groups(Moc3 *moc);
