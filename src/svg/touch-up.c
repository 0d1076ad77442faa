/* Each layer starts from the block of pixels that is most wrong. Its color is the one that helps a
 * region most, and its region is where that color helps; a few rounds of both settle it. */
#include "svg/touch-up.h"

#define MOST_LAYERS 32
#define MOST_MISSES 3
#define ROUNDS 3
#define BLOCK 4
#define ALPHA_STEPS 64
/* A layer must do as much good as to put 100 pixels of the canvas right by this in each channel. */
#define LEAST_GAIN (100 * 3 * (8 / 255.0) * (8 / 255.0))
/* Of the best gain in a pixel. It keeps a layer off what it barely helps. */
#define EDGE_GAIN 0.03
#define TOLERANCE 0.3

typedef struct {
  const SvgPatch *patch;
  const guint32 *pixels, *target;
  const guint32 *coverage; /* of the clip, or NULL */
  float *gain;             /* of each pixel, or whether it is in the region */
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

static float
coverage_at(const Fitter *self, int index)
{
  return self->coverage ? svg_channel(self->coverage[index], SVG_ALPHA) : 1;
}

/* Makes the region the worst block that has not been tried. Fails if none is wrong. */
static gboolean
choose_block(const Fitter *self, guint8 *is_tried)
{
  int width = self->patch->width;
  int area = svg_patch_area(self->patch);
  float most = 0;
  int worst = 0;

  for (int y = 0; y + BLOCK <= self->patch->height; y += BLOCK) {
    for (int corner = y * width; corner + BLOCK <= (y + 1) * width; corner += BLOCK) {
      float sum = 0;

      for (int i = 0; !is_tried[corner] && i < BLOCK * BLOCK; i++) {
        int at = corner + i / BLOCK * width + i % BLOCK;

        if (coverage_at(self, at) > 0.99F)
          sum += measure_pixel(self->pixels[at], self->target[at]);
      }
      if (sum > most) {
        most = sum;
        worst = corner;
      }
    }
  }
  is_tried[worst] = TRUE;
  for (int i = 0; i < area; i++)
    self->gain[i] = 0;
  for (int i = 0; i < BLOCK * BLOCK; i++)
    self->gain[worst + i / BLOCK * width + i % BLOCK] = 1;
  return most > 0;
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
    if (self->gain[i] <= 0 || coverage_at(self, i) < 0.99F)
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

/* Returns the gain of the whole region, and gives that of its best pixel. */
static double
fit_region(const Fitter *self, const Layer *layer, float *best)
{
  double total = 0;

  for (int i = 0; i < svg_patch_area(self->patch); i++) {
    float coverage = coverage_at(self, i);
    float gain = 0;

    for (int c = 0; coverage > 0 && c < SVG_CHANNELS; c++) {
      float value = svg_channel(self->pixels[i], c);
      float change = coverage * (layer->channels[c] - layer->channels[SVG_ALPHA] * value);

      gain += change * (2 * (svg_channel(self->target[i], c) - value) - change);
    }
    self->gain[i] = gain;
  }
  /* This smooths the outline, and carries it past the edge of the clip. */
  svg_field_blur(self->patch, self->gain);
  *best = 0;
  for (int i = 0; i < svg_patch_area(self->patch); i++) {
    total += MAX(self->gain[i], 0);
    *best = MAX(*best, self->gain[i]);
  }
  return total;
}

/* NULL if it would do too little good. */
static SvgNode *
fit_layer(const Fitter *self)
{
  Layer layer;
  double gain = 0;
  float best = 0;

  for (int round = 0; round < ROUNDS; round++) {
    layer = fit_color(self);
    gain = fit_region(self, &layer, &best);
  }
  if (gain < LEAST_GAIN * self->patch->scale * self->patch->scale)
    return NULL;

  const float *s = layer.channels;
  double alpha = s[SVG_ALPHA];
  SvgNode *part = svg_part_new(
      mien_path_new(), cairo_pattern_create_rgba(s[2] / alpha, s[1] / alpha, s[0] / alpha, alpha));
  svg_field_trace(self->patch, self->gain, EDGE_GAIN * best, best, TOLERANCE, part->path);
  return part;
}

SvgNode *
svg_touch_up(const SvgPatch *patch, cairo_t *picture, cairo_t *target, const SvgNode *clip,
             SvgBudget *budget)
{
  SvgNode *layers = svg_group_new(NULL);
  g_autofree guint8 *is_tried = g_malloc0((gsize)svg_patch_area(patch));
  g_autofree float *gain = svg_field_new(patch);
  g_autoptr(cairo_t) stencil = svg_patch_begin(patch);
  Fitter fitter = { .patch = patch, .target = svg_patch_pixels(target), .gain = gain };

  if (clip) {
    layers->path = mien_path_new();
    layers->is_even_odd = clip->is_even_odd;
    mien_path_add(layers->path, mien_path_view(clip->path), &MIEN_IDENTITY);
    svg_node_clip(layers, stencil);
    cairo_paint(stencil);
    fitter.coverage = svg_patch_pixels(stencil);
    svg_node_clip(layers, picture);
  }
  for (int misses = 0; misses < MOST_MISSES && layers->children->len < MOST_LAYERS &&
                       budget->pixels > 0 && budget->segments > 0;) {
    fitter.pixels = svg_patch_pixels(picture);
    if (!choose_block(&fitter, is_tried))
      break;

    SvgNode *layer = fit_layer(&fitter);
    budget->pixels -= svg_patch_area(patch);
    misses += !layer;
    if (layer) {
      budget->segments -= mien_path_view(layer->path).length;
      svg_node_draw(layer, NULL, picture);
      svg_group_add(layers, layer);
    }
  }
  return layers;
}
