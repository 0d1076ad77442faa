#include "raster/pixel-sink.h"

#include <string.h>

#include "raster/mesh-sink.h"
#include "raster/rasterizer.h"

/* A large image is drawn in bands of this many pixels, which bounds the working memory. */
#define BAND_PIXELS (512 * 512)
/* Up to this many, one call clears a band sooner than its blocks can be cleared as needed. */
#define EAGER_PIXELS (256 * 256)

typedef struct {
  MienCoverage coverage;
  MienRasterizer rasterizer;
  GPtrArray *spare_layers; /* each of `layer_room` bytes: its blocks, and then its words */
  gsize layer_room;
  GArray *band_blocks; /* the target's drawn ones */
  MienViewport viewport;
  const MienSpanKernels *kernels;
  MienPixelLayer layer;    /* that is being drawn on */
  const guint32 *backdrop; /* the words of a layer that holds more than its rows say, or NULL */
} Sink;

static const MienDrawFuncs DRAW_FUNCS;

static void
sink_free(gpointer data)
{
  Sink *sink = data;

  mien_coverage_clear(&sink->coverage);
  mien_rasterizer_clear(&sink->rasterizer);
  g_ptr_array_unref(sink->spare_layers);
  g_array_unref(sink->band_blocks);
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
    sink->band_blocks = g_array_new(FALSE, FALSE, sizeof(MienBlocks));
    g_private_set(&key, sink);
  }
  return sink;
}

static MienPixelLayer
blank_layer(const Sink *sink, guint32 *words, gsize stride, MienBlocks *drawn)
{
  const MienCoverage *coverage = &sink->coverage;

  memset(drawn, 0, (gsize)coverage->height * sizeof *drawn);
  return (MienPixelLayer){ words, stride,           coverage->width, coverage->block_bits,
                           drawn, MIEN_EXTENT_EMPTY };
}

/* Returns its rows. It is left to the caller to set the layer. */
static int
begin_band(Sink *sink, const MienScene *scene, MienPixels target, int top)
{
  int rows = MIN(MAX(BAND_PIXELS / target.width, 1), target.height - top);
  gsize bytes = (gsize)rows * (sizeof(MienBlocks) + (gsize)target.width * sizeof(guint32));

  mien_coverage_resize(&sink->coverage, target.width, rows, sink->kernels->add_lines);
  if (bytes > sink->layer_room) {
    g_ptr_array_set_size(sink->spare_layers, 0);
    sink->layer_room = bytes;
  }
  sink->viewport = (MienViewport){ (float)(target.width / mien_scene_width(scene)),
                                   (float)(target.height / mien_scene_height(scene)), (float)top };
  return rows;
}

static MienPixelLayer
take_layer(Sink *sink)
{
  GPtrArray *spares = sink->spare_layers;
  MienBlocks *drawn = spares->len > 0 ? g_ptr_array_steal_index(spares, spares->len - 1)
                                      : g_malloc(sink->layer_room);

  return blank_layer(sink, (void *)(drawn + sink->coverage.height), (gsize)sink->coverage.width,
                     drawn);
}

/* Makes every word of the sink's layer hold its pixel. */
static void
settle(const Sink *sink)
{
  MienBlocks blocks = mien_pixel_layer_all_blocks(&sink->layer);

  for (int row = 0; row < sink->coverage.height; row++)
    mien_pixel_layer_settle(&sink->layer, row, blocks);
}

static void
cover(Sink *sink, MienPathView path, const MienStyle *style, const MienSpanInk *ink)
{
  MienCoverage *coverage = &sink->coverage;

  mien_rasterizer_cover(&sink->rasterizer, path, style, sink->viewport, coverage);
  sink->kernels->sweep(&sink->layer, coverage, ink);
  mien_extent_add(&sink->layer.rows, coverage->rows.first, coverage->rows.end);
  coverage->rows = MIEN_EXTENT_EMPTY;
}

static void
cover_path(Sink *sink, MienPathView path, const MienStyle *style, gboolean erases)
{
  MienSpanInk ink = { .erases = erases };
  MienShader shader;

  if (mien_paint_is_flat(&style->paint)) {
    ink.color = mien_pixel_premultiply(style->paint.start_color, style->opacity);
  } else {
    mien_shader_init(&shader, &style->paint, style->opacity, sink->viewport, sink->kernels);
    ink.shader = &shader;
  }
  cover(sink, path, style, &ink);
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
  MienPixelLayer *layer = &sink->layer;
  MienMeshView view = mien_mesh_view(meshes, sink->viewport.scale_x, sink->viewport.scale_y);
  MienPixels band = { layer->words, sink->coverage.width, sink->coverage.height, layer->stride };
  int top = (int)sink->viewport.top;

  settle(sink);

  MienArea drawn = mien_mesh_sink_draw(&view, meshes->opacity, band, 0, top, sink->kernels);
  if (!mien_area_is_empty(drawn))
    mien_extent_add(&layer->rows, drawn.rows.first - top, drawn.rows.end - top);
}

/* Lays a group's layer on the sink's. */
static void
merge(Sink *sink, const MienPixelLayer *own, const MienSceneGroup *group)
{
  if (group->clip.length > 0) {
    cover(sink, group->clip, &(MienStyle){ .filled = TRUE, .is_even_odd = group->is_even_odd },
          &(MienSpanInk){ .layer = own });
  } else {
    sink->kernels->merge(&sink->layer, own, (guint32)(group->opacity * 255 + 0.5F));
    mien_extent_add(&sink->layer.rows, own->rows.first, own->rows.end);
  }
}

static void
draw_group(gpointer data, const MienSceneGroup *group)
{
  Sink *sink = data;
  MienPixelLayer below = sink->layer;
  gboolean needs_layer =
      mien_scene_group_needs_layer(group, below.rows.end == 0 && below.words != sink->backdrop);

  if (needs_layer)
    sink->layer = take_layer(sink);
  mien_node_range_walk(group->children, &DRAW_FUNCS, sink);
  mien_node_range_walk(group->erasers, &DRAW_FUNCS, sink);
  if (!needs_layer)
    return;

  MienPixelLayer own = sink->layer;
  sink->layer = below;
  if (own.rows.end > 0)
    merge(sink, &own, group);
  g_ptr_array_add(sink->spare_layers, own.drawn);
}

static const MienDrawFuncs DRAW_FUNCS = { draw_path, draw_eraser, draw_meshes, draw_group, NULL };

/* Takes the words of the sink's layer as they are. */
static void
mark_all_drawn(Sink *sink)
{
  MienBlocks blocks = mien_pixel_layer_all_blocks(&sink->layer);

  for (int row = 0; row < sink->coverage.height; row++)
    sink->layer.drawn[row] = blocks;
}

void
mien_pixel_sink_draw(const MienScene *scene, MienPixels target, const MienSpanKernels *kernels)
{
  Sink *sink = sink_of_this_thread();
  int rows;

  sink->kernels = kernels;
  sink->backdrop = NULL;
  for (int top = 0; top < target.height; top += rows) {
    rows = begin_band(sink, scene, target, top);
    g_array_set_size(sink->band_blocks, (guint)rows);
    sink->layer = blank_layer(sink, target.words + (gsize)top * target.stride, target.stride,
                              (void *)sink->band_blocks->data);
    if (target.stride == (gsize)target.width && target.width * rows <= EAGER_PIXELS) {
      memset(sink->layer.words, 0, target.stride * (gsize)rows * sizeof *target.words);
      mark_all_drawn(sink);
    }
    mien_node_range_walk(mien_scene_nodes(scene), &DRAW_FUNCS, sink);
    settle(sink);
  }
}

MienExtent
mien_pixel_sink_draw_over(MienNodeRange nodes, const MienPixelLayer *layer, int height,
                          gboolean is_blank)
{
  Sink *sink = sink_of_this_thread();
  MienPixels target = { layer->words, layer->width, height, layer->stride };
  MienExtent reached = MIEN_EXTENT_EMPTY;
  int rows;

  sink->kernels = mien_span_fastest_kernels();
  for (int top = 0; top < height; top += rows) {
    rows = begin_band(sink, nodes.scene, target, top);
    sink->layer = (MienPixelLayer){ mien_pixel_layer_row(layer, top),
                                    layer->stride,
                                    layer->width,
                                    layer->block_bits,
                                    layer->drawn + top,
                                    MIEN_EXTENT_EMPTY };
    sink->backdrop = is_blank ? NULL : sink->layer.words;
    mien_node_range_walk(nodes, &DRAW_FUNCS, sink);
    if (sink->layer.rows.end > 0)
      mien_extent_add(&reached, top + sink->layer.rows.first, top + sink->layer.rows.end);
  }
  return reached;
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
