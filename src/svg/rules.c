#include "svg/rules.h"

#include <string.h>

#define LONGEST_VALUE 256

static const char *const PROPERTIES[] = {
  "clip-path",    "fill", "filter",         "marker",  "marker-end", "marker-mid",
  "marker-start", "mask", "mix-blend-mode", "opacity", "stroke",
};

/* Its last class, id or type. What has none of those may match anything. */
static const char *
find_subject(const char *selector)
{
  const char *last = selector;

  for (const char *at = selector; *at; at++) {
    if (*at == '.' || *at == '#')
      last = at;
    else if (g_ascii_isspace(*at) || *at == '>')
      last = at + 1;
  }
  return *last == '[' ? "*" : last;
}

static void
add_rule(SvgRules *self, const char *selectors, const char *declarations)
{
  g_auto(GStrv) list = g_strsplit(selectors, ",", -1);

  self->is_rigid |=
      strpbrk(selectors, ">+~") || strstr(selectors, "-child") || strstr(selectors, "-of-type");
  for (gsize i = 0; i < G_N_ELEMENTS(PROPERTIES); i++) {
    const char *value = svg_css_find(declarations, PROPERTIES[i]);

    for (char **selector = list; value && *selector; selector++)
      g_hash_table_insert(
          self->values, g_strconcat(find_subject(g_strstrip(*selector)), " ", PROPERTIES[i], NULL),
          g_strndup(value, strnlen(value, LONGEST_VALUE)));
  }
}

static void
add_sheet(SvgRules *self, const char *sheet)
{
  g_auto(GStrv) rules = g_strsplit(sheet, "}", -1);

  for (char **rule = rules; *rule; rule++) {
    char *brace = strrchr(*rule, '{');

    if (brace) {
      *brace = '\0';
      add_rule(self, *rule, brace + 1);
    }
  }
}

static void
add_sheets(SvgRules *self, const xmlNode *element)
{
  for (const xmlNode *node = element->children; node; node = node->next) {
    if (node->type == XML_ELEMENT_NODE)
      add_sheets(self, node);
    else if (svg_xml_is(element, "style") && node->content)
      add_sheet(self, (const char *)node->content);
  }
}

void
svg_rules_init(SvgRules *self, const xmlNode *root)
{
  *self = (SvgRules){ g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), FALSE };
  add_sheets(self, root);
}

void
svg_rules_clear(SvgRules *self)
{
  g_clear_pointer(&self->values, g_hash_table_unref);
}

static const char *
look_up(const SvgRules *self, const char *sign, const char *name, const char *property)
{
  g_autofree char *key = name ? g_strconcat(sign, name, " ", property, NULL) : NULL;

  return key ? g_hash_table_lookup(self->values, key) : NULL;
}

static const char *
find_in_sheets(const SvgRules *self, const xmlNode *element, const char *property)
{
  const char *classes = svg_xml_get(element, "class");
  g_auto(GStrv) names = g_strsplit(classes ? classes : "", " ", -1);
  const char *value = look_up(self, "#", svg_xml_get(element, "id"), property);

  for (char **name = names; !value && *name; name++)
    value = look_up(self, ".", *name, property);
  if (!value)
    value = look_up(self, "", (const char *)element->name, property);
  return value ? value : look_up(self, "", "*", property);
}

const char *
svg_rules_find(const SvgRules *self, const xmlNode *element, const char *property)
{
  const char *value = svg_css_find(svg_xml_get(element, "style"), property);

  if (!value && g_hash_table_size(self->values) > 0)
    value = find_in_sheets(self, element, property);
  if (!value)
    value = svg_xml_get(element, property);
  return value && !g_str_has_prefix(value, "none") ? value : NULL;
}
