/* Each layer starts from the block of pixels that is most wrong. Its color is the one that helps a
 * region most, and its region is where that color helps; a few rounds of both settle it. */
#include "svg/touch-up.h"

#include <string.h>

#define MOST_LAYERS 32
#define MOST_MISSES 6
#define ROUNDS 3
#define BLOCK 4
#define ALPHA_STEPS 64
/* A layer must do as much good as to put 100 pixels of the canvas right by this in each channel. */
#define LEAST_GAIN (100 * 3 * (6 / 255.0) * (6 / 255.0))
/* Or this share of all that was wrong at first. A long outline must do more, or sharp edges would
 * gather slivers. */
#define LEAST_SHARE 0.001
#define GAIN_PER_SEGMENT 5e-4
/* Less is only rounding. */
#define LEAST_BLOCK_ERROR ((3 / 255.0F) * (3 / 255.0F))
/* Of the best gain in a pixel. It keeps a layer off what it barely helps. */
#define EDGE_GAIN 0.03
#define TOLERANCE 0.3

typedef struct {
  const SvgPatch *patch;
  const guint32 *pixels, *target;
  const guint8 *counts; /* whether each pixel does */
  float *gain;          /* of each pixel, or whether it is in the region */
  gboolean is_clipped;
  double error, least_gain;
} Fitter;

/* Premultiplied. */
typedef struct {
  float channels[SVG_CHANNELS];
} Layer;

static float
measure_pixel(guint32 a, guint32 b)
{
  float sum = 0;

  for (int c = 0; a != b && c < SVG_CHANNELS; c++) {
    float difference = svg_channel(a, c) - svg_channel(b, c);

    sum += difference * difference;
  }
  return sum;
}

double
svg_measure_error(const SvgPatch *patch, cairo_t *picture, cairo_t *target)
{
  const guint32 *a = svg_patch_pixels(picture);
  const guint32 *b = svg_patch_pixels(target);
  double sum = 0;

  for (int i = 0; i < svg_patch_area(patch); i++)
    sum += measure_pixel(a[i], b[i]);
  return sum;
}

/* One that is wrong all over comes before one that an edge crosses. */
static float
measure_block(const Fitter *self, const guint8 *is_tried, int corner)
{
  float least = HUGE_VALF;
  float sum = 0;

  for (int i = 0; i < BLOCK * BLOCK; i++) {
    int at = corner + i / BLOCK * self->patch->width + i % BLOCK;
    float error =
        self->counts[at] && !is_tried[at] ? measure_pixel(self->pixels[at], self->target[at]) : 0;

    least = MIN(least, error);
    sum += error;
  }
  return least + sum / (8 * BLOCK * BLOCK);
}

/* Makes the region the worst block that has not been tried. Fails if none is wrong. */
static gboolean
choose_block(const Fitter *self, guint8 *is_tried)
{
  int width = self->patch->width;
  int area = svg_patch_area(self->patch);
  float most = LEAST_BLOCK_ERROR;
  int worst = 0;

  for (int y = 0; y + BLOCK <= self->patch->height; y += BLOCK) {
    for (int corner = y * width; corner + BLOCK <= (y + 1) * width; corner += BLOCK) {
      float error = measure_block(self, is_tried, corner);

      if (error > most) {
        most = error;
        worst = corner;
      }
    }
  }
  for (int i = 0; i < area; i++)
    self->gain[i] = 0;
  for (int i = 0; i < BLOCK * BLOCK; i++) {
    int at = worst + i / BLOCK * width + i % BLOCK;

    self->gain[at] = is_tried[at] ? 0.0F : 1.0F;
    is_tried[at] = TRUE;
  }
  return most > LEAST_BLOCK_ERROR;
}

/* By least squares. A layer S of alpha A adds S − A·v to a pixel v, which lacks r. */
static Layer
fit_color(const Fitter *self)
{
  double r[SVG_CHANNELS] = { 0 };
  double v[SVG_CHANNELS] = { 0 };
  double rv = 0;
  double vv = 0;
  double count = 0;

  for (int i = 0; i < svg_patch_area(self->patch); i++) {
    if (self->gain[i] <= 0 || !self->counts[i])
      continue;
    count++;
    for (int c = 0; c < SVG_CHANNELS; c++) {
      float value = svg_channel(self->pixels[i], c);
      float lack = svg_channel(self->target[i], c) - value;

      r[c] += lack;
      v[c] += value;
      rv += lack * value;
      vv += value * value;
    }
  }

  Layer best = { 0 };
  double least = 0;
  for (int step = 1; count > 0 && step <= ALPHA_STEPS; step++) {
    double alpha = (double)step / ALPHA_STEPS;
    /* Of two that do as well, the fainter hides less of what is there. */
    double error = alpha * (alpha * vv + 2 * rv + 1e-5 * count);
    Layer layer;

    for (int c = 0; c < SVG_CHANNELS; c++) {
      double wanted = r[c] + alpha * v[c];
      double s = c == SVG_ALPHA ? alpha : CLAMP(wanted / count, 0, alpha);

      layer.channels[c] = (float)s;
      error += s * (count * s - 2 * wanted);
    }
    if (error < least) {
      least = error;
      best = layer;
    }
  }
  return best;
}

static void
fit_region(const Fitter *self, const Layer *layer)
{
  float best = 0;

  for (int i = 0; i < svg_patch_area(self->patch); i++) {
    float gain = 0;

    for (int c = 0; self->counts[i] && c < SVG_CHANNELS; c++) {
      float value = svg_channel(self->pixels[i], c);
      float change = layer->channels[c] - layer->channels[SVG_ALPHA] * value;

      gain += change * (2 * (svg_channel(self->target[i], c) - value) - change);
    }
    self->gain[i] = gain;
    best = MAX(best, gain);
  }
  /* Great harm beside a little good would push the smoothed outline off a sharp edge. */
  for (int i = 0; i < svg_patch_area(self->patch); i++)
    self->gain[i] = MAX(self->gain[i], -best);
  svg_field_blur(self->patch, self->gain);
}

/* Carries the region on through the pixels that do not count, so that its clip gives it its edge.
 */
static void
reach_past_edges(const Fitter *self)
{
  int area = svg_patch_area(self->patch);
  g_autofree float *wider = g_memdup2(self->gain, (gsize)area * sizeof *self->gain);

  if (!self->is_clipped)
    return;
  svg_field_blur(self->patch, wider);
  for (int i = 0; i < area; i++) {
    if (!self->counts[i])
      self->gain[i] = 4 * wider[i];
  }
}

/* NULL if no color helps. */
static SvgNode *
fit_layer(const Fitter *self)
{
  Layer layer;
  float best = 0;

  for (int round = 0; round < ROUNDS; round++) {
    layer = fit_color(self);
    fit_region(self, &layer);
  }
  reach_past_edges(self);
  for (int i = 0; i < svg_patch_area(self->patch); i++)
    best = MAX(best, self->gain[i]);
  if (best <= 0)
    return NULL;

  const float *s = layer.channels;
  double alpha = s[SVG_ALPHA];
  SvgNode *part = svg_part_new(
      mien_path_new(), cairo_pattern_create_rgba(s[2] / alpha, s[1] / alpha, s[0] / alpha, alpha));
  svg_field_trace(self->patch, self->gain, EDGE_GAIN * best, best, TOLERANCE, part->path);
  return part;
}

static double
measure_counted(const Fitter *self)
{
  double sum = 0;

  for (int i = 0; i < svg_patch_area(self->patch); i++)
    sum += self->counts[i] ? measure_pixel(self->pixels[i], self->target[i]) : 0;
  return sum;
}

/* Draws a layer if that does enough good. It may not, since its outline and the pixels round off.
 */
static gboolean
try_layer(Fitter *self, const SvgNode *layer, cairo_t *picture)
{
  gsize size = (gsize)svg_patch_area(self->patch) * sizeof *self->pixels;
  g_autofree guint32 *before = g_memdup2(self->pixels, size);
  double price = GAIN_PER_SEGMENT * mien_path_view(layer->path).length;

  svg_node_draw(layer, NULL, picture);
  self->pixels = svg_patch_pixels(picture);

  double error = measure_counted(self);
  if (self->error - error >= self->least_gain + price) {
    self->error = error;
    return TRUE;
  }
  memcpy(cairo_image_surface_get_data(cairo_get_target(picture)), before, size);
  cairo_surface_mark_dirty(cairo_get_target(picture));
  return FALSE;
}

/* `clip` is a group, which need not have one. */
static guint8 *
find_counted(const SvgPatch *patch, const guint32 *base, const SvgNode *clip)
{
  g_autoptr(cairo_t) stencil = svg_patch_begin(patch);
  guint8 *counts = g_malloc0((gsize)svg_patch_area(patch));

  if (clip->path)
    svg_node_clip(clip, stencil);
  cairo_paint(stencil);

  const guint32 *inside = svg_patch_pixels(stencil);
  for (int i = 0; i < svg_patch_area(patch); i++)
    counts[i] = inside[i] >> 24 == 0xff && !svg_patch_is_edge(patch, base, i);
  return counts;
}

SvgNode *
svg_touch_up(const SvgPatch *patch, cairo_t *picture, cairo_t *target, cairo_t *base,
             const SvgNode *clip, SvgBudget *budget)
{
  SvgNode *layers = svg_group_new(clip ? mien_path_new() : NULL);

  if (clip) {
    layers->is_even_odd = clip->is_even_odd;
    mien_path_add(layers->path, mien_path_view(clip->path), &MIEN_IDENTITY);
    svg_node_clip(layers, picture);
  }

  g_autofree guint8 *is_tried = g_malloc0((gsize)svg_patch_area(patch));
  g_autofree guint8 *counts = find_counted(patch, svg_patch_pixels(base), layers);
  g_autofree float *gain = svg_field_new(patch);
  Fitter fitter = { .patch = patch,
                    .pixels = svg_patch_pixels(picture),
                    .target = svg_patch_pixels(target),
                    .counts = counts,
                    .gain = gain,
                    .is_clipped = clip != NULL };
  int misses = 0;

  fitter.error = measure_counted(&fitter);
  fitter.least_gain = fmax(LEAST_SHARE * fitter.error, LEAST_GAIN * patch->scale * patch->scale);
  while (misses < MOST_MISSES && layers->children->len < MOST_LAYERS && budget->pixels > 0 &&
         budget->segments > 0 && choose_block(&fitter, is_tried)) {
    g_autoptr(SvgNode) layer = fit_layer(&fitter);

    budget->pixels -= svg_patch_area(patch);
    if (layer && try_layer(&fitter, layer, picture)) {
      budget->segments -= mien_path_view(layer->path).length;
      svg_group_add(layers, g_steal_pointer(&layer));
    } else {
      misses++;
      for (int i = 0; i < svg_patch_area(patch); i++)
        is_tried[i] |= gain[i] > 0;
    }
  }
  return layers;
}
