/* The user's file, ready for librsvg to draw.
 *
 * Cairo's record of a drawing names no elements. So each that matters is tagged: a style sheet puts
 * it in a group with an opacity of its own, too faint for a designer to use, which the record
 * keeps.
 */
#pragma once

#include "scene/geometry.h"
#include "svg/library.h"
#include "svg/losses.h"
#include "svg/names.h"

/* The pass in which every tag shows, and no filter of a tagged element. */
#define SVG_PLAIN_PASS (-1)

typedef struct {
  char *place;               /* for findings */
  const SvgMeaning *meaning; /* of its name, or NULL */
  cairo_operator_t blend;
  double opacity; /* what the tag's own took the place of */
  int depth;      /* how many filtered elements it lies in */
  gboolean has_filter;
} SvgTag;

typedef struct {
  GBytes *text;
  GArray *tags;
  MienBox page; /* in the units of its viewBox, where they keep its proportions */
  /* Pass N draws the filters that lie in N others, and shows only their tags. */
  int filter_passes;
  gboolean drops_filters;
  gboolean has_pattern;
  int most_zoom; /* at which its filters and masks are still quick to draw */
} SvgDocument;

SvgDocument *svg_document_new(GBytes *bytes, SvgLosses *losses, GError **error);
void svg_document_free(SvgDocument *self);

/* Draws the page, in its own units. */
gboolean svg_document_draw(const SvgDocument *self, int pass, cairo_t *cr, GError **error);
/* The tag that an opacity stands for, or NULL. */
const SvgTag *svg_document_find_tag(const SvgDocument *self, double opacity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SvgDocument, svg_document_free)
