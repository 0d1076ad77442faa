#include "raster/mesh-sink.h"

#include "raster/mesh-stack.h"

/* A small picture is supersampled, up to this side. Otherwise the clear margins of meshes are
 * thinner than a pixel, so edges alias, and small mipmaps bleed between the parts of an atlas. */
#define SAMPLED_SIDE 320
#define MOST_SAMPLES 4
#define FARTHEST_PIXEL (1 << 20)

static MienMeshStack *
stack_of_this_thread(void)
{
  static GPrivate key = G_PRIVATE_INIT((GDestroyNotify)mien_mesh_stack_free);
  MienMeshStack *stack = g_private_get(&key);

  if (!stack) {
    stack = mien_mesh_stack_new();
    g_private_set(&key, stack);
  }
  return stack;
}

static MienExtent
to_pixels(double from, double to, double scale)
{
  return (MienExtent){ (int)lround(fmin(from * scale, FARTHEST_PIXEL)),
                       (int)lround(fmin(to * scale, FARTHEST_PIXEL)) };
}

MienMeshView
mien_mesh_view(const MienMeshes *meshes, double scale_x, double scale_y)
{
  MienBox clip = meshes->clip;
  MienMeshView view = {
    .frame = meshes->frame,
    .to_pixels = mien_matrix_scale(*meshes->matrix, scale_x, scale_y, (MienPoint){ 0, 0 }),
    .clip = { to_pixels(clip.left, clip.right, scale_x),
              to_pixels(clip.top, clip.bottom, scale_y) },
    .samples = MOST_SAMPLES,
  };
  int side = MAX(mien_extent_length(view.clip.columns), mien_extent_length(view.clip.rows));

  while (view.samples > 1 && side * view.samples > SAMPLED_SIDE)
    view.samples /= 2;
  return view;
}

static MienArea
to_samples(MienArea area, int samples)
{
  return (MienArea){ { area.columns.first * samples, area.columns.end * samples },
                     { area.rows.first * samples, area.rows.end * samples } };
}

static MienExtent
from_samples(MienExtent extent, int samples)
{
  return (MienExtent){ extent.first / samples, (extent.end + samples - 1) / samples };
}

/* Leaves the mean of each square of samples at the start of the first row, and zeroes the rest. */
static void
average(guint32 *words, gssize stride, int count, int samples)
{
  guint32 weight = (guint32)(256 / (samples * samples));
  guint32 *square = words;

  for (int i = 0; i < count; i++, square += samples) {
    guint32 even = 0;
    guint32 odd = 0;

    for (guint32 *row = square; row < square + samples * stride; row += stride) {
      for (int x = 0; x < samples; x++) {
        even += row[x] & 0x00ff00ff;
        odd += row[x] >> 8 & 0x00ff00ff;
        row[x] = 0;
      }
    }
    words[i] = ((even * weight + 0x00800080) >> 8 & 0x00ff00ff) |
               ((odd * weight + 0x00800080) & 0xff00ff00);
  }
}

/* Where finished strips go. */
typedef struct {
  MienPixels pixels;
  int left, top;
  guint32 opacity;
  const MienSpanKernels *kernels;
} Target;

static MienArea
compose_strip(MienStrip strip, int samples, const Target *target)
{
  if (mien_area_is_empty(strip.drawn))
    return strip.drawn;

  MienArea area = { from_samples(strip.drawn.columns, samples),
                    from_samples(strip.drawn.rows, samples) };
  int count = mien_extent_length(area.columns);

  for (int y = area.rows.first; y < area.rows.end; y++) {
    guint32 *words =
        strip.words + (strip.origin + (y * strip.stride + area.columns.first) * samples);
    guint32 *row = target->pixels.words + (gsize)(y - target->top) * target->pixels.stride;

    if (samples > 1)
      average(words, strip.stride, count, samples);
    /* Additive blending on clear pixels gives color with no alpha, which GTK and PNG would lose. */
    if (strip.glows)
      target->kernels->brush->raise_alpha(words, count);
    target->kernels->compose(row + (area.columns.first - target->left), words, count,
                             target->opacity);
  }
  return area;
}

MienArea
mien_mesh_sink_draw(const MienMeshView *view, double opacity, MienPixels target, int left, int top,
                    const MienSpanKernels *kernels)
{
  const Target sink = { target, left, top, (guint32)(opacity * 255 + 0.5), kernels };
  MienArea area = mien_area_intersect(
      view->clip, (MienArea){ { left, left + target.width }, { top, top + target.height } });
  MienArea drawn = MIEN_AREA_EMPTY;
  int samples = view->samples;

  if (mien_area_is_empty(area))
    return drawn;

  MienMeshStack *stack = stack_of_this_thread();
  MienMatrix matrix = mien_matrix_scale(view->to_pixels, samples, samples, (MienPoint){ 0, 0 });

  mien_mesh_stack_place(stack, view->frame, &matrix);

  int strip_rows = MAX(
      mien_mesh_stack_count_rows(stack, mien_extent_length(area.columns) * samples) / samples, 1);
  for (int y = area.rows.first; y < area.rows.end; y += strip_rows) {
    MienArea strip = { area.columns, { y, MIN(y + strip_rows, area.rows.end) } };

    mien_area_add(&drawn, compose_strip(mien_mesh_stack_draw(stack, to_samples(strip, samples),
                                                             kernels->brush),
                                        samples, &sink));
  }
  return drawn;
}

MienPixels
mien_mesh_sink_render(const MienMeshView *view, MienArea area)
{
  int width = mien_extent_length(area.columns);
  int height = mien_extent_length(area.rows);
  MienPixels pixels = { g_try_malloc0_n((gsize)height, (gsize)width * sizeof(guint32)), width,
                        height, (gsize)width };

  if (pixels.words)
    mien_mesh_sink_draw(view, 1, pixels, area.columns.first, area.rows.first,
                        mien_span_fastest_kernels());
  return pixels;
}
