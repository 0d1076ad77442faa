#include "svg/weight.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/limit.h"

/* About how much path data a vertex takes. */
#define VERTEX_BYTES 8
/* What a filter costs beside its primitives, as so many of those. */
#define STEPS_OF_FILTER 4

/* What is in these is drawn only where something refers to it. */
static const char *const DEFINITIONS[] = {
  "clipPath", "defs", "filter", "marker", "mask", "pattern", "symbol", NULL,
};
static const char *const REFERENCES[] = {
  "clip-path",  "fill",         "filter", "marker", "marker-end",
  "marker-mid", "marker-start", "mask",   "stroke", NULL,
};

typedef struct {
  const SvgRules *rules;
  GHashTable *index;
  GHashTable *open; /* the elements that are being weighed, since references may form a loop */
  SvgWeight total;
} Weigher;

gboolean
svg_check_limit(double count, double limit, const char *unit, GError **error)
{
  return count <= limit ||
         mien_fail(error, MIEN_ERROR_LIMIT, "over the limit of %.0f %s", limit, unit);
}

static double
read_big_endian(const guchar *data, int length)
{
  double value = 0;

  for (int i = 0; i < length; i++)
    value = value * 256 + data[i];
  return value;
}

double
svg_count_pixels(const char *uri)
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

static gboolean
add_element(Weigher *self, const xmlNode *element, GError **error)
{
  SvgWeight *total = &self->total;
  double pixels = svg_count_pixels(svg_xml_get_link(element));

  total->elements += svg_xml_is(element, "stop") ? 0.125 : 1;
  total->path_bytes += (double)count_text_bytes(element);
  total->pixels += pixels;
  total->pictures += svg_xml_is(element, "mask") || svg_xml_is(element, "pattern") || pixels > 0;
  total->filter_steps += g_str_has_prefix((const char *)element->name, "fe");
  total->filter_steps += svg_rules_find(self->rules, element, "filter") ? STEPS_OF_FILTER : 0;
  return svg_check_limit(total->elements, MIEN_MAX_SVG_ELEMENTS, "elements, with each copy",
                         error) &&
         svg_check_limit(total->path_bytes, MIEN_MAX_SVG_PATH_BYTES,
                         "bytes of paths, with each copy", error) &&
         svg_check_limit(total->pixels, MIEN_MAX_SVG_PIXELS, "pixels of bitmaps", error) &&
         svg_check_limit(total->pictures, MIEN_MAX_SVG_PICTURES,
                         "uses of masks, patterns and bitmaps", error) &&
         svg_check_limit(g_hash_table_size(self->open), MIEN_MAX_SVG_DEPTH, "levels of elements",
                         error);
}

/* How often a property draws what it names, for an element that weighs so much with all in it. */
static double
count_uses(const char *property, const xmlNode *named, double elements, double path_bytes)
{
  if (g_str_equal(property, "marker") || g_str_equal(property, "marker-mid"))
    return path_bytes / VERTEX_BYTES;
  return svg_xml_is(named, "pattern") || svg_xml_is(named, "marker") ? elements : 1;
}

static gboolean
weigh(Weigher *self, xmlNode *element, GError **error)
{
  if (!element || !g_hash_table_add(self->open, element))
    return TRUE;

  SvgWeight before = self->total;
  gboolean is_within = add_element(self, element, error) &&
                       (svg_xml_is(element, "a") ||
                        weigh(self, svg_xml_follow(self->index, svg_xml_get_link(element)), error));

  SVG_FOREACH_ELEMENT (child, element) {
    if (is_within && !g_strv_contains(DEFINITIONS, (const char *)child->name))
      is_within = weigh(self, child, error);
  }

  double elements = self->total.elements - before.elements;
  double path_bytes = self->total.path_bytes - before.path_bytes;
  for (const char *const *property = REFERENCES; is_within && *property; property++) {
    const char *value = svg_rules_find(self->rules, element, *property);
    xmlNode *named = value && *value != '#' ? svg_xml_follow(self->index, value) : NULL;
    int uses = named ? (int)ceil(count_uses(*property, named, elements, path_bytes)) : 0;

    for (int i = 0; is_within && i < uses; i++)
      is_within = weigh(self, named, error);
  }
  g_hash_table_remove(self->open, element);
  return is_within;
}

gboolean
svg_weigh(xmlNode *root, const SvgRules *rules, SvgWeight *weight, GError **error)
{
  g_autoptr(GHashTable) index = svg_xml_index(root);
  g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
  Weigher weigher = { .rules = rules, .index = index, .open = open };
  gboolean is_within = weigh(&weigher, root, error);

  *weight = weigher.total;
  return is_within;
}
