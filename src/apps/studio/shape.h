/* A shape file, or an SVG as one. As a package does, it has a record, and each edit of that makes
 * another. The record is the file's `name` and `face`. Immutable. */
#pragma once

#include "record.h"

typedef struct {
  MienLook *look;
  char **findings; /* what its SVG lost */
  char *svg_path;  /* or NULL, if it was read from JSON */
  char *text;      /* of the file that it saves as */
} StudioShape;

/* Whether a path is to be opened as a shape, and not as a package. */
gboolean studio_shape_probe(const char *path);

StudioShape *studio_shape_new_from_path(const char *path, GError **error);
/* All but the record stays as it was written, comments included. */
StudioShape *studio_shape_edit(const StudioShape *self, const char *record, GError **error);
StudioShape *studio_shape_ref(StudioShape *self);
void studio_shape_unref(StudioShape *self);

char *studio_shape_dup_record(const StudioShape *self);
gboolean studio_shape_save(const StudioShape *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(StudioShape, studio_shape_unref)
