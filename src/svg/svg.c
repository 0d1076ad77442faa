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

/* A half or a quarter of the page, if the drawing fits in that. librsvg's layers stay as large as
 * the page, and are blurred unless their pixels lie on the canvas's. */
static MienBox
find_frame(const SvgDocument *document, const SvgNode *tree)
{
  MienBox page = document->page;
  MienBox box = svg_node_bounds(tree);
  int zoom = document->most_zoom;

  if (mien_box_is_empty(box))
    return page;
  box = mien_box_grow(box, FRAME_MARGIN * mien_box_side(box) + 2);
  while (zoom > 1 && mien_box_side(box) * zoom > SVG_CANVAS_SIDE)
    zoom /= 2;

  double side = mien_box_side(page) / zoom;
  double unit = mien_box_side(page) / SVG_CANVAS_SIDE;
  double last = SVG_CANVAS_SIDE * (1 - 1.0 / zoom);
  double left = page.left + unit * fmin(fmax(floor(box.left), 0), last);
  double top = page.top + unit * fmin(fmax(floor(box.top), 0), last);
  return (MienBox){ left, top, left + side, top + side };
}

/* A drawing that is small on its page is recorded again, so that it has more of the canvas. */
static SvgNode *
record(const SvgDocument *document, MienBox *frame, GError **error)
{
  g_autoptr(SvgNode) tree = svg_record(document, SVG_PLAIN_PASS, document->page, 1, error);

  *frame = tree ? find_frame(document, tree) : document->page;
  if (mien_box_side(*frame) < 0.75 * mien_box_side(document->page))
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
