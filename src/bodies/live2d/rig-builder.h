/* What the readers of .moc and .moc3 share. A builder keeps its first error, and after that adds
 * nothing, so a reader need only stop where it would use what it has added. */
#pragma once

#include "base/error.h"
#include "bodies/live2d/rig-data.h"

typedef struct {
  MienRig *rig;
  MienRigData *data;
  const guint8 *bytes;
  gsize size;
  gboolean is_big_endian;
  guint64 budget; /* the bytes that the file may still expand to */
  GPtrArray *warnings;
  GError *error;
} MienRigBuilder;

#define MIEN_RIG_FOR(builder, i, count) for (guint i = 0; (i) < (count) && !(builder)->error; (i)++)

void mien_rig_builder_fail(MienRigBuilder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);
void mien_rig_builder_exceed(MienRigBuilder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);
void mien_rig_builder_warn(MienRigBuilder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Counts things against the budget. FALSE if the builder has failed. */
gboolean mien_rig_builder_spend(MienRigBuilder *builder, guint64 count, gsize size);
/* Zeros, or NULL if the builder has failed. */
gpointer mien_rig_builder_allocate(MienRigBuilder *builder, guint count, gsize size);
void mien_rig_builder_append(MienRigBuilder *builder, GArray *array, gconstpointer element);

/* These take offsets that have been checked. */
guint32 mien_rig_builder_word(const MienRigBuilder *builder, gsize offset);
float mien_rig_builder_float(MienRigBuilder *builder, gsize offset);
char *mien_rig_builder_text(MienRigBuilder *builder, gsize offset, gsize length);
MienRigRange mien_rig_builder_add_numbers(MienRigBuilder *builder, gsize offset, guint count);

/* These allocate the rig's lists, and leave them empty if the builder has failed. */
void mien_rig_builder_reserve_parameters(MienRigBuilder *builder, guint count);
void mien_rig_builder_reserve_parts(MienRigBuilder *builder, guint count);
void mien_rig_builder_reserve_deformers(MienRigBuilder *builder, guint count);
void mien_rig_builder_reserve_meshes(MienRigBuilder *builder, guint count, guint layer_count,
                                     guint64 vertex_count);

/* Takes the parameter's id. */
void mien_rig_builder_set_parameter(MienRigBuilder *builder, guint index,
                                    MienRigParameter parameter);
void mien_rig_builder_set_grid(MienRigBuilder *builder, MienDeformer *warp, gint32 rows,
                               gint32 columns);
void mien_rig_builder_set_texture(MienRigBuilder *builder, guint mesh, gint32 texture);
void mien_rig_builder_set_uvs(MienRigBuilder *builder, guint mesh, gsize offset);
/* The caller fills in the indices, and mien_rig_builder_check_triangles() then checks them. */
void mien_rig_builder_reserve_triangles(MienRigBuilder *builder, guint mesh, guint index_count);
void mien_rig_builder_check_triangles(MienRigBuilder *builder, guint mesh);

/* Binds the axes from `first_axis` to the last. */
guint mien_rig_builder_add_binding(MienRigBuilder *builder, guint first_axis);
/* 0 if the builder has failed. */
guint mien_rig_builder_keyform_count(const MienRigBuilder *builder, guint binding);
/* Where the next keyforms and their points will be. */
MienKeyforms mien_rig_builder_next_keyforms(const MienRigBuilder *builder);

/* Enabled, with no parents or blend shapes. */
#define MIEN_RIG_OBJECT_DEFAULT                                                                    \
  ((MienRigObject){ .blend_shape = MIEN_RIG_NONE,                                                  \
                    .is_enabled = TRUE,                                                            \
                    .part = MIEN_RIG_NONE,                                                         \
                    .deformer = MIEN_RIG_NONE })
/* Opaque and without a tint. */
#define MIEN_KEYFORM_DEFAULT                                                                       \
  ((MienKeyform){ .values = { [MIEN_KEYED_OPACITY] = 1, [MIEN_KEYED_MULTIPLY] = 1, 1, 1 } })

/* From ids, which it does not own, to indices. The first of equal ids stands. */
GTree *mien_id_index_new(void);
void mien_id_index_add(GTree *index, char *id, guint value);
int mien_id_index_find(GTree *index, const char *id);

void mien_read_moc(MienRigBuilder *builder);
void mien_read_moc3(MienRigBuilder *builder);
