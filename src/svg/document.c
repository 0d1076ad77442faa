#include "svg/document.h"

#include <string.h>

#include "base/error.h"
#include "base/limit.h"
#include "base/number.h"
#include "svg/screen.h"
#include "svg/weight.h"

/* Cairo takes anything under 1/256 for clear, and prints six digits. */
#define FIRST_TAG_OPACITY 0.0041
#define TAG_OPACITY_STEP 1e-7
#define MOST_TAGS 1024
#define MOST_FILTER_PASSES 3
#define MOST_FILTER_STEPS 2000
#define MOST_ZOOM 4
#define CSS_DPI 96
/* Of a page whose file gives no size, in which to measure what it draws. */
#define TRIAL_SIDE 100

/* In the order of their operators, from CAIRO_OPERATOR_MULTIPLY. */
static const char *const BLEND_MODES[] = {
  "multiply",    "screen",     "overlay",    "darken",     "lighten",
  "color-dodge", "color-burn", "hard-light", "soft-light", "difference",
  "exclusion",   "hue",        "saturation", "color",      "luminosity",
};
static const char *const TAGGED[] = {
  "a",        "circle", "ellipse", "g",      "image", "line", "path", "polygon",
  "polyline", "rect",   "svg",     "switch", "text",  "use",  NULL,
};
/* librsvg draws what is in these to pixels, where a tag would only fade it. */
static const char *const UNTAGGED[] = { "clipPath", "filter", "marker", "mask", "pattern", NULL };

typedef RsvgHandle Handle;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handle, g_object_unref)

typedef struct {
  SvgDocument *document;
  SvgLosses *losses;
  GHashTable *index;
  GHashTable *reused; /* the elements that a <use> names */
  const SvgRules *rules;
} Tagger;

static void
survey(Tagger *self, xmlNode *element)
{
  if (svg_xml_is(element, "use"))
    g_hash_table_add(self->reused, svg_xml_follow(self->index, svg_xml_get_link(element)));
  self->document->has_pattern |= svg_xml_is(element, "pattern");
  SVG_FOREACH_ELEMENT (child, element)
    survey(self, child);
}

static cairo_operator_t
read_blend(const char *value)
{
  for (guint i = 0; value && i < G_N_ELEMENTS(BLEND_MODES); i++) {
    if (g_str_has_prefix(value, BLEND_MODES[i]))
      return (cairo_operator_t)(CAIRO_OPERATOR_MULTIPLY + i);
  }
  return CAIRO_OPERATOR_OVER;
}

static void
set_number(xmlNode *element, const char *name, guint number)
{
  svg_library.xmlSetProp(element, (const xmlChar *)name,
                         (const xmlChar *)mien_number_text(number).text);
}

/* Returns what now stands in the element's place. */
static xmlNode *
add_tag(const Tagger *self, xmlNode *element, SvgTag tag)
{
  GArray *tags = self->document->tags;
  xmlNode *holder = element;

  if (self->rules->is_rigid || svg_xml_is(element->parent, "switch")) {
    const char *opacity = svg_rules_find(self->rules, element, "opacity");

    if (opacity && mien_number_scan(&opacity, &tag.opacity))
      tag.opacity = CLAMP(tag.opacity / (*opacity == '%' ? 100 : 1), 0, 1);
  } else {
    holder =
        svg_library.xmlNewDocNode(element->doc, element->parent->ns, (const xmlChar *)"g", NULL);
    svg_library.xmlReplaceNode(element, holder);
    svg_library.xmlAddChild(holder, element);
  }
  set_number(holder, "mien-tag", tags->len);
  if (tag.has_filter)
    set_number(element, "mien-filter", (guint)tag.depth);
  if (tag.blend != CAIRO_OPERATOR_OVER)
    set_number(element, "mien-blend", (guint)tag.depth);
  tag.place = svg_element_describe(element);
  g_array_append_val(tags, tag);
  return holder;
}

/* A filter on what `is_reused` gets no tag, which would fade a copy that lies in another filter. */
static void
tag_children(const Tagger *self, xmlNode *parent, int depth, gboolean is_reused)
{
  SvgDocument *document = self->document;

  SVG_FOREACH_ELEMENT (element, parent) {
    const char *name = svg_element_name(element);
    gboolean is_copied = is_reused || g_hash_table_contains(self->reused, element);
    gboolean is_drawn = g_strv_contains(TAGGED, (const char *)element->name);
    gboolean is_filtered = is_drawn && svg_rules_find(self->rules, element, "filter");
    gboolean has_room = document->tags->len < MOST_TAGS;
    SvgTag tag = {
      .meaning = name ? svg_name_meaning(name) : NULL,
      .blend = read_blend(svg_rules_find(self->rules, element, "mix-blend-mode")),
      .opacity = 1,
      .depth = depth,
      .has_filter = is_filtered && !is_copied && depth < MOST_FILTER_PASSES,
    };

    if (g_strv_contains(UNTAGGED, (const char *)element->name))
      continue;
    if (is_filtered && !tag.has_filter) {
      g_autofree char *place = svg_element_describe(element);

      svg_losses_add(self->losses, SVG_LOSS_FILTER, place);
    }
    tag_children(self, element, depth + tag.has_filter, is_copied);
    if (!is_drawn || !(tag.meaning || tag.has_filter || tag.blend != CAIRO_OPERATOR_OVER ||
                       svg_rules_find(self->rules, element, "mask")))
      continue;
    if (!has_room) {
      document->drops_filters = TRUE;
      continue;
    }
    if (tag.has_filter)
      document->filter_passes = MAX(document->filter_passes, depth + 1);
    element = add_tag(self, element, tag);
  }
}

static void
add_tags(SvgDocument *self, xmlNode *root, const SvgRules *rules, SvgLosses *losses)
{
  g_autoptr(GHashTable) index = svg_xml_index(root);
  g_autoptr(GHashTable) reused = g_hash_table_new(NULL, NULL);
  Tagger tagger = { self, losses, index, reused, rules };

  survey(&tagger, root);
  if (svg_rules_find(rules, root, "filter"))
    svg_losses_add(losses, SVG_LOSS_LOST_FILTER, "<svg>");
  tag_children(&tagger, root, 0, FALSE);
}

/* Cairo records a blend mode differently in each version, so no pass lets one reach it. */
static char *
write_style_sheet(const SvgDocument *self, int pass)
{
  GString *sheet = g_string_new(":root{filter:none!important}");

  if (pass == SVG_PLAIN_PASS)
    g_string_append_printf(sheet, "*{mix-blend-mode:normal!important}%s{filter:none!important}",
                           self->drops_filters ? "*" : "[mien-filter]");
  for (int depth = 0; depth <= pass; depth++) {
    g_string_append_printf(sheet, "[mien-blend='%d']{mix-blend-mode:normal!important}", depth);
    if (depth < pass)
      g_string_append_printf(sheet, "[mien-filter='%d']{filter:none!important}", depth);
  }
  for (guint i = 0; i < self->tags->len; i++) {
    const SvgTag *tag = &g_array_index(self->tags, SvgTag, i);
    char opacity[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd(opacity, sizeof opacity, "%.7f", FIRST_TAG_OPACITY + i * TAG_OPACITY_STEP);
    if (pass == SVG_PLAIN_PASS || (tag->has_filter && tag->depth == pass))
      g_string_append_printf(sheet, "[mien-tag='%u']{opacity:%s!important}", i, opacity);
  }
  return g_string_free(sheet, FALSE);
}

const SvgTag *
svg_document_find_tag(const SvgDocument *self, double opacity)
{
  double index = round((opacity - FIRST_TAG_OPACITY) / TAG_OPACITY_STEP);

  return index >= 0 && index < self->tags->len ? &g_array_index(self->tags, SvgTag, (guint)index)
                                               : NULL;
}

static gboolean
fail_with(GError *problem, GError **error)
{
  mien_fail(error, MIEN_ERROR_INVALID_DATA, "librsvg cannot draw it: %s",
            problem ? g_strchomp(problem->message) : "it gives no cause");
  g_clear_error(&problem);
  return FALSE;
}

/* With no base, librsvg opens no other file. The text is within our limits, so its own are off. */
static RsvgHandle *
load(const SvgDocument *self, int pass, GError **error)
{
  g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(self->text);
  g_autofree char *sheet = write_style_sheet(self, pass);
  GError *problem = NULL;
  g_autoptr(Handle) handle = svg_library.rsvg_handle_new_from_stream_sync(
      stream, NULL, RSVG_HANDLE_FLAG_UNLIMITED, NULL, &problem);

  if (!handle || !svg_library.rsvg_handle_set_stylesheet(handle, (const guint8 *)sheet,
                                                         strlen(sheet), &problem)) {
    fail_with(problem, error);
    return NULL;
  }
  svg_library.rsvg_handle_set_dpi(handle, CSS_DPI);
  return g_steal_pointer(&handle);
}

static gboolean
find_page(SvgDocument *self, GError **error)
{
  g_autoptr(Handle) handle = load(self, SVG_PLAIN_PASS, error);
  gboolean has_view = FALSE;
  RsvgRectangle view = { 0 };
  double width = 0;
  double height = 0;

  if (!handle)
    return FALSE;
  svg_library.rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, &has_view,
                                                   &view);

  gboolean has_size = svg_library.rsvg_handle_get_intrinsic_size_in_pixels(handle, &width, &height);
  if (has_view && (!has_size || fabs(width * view.height / (height * view.width) - 1) < 1e-4)) {
    self->page = (MienBox){ view.x, view.y, view.x + view.width, view.y + view.height };
  } else if (has_size) {
    self->page = (MienBox){ 0, 0, width, height };
  } else {
    GError *problem = NULL;
    RsvgRectangle ink = { 0 };

    if (!svg_library.rsvg_handle_get_geometry_for_layer(
            handle, NULL, &(RsvgRectangle){ 0, 0, TRIAL_SIDE, TRIAL_SIDE }, &ink, NULL, &problem))
      return fail_with(problem, error);
    self->page = (MienBox){ 0, 0, ink.x + ink.width, ink.y + ink.height };
  }
  return (!mien_box_is_empty(self->page) && isfinite(mien_box_side(self->page))) ||
         mien_fail(error, MIEN_ERROR_INVALID_DATA, "it draws nothing on its page");
}

static void
tag_clear(gpointer tag)
{
  g_free(((SvgTag *)tag)->place);
}

SvgDocument *
svg_document_new(GBytes *bytes, SvgLosses *losses, GError **error)
{
  g_autoptr(SvgXml) xml = svg_screen(bytes, losses, error);

  if (!xml)
    return NULL;

  xmlNode *root = svg_library.xmlDocGetRootElement(xml);
  g_auto(SvgRules) rules = { 0 };
  SvgWeight weight;
  svg_rules_init(&rules, root);
  if (!svg_weigh(root, &rules, &weight, error))
    return NULL;

  g_autoptr(SvgDocument) self = g_new0(SvgDocument, 1);
  self->tags = g_array_new(FALSE, FALSE, sizeof(SvgTag));
  g_array_set_clear_func(self->tags, tag_clear);
  self->drops_filters = weight.filter_steps > MOST_FILTER_STEPS;
  self->most_zoom = MOST_ZOOM;
  while (self->most_zoom > 1 && self->most_zoom * self->most_zoom *
                                        fmax(weight.filter_steps / MOST_FILTER_STEPS,
                                             weight.pictures / MIEN_MAX_SVG_PICTURES) >
                                    1)
    self->most_zoom /= 2;
  add_tags(self, root, &rules, losses);
  if (self->drops_filters) {
    self->filter_passes = 0;
    svg_losses_add(losses, SVG_LOSS_DETAIL, NULL);
  }
  self->text = svg_xml_print(root);
  return find_page(self, error) ? g_steal_pointer(&self) : NULL;
}

void
svg_document_free(SvgDocument *self)
{
  g_bytes_unref(self->text);
  g_array_unref(self->tags);
  g_free(self);
}

gboolean
svg_document_draw(const SvgDocument *self, int pass, cairo_t *cr, GError **error)
{
  g_autoptr(Handle) handle = load(self, pass, error);
  RsvgRectangle viewport = { self->page.left, self->page.top, mien_box_width(self->page),
                             mien_box_height(self->page) };
  GError *problem = NULL;

  return handle && (svg_library.rsvg_handle_render_document(handle, cr, &viewport, &problem) ||
                    fail_with(problem, error));
}
