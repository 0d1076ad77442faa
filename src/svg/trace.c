#include "svg/trace.h"

#include "svg/gradient.h"

#define LONGEST_SIDE 256
/* In pixels of a patch. */
#define SHARP_TOLERANCE 0.1
#define SOFT_TOLERANCE 0.25
#define STEPS_PER_ALPHA 40
#define LEAST_STEPS 4
#define MOST_STEPS 16
#define MOST_ROUGHNESS 12000
#define MOST_BLURS 8
#define MOST_MASKED_COPIES 512 /* of parts */
/* The share of a base that may be missing from its target. One part traces well, and many do not.
 */
#define MOST_LOST_OF_PART 0.01
#define MOST_LOST_OF_GROUP 0.12

/* A field of alphas, as nested outlines that each add an equal step. */
typedef struct {
  const SvgPatch *patch;
  const float *alphas;
  double top;
  int count;
} Steps;

static float
alpha_of(guint32 pixel)
{
  return svg_channel(pixel, SVG_ALPHA);
}

/* The outline of a level is as long as this, on average. */
static double
measure_roughness(const SvgPatch *patch, const float *alphas)
{
  double sum = 0;

  for (int i = patch->width; i < svg_patch_area(patch); i++)
    sum += fabsf(alphas[i] - alphas[i - 1]) + fabsf(alphas[i] - alphas[i - patch->width]);
  return sum;
}

/* One step is enough if all that lies between clear and the top is on an edge. Noise is smoothed
 * first, since its outlines would be too long for a shape. */
static Steps
find_steps(const SvgPatch *patch, float *alphas, int most)
{
  int width = patch->width;
  float top = 0;
  double covered = 0;
  double soft = 0;

  for (int i = 0; i < MOST_BLURS && measure_roughness(patch, alphas) > MOST_ROUGHNESS; i++)
    svg_field_blur(patch, alphas);
  for (int i = 0; i < svg_patch_area(patch); i++)
    top = MAX(top, alphas[i]);
  for (int i = width; i < svg_patch_area(patch) - width; i++) {
    float slope =
        fabsf(alphas[i + 1] - alphas[i - 1]) + fabsf(alphas[i + width] - alphas[i - width]);

    covered += alphas[i] > 0;
    soft += alphas[i] > 0.03F * top && alphas[i] < 0.97F * top && slope < 0.3F * top;
  }

  int count = soft > 0.03 * covered ? MAX((int)(top * STEPS_PER_ALPHA), LEAST_STEPS) : 1;
  return (Steps){ patch, alphas, top, top > 2 / 255.0 ? MIN(count, most) : 0 };
}

/* Gives a node the outline of a step, and the opacity that adds it to those before. */
static SvgNode *
take_step(const Steps *steps, int index, SvgNode *node, SvgBudget *budget)
{
  double height = steps->top / steps->count;

  node->path = mien_path_new();
  node->opacity = MIN(height / (1 - index * height), 1);
  svg_field_trace(steps->patch, steps->alphas, (index + 0.5) * height, steps->top / 2,
                  steps->count == 1 ? SHARP_TOLERANCE : SOFT_TOLERANCE, node->path);
  budget->segments -= mien_path_view(node->path).length;
  return node;
}

static cairo_pattern_t *
find_mean_color(const SvgPatch *patch, const guint32 *target, const guint32 *base)
{
  double sums[SVG_CHANNELS] = { 0 };

  for (int i = 0; i < svg_patch_area(patch); i++) {
    for (int c = 0; c < SVG_CHANNELS; c++) {
      if (alpha_of(target[i]) > alpha_of(base[i]) && !svg_patch_is_edge(patch, base, i))
        sums[c] += svg_channel(target[i], c) - svg_channel(base[i], c);
    }
  }

  double alpha = fmax(sums[SVG_ALPHA], 1e-6);
  return cairo_pattern_create_rgb(sums[2] / alpha, sums[1] / alpha, sums[0] / alpha);
}

static double
measure_paint(const SvgPatch *patch, cairo_pattern_t *paint, cairo_t *target)
{
  g_autoptr(cairo_t) picture = svg_patch_begin(patch);

  cairo_set_source(picture, paint);
  cairo_identity_matrix(picture);
  cairo_mask_surface(picture, cairo_get_target(target), 0, 0);
  return svg_measure_error(patch, picture, target);
}

/* What must lie under a base for the two to be as opaque as the target. */
static float *
find_missing_alpha(const SvgPatch *patch, const guint32 *target, const guint32 *base)
{
  g_autofree float *open = svg_field_new(patch);
  float *alphas = svg_field_new(patch);
  int width = patch->width;

  for (int i = 0; i < svg_patch_area(patch); i++) {
    float below = alpha_of(base[i]);

    if (below < 0.9F && !svg_patch_is_edge(patch, base, i))
      open[i] = MAX(alpha_of(target[i]) - below, 0) / (1 - below);
    else
      open[i] = -1;
  }
  /* It reaches a little way under the base, so that no seam shows. */
  for (int i = 0; i < svg_patch_area(patch); i++) {
    alphas[i] = MAX(open[i], 0);
    for (int near = 0; open[i] < 0 && near < 25; near++)
      alphas[i] = MAX(alphas[i], open[i + (near / 5 - 2) * width + near % 5 - 2]);
  }
  return alphas;
}

/* Steps of one paint, which is the target's mean color unless `former` has a better gradient. */
static SvgNode *
trace_alpha(SvgTracer *self, const SvgPatch *patch, cairo_t *target, cairo_t *base,
            const SvgNode *former)
{
  const guint32 *wanted = svg_patch_pixels(target);
  g_autofree float *alphas = find_missing_alpha(patch, wanted, svg_patch_pixels(base));
  g_autoptr(cairo_pattern_t) mean = find_mean_color(patch, wanted, svg_patch_pixels(base));
  g_autoptr(cairo_pattern_t) gradient = former && svg_paint_is_gradient(former->paint)
                                            ? svg_gradient_make_opaque(former->paint)
                                            : NULL;
  cairo_pattern_t *paint =
      gradient && measure_paint(patch, gradient, target) < measure_paint(patch, mean, target)
          ? gradient
          : mean;
  Steps steps = find_steps(patch, alphas, self->budget.segments > 0 ? MOST_STEPS : 1);
  SvgNode *group = svg_group_new(NULL);

  for (int i = 0; i < steps.count; i++)
    svg_group_add(group, take_step(&steps, i, svg_part_new(NULL, cairo_pattern_reference(paint)),
                                   &self->budget));
  return group;
}

/* Layers can only add, so a base must not cover what its target leaves clear. */
static gboolean
can_keep(const SvgPatch *patch, const SvgNode *base, cairo_t *picture, cairo_t *target)
{
  const guint32 *have = svg_patch_pixels(picture);
  const guint32 *wanted = svg_patch_pixels(target);
  double covered = 0;
  double lost = 0;

  for (int i = 0; i < svg_patch_area(patch); i++) {
    covered += alpha_of(have[i]);
    lost += MAX(alpha_of(have[i]) - alpha_of(wanted[i]) - 0.02F, 0);
  }
  return lost <= covered * (svg_node_sole_part(base) ? MOST_LOST_OF_PART : MOST_LOST_OF_GROUP);
}

/* The first part of a node, if its fill holds all the rest. `picture` is of the node. */
static const SvgNode *
find_clip(const SvgPatch *patch, const SvgNode *node, cairo_t *picture)
{
  while (node->children && node->children->len > 0)
    node = SVG_CHILD(node, 0);
  if (node->children || node->pen > 0)
    return NULL;

  g_autoptr(cairo_t) fill = svg_patch_begin(patch);
  svg_node_clip(node, fill);
  cairo_paint(fill);

  const guint32 *inside = svg_patch_pixels(fill);
  const guint32 *drawn = svg_patch_pixels(picture);
  for (int i = 0; i < svg_patch_area(patch); i++) {
    if (inside[i] == 0 && alpha_of(drawn[i]) > 0.5F)
      return NULL;
  }
  return node;
}

static SvgNode *
trace(SvgTracer *self, const SvgPatch *patch, const SvgNode *goal, SvgNode *given)
{
  g_autoptr(SvgNode) base = given;
  g_autoptr(cairo_t) target = svg_patch_draw(patch, goal);
  g_autoptr(cairo_t) plain = svg_patch_draw(patch, base);
  g_autoptr(cairo_t) clear = svg_patch_begin(patch);
  gboolean keeps = base && can_keep(patch, base, plain, target);
  const SvgNode *clip = keeps ? find_clip(patch, base, plain) : NULL;
  SvgNode *group = svg_group_new(NULL);

  svg_group_add(group, trace_alpha(self, patch, target, keeps ? plain : clear,
                                   base && !keeps ? svg_node_sole_part(base) : NULL));
  svg_group_add(group, keeps ? g_steal_pointer(&base) : NULL);

  g_autoptr(cairo_t) picture = svg_patch_draw(patch, group);
  svg_group_add(group,
                svg_touch_up(patch, picture, target, keeps ? plain : clear, clip, &self->budget));
  self->budget.pixels -= svg_patch_area(patch);
  return group;
}

static SvgPatch
patch_around(const SvgTracer *self, const SvgNode *node)
{
  MienBox box = mien_box_intersection(svg_node_bounds(node), self->canvas);

  return svg_patch_around(box, self->canvas,
                          mien_box_is_empty(box) ? 1 : MIN(LONGEST_SIDE / mien_box_side(box), 1));
}

SvgNode *
svg_trace(SvgTracer *self, const SvgNode *target, SvgNode *base)
{
  SvgPatch patch = patch_around(self, target);

  return trace(self, &patch, target, base);
}

SvgNode *
svg_trace_filter(SvgTracer *self, const SvgNode *target, SvgNode *group)
{
  SvgPatch whole = svg_patch_around(self->canvas, self->canvas, SVG_FILTER_SCALE);
  g_autoptr(cairo_t) picture = svg_patch_draw(&whole, target);
  MienBox ink = svg_patch_find_ink(&whole, picture);

  if (mien_box_is_empty(ink))
    return NULL;

  SvgNode *base = svg_group_take_content(group);
  SvgPatch patch =
      svg_patch_around(mien_box_union(ink, svg_node_bounds(base)), self->canvas, SVG_FILTER_SCALE);
  return trace(self, &patch, target, base);
}

static cairo_t *
draw_blended(const SvgPatch *patch, cairo_t *backdrop, cairo_operator_t blend, const SvgNode *node)
{
  cairo_t *cr = svg_patch_begin(patch);

  cairo_save(cr);
  cairo_identity_matrix(cr);
  cairo_set_source_surface(cr, cairo_get_target(backdrop), 0, 0);
  cairo_paint(cr);
  cairo_restore(cr);
  cairo_push_group(cr);
  svg_node_draw(node, NULL, cr);
  cairo_pop_group_to_source(cr);
  cairo_set_operator(cr, blend);
  cairo_paint(cr);
  cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
  return cr;
}

SvgNode *
svg_trace_blend(SvgTracer *self, const SvgNode *stage, const SvgNode *end, cairo_operator_t blend,
                SvgNode *node)
{
  SvgPatch patch = patch_around(self, node);
  g_autoptr(cairo_t) backdrop = svg_patch_begin(&patch);

  for (guint i = 0; i < stage->children->len; i++) {
    if (svg_node_draw(SVG_CHILD(stage, i), end, backdrop))
      break;
  }
  /* Each part costs about as much to draw as this many pixels do to touch up. */
  self->budget.pixels -= 200.0 * svg_node_count(stage);

  g_autoptr(cairo_t) target = draw_blended(&patch, backdrop, blend, node);
  g_autoptr(cairo_t) normal = draw_blended(&patch, backdrop, CAIRO_OPERATOR_OVER, node);
  gboolean keeps =
      svg_measure_error(&patch, normal, target) <= svg_measure_error(&patch, backdrop, target);
  g_autoptr(cairo_t) alone = svg_patch_draw(&patch, node);
  SvgNode *layers = svg_touch_up(&patch, keeps ? normal : backdrop, target, alone,
                                 find_clip(&patch, node, alone), &self->budget);
  SvgNode *group = svg_group_new(NULL);

  if (keeps)
    svg_group_add(group, node);
  else
    svg_node_free(node);
  svg_group_add(group, layers);
  return group;
}

static gboolean
is_mostly_opaque(const SvgPatch *patch, const SvgNode *node)
{
  g_autoptr(cairo_t) picture = svg_patch_draw(patch, node);
  const guint32 *pixels = svg_patch_pixels(picture);
  double covered = 0;
  double sum = 0;

  for (int i = 0; i < svg_patch_area(patch); i++) {
    covered += pixels[i] != 0;
    sum += alpha_of(pixels[i]);
  }
  return sum >= 0.8 * covered;
}

SvgNode *
svg_trace_mask(SvgTracer *self, const SvgNode *mask, gboolean *is_soft, SvgNode *node)
{
  g_autoptr(SvgNode) content = node;
  SvgPatch patch = svg_patch_around(mien_box_grow(svg_node_bounds(node), 2), self->canvas, 1);
  g_autoptr(cairo_t) picture = svg_patch_draw(&patch, mask);
  const guint32 *pixels = svg_patch_pixels(picture);
  g_autofree float *alphas = svg_field_new(&patch);
  guint copies = self->budget.segments > 0 ? MOST_MASKED_COPIES / (svg_node_count(node) + 1) : 0;

  for (int i = 0; i < svg_patch_area(&patch); i++)
    alphas[i] = alpha_of(pixels[i]);

  Steps steps = find_steps(&patch, alphas, MOST_STEPS);
  SvgNode *group = svg_group_new(NULL);
  *is_soft = steps.count > 1;
  /* Copies of what is translucent would add up to more than one. */
  if (*is_soft && !is_mostly_opaque(&patch, node)) {
    g_autoptr(SvgNode) target = group;

    target->mask = svg_node_copy(mask);
    svg_group_add(target, svg_node_copy(node));
    return svg_trace(self, target, g_steal_pointer(&content));
  }

  steps.count = MIN(steps.count, MAX((int)copies, 1));
  for (int i = 0; i < steps.count; i++) {
    SvgNode *step = take_step(&steps, i, svg_group_new(NULL), &self->budget);

    svg_group_add(step, svg_node_copy(node));
    svg_group_add(group, step);
  }
  return group;
}
