#include "svg/roles.h"

#include "svg/patch.h"

#define MEASURING_SIDE 48
/* A layer with this share of the drawing's area is the drawing, whatever its name. */
#define NEARLY_ALL 0.85
/* As a share of the canvas's side. */
#define BACKGROUND_MARGIN 0.01

static const SvgMeaning *
meaning_of(const SvgNode *node)
{
  return node->tag ? node->tag->meaning : NULL;
}

static gboolean
fills(const SvgNode *node, MienBox box)
{
  if (!node->children)
    return node->pen == 0 && svg_node_path_covers(node, box);
  return node->children->len > 0 && (!node->path || svg_node_path_covers(node, box)) &&
         fills(SVG_CHILD(node, 0), box);
}

static void
drop_backgrounds(SvgNode *group, MienBox box, guint *parts, SvgLosses *losses)
{
  for (guint i = 0; group->children && i < group->children->len; i++) {
    SvgNode *child = SVG_CHILD(group, i);
    const SvgMeaning *meaning = meaning_of(child);

    if (meaning && meaning->is_background && fills(child, box) && svg_node_count(child) < *parts) {
      svg_losses_add(losses, SVG_LOSS_BACKGROUND, child->tag->place);
      *parts -= svg_node_count(child);
      g_ptr_array_set_size(child->children, 0);
    }
    drop_backgrounds(child, box, parts, losses);
  }
}

void
svg_drop_backgrounds(SvgNode *root, SvgLosses *losses)
{
  MienBox canvas = svg_path_bounds(mien_path_view(root->path));
  guint parts = svg_node_count(root);

  drop_backgrounds(root, mien_box_grow(canvas, -BACKGROUND_MARGIN * mien_box_side(canvas)), &parts,
                   losses);
}

static double
measure_area(const SvgPatch *patch, const SvgNode *node)
{
  g_autoptr(cairo_t) picture = svg_patch_draw(patch, node);
  const guint32 *pixels = svg_patch_pixels(picture);
  double area = 0;

  for (int i = 0; i < svg_patch_area(patch); i++)
    area += svg_channel(pixels[i], SVG_ALPHA);
  return area;
}

static gboolean
names_role(const SvgNode *group, const char *role)
{
  for (guint i = 0; group->children && i < group->children->len; i++) {
    const SvgNode *child = SVG_CHILD(group, i);

    if ((meaning_of(child) && g_strcmp0(meaning_of(child)->role, role) == 0) ||
        names_role(child, role))
      return TRUE;
  }
  return FALSE;
}

/* Makes a limb of each side of a pair. Fails if something lies on both. */
static gboolean
split_pair(SvgNode *group, const SvgMeaning *meaning)
{
  while (group->children->len == 1 && SVG_CHILD(group, 0)->children)
    group = SVG_CHILD(group, 0);

  double middle = mien_box_centre(svg_node_bounds(group)).x;
  for (guint i = 0; i < group->children->len; i++) {
    MienBox box = svg_node_bounds(SVG_CHILD(group, i));

    if (box.left < middle && box.right > middle)
      return FALSE;
  }

  gsize length;
  g_autofree SvgNode **nodes = (SvgNode **)g_ptr_array_steal(group->children, &length);
  for (guint side = 0; side < 2; side++) {
    svg_group_add(group, svg_group_new(NULL));
    SVG_CHILD(group, side)->meaning = meaning;
  }
  for (gsize i = 0; i < length; i++)
    svg_group_add(SVG_CHILD(group, svg_node_bounds(nodes[i]).left >= middle), nodes[i]);
  return TRUE;
}

/* Only a face may have other roles in it. */
static void
assign(SvgNode *node, const SvgPatch *patch, double whole)
{
  const SvgMeaning *meaning = meaning_of(node);

  if (meaning && meaning->role && !(meaning->is_pair && names_role(node, meaning->role)) &&
      measure_area(patch, node) < NEARLY_ALL * whole) {
    if (!meaning->is_pair || !split_pair(node, meaning))
      node->meaning = meaning;
    if (!g_str_equal(meaning->role, "face"))
      return;
  }
  for (guint i = 0; node->children && i < node->children->len; i++)
    assign(SVG_CHILD(node, i), patch, whole);
}

void
svg_assign_roles(SvgNode *root)
{
  MienBox box = svg_node_bounds(root);

  if (mien_box_is_empty(box))
    return;

  SvgPatch patch = svg_patch_around(box, box, MEASURING_SIDE / mien_box_side(box));
  assign(root, &patch, measure_area(&patch, root));
}
