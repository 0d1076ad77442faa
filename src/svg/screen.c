#include "svg/screen.h"

#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/limit.h"
#include "svg/weight.h"

#define CHUNK_BYTES 65536
#define MOST_OCTAVES "9"

static const char *const ANIMATIONS[] = {
  "animate", "animateColor", "animateMotion", "animateTransform", "script", "set", NULL,
};
static const char *const UNDRAWN[] = {
  "flowRoot", "foreignObject", "hatch", "meshgradient", "textPath", NULL,
};

const char *
svg_element_name(const xmlNode *element)
{
  /* Inkscape, Illustrator and Affinity keep the name whole here, where an id could not hold it. */
  static const char *const ATTRIBUTES[] = { "inkscape:label", "data-name", "serif:id", "id" };
  const char *name = NULL;

  for (gsize i = 0; !name && i < G_N_ELEMENTS(ATTRIBUTES); i++)
    name = svg_xml_get(element, ATTRIBUTES[i]);
  return name;
}

char *
svg_element_describe(const xmlNode *element)
{
  const char *name = svg_element_name(element);
  g_autofree char *quoted = name ? mien_quote(name) : NULL;
  g_autofree char *tag = g_utf8_substring((const char *)element->name, 0,
                                          MIN(g_utf8_strlen((const char *)element->name, -1), 32));

  return g_strdup_printf("<%s>%s%s on line %u", tag, name ? " " : "", name ? quoted : "",
                         element->line);
}

static gboolean
is_one_of(const xmlNode *element, const char *const *names)
{
  return g_strv_contains(names, (const char *)element->name);
}

static GBytes *
unpack(GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data(bytes, &size);

  if (!svg_check_limit((double)size, MIEN_MAX_SVG_BYTES, "bytes", error))
    return NULL;
  if (size < 2 || memcmp(data, "\x1f\x8b", 2) != 0)
    return g_bytes_ref(bytes);

  g_autoptr(GInputStream) packed = g_memory_input_stream_new_from_bytes(bytes);
  g_autoptr(GZlibDecompressor) gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr(GInputStream) stream = g_converter_input_stream_new(packed, G_CONVERTER(gzip));
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *chunk = g_malloc(CHUNK_BYTES);
  gssize length;

  while ((length = g_input_stream_read(stream, chunk, CHUNK_BYTES, NULL, NULL)) > 0) {
    g_string_append_len(text, chunk, length);
    if (!svg_check_limit((double)text->len, MIEN_MAX_SVG_BYTES, "bytes, once it is unpacked",
                         error))
      return NULL;
  }
  if (length == 0)
    return g_string_free_to_bytes(g_steal_pointer(&text));
  mien_fail(error, MIEN_ERROR_INVALID_DATA, "cannot unpack: it is damaged or cut short");
  return NULL;
}

static void
note(SvgLosses *losses, SvgLoss kind, const xmlNode *element)
{
  g_autofree char *place = svg_element_describe(element);

  svg_losses_add(losses, kind, place);
}

/* Returns whether the element may stay. */
static gboolean
screen_link(const xmlNode *element, SvgLosses *losses)
{
  const char *link = svg_xml_get_link(element);

  if (svg_xml_is(element, "include")) {
    note(losses, SVG_LOSS_LINK, element);
    return FALSE;
  }
  if (!link || !*link || *link == '#' || svg_xml_is(element, "a"))
    return TRUE;
  if (!g_str_has_prefix(link, "data:")) {
    note(losses, SVG_LOSS_LINK, element);
    return FALSE;
  }

  gboolean is_bitmap = svg_count_pixels(link) > 0;
  note(losses, is_bitmap ? SVG_LOSS_BITMAP : SVG_LOSS_IMAGE, element);
  return is_bitmap;
}

static void
screen_style(const xmlNode *style, SvgLosses *losses)
{
  for (const xmlNode *text = style->children; text; text = text->next) {
    if (text->content && strstr((const char *)text->content, "@import"))
      note(losses, SVG_LOSS_LINK, style);
    if (text->content && strstr((const char *)text->content, "@keyframes"))
      note(losses, SVG_LOSS_ANIMATION, style);
  }
}

static void
screen_instruction(const xmlNode *node, SvgLosses *losses)
{
  if (node->type == XML_PI_NODE &&
      (svg_xml_is(node, "xml-stylesheet") || svg_xml_is(node, SVG_EXTERNAL_ENTITY)))
    svg_losses_add(losses, SVG_LOSS_LINK, NULL);
}

static void
screen_children(xmlNode *parent, SvgLosses *losses)
{
  for (xmlNode *node = parent->children, *next; node; node = next) {
    gboolean is_element = node->type == XML_ELEMENT_NODE;

    next = node->next;
    screen_instruction(node, losses);
    if (node->type == XML_PI_NODE || node->type == XML_ENTITY_REF_NODE ||
        (is_element && !screen_link(node, losses))) {
      svg_library.xmlUnlinkNode(node);
      svg_library.xmlFreeNode(node);
      continue;
    }
    if (!is_element)
      continue;

    const char *octaves = svg_xml_get(node, "numOctaves");
    /* Further octaves are too faint to see, yet librsvg would work through them. */
    if (octaves && strlen(octaves) > strlen(MOST_OCTAVES))
      svg_library.xmlSetProp(node, (const xmlChar *)"numOctaves", (const xmlChar *)MOST_OCTAVES);

    if (is_one_of(node, ANIMATIONS))
      note(losses, SVG_LOSS_ANIMATION, node);
    else if (is_one_of(node, UNDRAWN) && !svg_xml_is(parent, "switch"))
      note(losses, SVG_LOSS_ELEMENT, node);
    else if (svg_xml_is(node, "text") && node->children)
      note(losses, SVG_LOSS_TEXT, node);
    else if (svg_xml_is(node, "style"))
      screen_style(node, losses);
    screen_children(node, losses);
  }
}

static gboolean
check_depth(const xmlNode *element, int depth, GError **error)
{
  SVG_FOREACH_ELEMENT (child, element) {
    if (!check_depth(child, depth + 1, error))
      return FALSE;
  }
  return svg_check_limit(depth, MIEN_MAX_SVG_DEPTH, "levels of elements", error);
}

static SvgXml *
parse(GBytes *bytes, GError **error)
{
  g_autoptr(GBytes) text = unpack(bytes, error);

  if (!text)
    return NULL;
  if (g_bytes_get_size(text) == 0) {
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "the file is empty");
    return NULL;
  }

  g_autoptr(GError) problem = NULL;
  g_autoptr(SvgXml) xml = svg_xml_parse(text, FALSE, &problem);
  if (xml && svg_xml_is(svg_library.xmlDocGetRootElement(xml), "svg"))
    return g_steal_pointer(&xml);

  const char *type = mien_file_type_describe(text);
  if (xml || mien_file_type_is_binary(text) || g_strcmp0(type, "an HTML page") == 0)
    mien_fail(error, MIEN_ERROR_INVALID_DATA, "this is %s, not an SVG drawing",
              type && !strstr(type, "SVG") ? type : "an XML document");
  else
    g_propagate_error(error, g_steal_pointer(&problem));
  return NULL;
}

SvgXml *
svg_screen(GBytes *bytes, SvgLosses *losses, GError **error)
{
  g_autoptr(SvgXml) xml = parse(bytes, error);
  xmlNode *root = xml ? svg_library.xmlDocGetRootElement(xml) : NULL;

  if (!root || !check_depth(root, 1, error))
    return NULL;
  for (const xmlNode *node = xml->children; node; node = node->next)
    screen_instruction(node, losses);
  screen_children(root, losses);
  return g_steal_pointer(&xml);
}
