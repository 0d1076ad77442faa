/* An SVG file as a shape file. It is outside libmien: the command and the studio link it. */
#pragma once

#include <glib.h>

/* Whether a path ends in ".svg" or ".svgz". */
static inline gboolean
mien_svg_is_path(const char *path)
{
  return g_regex_match_simple("\\.svgz?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Turns an SVG or SVGZ file into the JSON of a drawing, and opens no other file but fonts.
 *
 * `source` is the file's path, which names the shape and starts each message. On success,
 * `findings` gets a message for each kind of thing that could not be kept. */
GBytes *mien_svg_import(GBytes *bytes, const char *source, char ***findings, GError **error);
