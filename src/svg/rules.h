/* A guess at what a file's style sheets give each element, to weigh it and to choose what to tag.
 * Only librsvg applies them. */
#pragma once

#include "svg/xml.h"

typedef struct {
  GHashTable *values; /* from such as ".class filter" to a value */
  /* Some selector depends on where elements lie, so none may be wrapped in a group. */
  gboolean is_rigid;
} SvgRules;

void svg_rules_init(SvgRules *self, const xmlNode *root);
void svg_rules_clear(SvgRules *self);

/* From an element's style, the sheets or its attribute: a value, and whatever follows that. NULL if
 * there is none, or it is "none". */
const char *svg_rules_find(const SvgRules *self, const xmlNode *element, const char *property);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SvgRules, svg_rules_clear)
