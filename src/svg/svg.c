#include "svg/svg.h"

#include "base/error.h"
#include "base/name.h"
#include "svg/effects.h"
#include "svg/record.h"
#include "svg/roles.h"
#include "svg/tidy.h"
#include "svg/write.h"

/* Round a drawing that is small on its page, for what its filters add. As a share of its size. */
#define FRAME_MARGIN 0.25

/* The part of the page that a tree needs. */
static MienBox
find_frame(const SvgNode *tree, MienBox page)
{
  double unit = mien_box_side(page) / SVG_CANVAS_SIDE;
  MienBox box = svg_node_bounds(tree);

  if (mien_box_is_empty(box))
    return page;
  box = mien_box_grow(box, FRAME_MARGIN * mien_box_side(box));
  return mien_box_intersection(
      page, (MienBox){ page.left + box.left * unit, page.top + box.top * unit,
                       page.left + box.right * unit, page.top + box.bottom * unit });
}

/* A drawing that is small on its page is recorded again, so that it has most of the canvas. */
static SvgNode *
record(const SvgDocument *document, MienBox *frame, GError **error)
{
  g_autoptr(SvgNode) tree = svg_record(document, SVG_PLAIN_PASS, document->page, 1, error);

  *frame = tree ? find_frame(tree, document->page) : document->page;
  if (mien_box_side(*frame) < 0.7 * mien_box_side(document->page))
    return svg_record(document, SVG_PLAIN_PASS, *frame, 1, error);
  *frame = document->page;
  return g_steal_pointer(&tree);
}

static GBytes *
convert(GBytes *bytes, const char *name, SvgLosses *losses, GError **error)
{
  g_autoptr(SvgDocument) document =
      svg_library_load(error) ? svg_document_new(bytes, losses, error) : NULL;
  MienBox frame;
  SvgNode *recorded = document ? record(document, &frame, error) : NULL;

  if (!recorded)
    return NULL;
  svg_drop_backgrounds(recorded, losses);

  g_autoptr(SvgNode) tree = svg_replace_effects(recorded, document, frame, losses, error);
  if (!tree)
    return NULL;
  svg_assign_roles(tree);
  svg_tidy(tree);
  if (tree->children->len > 0)
    return svg_write(tree, frame, name, error);

  mien_fail(error, MIEN_ERROR_INVALID_DATA, "it draws nothing on its page%s",
            losses->kinds[SVG_LOSS_LINK].count > 0
                ? ", and its links to other files are not followed"
                : "");
  return NULL;
}

GBytes *
mien_svg_import(GBytes *bytes, const char *source, char ***findings, GError **error)
{
  g_autofree char *shown = g_filename_display_name(source);
  g_autofree char *name = mien_name_from_path(source);
  g_auto(SvgLosses) losses = { 0 };
  GBytes *json = convert(bytes, name, &losses, error);

  if (json)
    *findings = svg_losses_describe(&losses, shown);
  else
    g_prefix_error(error, "%s: ", shown);
  return json;
}
