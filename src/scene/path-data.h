#pragma once

#include "base/json.h"
#include "scene/path.h"

/* Reads SVG path data, with every command. Arcs and quadratic curves become cubic ones. */
MienPath *mien_path_parse(const char *data, GError **error);

/* The same from a JSON string. Never NULL: on failure the path is empty and the reader knows. */
MienPath *mien_path_read(MienJson json);
