/* librsvg and libxml2. To link them would slow the start of every command, so they are
 * loaded for the first SVG. */
#pragma once

#include <librsvg/rsvg.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/xmlsave.h>

#define SVG_SYMBOLS(X)                                                                             \
  X(rsvg_handle_get_geometry_for_layer)                                                            \
  X(rsvg_handle_get_intrinsic_dimensions)                                                          \
  X(rsvg_handle_get_intrinsic_size_in_pixels)                                                      \
  X(rsvg_handle_new_from_stream_sync)                                                              \
  X(rsvg_handle_render_document)                                                                   \
  X(rsvg_handle_set_dpi)                                                                           \
  X(rsvg_handle_set_stylesheet)                                                                    \
  X(xmlAddChild)                                                                                   \
  X(xmlCtxtReadMemory)                                                                             \
  X(xmlDocGetRootElement)                                                                          \
  X(xmlFreeDoc)                                                                                    \
  X(xmlFreeNode)                                                                                   \
  X(xmlFreeParserCtxt)                                                                             \
  X(xmlInitParser)                                                                                 \
  X(xmlNewDocNode)                                                                                 \
  X(xmlNewParserCtxt)                                                                              \
  X(xmlReplaceNode)                                                                                \
  X(xmlSAX2EntityDecl)                                                                             \
  X(xmlSaveClose)                                                                                  \
  X(xmlSaveToIO)                                                                                   \
  X(xmlSaveTree)                                                                                   \
  X(xmlSetProp)                                                                                    \
  X(xmlUnlinkNode)

#define SVG_DECLARE_SYMBOL(name) __typeof__(name) *(name);

typedef struct {
  SVG_SYMBOLS(SVG_DECLARE_SYMBOL)
} SvgLibrary;

extern SvgLibrary svg_library;

gboolean svg_library_load(GError **error);
