/* XML trees, of the user's file and of Cairo's record of it. */
#pragma once

#include "svg/library.h"

typedef xmlDoc SvgXml;

#define SVG_FOREACH_ELEMENT(child, parent)                                                         \
  for (xmlNode * (child) = svg_xml_skip_to_element((parent)->children); (child);                   \
       (child) = svg_xml_skip_to_element((child)->next))

#define SVG_EXTERNAL_ENTITY "external-entity"

/* Entities are expanded, and one that names a file becomes a processing instruction of that name.
 * libxml2's limits on depth, length and expansion hold unless the text `is_trusted`. */
SvgXml *svg_xml_parse(GBytes *bytes, gboolean is_trusted, GError **error);
void svg_xml_free(SvgXml *xml);
/* An element and all in it, as UTF-8. */
GBytes *svg_xml_print(xmlNode *element);

/* This node or the next that is an element, or NULL. */
xmlNode *svg_xml_skip_to_element(xmlNode *node);
gboolean svg_xml_is(const xmlNode *element, const char *name);
/* An attribute by its name as it is written, such as "inkscape:label", or NULL. */
const char *svg_xml_get(const xmlNode *element, const char *name);
/* The href in any namespace, or NULL. */
const char *svg_xml_get_link(const xmlNode *element);
/* Where a property's value starts in some CSS declarations, or NULL. It ends at a semicolon. */
const char *svg_css_find(const char *declarations, const char *property);
/* The same in an element's style, or else the attribute of that name. */
const char *svg_xml_get_property(const xmlNode *element, const char *property);

/* Maps each id under an element to the first element that has it. */
GHashTable *svg_xml_index(xmlNode *root);
/* The element that "#id" or "url(#id)" names, or NULL. `reference` may be NULL. */
xmlNode *svg_xml_follow(GHashTable *index, const char *reference);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SvgXml, svg_xml_free)
