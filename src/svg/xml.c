#include "svg/xml.h"

#include <string.h>

#include "base/error.h"
#include "base/number.h"

static void
declare_entity(void *parser, const xmlChar *name, int type, const xmlChar *public_id,
               const xmlChar *system_id, xmlChar *content)
{
  gboolean is_parameter =
      type == XML_INTERNAL_PARAMETER_ENTITY || type == XML_EXTERNAL_PARAMETER_ENTITY;
  char stand_in[] = "<?" SVG_EXTERNAL_ENTITY "?>";

  svg_library.xmlSAX2EntityDecl(
      parser, name, is_parameter ? XML_INTERNAL_PARAMETER_ENTITY : XML_INTERNAL_GENERAL_ENTITY,
      NULL, NULL, content ? content : (xmlChar *)stand_in);
}

/* The later errors only follow from the first. */
static void
keep_first_error(void *data, const xmlError *problem)
{
  GError **first = ((xmlParserCtxt *)data)->_private;

  if (*first || problem->level != XML_ERR_FATAL)
    return;

  g_autofree char *cause = g_utf8_make_valid(problem->message ? problem->message : "", -1);
  cause[strcspn(cause, "\n")] = '\0';
  if (problem->code == XML_ERR_ENTITY_LOOP)
    mien_fail(first, MIEN_ERROR_LIMIT, "its entities expand without bound");
  else
    mien_fail(first, MIEN_ERROR_INVALID_DATA, "line %d: bad XML: %s", problem->line, cause);
}

SvgXml *
svg_xml_parse(GBytes *bytes, gboolean is_trusted, GError **error)
{
  xmlParserCtxt *parser = svg_library.xmlNewParserCtxt();
  g_autoptr(GError) first = NULL;
  gsize size;
  const char *text = g_bytes_get_data(bytes, &size);

  parser->_private = &first;
  parser->sax->entityDecl = declare_entity;
  parser->sax->externalSubset = NULL;
  /* Before libxml2 2.12 the error is not const. */
  parser->sax->serror = (xmlStructuredErrorFunc)keep_first_error;

  SvgXml *xml = svg_library.xmlCtxtReadMemory(parser, text, (int)size, NULL, NULL,
                                              XML_PARSE_NOENT | XML_PARSE_NONET |
                                                  (is_trusted ? XML_PARSE_HUGE : 0));
  svg_library.xmlFreeParserCtxt(parser);
  if (xml && svg_library.xmlDocGetRootElement(xml))
    return xml;

  g_clear_pointer(&xml, svg_xml_free);
  if (first)
    g_propagate_error(error, g_steal_pointer(&first));
  else
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "bad XML");
  return NULL;
}

void
svg_xml_free(SvgXml *xml)
{
  svg_library.xmlFreeDoc(xml);
}

static int
append_text(void *text, const char *chunk, int length)
{
  g_string_append_len(text, chunk, length);
  return length;
}

GBytes *
svg_xml_print(xmlNode *element)
{
  GString *text = g_string_new(NULL);
  xmlSaveCtxt *printer = svg_library.xmlSaveToIO(append_text, NULL, text, "UTF-8", 0);

  svg_library.xmlSaveTree(printer, element);
  svg_library.xmlSaveClose(printer);
  return g_string_free_to_bytes(text);
}

xmlNode *
svg_xml_skip_to_element(xmlNode *node)
{
  while (node && node->type != XML_ELEMENT_NODE)
    node = node->next;
  return node;
}

gboolean
svg_xml_is(const xmlNode *element, const char *name)
{
  return g_str_equal((const char *)element->name, name);
}

static const char *
value_of(const xmlAttr *attribute)
{
  const xmlNode *text = attribute->children;

  return text && text->content ? (const char *)text->content : "";
}

const char *
svg_xml_get(const xmlNode *element, const char *name)
{
  const char *colon = strchr(name, ':');

  for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
    const char *prefix = attribute->ns ? (const char *)attribute->ns->prefix : NULL;
    gboolean has_prefix = colon && prefix && strncmp(prefix, name, (gsize)(colon - name)) == 0;

    if ((has_prefix || !prefix) &&
        g_str_equal((const char *)attribute->name, has_prefix ? colon + 1 : name))
      return value_of(attribute);
  }
  return NULL;
}

const char *
svg_xml_get_link(const xmlNode *element)
{
  const char *plain = svg_xml_get(element, "href");

  for (const xmlAttr *other = element->properties; other && !plain; other = other->next) {
    if (g_str_equal((const char *)other->name, "href"))
      return value_of(other);
  }
  return plain;
}

const char *
svg_css_find(const char *declarations, const char *property)
{
  const char *value = NULL;

  for (const char *at = declarations; at; at = strchr(at, ';')) {
    at = mien_skip_spaces(at + (*at == ';'));
    if (strncmp(at, property, strlen(property)) != 0)
      continue;

    const char *colon = mien_skip_spaces(at + strlen(property));
    if (*colon == ':')
      value = mien_skip_spaces(colon + 1);
  }
  return value;
}

const char *
svg_xml_get_property(const xmlNode *element, const char *property)
{
  const char *value = svg_css_find(svg_xml_get(element, "style"), property);

  return value ? value : svg_xml_get(element, property);
}

static void
add_ids(GHashTable *index, xmlNode *element)
{
  const char *id = svg_xml_get(element, "id");

  if (id && !g_hash_table_contains(index, id))
    g_hash_table_insert(index, g_strdup(id), element);
  SVG_FOREACH_ELEMENT (child, element)
    add_ids(index, child);
}

GHashTable *
svg_xml_index(xmlNode *root)
{
  GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  add_ids(index, root);
  return index;
}

xmlNode *
svg_xml_follow(GHashTable *index, const char *reference)
{
  if (!reference)
    return NULL;

  gboolean is_url = g_str_has_prefix(reference, "url(");
  const char *start = is_url ? reference + 4 + strspn(reference + 4, " '\"") : reference;
  if (*start != '#')
    return NULL;

  g_autofree char *id = g_strndup(start + 1, strcspn(start + 1, is_url ? ")'\"" : ""));
  return g_hash_table_lookup(index, id);
}
