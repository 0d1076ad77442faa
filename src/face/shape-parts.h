/* Reads the parts of a shape file: paths, their paints, and the groups that they are in. */
#pragma once

#include "face/shape.h"

/* Fills in a shape's parts and groups, and what follows from them. */
void mien_shape_read_parts(MienShape *shape, MienJson json);

/* Whether a fill rule is "evenodd". */
gboolean mien_fill_rule_read(MienJson json);
