#include "svg/effects.h"

#include "base/limit.h"
#include "svg/gradient.h"
#include "svg/record.h"
#include "svg/trace.h"

/* A few seconds' work. */
#define PIXEL_BUDGET 4e7

typedef struct {
  SvgTracer tracer;
  const SvgDocument *document;
  SvgLosses *losses;
  GHashTable *filtered; /* from a tag to a queue of its groups, as the filters drew them */
} Replacer;

static gboolean
has_budget(const Replacer *self)
{
  return self->tracer.budget.pixels > 0 && self->tracer.budget.segments > 0;
}

static void
collect_filtered(GHashTable *filtered, SvgNode *node)
{
  if (node->tag) {
    if (!g_hash_table_contains(filtered, node->tag))
      g_hash_table_insert(filtered, (gpointer)node->tag, g_queue_new());
    g_queue_push_tail(g_hash_table_lookup(filtered, node->tag), node);
    return;
  }
  for (guint i = 0; node->children && i < node->children->len; i++)
    collect_filtered(filtered, SVG_CHILD(node, i));
}

static SvgNode *
replace_paint(Replacer *self, SvgNode *part)
{
  if (cairo_pattern_get_type(part->paint) == CAIRO_PATTERN_TYPE_SOLID)
    return part;

  g_autoptr(SvgNode) target = part;
  if (!svg_paint_is_gradient(part->paint)) {
    /* Cairo records a bitmap as a pattern too, but that was noted by its element. */
    if (self->document->has_pattern && cairo_pattern_get_extend(part->paint) == CAIRO_EXTEND_REPEAT)
      svg_losses_add(self->losses, SVG_LOSS_PATTERN, NULL);
    return svg_trace(&self->tracer, target, NULL);
  }

  SvgNode *base = svg_node_copy(part);
  gboolean is_exact;
  cairo_pattern_destroy(base->paint);
  base->paint = svg_gradient_fit(
      part->paint, mien_box_intersection(svg_node_bounds(part), self->tracer.canvas), &is_exact);
  if (is_exact)
    return base;
  svg_losses_add(self->losses, SVG_LOSS_GRADIENT, NULL);
  return has_budget(self) ? svg_trace(&self->tracer, target, base) : base;
}

static void
replace_mask(Replacer *self, SvgNode *group, const char *place)
{
  g_autoptr(SvgNode) mask = g_steal_pointer(&group->mask);
  gboolean is_soft;

  svg_group_add(group,
                svg_trace_mask(&self->tracer, mask, &is_soft, svg_group_take_content(group)));
  if (is_soft)
    svg_losses_add(self->losses, SVG_LOSS_MASK, place);
}

static void
replace_filter(Replacer *self, SvgNode *group)
{
  GQueue *queue = g_hash_table_lookup(self->filtered, group->tag);
  SvgNode *drawn = queue ? g_queue_pop_head(queue) : NULL;
  g_autoptr(SvgNode) target = drawn && has_budget(self) ? svg_group_take_content(drawn) : NULL;
  SvgNode *traced = target ? svg_trace_filter(&self->tracer, target, group) : NULL;

  svg_group_add(group, traced);
  svg_losses_add(self->losses, traced ? SVG_LOSS_FILTER : SVG_LOSS_LOST_FILTER, group->tag->place);
}

static void
replace_blend(Replacer *self, SvgNode *group, const SvgNode *stage)
{
  svg_losses_add(self->losses, SVG_LOSS_BLEND, group->tag->place);
  if (has_budget(self))
    svg_group_add(group, svg_trace_blend(&self->tracer, stage, group, group->tag->blend,
                                         svg_group_take_content(group)));
}

/* `stage` is the nearest group that is drawn by itself, and `place` that of the nearest tag. */
static void
replace_in(Replacer *self, SvgNode *group, const SvgNode *stage, const char *place)
{
  const SvgTag *tag = group->tag;
  gboolean blends = tag && tag->blend != CAIRO_OPERATOR_OVER;
  gboolean is_isolated = group->opacity < 1 || group->mask || blends || (tag && tag->has_filter);

  for (guint i = 0; i < group->children->len; i++) {
    SvgNode *child = SVG_CHILD(group, i);

    if (child->children)
      replace_in(self, child, is_isolated ? group : stage, tag ? tag->place : place);
    else
      group->children->pdata[i] = replace_paint(self, child);
  }
  if (group->mask)
    replace_mask(self, group, tag ? tag->place : place);
  if (tag && tag->has_filter)
    replace_filter(self, group);
  if (blends)
    replace_blend(self, group, stage);
}

SvgNode *
svg_replace_effects(SvgNode *tree, const SvgDocument *document, MienBox frame, SvgLosses *losses,
                    GError **error)
{
  g_autoptr(SvgNode) root = tree;
  g_autoptr(SvgNode) passes = svg_group_new(NULL);
  g_autoptr(GHashTable) filtered =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_queue_free);
  Replacer replacer = {
    .tracer = { svg_path_bounds(mien_path_view(tree->path)),
                { PIXEL_BUDGET, MIEN_MAX_SHAPE_SEGMENTS / 3.0 } },
    .document = document,
    .losses = losses,
    .filtered = filtered,
  };

  for (int pass = 0; pass < document->filter_passes; pass++) {
    SvgNode *drawn = svg_record(document, pass, frame, SVG_FILTER_SCALE, error);

    if (!drawn)
      return NULL;
    svg_group_add(passes, drawn);
  }
  collect_filtered(filtered, passes);
  replace_in(&replacer, root, root, NULL);
  if (!has_budget(&replacer))
    svg_losses_add(losses, SVG_LOSS_DETAIL, NULL);
  return g_steal_pointer(&root);
}
