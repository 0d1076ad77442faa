#include "raster/pixel-sink.h"

#include <string.h>

#include "raster/mesh-sink.h"
#include "raster/rasterizer.h"

/* A large image is drawn in bands of this many pixels, which bounds the working memory. */
#define BAND_PIXELS (512 * 512)
/* The kernels are fastest on runs of a multiple of this. */
#define RUN 4

#define SHADES 256
#define LAST_SHADE (SHADES - 1)
/* Shades to a pixel. A steeper gradient is as hard an edge, and its squares would overflow. */
#define STEEPEST 1e9

/* The premultiplied colors of a paint, pixel by pixel. */
typedef struct {
  guint32 shades[SHADES]; /* from start to end; only the first is set for a flat color */
  gboolean is_flat, is_radial;
  MienPoint origin;
  MienPoint across, down; /* a pixel's steps in the gradient's own space, in shades */
} Shader;

/* From 0xRRGGBBAA. */
static inline guint32
premultiply(guint32 color, float opacity)
{
  return mien_pixel_scale(0xff000000 | color >> 8,
                          (guint32)((float)(color & 0xff) * opacity + 0.5F));
}

/* Two channels at a time, each rounded. `share` is of 255. */
static inline guint32
mix(guint32 start, guint32 end, guint32 share)
{
  const guint32 mask = 0x00ff00ff;
  guint32 even = (start & mask) * (255 - share) + (end & mask) * share + 0x00800080;
  guint32 odd = (start >> 8 & mask) * (255 - share) + (end >> 8 & mask) * share + 0x00800080;

  return ((even + (even >> 8 & mask)) >> 8 & mask) | ((odd + (odd >> 8 & mask)) & ~mask);
}

static void
find_shades(Shader *shader, const MienGradient *gradient, float opacity)
{
  const MienStop *last = gradient->stops + gradient->stop_count - 1;
  const MienStop *next = gradient->stops;

  for (int i = 0; i < SHADES; i++) {
    float offset = (float)i / LAST_SHADE;

    /* Where two stops make an edge at an end, the outer one goes on past that end. */
    while (next < last && next->offset <= offset && i > 0)
      next++;

    guint32 color = next->color;
    if (next > gradient->stops && offset < next->offset)
      color = mix(
          next[-1].color, color,
          (guint32)(255 * (offset - next[-1].offset) / (next->offset - next[-1].offset) + 0.5F));
    shader->shades[i] = premultiply(color, opacity);
  }
}

static MienPoint
step_in_shades(double x, double y, double scale)
{
  return mien_point(mien_clamp(LAST_SHADE * x / scale, -STEEPEST, STEEPEST),
                    mien_clamp(LAST_SHADE * y / scale, -STEEPEST, STEEPEST));
}

static void
shader_init(Shader *shader, const MienPaint *paint, float opacity, MienViewport viewport)
{
  shader->is_flat = mien_paint_is_flat(paint);
  if (shader->is_flat) {
    shader->shades[0] = premultiply(paint->start_color, opacity);
    return;
  }

  MienGradient storage;
  const MienGradient *gradient = mien_paint_gradient(paint, &storage);
  MienPoint origin = mien_point(gradient->matrix.x0, gradient->matrix.y0);
  MienMatrix inverse;

  /* A scene holds no gradient that lacks an inverse. */
  mien_gradient_invert(gradient, &inverse);
  find_shades(shader, gradient, opacity);
  shader->is_radial = gradient->is_radial;
  shader->origin =
      mien_point(origin.x * viewport.scale_x, origin.y * viewport.scale_y - viewport.top);
  shader->across = step_in_shades(inverse.xx, inverse.yx, viewport.scale_x);
  shader->down = step_in_shades(inverse.xy, inverse.yy, viewport.scale_y);
}

/* For a gradient: the colors of some columns of a row, from `colors[0]` on. */
static void
shader_fill(const Shader *shader, int row, MienExtent columns, guint32 *colors)
{
  float down = (float)row + 0.5F - shader->origin.y;
  MienPoint start = { down * shader->down.x, down * shader->down.y };

  for (int column = columns.first; column < columns.end; column++) {
    float across = (float)column + 0.5F - shader->origin.x;
    float shade = across * shader->across.x + start.x;

    if (shader->is_radial) {
      float y = across * shader->across.y + start.y;

      shade = sqrtf(shade * shade + y * y);
    }
    *colors++ = shader->shades[shade > 0 ? (int)(MIN(shade, LAST_SHADE) + 0.5F) : 0];
  }
}

/* A band of pixels, which are all zero outside its extents. */
typedef struct {
  guint32 *words;
  gsize stride;
  MienExtent rows, columns;
  gboolean has_backdrop; /* which the extents leave out */
} Layer;

typedef struct {
  MienCoverage coverage;
  MienRasterizer rasterizer;
  GPtrArray *spare_layers; /* each of `layer_room` words, all zero */
  gsize layer_room;
  GArray *colors; /* a row of a gradient */
  MienViewport viewport;
  const MienSpanKernels *kernels;
  Layer layer; /* that is being drawn on */
} Sink;

static const MienDrawFuncs DRAW_FUNCS;

static void
sink_free(gpointer data)
{
  Sink *sink = data;

  mien_coverage_clear(&sink->coverage);
  mien_rasterizer_clear(&sink->rasterizer);
  g_ptr_array_unref(sink->spare_layers);
  g_array_unref(sink->colors);
  g_free(sink);
}

static Sink *
sink_of_this_thread(void)
{
  static GPrivate key = G_PRIVATE_INIT(sink_free);
  Sink *sink = g_private_get(&key);

  if (!sink) {
    sink = g_new0(Sink, 1);
    sink->spare_layers = g_ptr_array_new_with_free_func(g_free);
    sink->colors = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_private_set(&key, sink);
  }
  return sink;
}

static void
begin_band(Sink *sink, int width, int height)
{
  gsize words = (gsize)width * (gsize)height;

  mien_coverage_resize(&sink->coverage, width, height);
  g_array_set_size(sink->colors, (guint)width);
  if (words > sink->layer_room) {
    g_ptr_array_set_size(sink->spare_layers, 0);
    sink->layer_room = words;
  }
}

static guint32 *
row_of(const Layer *layer, int row)
{
  return layer->words + (gsize)row * layer->stride;
}

static Layer
take_layer(Sink *sink)
{
  GPtrArray *spares = sink->spare_layers;

  return (Layer){ spares->len > 0 ? g_ptr_array_steal_index(spares, spares->len - 1)
                                  : g_new0(guint32, sink->layer_room),
                  (gsize)sink->coverage.width, MIEN_EXTENT_EMPTY, MIEN_EXTENT_EMPTY, FALSE };
}

/* Blends a paint, or else a layer, through the sink's coverage, and leaves that empty. */
static void
sweep(Sink *sink, const Shader *shader, const Layer *source, gboolean erases)
{
  Layer *layer = &sink->layer;
  MienCoverage *coverage = &sink->coverage;
  guint32 *colors = source || shader->is_flat ? NULL : &g_array_index(sink->colors, guint32, 0);
  MienSpanInk ink = { colors, source ? 0 : shader->shades[0], erases };

  for (int row = coverage->rows.first; row < coverage->rows.end; row++) {
    gint32 *cells = coverage->cells + (gsize)row * (gsize)coverage->stride;
    MienExtent run = coverage->columns[row];

    if (run.end == 0)
      continue;
    for (int spare = coverage->width; spare < run.end; spare++)
      cells[spare] = 0;
    run.end = MIN(run.first + (run.end - run.first + RUN - 1) / RUN * RUN, coverage->width);
    if (colors)
      shader_fill(shader, row, run, colors);
    else if (source)
      ink.colors = row_of(source, row) + run.first;
    sink->kernels->sweep(row_of(layer, row) + run.first, cells + run.first, run.end - run.first,
                         &ink);
    mien_extent_add(&layer->columns, run.first, run.end);
    coverage->columns[row] = MIEN_EXTENT_EMPTY;
  }
  mien_extent_add(&layer->rows, coverage->rows.first, coverage->rows.end);
  coverage->rows = MIEN_EXTENT_EMPTY;
}

static void
cover_path(Sink *sink, MienPathView path, const MienStyle *style, gboolean erases)
{
  Shader shader;

  shader_init(&shader, &style->paint, style->opacity, sink->viewport);
  mien_rasterizer_cover(&sink->rasterizer, path, style, sink->viewport, &sink->coverage);
  sweep(sink, &shader, NULL, erases);
}

static void
draw_path(gpointer sink, MienPathView path, const MienStyle *style)
{
  cover_path(sink, path, style, FALSE);
}

static void
draw_eraser(gpointer sink, MienPathView path, const MienStyle *style)
{
  cover_path(sink, path, style, TRUE);
}

static void
draw_meshes(gpointer data, const MienMeshes *meshes)
{
  Sink *sink = data;
  Layer *layer = &sink->layer;
  MienMeshView view = mien_mesh_view(meshes, sink->viewport.scale_x, sink->viewport.scale_y);
  MienPixels band = { layer->words, sink->coverage.width, sink->coverage.height, layer->stride };
  int top = (int)sink->viewport.top;
  MienArea drawn = mien_mesh_sink_draw(&view, meshes->opacity, band, 0, top, sink->kernels);

  if (mien_area_is_empty(drawn))
    return;
  mien_extent_add(&layer->rows, drawn.rows.first - top, drawn.rows.end - top);
  mien_extent_add(&layer->columns, drawn.columns.first, drawn.columns.end);
}

/* These lay a group's layer on the sink's, and zero it. */

static void
compose(Sink *sink, const Layer *own, float opacity)
{
  Layer *below = &sink->layer;

  for (int row = own->rows.first; row < own->rows.end; row++)
    sink->kernels->compose(row_of(below, row) + own->columns.first,
                           row_of(own, row) + own->columns.first,
                           own->columns.end - own->columns.first, (guint32)(opacity * 255 + 0.5F));
  mien_extent_add(&below->rows, own->rows.first, own->rows.end);
  mien_extent_add(&below->columns, own->columns.first, own->columns.end);
}

static void
compose_clipped(Sink *sink, const Layer *own, const MienSceneGroup *group)
{
  const MienStyle fill = { .filled = TRUE, .is_even_odd = group->is_even_odd };

  if (own->rows.end == 0)
    return;
  mien_rasterizer_cover(&sink->rasterizer, group->clip, &fill, sink->viewport, &sink->coverage);
  sweep(sink, NULL, own, FALSE);
  for (int row = own->rows.first; row < own->rows.end && own->columns.end > 0; row++)
    memset(row_of(own, row) + own->columns.first, 0,
           (gsize)(own->columns.end - own->columns.first) * sizeof *own->words);
}

static void
draw_group(gpointer data, const MienSceneGroup *group)
{
  Sink *sink = data;
  Layer below = sink->layer;
  gboolean needs_layer =
      mien_scene_group_needs_layer(group, !below.has_backdrop && below.rows.end == 0);

  if (needs_layer)
    sink->layer = take_layer(sink);
  mien_node_range_walk(group->children, &DRAW_FUNCS, sink);
  mien_node_range_walk(group->erasers, &DRAW_FUNCS, sink);
  if (!needs_layer)
    return;

  Layer own = sink->layer;
  sink->layer = below;
  if (group->clip.length > 0)
    compose_clipped(sink, &own, group);
  else
    compose(sink, &own, group->opacity);
  g_ptr_array_add(sink->spare_layers, own.words);
}

static const MienDrawFuncs DRAW_FUNCS = { draw_path, draw_eraser, draw_meshes, draw_group, NULL };

/* Starts from a copy of `below`, which has the target's size and no gaps, or else from nothing. */
static void
draw_nodes(MienNodeRange nodes, const guint32 *below, MienPixels target,
           const MienSpanKernels *kernels)
{
  Sink *sink = sink_of_this_thread();
  int band_rows = MAX(BAND_PIXELS / target.width, 1);
  gsize width = (gsize)target.width;

  sink->kernels = kernels;
  for (int top = 0; top < target.height; top += band_rows) {
    int rows = MIN(band_rows, target.height - top);
    Layer band = { target.words + (gsize)top * target.stride, target.stride, MIEN_EXTENT_EMPTY,
                   MIEN_EXTENT_EMPTY, below != NULL };

    begin_band(sink, target.width, rows);
    sink->viewport =
        (MienViewport){ (float)(target.width / mien_scene_width(nodes.scene)),
                        (float)(target.height / mien_scene_height(nodes.scene)), (float)top };
    for (int row = 0; row < rows && below != target.words; row++) {
      if (below)
        memcpy(row_of(&band, row), below + (gsize)(top + row) * width, width * sizeof *below);
      else
        memset(row_of(&band, row), 0, width * sizeof *below);
    }
    sink->layer = band;
    mien_node_range_walk(nodes, &DRAW_FUNCS, sink);
  }
}

void
mien_pixel_sink_draw(const MienScene *scene, MienPixels target, const MienSpanKernels *kernels)
{
  draw_nodes(mien_scene_nodes(scene), NULL, target, kernels);
}

void
mien_pixel_sink_redraw(const MienScene *scene, MienPixels target, MienBackdrop *backdrop)
{
  const MienSpanKernels *kernels = mien_span_fastest_kernels();
  MienNodeRange nodes = mien_scene_nodes(scene);
  guint cut = mien_scene_find_cut(scene, mien_scene_count_steady(scene));
  guint kept = backdrop->node_count;

  /* Its nodes may be the same, and yet an eraser after them has now put some in isolation. */
  if (kept > cut || mien_scene_find_cut(scene, kept) != kept)
    kept = 0;
  if (cut > kept) {
    if (!backdrop->words)
      backdrop->words = g_malloc_n((gsize)target.height, (gsize)target.width * sizeof(guint32));
    draw_nodes((MienNodeRange){ scene, kept, cut }, kept > 0 ? backdrop->words : NULL,
               (MienPixels){ backdrop->words, target.width, target.height, (gsize)target.width },
               kernels);
  }
  backdrop->node_count = cut;
  nodes.next = cut;
  draw_nodes(nodes, cut > 0 ? backdrop->words : NULL, target, kernels);
}

void
mien_backdrop_clear(MienBackdrop *backdrop)
{
  g_free(backdrop->words);
  *backdrop = (MienBackdrop){ 0 };
}

MienImage *
mien_pixel_sink_render(const MienScene *scene, double scale, GError **error)
{
  int width = mien_image_side(mien_scene_width(scene), scale);
  int height = mien_image_side(mien_scene_height(scene), scale);
  guint8 *bytes;
  MienImage *image = mien_image_allocate(width, height, &bytes, error);

  if (!image)
    return NULL;
  mien_pixel_sink_draw(scene, (MienPixels){ (void *)bytes, width, height, (gsize)width },
                       mien_span_fastest_kernels());
  mien_pixels_straighten(bytes, g_bytes_get_size(image->pixels));
  return image;
}
