#include "svg/screen.h"

#include <string.h>

#include "base/error.h"
#include "base/file-type.h"
#include "base/limit.h"

#define CHUNK_BYTES 65536
#define MOST_OCTAVES "9"

static const char *const ANIMATIONS[] = {
  "animate", "animateColor", "animateMotion", "animateTransform", "script", "set", NULL,
};
static const char *const UNDRAWN[] = {
  "flowRoot", "foreignObject", "hatch", "meshgradient", "textPath", NULL,
};
/* What is in these is drawn only where something refers to it. */
static const char *const DEFINITIONS[] = {
  "clipPath", "defs", "filter", "marker", "mask", "pattern", "symbol", NULL,
};
static const char *const REFERENCES[] = {
  "clip-path",  "fill",         "filter", "marker", "marker-end",
  "marker-mid", "marker-start", "mask",   "stroke", NULL,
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

static gboolean
check_limit(double count, double limit, const char *unit, GError **error)
{
  return count <= limit ||
         mien_fail(error, MIEN_ERROR_LIMIT, "over the limit of %.0f %s", limit, unit);
}

static GBytes *
unpack(GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data(bytes, &size);

  if (!check_limit((double)size, MIEN_MAX_SVG_BYTES, "bytes", error))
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
    if (!check_limit((double)text->len, MIEN_MAX_SVG_BYTES, "bytes, once it is unpacked", error))
      return NULL;
  }
  if (length == 0)
    return g_string_free_to_bytes(g_steal_pointer(&text));
  mien_fail(error, MIEN_ERROR_INVALID_DATA, "cannot unpack: it is damaged or cut short");
  return NULL;
}

static double
read_big_endian(const guchar *data, int length)
{
  double value = 0;

  for (int i = 0; i < length; i++)
    value = value * 256 + data[i];
  return value;
}

/* What the header of a PNG or a JPEG in a data URI declares, or else 0. */
static double
count_pixels(const char *uri)
{
  const char *start = uri && g_str_has_prefix(uri, "data:") ? strchr(uri, ',') : NULL;
  gsize size = 0;
  g_autofree guchar *data = start ? g_base64_decode(start + 1, &size) : NULL;

  if (size >= 24 && memcmp(data, "\x89PNG", 4) == 0)
    return read_big_endian(data + 16, 4) * read_big_endian(data + 20, 4);
  if (size < 2 || memcmp(data, "\xff\xd8", 2) != 0)
    return 0;
  for (gsize at = 2; at + 9 <= size && data[at] == 0xff;
       at += 2 + (gsize)read_big_endian(data + at + 2, 2)) {
    if (data[at + 1] >= 0xc0 && data[at + 1] <= 0xc2)
      return read_big_endian(data + at + 5, 2) * read_big_endian(data + at + 7, 2);
  }
  return 0;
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

  gboolean is_bitmap = count_pixels(link) > 0;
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
screen_children(xmlNode *parent, SvgLosses *losses)
{
  for (xmlNode *node = parent->children, *next; node; node = next) {
    gboolean is_element = node->type == XML_ELEMENT_NODE;

    next = node->next;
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
  return check_limit(depth, MIEN_MAX_SVG_DEPTH, "levels of elements", error);
}

typedef struct {
  GHashTable *index;
  GHashTable *open; /* the elements that are being weighed, since references may form a loop */
  SvgWeight total;
} Weighing;

static gsize
count_text_bytes(const xmlNode *element)
{
  const char *path = svg_xml_get(element, svg_xml_is(element, "path") ? "d" : "points");
  gboolean is_text = svg_xml_is(element, "text") || svg_xml_is(element, "tspan");
  gsize size = path ? strlen(path) : 0;

  /* The outline of a letter is about this long. */
  for (const xmlNode *text = element->children; is_text && text; text = text->next)
    size += text->type == XML_TEXT_NODE ? 200 * strlen((const char *)text->content) : 0;
  return size;
}

/* It stops at the first limit, so it takes no longer than a file within them does. */
static gboolean
weigh(Weighing *self, xmlNode *element, GError **error)
{
  SvgWeight *total = &self->total;

  if (!element || !g_hash_table_add(self->open, element))
    return TRUE;

  const char *link = svg_xml_get_link(element);
  total->elements++;
  total->path_bytes += (double)count_text_bytes(element);
  total->pixels += count_pixels(link);
  total->masks += svg_xml_is(element, "mask");
  total->filter_steps += g_str_has_prefix((const char *)element->name, "fe");

  gboolean is_within =
      check_limit(total->elements, MIEN_MAX_SVG_ELEMENTS, "elements, with each copy", error) &&
      check_limit(total->path_bytes, MIEN_MAX_SVG_PATH_BYTES, "bytes of paths, with each copy",
                  error) &&
      check_limit(total->pixels, MIEN_MAX_SVG_PIXELS, "pixels of bitmaps", error) &&
      check_limit(total->masks, MIEN_MAX_SVG_MASKS, "masks", error) &&
      check_limit(g_hash_table_size(self->open), MIEN_MAX_SVG_DEPTH, "levels of elements", error) &&
      (svg_xml_is(element, "a") || weigh(self, svg_xml_follow(self->index, link), error));

  for (const char *const *name = REFERENCES; is_within && *name; name++) {
    const char *value = svg_xml_get_property(element, *name);

    if (value && g_str_has_prefix(value, "url("))
      is_within = weigh(self, svg_xml_follow(self->index, value), error);
  }
  SVG_FOREACH_ELEMENT (child, element)
    is_within = is_within && (is_one_of(child, DEFINITIONS) || weigh(self, child, error));
  g_hash_table_remove(self->open, element);
  return is_within;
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
svg_screen(GBytes *bytes, SvgWeight *weight, SvgLosses *losses, GError **error)
{
  g_autoptr(SvgXml) xml = parse(bytes, error);
  xmlNode *root = xml ? svg_library.xmlDocGetRootElement(xml) : NULL;

  if (!root || !check_depth(root, 1, error))
    return NULL;
  screen_children(root, losses);

  g_autoptr(GHashTable) index = svg_xml_index(root);
  g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
  Weighing weighing = { .index = index, .open = open };
  if (!weigh(&weighing, root, error))
    return NULL;
  *weight = weighing.total;
  return g_steal_pointer(&xml);
}
