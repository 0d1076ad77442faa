#pragma once

#include "scene/path.h"

/* Appends the outline of a stroke with round caps and joins, within `tolerance`. It may cross
 * itself, and covers the stroke under the non-zero rule. If the spine `is_filled`, the outline may
 * cover some of that fill too. */
void mien_path_add_stroke(MienPath *path, MienPathView spine, double pen, gboolean is_filled,
                          double tolerance);
