/* Shape files as the command takes them: JSON, or an SVG. */
#pragma once

#include <mien/mien.h>

/* Adds the shape to a catalog, and returns its name. What an SVG loses is added to `findings`, or
 * printed if that is NULL. */
char *cli_shape_load(MienCatalog *catalog, const char *path, MienFindings *findings,
                     GError **error);
/* The JSON of a file that has been read, as the shapes of a cast are. */
GBytes *cli_shape_convert(GBytes *bytes, const char *path, MienFindings *findings, GError **error);

/* Writes an SVG as a shape file, if Mien can draw that. */
gboolean cli_shape_import(const char *path, const char *output, GError **error);
