#include "svg/tidy.h"

#include <string.h>

/* A clip may shave this much off, and still count as cutting nothing. */
#define CLIP_TOLERANCE 0.05
#define LEAST_OPACITY (0.5 / 255)

static gboolean
is_plain(const SvgNode *group)
{
  return !group->path && group->opacity == 1 && !group->meaning;
}

static gboolean
have_same_clip(const SvgNode *a, const SvgNode *b)
{
  if (!a->children || !b->children || !a->path || !b->path || a->is_even_odd != b->is_even_odd)
    return FALSE;

  MienPathView first = mien_path_view(a->path);
  MienPathView second = mien_path_view(b->path);
  return first.length == second.length &&
         memcmp(first.segments, second.segments, first.length * sizeof *first.segments) == 0;
}

static gboolean
only_clips(const SvgNode *group)
{
  return group->opacity == 1 && !group->meaning;
}

/* Cairo repeats a clip for each thing that it cuts, so neighbours with the same are joined. */
static void
append(SvgNode *group, SvgNode *child)
{
  guint count = group->children->len;
  SvgNode *last = count > 0 ? SVG_CHILD(group, count - 1) : NULL;
  gboolean joins = last && have_same_clip(last, child) && only_clips(last) && only_clips(child);

  if (!joins && !(child->children && is_plain(child))) {
    svg_group_add(group, child);
    return;
  }

  gsize length;
  g_autofree SvgNode **nodes = (SvgNode **)g_ptr_array_steal(child->children, &length);
  for (gsize i = 0; i < length; i++)
    append(joins ? last : group, nodes[i]);
  svg_node_free(child);
}

/* Takes a group of one child, and returns the child if that can do the group's job too. */
static SvgNode *
merge(SvgNode *group)
{
  SvgNode *child = SVG_CHILD(group, 0);

  if ((group->path && child->path) || (group->meaning && child->meaning))
    return group;

  if (group->path) {
    child->path = g_steal_pointer(&group->path);
    child->is_even_odd = group->is_even_odd;
  }
  if (group->meaning)
    child->meaning = group->meaning;
  child->opacity *= group->opacity;
  g_ptr_array_steal_index(group->children, 0);
  svg_node_free(group);
  return child;
}

static gboolean
cuts(const SvgNode *group, MienBox visible)
{
  MienBox content = MIEN_BOX_EMPTY;

  for (guint i = 0; i < group->children->len; i++)
    content = mien_box_union(content, svg_node_bounds(SVG_CHILD(group, i)));
  return !svg_node_path_covers(
      group, mien_box_grow(mien_box_intersection(content, visible), -CLIP_TOLERANCE));
}

static SvgNode *tidy(SvgNode *node, MienBox visible);

static void
tidy_children(SvgNode *group, MienBox visible)
{
  gsize length;
  g_autofree SvgNode **nodes = (SvgNode **)g_ptr_array_steal(group->children, &length);

  for (gsize i = 0; i < length; i++) {
    SvgNode *child = tidy(nodes[i], visible);

    if (child)
      append(group, child);
  }
}

/* Takes a node, and returns what is left of it. Clips further out hide all but `visible`. */
static SvgNode *
tidy(SvgNode *node, MienBox visible)
{
  g_autoptr(SvgNode) owned = node;
  MienBox own = node->path ? svg_path_bounds(mien_path_view(node->path)) : MIEN_BOX_ALL;
  MienBox shown = mien_box_intersection(mien_box_grow(own, node->pen / 2), visible);

  if (node->opacity < LEAST_OPACITY || mien_box_is_empty(shown))
    return NULL;
  if (!node->children)
    return g_steal_pointer(&owned);

  tidy_children(node, shown);
  if (node->children->len == 0)
    return NULL;
  if (node->path && !cuts(node, visible))
    g_clear_pointer(&node->path, mien_path_free);
  return node->children->len == 1 ? merge(g_steal_pointer(&owned)) : g_steal_pointer(&owned);
}

void
svg_tidy(SvgNode *root)
{
  SvgNode *content = svg_group_take_content(root);

  content->path = g_steal_pointer(&root->path);
  svg_group_add(root, content);
  tidy_children(root, MIEN_BOX_ALL);
}
